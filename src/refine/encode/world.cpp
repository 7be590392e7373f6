// Inputs and nondeterministic values. The objects in memory are in objects.cpp.
#include "refine/encode/world.h"

#include <algorithm>

#include "compat/version.h"
#include "ir/call.h"

namespace theriac::refine {
namespace {

uint8_t choice_trait(Side side) { return side == Side::kSource ? smt::kSourceChoice : smt::kTargetChoice; }

std::array<Term, 6> parts_of(const Lane& lane) {
  return {lane.bits, lane.poison, lane.object, lane.basis, lane.mask, lane.position};
}

// The bits, with those under the mask taken from the pick.
Term blended(Term bits, Term mask, Term pick) {
  // The usual case is a variable that some paths have not set.
  if (mask->leaves > 1 && bits.is(smt::Op::kIte) && mask[0] == bits[0])
    return ite(mask[0], blended(bits[1], mask[1], pick), blended(bits[2], mask[2], pick));
  const auto blend = [&](Term arm) { return (bits & ~arm) | (pick & arm); };
  return mask->leaves != 0 ? map_arms(mask, blend) : blend(mask);
}

bool holds_packed(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_struct())
    return std::ranges::any_of(type.members, [&](TypeId member) { return holds_packed(types, member); });
  return type.is_aggregate() ? holds_packed(types, type.element) : is_packed(types, id);
}

bool holds_bytes(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_struct())
    return std::ranges::any_of(type.members, [&](TypeId member) { return holds_bytes(types, member); });
  return type.is_aggregate() ? holds_bytes(types, type.element) : types.has_byte_lanes(id);
}

bool uses_byte_types(const Function& fn) {
  const auto is_of_bytes = [&](Value value) { return holds_bytes(fn.types(), fn.type_of(value)); };
  // Before the byte type, no LangRef said that the order of a pointer's bytes matters.
  const bool copies_bytes = own_version(fn.module()) >= kByteTypeSince;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_of_bytes(id) || std::ranges::any_of(fn.operands(id), is_of_bytes)) return true;
      if (copies_bytes && is_memory_transfer(intrinsic_of(fn, id))) return true;
    }
  }
  return false;
}

bool accesses_bits(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kLoad && holds_packed(fn.types(), fn[id].type)) return true;
      if (fn[id].op == Opcode::kStore && holds_packed(fn.types(), fn.type_of(fn.operand(id, 0)))) return true;
    }
  }
  return false;
}

}  // namespace

bool is_packed(const TypeTable& types, TypeId type) {
  return types[type].is_vector() && types[types[type].element].bits % 8 != 0;
}

World::World(const Pair& pair, Coverage coverage, std::vector<LocalMatch> matches)
    : pair_(pair),
      coverage_(std::move(coverage)),
      matches_(std::move(matches)),
      pointer_width_(static_cast<uint32_t>(pair.source.types()[kPtr].bits)),
      null_is_valid_(attributes(Side::kSource).has(Attribute::kNullPointerIsValid) ||
                     attributes(Side::kTarget).has(Attribute::kNullPointerIsValid)),
      has_byte_types_(uses_byte_types(pair.source) || uses_byte_types(pair.target)),
      has_poison_bits_(dialect().semantics.is_bitwise() || has_byte_types_ || accesses_bits(pair.source) ||
                       accesses_bits(pair.target)) {
  find_spaces();
}

Term World::input(const Origin& origin, uint32_t width, std::span<const Term> operands) {
  return coverage_.sample ? coverage_.sample->value(terms, origin, width, operands)
                          : terms.symbol(origin, width, operands);
}

Lane World::unknown_pointer(const std::string& name, Term address, std::span<const Term> operands,
                            const Leaks& leaks, Role role) {
  Lane lane = pointer(address, zext(input({role, name}, kObjectWidth - 1, operands), kObjectWidth));
  for (const Reachable& local : leaks.locals) {
    const Term is_picked = equal(input({.name = "local of " + name}, kObjectWidth, operands), local.object);
    lane.object = ite(local.condition && is_picked, local.object, lane.object);
  }
  if (leaks.bases.exists())
    lane.basis = leaks.bases & input({.name = "basis of " + name}, kBasisWidth, operands);
  return lane;
}

