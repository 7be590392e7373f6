// Loops by induction.
//
// The head of a loop is an event that shows its phis and memory to the environment, which hands back any
// others. The back edge is a second such event, at which the run ends. If the target repeats both, then it
// goes round in step with the source however often that is.
//
// One iteration says nothing of what spans several, so each such fact is made part of the two events, left to
// the environment, or refused:
//  - Whether the loop ends is the environment's choice, and is checked against `mustprogress` and
//  `willreturn`.
//  - A pointer that an earlier iteration has stored may be based on any parameter.
//  - A promise about pairs of accesses holds only if the source makes it too, with its scopes declared alike.
//  - Locals must not change, and the source must not have made a choice that all iterations would share.
#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {
namespace {

// The instructions whose value can be undef if inputs are.
IdSet<InstId> possibly_undef(const Function& fn, const CallAttributes& attributes) {
  IdSet<InstId> found;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const Attributes& own = attributes.parameters[i];
    if (!own.has(Attribute::kNoUndef) && own.set.dereferenceable == 0) found.insert(Function::argument(i));
  }
  const auto is_undef = [&](Value value) {
    return value.is_local() ? found.contains(value.inst()) : fn.constants().is_undef(value);
  };
  const auto can_be_undef = [&](InstId id) {
    const Opcode op = fn[id].op;
    if (op == Opcode::kFreeze || op == Opcode::kAlloca || fn.attachment(id, AttachmentKind::kNoUndef))
      return false;
    if (is_call_like(op) && CallRef(fn, id).result_has(Attribute::kNoUndef)) return false;
    const bool only_computes = is_pure(op) || op == Opcode::kPhi || Operations::knows(intrinsic_of(fn, id));
    return !only_computes || std::ranges::any_of(fn.operands(id), is_undef);
  };
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) has_grown |= can_be_undef(id) && found.insert(id);
    }
  }
  return found;
}

}  // namespace

Term Executor::loop_event(State& state, BlockId head, const std::string& shape, const IdSet<InstId>& undef) {
  Event event{.shape = shape, .callee = shape, .observed = {true}};
  for (const InstId phi : context_.fn().phis(head)) {
    for (const Lane& lane : context_.use(state, phi).lanes) {
      // What the environment hands back never points to a local.
      if ((lane.has(smt::kUndef) && !undef.contains(phi)) ||
          (lane.has_provenance() && !context_.memory.locals_among(lane.object).empty()))
        throw Unsupported("this phi in a proof by induction");
      event.inputs.push_back(lane);
      if (lane.has_provenance()) event.inputs.push_back({lane.basis & promises_.open_bases(), lane.poison});
      event.shape += fmt::format(" {} {} {} {}", lane.is_pointer(), lane.is_byte, lane.bits.width(),
                                 undef.contains(phi));
    }
  }
  if ((context_.has_stored_undef && !context_.world.has_undef_inputs()) ||
      !context_.memory.escaped(state.memory).empty())
    throw Unsupported("this memory in a proof by induction");
  return context_.emit(state, std::move(event));
}

void Executor::run_cycle_once(const Region& cycle) {
  World& world = context_.world;
  const Function& fn = context_.fn();
  const auto is_below_head = [&](const Region& region) {
    return frame_->dominators.dominates(cycle.head, region.head);
  };
  if (!std::ranges::all_of(cycle.body, is_below_head))
    throw Unsupported("an irreducible loop in a proof by induction");
  std::optional<State> state = take_pending(cycle.head);
  if (!state) return;
  context_.current = fn.terminator(cycle.head);
  if (context_.is_source() && world.choice_count() != 0)
    throw Unsupported("a choice before a loop in a proof by induction");

  const IdSet<InstId> undef =
      world.has_undef_inputs() ? possibly_undef(fn, frame_->activation.attributes) : IdSet<InstId>();
  const std::string name = "loop " + std::to_string(cycle_count_++);
  const std::array label{loop_event(*state, cycle.head, "entry of " + name, undef)};
  // Ending the run here keeps undefined behavior in a made-up iteration from excusing what came before the
  // loop.
  context_.may_halt(*state, "", label);
  const Term is_endless = world.input({.name = "is endless"}, 0, label);
  const Term is_idle = is_endless && world.input({.name = "is idle"}, 0, label);
  if (frame_->progress != Progress::kNothing)
    context_.undefined_if(*state, frame_->progress == Progress::kEnd ? is_endless : is_idle,
                          "the loop never ends");

  context_.leaked_bases = context_.leaked_bases | promises_.open_bases();
  context_.memory.clobber(state->memory, label[0], {true}, {{}, context_.leaked_bases});
  context_.memory.let_environment_free(state->memory, label[0], {true});
  unsigned position = 0;
  for (const InstId phi : fn.phis(cycle.head)) {
    const std::string part = fmt::format("phi {} of {}", position++, name);
    Lanes value = world.unknown(part, context_.slots(fn[phi].type), label, {{}, promises_.open_bases()});
    for (size_t i = 0; undef.contains(phi) && i < value.size(); ++i)
      value[i] = world.as_any_set(context_.side, fmt::format("{}.{}", part, i), value[i]);
    state->values[phi] = context_.remember(std::move(value));
  }

  const MemoryState at_head = state->memory;
  const size_t first_declaration = models_.scope_declarations.size();
  run_block(cycle.head, std::move(*state));
  run_regions(cycle.body);
  std::optional<State> again = take_pending(cycle.head);
  if (!again) return;
  context_.current = fn.terminator(cycle.head);
  if (again->memory.locals != at_head.locals || again->memory.frees != at_head.frees)
    throw Unsupported("this memory in a proof by induction");
  std::string shape = "back edge of " + name;
  for (const std::string& declaration : std::span(models_.scope_declarations).subspan(first_declaration))
    shape += declaration;
  loop_event(*again, cycle.head, shape, undef);
}

}  // namespace theriac::refine
