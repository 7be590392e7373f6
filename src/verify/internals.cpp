#include "verify/internals.h"

#include <algorithm>
#include <string>

#include "base/error.h"

namespace theriac {
namespace {

void require(uint32_t offset, bool condition, const char* message) {
  if (!condition) throw InputError(offset, message);
}

bool mentions_erased_global(const Module& module, Value value) {
  if (value.is_global()) return module[value.global()].erased;
  return module.constants.mentions_global(value) &&
         std::ranges::any_of(module.constants[value].operands,
                             [&](Value part) { return mentions_erased_global(module, part); });
}

void verify_edges(const Function& fn, BlockId block) {
  const auto check_ends = [&](std::span<const Edge> edges, auto opposite) {
    for (uint32_t i = 0; i < edges.size(); ++i) {
      require(fn.source_offset(block), !fn.is_erased(edges[i].block), "an edge joins an erased block");
      const std::span<const Edge> others = (fn.*opposite)(edges[i].block);
      require(fn.source_offset(block),
              edges[i].index < others.size() && others[edges[i].index].block == block &&
                  others[edges[i].index].index == i,
              "the two ends of an edge disagree");
    }
  };
  check_ends(fn.successors(block), &Function::predecessors);
  check_ends(fn.predecessors(block), &Function::successors);
}

// Adds the uses by this block to `uses`, and returns the number of its instructions.
uint32_t verify_block(const Function& fn, BlockId block, IdVector<InstId, uint32_t>& uses) {
  uint32_t count = 0;
  InstId previous;
  for (InstId id = fn.first(block); id; id = fn.next(id)) {
    const uint32_t offset = fn.annotations(id).source_offset;
    require(offset, fn[id].block == block && fn.previous(id) == previous, "an instruction is linked wrongly");
    require(offset,
            fn[id].op != Opcode::kNone && fn[id].op != Opcode::kForward && fn[id].op != Opcode::kArgument,
            "a forwarder or an argument stands in a block");
    require(offset, !previous || fn.comes_before(previous, id), "the order numbers of a block do not rise");
    require(offset, (fn[id].flags & ~allowed_flags(fn[id].op)) == Flags::kNone,
            "an instruction has a flag that its opcode cannot have");
    require(offset, !fn[id].has(Flags::kInBounds) || fn[id].has(Flags::kNusw), "'inbounds' lacks 'nusw'");
    for (const Value operand : fn.operands(id)) {
      require(offset, static_cast<bool>(operand), "an operand is missing");
      require(offset, !mentions_erased_global(fn.module(), operand), "an operand mentions an erased global");
      if (!operand.is_local()) continue;
      require(offset, !fn.is_erased(operand.inst()), "an operand has been erased, or was never inserted");
      ++uses[operand.inst()];
    }
    previous = id;
    ++count;
  }
  require(fn.source_offset(block), previous == fn.terminator(block),
          "a block does not know its last instruction");
  return count;
}

}  // namespace

void verify_internals(const Function& fn) {
  const uint32_t offset = fn.global().source_offset;
  IdVector<InstId, uint32_t> uses(fn.inst_id_limit());
  uint32_t blocks = 0;
  uint32_t insts = 0;
  BlockId previous;
  for (BlockId block = fn.entry(); block; block = fn.next(block)) {
    require(offset, !fn.is_erased(block) && fn.previous(block) == previous, "a block is linked wrongly");
    verify_edges(fn, block);
    insts += verify_block(fn, block, uses);
    previous = block;
    ++blocks;
  }
  require(offset, previous == fn.last_block() && blocks == fn.block_count() && insts == fn.inst_count(),
          "the function has miscounted its blocks or instructions");
  for (uint32_t i = 1; i < fn.inst_id_limit(); ++i) {
    const InstId id(i);
    require(fn.annotations(id).source_offset, fn.is_erased(id) || fn[id].use_count == uses[id],
            "the use count of a value is wrong");
  }
}

}  // namespace theriac