Term World::unknown_position(const std::string& name, Term usual, std::span<const Term> operands) {
  return usual ^ input({.name = "position of " + name}, kPositionWidth, operands);
}

Lane World::errno_place() {
  constexpr uint32_t kLowBits = 2;
  const Term word =
      extract(input({Role::kPointerValue, "errno"}, pointer_width_), kLowBits, pointer_width_ - kLowBits);
  return unknown_pointer("errno", concat(word, terms.number(kLowBits, 0)), {}, {});
}

Lanes World::unknown(const std::string& name, std::span<const Slot> slots, std::span<const Term> operands,
                     const Leaks& leaks, Role role) {
  Lanes lanes;
  for (const Slot& slot : slots) {
    const std::string part = name + "." + std::to_string(lanes.size());
    const bool is_pointer = slot.type.kind == LaneType::Kind::kPointer;
    Lane lane{input({is_pointer ? Role::kPointerValue : role, part}, slot.type.width, operands)};
    if (is_pointer) {
      lane = unknown_pointer(part, lane.bits, operands, leaks);
      lane.space = slot.space;
      if (slot.space == 0) assume_null_has_no_object(lane.bits, lane.object);
      if (slot.space != 0) relate_to_null(lane);
    }
    if (slot.is_byte) {
      lane = unknown_pointer(part, lane.bits, operands, leaks);
      lane.is_byte = true;
      const uint64_t usual = lanes.size() % std::max(pointer_width_ / 8, 1U);
      lane.position = unknown_position(part, terms.number(kPositionWidth, usual), operands);
    }
    if (dialect().semantics.is_bitwise() || slot.is_byte) {
      lane.set_poison_bits(input({Role::kPoison, part}, slot.type.width, operands));
    } else {
      lane.poison = input({Role::kPoison, part}, 0, operands);
    }
    lanes.push_back(lane);
  }
  return lanes;
}

Term World::other_member(Term pick) {
  return input({Role::kUndefBits, terms.origin(pick).name}, pick.width());
}

Lane World::as_any_set(Side side, const std::string& name, Lane base) {
  if (guide() != nullptr) base.bits = guide()->reading(name, base.bits.width());
  meets_undef_inputs_ = true;
  if (!has_undef_inputs()) return base;
  const Term pick = undef(side, {Role::kMember, name}, base.bits.width());
  base.bits = base.bits ^ ite(is_zero(other_member(pick)), pick.number(0), pick);
  return base;
}

Term World::undef_mask(const std::string& name, uint32_t width, std::span<const Term> operands) {
  meets_undef_inputs_ = true;
  return has_undef_inputs() ? input({Role::kUndefBits, name}, width, operands) : terms.number(width, 0);
}

Term World::maybe_undef(Side side, const std::string& name, Term bits, std::span<const Term> operands) {
  if (guide() != nullptr) return guide()->reading(std::to_string(bits->id), bits.width());
  return with_undef_bits(side, bits, undef_mask(name, bits.width(), operands));
}

Term World::with_undef_bits(Side side, Term bits, Term mask) {
  if (mask.is_zero()) return bits;
  // Both sides have the same mask for the same input, which lets the search tell whose picks belong together.
  const Origin origin = mask->leaves != 0 || !has_undef_inputs()
                            ? Origin{Role::kUndefConstant}
                            : Origin{Role::kUndefInput, std::to_string(mask->id)};
  if (origin.role == Role::kUndefInput) masked_inputs_.try_emplace(origin, bits, mask);
  return blended(bits, mask, undef(side, origin, bits.width()));
}

std::optional<std::pair<Term, Term>> World::as_masked_input(Term value) const {
  if (masked_inputs_.empty()) return std::nullopt;
  const std::vector<Term> picks = smt::symbols_in({&value, 1}, smt::kUndef);
  const auto found = picks.size() == 1 ? masked_inputs_.find(terms.origin(picks[0])) : masked_inputs_.end();
  if (found == masked_inputs_.end() || blended(found->second.first, found->second.second, picks[0]) != value)
    return std::nullopt;
  return found->second;
}

