#include "refine/lockstep/session.h"

#include <algorithm>

namespace theriac::refine::lockstep {
namespace {

uint32_t pointer_width_of(const Module& module) {
  const auto width = static_cast<uint32_t>(module.types[kPtr].bits);
  if (width < 32 || width > 64 || module.types.index_width(kPtr) != width)
    throw Unsupported("pointers of this width");
  return width;
}

}  // namespace

Session::Session(const Pair& own_pair, LemmaStore& lemmas, smt::Solver& solver)
    : pair(own_pair),
      ties(pair.target),
      source(pair.source, ties),
      target(pair.target, ties),
      expressions(pointer_width_of(pair.source.module())),
      claims(expressions, facts, lemmas, solver),
      has_origins_(&pair.source.module() == &pair.target.module() && pair.source.id() == pair.target.id()),
      target_slots_(target.slots.all().size()),
      twins_(source.slots.all().size()),
      is_withheld_(twins_.size()),
      is_unmarked_(twins_.size()) {
  for (const Slots::Slot& slot : source.slots.all()) {
    Expression* address = expressions.variable(kPtr, Nature::kSlot, nullptr);
    address->index = static_cast<uint32_t>(source_slots_.size());
    address->detail = slot.size;
    address->limit = slot.align.bytes();
    source_slots_.push_back(address);
  }
  // Slots that one callee has brought in twice cannot be told apart before they are used.
  const auto count = static_cast<uint32_t>(source_slots_.size());
  bool is_in_order = count == target_slots_.size();
  std::set<uint32_t> origins;
  for (uint32_t i = 0; is_in_order && i < count; ++i) {
    is_in_order = has_origins_ && can_pair(i, i) &&
                  origins.insert(pair.source.annotations(source.slots.all()[i].alloca).source_offset).second;
  }
  for (uint32_t i = 0; is_in_order && i < count; ++i) pair_slots(i, i);
}

State Session::start() {
  State state{.cursors = {pair.source.first(pair.source.entry()), pair.target.first(pair.target.entry())},
              .point = facts.root()};
  for (uint32_t i = 0; i < pair.source.argument_count(); ++i) {
    const AttributeSet& set = pair.source.attributes(parameter_slot(i));
    const TypeId type = vocabulary.type(Side::kSource, pair.source[Function::argument(i)].type);
    Expression* argument = expressions.variable(
        type, set.has(Attribute::kNoAlias) ? Nature::kRestricted : Nature::kArgument, nullptr);
    if (type == kPtr) argument->detail = set.dereferenceable;
    if (type == kPtr && set.has_align && !set.passes_copy()) argument->limit = set.align.bytes();
    AttributeSet rest = set;
    rest.has_align = false;
    arguments_.push_back(vocabulary.with_promises(Side::kSource, rest, argument));
    if (set.has(Attribute::kNoUndef) || set.dereferenceable != 0)
      assume(state, expressions.is_defined(arguments_.back()));
  }
  return state;
}

bool Session::have_one_origin(InstId in_source, InstId in_target) const {
  const uint32_t origin = pair.source.annotations(in_source).source_offset;
  return has_origins_ && origin != 0 && origin == pair.target.annotations(in_target).source_offset &&
         (pair.source[in_source].op == pair.target[in_target].op ||
          (source.part(in_source) == Part::kBranch && target.part(in_target) == Part::kBranch));
}

// A slot with a start marker begins dead. The target may do without all markers, which only makes it live
// longer.
bool Session::can_pair(uint32_t in_source, uint32_t in_target) const {
  const Slots::Slot& own = source.slots.all()[in_source];
  const Slots::Slot& other = target.slots.all()[in_target];
  return twins_[in_source] == nullptr && !is_withheld_[in_source] && own.size == other.size &&
         own.align <= other.align &&
         ((own.has_start == other.has_start && !is_unmarked_[in_source]) ||
          (!other.has_start && !other.has_end)) &&
         (!has_origins_ || pair.source.annotations(own.alloca).source_offset ==
                               pair.target.annotations(other.alloca).source_offset);
}

// The source may put its slot wherever the target's is.
void Session::pair_slots(uint32_t in_source, uint32_t in_target) {
  twins_[in_source] = &target.slots.all()[in_target];
  source_slots_[in_source]->limit = twins_[in_source]->align.bytes();
  target_slots_[in_target] = source_slots_[in_source];
}

// A slot is paired with the one that the source mentions next.
Ref Session::target_slot(uint32_t position, InstId source_cursor) {
  const std::span<const InstId> order = source.ranked();
  for (size_t step = 0; target_slots_[position] == nullptr && step < order.size(); ++step) {
    for (const Value operand :
         pair.source.operands(order[(source.rank(source_cursor) + step) % order.size()])) {
      const std::optional<uint32_t> own = source.slots.position_of(operand);
      if (own && target_slots_[position] == nullptr && can_pair(*own, position)) pair_slots(*own, position);
    }
  }
  if (target_slots_[position] == nullptr)
    throw Failure("the source has no such stack slot", target.slots.all()[position].alloca);
  return target_slots_[position];
}

bool Session::withhold(Ref slot) {
  if (twins_[slot->index] == nullptr) is_withheld_[slot->index] = true;
  return is_withheld_[slot->index];
}

Ref Session::value(const State& state, Side side, Value operand) {
  if (!operand.is_local()) return vocabulary.constant(side, operand);
  const Program& own = program(side);
  const Inst& inst = own.fn[operand.inst()];
  if (inst.op == Opcode::kArgument) return arguments_[inst.extra];
  if (const std::optional<uint32_t> slot = own.slots.position_of(operand))
    return side == Side::kSource ? source_slots_[*slot] : target_slot(*slot, state.next(Side::kSource));
  const Ref found = state.values.get(name_of(side, operand.inst()));
  if (found == nullptr) throw Failure("a value is used where it is not defined");
  return found;
}

std::vector<Ref> Session::operands(const State& state, Side side, InstId id) {
  std::vector<Ref> all;
  for (const Value operand : program(side).fn.operands(id)) all.push_back(value(state, side, operand));
  return all;
}

}  // namespace theriac::refine::lockstep
