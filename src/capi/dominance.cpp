// Dominators, post-dominators and control dependence.
#include "capi/entry.h"
#include "capi/parcel.h"
#include "cfg/frontiers.h"
#include "cfg/post_dominators.h"

namespace theriac::capi {

extern "C" {

theriac_status theriac_is_reachable(theriac_block block, bool* is_reachable) {
  return guarded([&] {
    clear(is_reachable);
    const AtBlock at(block);
    *is_reachable = at.body().analyses().dominators().is_reachable(at.block);
  });
}

theriac_status theriac_dominates(theriac_block first, theriac_block second, bool* dominates) {
  return guarded([&] {
    clear(dominates);
    const AtBlock at(first);
    *dominates = at.body().analyses().dominators().dominates(at.block, at.block_of(second));
  });
}

theriac_status theriac_post_dominates(theriac_block first, theriac_block second, bool* post_dominates) {
  return guarded([&] {
    clear(post_dominates);
    const AtBlock at(first);
    *post_dominates = at.body().analyses().post_dominators().dominates(at.block, at.block_of(second));
  });
}

theriac_status theriac_immediate_dominator(theriac_block block, theriac_block* dominator) {
  return guarded([&] {
    clear(dominator);
    const AtBlock at(block);
    *dominator = at.body().handle(at.body().analyses().dominators().parent(at.block));
  });
}

theriac_status theriac_immediate_post_dominator(theriac_block block, theriac_block* post_dominator) {
  return guarded([&] {
    clear(post_dominator);
    const AtBlock at(block);
    *post_dominator = at.body().handle(at.body().analyses().post_dominators().parent(at.block));
  });
}

theriac_status theriac_dominance_frontier(theriac_block block, theriac_block** frontier) {
  return guarded([&] {
    clear(frontier);
    const AtBlock at(block);
    *frontier = released_list(at.body().analyses().frontiers()[at.block], at.body().to_handle());
  });
}

theriac_status theriac_instruction_dominates(theriac_value first, theriac_value second, bool* dominates) {
  return guarded([&] {
    clear(dominates);
    const AtInstruction at(first);
    const Function& fn = at.fn();
    const InstId other = at.instruction_of(second);
    *dominates = fn[at.id].block == fn[other].block
                     ? at.id == other || fn.comes_before(at.id, other)
                     : at.body().analyses().dominators().dominates(fn[at.id].block, fn[other].block);
  });
}

theriac_status theriac_is_available(theriac_value value, theriac_value instruction, bool* is_available) {
  return guarded([&] {
    clear(is_available);
    const AtInstruction at(instruction);
    const DominatorTree& dominators = at.body().analyses().dominators();
    const Inst& inst = at.fn()[at.id];
    *is_available = inst.op == Opcode::kPhi ? dominators.is_available_in(at.value_of(value), inst.block)
                                            : dominators.is_available_before(at.value_of(value), at.id);
  });
}

theriac_status theriac_control_dependences(theriac_block block, theriac_edge** edges, size_t* count) {
  return guarded([&] {
    clear(edges, count);
    const AtBlock at(block);
    const std::span<const Edge> controllers = at.body().analyses().control_dependence().controllers(at.block);
    *edges = released_list(controllers, at.body().to_handle());
    *count = controllers.size();
  });
}
}

}  // namespace theriac::capi