Term World::choice(Side side, const Origin& origin, uint32_t width, Term subject) {
  if (guide() != nullptr) return guide()->choice(side, origin, width, subject);
  ++choice_count_;
  // The small liberties of floating point cannot stand in for undef, nor can those of an unknown callee.
  source_has_choices_ |= side == Side::kSource && origin.role != Role::kNan &&
                         origin.role != Role::kFloatLiberty && origin.role != Role::kCallVariant;
  return terms.fresh(origin, width, choice_trait(side));
}

Term World::undef(Side side, const Origin& origin, uint32_t width) {
  if (guide() != nullptr) return terms.symbol(origin, width, {}, smt::kUndef);
  return terms.fresh(origin, width, smt::kUndef | choice_trait(side));
}

Lane World::replace_undef(const Lane& lane, FunctionRef<Term(Term)> replacement) {
  if (!lane.has(smt::kUndef) || guide() != nullptr) return lane;
  std::array parts = parts_of(lane);
  smt::rewrite(parts, smt::kUndef, [&](Term term, std::span<const Term> operands) {
    return operands.empty() ? replacement(term) : Term();
  });
  return {parts[0], parts[1], parts[2], parts[3], parts[4], lane.is_byte, parts[5], lane.space};
}

Lane World::draw(const Lane& lane) {
  return replace_undef(lane,
                       [&](Term old) { return terms.fresh(terms.origin(old), old.width(), old->traits); });
}

void World::draw_together(Lanes& lanes) {
  smt::TermMap<Term> drawn;
  for (Lane& lane : lanes) {
    lane = replace_undef(lane, [&](Term old) {
      Term& pick = drawn[old];
      if (!pick.exists()) pick = terms.fresh(terms.origin(old), old.width(), old->traits);
      return pick;
    });
  }
}

Lane World::pin(Side side, const Lane& lane) {
  if (guide() != nullptr) return guide()->pinned(side, lane);
  return replace_undef(lane, [&](Term old) { return choice(side, terms.origin(old), old.width()); });
}

Lane World::without_undef(const Lane& lane) {
  return replace_undef(lane, [](Term old) { return old.number(0); });
}

Lane World::with_numbered_undef(const Lane& lane, uint8_t traits) {
  std::map<Origin, uint32_t> counts;
  return replace_undef(lane, [&](Term old) {
    Origin origin = terms.origin(old);
    origin.second_reading = ++counts[terms.origin(old)];
    return terms.symbol(origin, old.width(), {}, old->traits & traits);
  });
}

Lane World::imitating(const Lane& source, const Lane& target) {
  std::map<std::pair<Origin, uint32_t>, std::pair<std::vector<Term>, size_t>> picks;
  for (const Term pick : smt::symbols_in(parts_of(target), smt::kUndef))
    picks[{terms.origin(pick), pick.width()}].first.push_back(pick);
  return replace_undef(source, [&](Term old) {
    auto& [twins, used] = picks[{terms.origin(old), old.width()}];
    return twins.empty() ? old.number(0) : twins[std::min(used++, twins.size() - 1)];
  });
}

// A run is undefined if any one test finds two readings that differ, so all tests of a side can share their
// variables. The same value then gives the same test on both sides, up to the side of those variables.
Term World::settle(Lane& lane) {
  const Lane first = without_undef(lane);
  const auto differs = [&](const Lane& other) {
    const Term has_other_object =
        lane.has_provenance() ? !equal(first.object, other.object) : terms.truth(false);
    return other.poison || !equal(first.bits, other.bits) || has_other_object;
  };
  const Lane any = with_numbered_undef(lane, UINT8_MAX);
  // This reading adds nothing in theory, but it spares the search the commonest choice.
  const Lane likely = replace_undef(
      lane, [&](Term old) { return terms.role(old) == Role::kMember ? other_member(old) : old.number(-1); });
  lane = first;
  lane.clear_poison();
  return first.poison || differs(likely) || differs(any);
}

}  // namespace theriac::refine
