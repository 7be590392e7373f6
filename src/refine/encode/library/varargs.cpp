#include "refine/encode/library/varargs.h"

#include <fmt/format.h>

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxListWords = 4;

class ArgumentList {
 public:
  ArgumentList(Context& context, AccessEncoder& accesses, State& state, const Operand& pointer)
      : context_(context), world_(context.world), accesses_(accesses), state_(state) {
    if (pointer.type != kPtr) throw Unsupported("a `va_list` in this address space");
    place_ = context.settled(state, pointer.lanes[0], context.always(), "the address is poison or undef");
    // On a known target the list has one size, which is that of the variables that hold one.
    const Object* slot = world_.find(context.side, place_.object);
    if (slot != nullptr && !context.fn().module().triple.empty())
      context.approximate(state, Direction::kStricter, !equal(slot->size, size()), "the size of a `va_list`");
  }

  // The words of a list that has been started, as operands of an unknown function.
  std::vector<Term> read() {
    accesses_.check(state_, {context_.always(), place_, size()}, {});
    std::vector<Term> key;
    for (uint32_t i = 0; i < kMaxListWords; ++i) {
      const Chunk word = context_.memory.read(state_.memory, word_at(i), word_size(), {});
      if (word.lane.has_provenance()) note_pointee(word.lane.object, has_word(i));
      Lane lane = accesses_.value_of(word);
      // The later words may hold padding.
      lane = i == 0 ? context_.settled(state_, lane, context_.always(), "the `va_list` is not in use")
                    : world_.without_undef(lane);
      const Term counts = has_word(i) && !lane.poison;
      key.insert(key.end(), {counts, ite(counts, lane.bits, lane.bits.number(0))});
    }
    return key;
  }

  void write(const std::string& name, std::span<const Term> key) {
    accesses_.check(state_, {context_.always(), place_, size(), true}, {});
    for (uint32_t i = 0; i < kMaxListWords; ++i) {
      Lane word = world_.unknown(fmt::format("word {} of {}", i, name), context_.slots(kPtr), key)[0];
      word.clear_poison();
      MemoryState written = state_.memory;
      context_.memory.store(written, word_at(i), context_.memory.chunk_of(word), {});
      state_.memory = i == 0 ? written : context_.memory.merge(has_word(i), written, state_.memory);
    }
  }

  void copy_from(ArgumentList& original, PromiseChecker& promises) {
    original.read();
    accesses_.check(state_, {context_.always(), place_, size(), true}, {});
    promises.note_copy(state_, place_, original.place_);
    context_.memory.copy(state_.memory, place_, original.place_, size());
  }

  void destroy() {
    accesses_.check(state_, {context_.always(), place_, size(), true}, {});
    context_.memory.fill(state_.memory, place_, size(),
                         context_.memory.chunk_of({context_.terms.number(8, 0), context_.always()}));
  }

 private:
  // The arguments of a list that the function has made itself are in its own memory, which is not read here.
  void note_pointee(Term object, Term is_in_list) {
    const std::string what = "a `va_list` that points to a local";
    if (is_local(object)) throw Unsupported(what);
    for (const Reachable& local : context_.memory.locals_among(object))
      context_.approximate(state_, Direction::kStricter, is_in_list && local.condition, what);
  }

  uint32_t word_size() const { return world_.pointer_width() / 8; }
  Lane word_at(uint32_t index) const { return offset_by(place_, uint64_t{index} * word_size()); }
  Term has_word(uint32_t index) {
    if (index == 0) return context_.always();
    return has_word(index - 1) && world_.input({.name = fmt::format("a list has word {}", index)}, 0);
  }
  Term size() {
    Term bytes = world_.bytes(word_size());
    for (uint32_t i = 1; i < kMaxListWords; ++i)
      bytes = ite(has_word(i), world_.bytes(uint64_t{i + 1} * word_size()), bytes);
    return bytes;
  }

  Context& context_;
  World& world_;
  AccessEncoder& accesses_;
  State& state_;
  Lane place_;
};

}  // namespace

void run_list_intrinsic(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                        const Callee& callee, State& state) {
  ArgumentList list(context, accesses, state, callee.arguments[0]);
  switch (callee.global->intrinsic) {
    case Intrinsic::kVAStart:
      if (context.activation->caller != nullptr) throw Unsupported("`va_start` in a callee");
      return list.write("a new list", {});
    case Intrinsic::kVACopy: {
      ArgumentList original(context, accesses, state, callee.arguments[1]);
      return list.copy_from(original, promises);
    }
    default: return list.destroy();
  }
}

Lanes run_va_arg(Context& context, AccessEncoder& accesses, State& state) {
  World& world = context.world;
  // With a guide, the intrinsics are unknown calls.
  if (world.guide() != nullptr) throw Unsupported("`va_arg` in a proof path by path");
  ArgumentList list(context, accesses, state, context.use(state, context.fn().operand(context.current, 0)));
  const std::vector<Term> key = list.read();
  const std::string type = signature_of(context.types(), context.inst().type);
  world.assumptions.emplace("no store changes the variable arguments");
  context.undefined_if(state, world.input({.name = "lacks an argument " + type}, 0, key),
                       "the list has no further argument of this type");
  list.write("a list after " + type, key);
  const std::string name = "variable argument " + type;
  Lanes value = world.unknown(name, context.slots(context.inst().type), key);
  for (size_t i = 0; i < value.size(); ++i)
    value[i].bits = world.maybe_undef(context.side, fmt::format("{}.{}", name, i), value[i].bits, key);
  return value;
}

bool may_follow_va_start(const Function& fn, InstId id) {
  if (!fn.types()[fn.global().value_type].variadic) return false;
  const auto starts_before = [&](BlockId block, InstId end) {
    for (const InstId other : fn.insts(block)) {
      if (other == end) break;
      if (intrinsic_of(fn, other) == Intrinsic::kVAStart) return true;
    }
    return false;
  };
  if (starts_before(fn[id].block, id)) return true;
  IdSet<BlockId> seen;
  for (std::vector<BlockId> open = {fn[id].block}; !open.empty();) {
    const BlockId block = open.back();
    open.pop_back();
    for (const Edge edge : fn.predecessors(block)) {
      if (!seen.insert(edge.block)) continue;
      if (starts_before(edge.block, {})) return true;
      open.push_back(edge.block);
    }
  }
  return false;
}

}  // namespace theriac::refine
