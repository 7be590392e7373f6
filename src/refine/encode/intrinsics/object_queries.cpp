// The intrinsics that ask for the size of an object, or for the state of the stack.
#include "ir/views.h"
#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

// The answer is any bound on the bytes that are left in the object: from below or from above, as it is asked.
Lanes object_size(const ModelledCall& call) {
  Context& context = call.context;
  World& world = context.world;
  const Lane& pointer = call.scalar(0);
  const uint32_t width = context.types().integer_width(call.type());
  const bool is_minimum = !call.number(1).is_zero();
  const Term zero = context.terms.number(width, 0);
  const bool is_null_unknown = pointer.space != 0 || !call.number(2).is_zero();
  const Term size_at_null = is_null_unknown && !is_minimum ? ~zero : zero;
  if (pointer.bits.is_zero() && pointer.poison.is_false()) {
    if (pointer.space == 0 && world.null_is_valid()) throw Unsupported("the size of what lies at null");
    return {{size_at_null, context.never()}};
  }
  const Term is_inside =
      !pointer.poison && !is_zero(pointer.object) && world.contains(context.side, pointer, world.bytes(0));
  const Term left = world.end(context.side, pointer.object) - world.flat(context.side, pointer).bits;
  const Term fits = equal(zext(zext(left, width), left.width()), left);
  const Term size = ite(is_inside, ite(fits, zext(left, width), ~zero),
                        ite(!pointer.poison && is_zero(pointer.bits), size_at_null, zero));
  // An optimizer may take a smaller object than the allocation, such as the part that `allocsize` promises.
  const Term is_exact = world.is_known(context.side, pointer.object,
                                       [](const Object& known) { return known.size.is_constant(); });
  context.approximate(call.state, Direction::kStricter, !is_exact || !is_inside,
                      "the size of an unknown object");
  const Term bound =
      world.choice(context.side, {.name = is_minimum ? "least size" : "greatest size"}, width, pointer.bits);
  return {{ite(is_minimum ? ult(bound, size) : ult(size, bound), bound, size), context.never()}};
}

void require_whole_runs(const ModelledCall& call) {
  if (call.context.world.guide() != nullptr || call.context.strategy.by_induction)
    throw Unsupported("@" + call.callee.name);
}

Lanes save_stack(const ModelledCall& call) {
  require_whole_runs(call);
  Context& context = call.context;
  smt::TermMap<uint32_t>& saved = call.accesses.saved_stacks;
  const Slot slot = call.result_slots()[0];
  const std::string name = "stack pointer " + std::to_string(saved.size());
  Lane pointer =
      context.world.pointer(context.terms.symbol({.name = name}, slot.type.width, {}, smt::kLocalAddress),
                            context.world.object_number(kLargeObject));
  pointer.space = slot.space;
  saved[pointer.bits] = context.world.local_count(context.side);
  // As with the address of a local, only a pair that looks at it can tell which it is.
  context.approximate(call.state, freedom_of_placement(context.terms.truth(context.is_source())));
  return {pointer};
}

// Whether the function starts the lifetime of a slot that it may allocate after saving the stack. The
// encoding would let that bring a popped slot back.
bool may_revive_popped_slot(const Function& fn) {
  IdSet<InstId> never_popped;
  for (const InstId id : fn.insts(fn.entry())) {
    if (intrinsic_of(fn, id) == Intrinsic::kStackSave) break;
    never_popped.insert(id);
  }
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (intrinsic_of(fn, id) != Intrinsic::kLifetimeStart) continue;
      const Value slot = LifetimeRef(fn, id).object();
      if (slot.is_local() && !never_popped.contains(slot.inst())) return true;
    }
  }
  return false;
}

// Ends the lives of the slots that this function has allocated since.
Lanes restore_stack(const ModelledCall& call) {
  require_whole_runs(call);
  Context& context = call.context;
  if (may_revive_popped_slot(context.fn()))
    throw Unsupported("a lifetime marker on a slot that may be popped");
  const Lane pointer =
      context.settled(call.state, call.scalar(0), context.always(), "the stack pointer is poison or undef");
  const smt::TermMap<uint32_t>& saved = call.accesses.saved_stacks;
  const auto is_saved_before = [&](uint32_t position) {
    return map_arms(pointer.bits, [&](Term arm) {
      if (!saved.contains(arm))
        throw Unsupported("a stack pointer that is not plainly from `llvm.stacksave`");
      return context.terms.truth(saved.at(arm) <= position);
    });
  };
  is_saved_before(0);
  for (auto& [number, local] : call.state.memory.locals) {
    const Object& object = *context.world.find(context.side, context.world.object_number(number));
    if (object.kind != Object::Kind::kStack) continue;
    const Term is_popped = is_saved_before(object.position);
    if (object.frame < context.activation->number && !is_popped.is_false())
      throw Unsupported("a callee that pops the stack of its caller");
    local.is_alive = local.is_alive && !is_popped;
  }
  return {};
}

}  // namespace

ValueModel find_object_model(std::string_view name) {
  static constexpr auto kModels = std::to_array<NamedModel>(
      {{"objectsize", object_size}, {"stacksave", save_stack}, {"stackrestore", restore_stack}});
  return model_named(name, kModels);
}

}  // namespace theriac::refine
