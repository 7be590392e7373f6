#include "refine/lockstep/memory.h"

#include <algorithm>
#include <ranges>

#include "ir/views.h"

namespace theriac::refine::lockstep {
namespace {

constexpr size_t kMaxCells = 96;

bool is_own_object(Ref root) { return root->nature == Nature::kAllocation || root->nature == Nature::kSlot; }

// No value of the expression is greater, read without a sign.
uint64_t upper_bound(Ref value, unsigned reach) {
  const uint64_t any = low_mask(value->type.index());
  const auto of = [&](size_t operand) { return upper_bound(value->operands[operand], reach - 1); };
  if (value->is_number()) return value->detail;
  if (reach == 0 || value->type.index() > kI64.index()) return any;
  if (value->nature == Nature::kMerged && !value->home->merge->is_open) {
    uint64_t most = 0;
    value->home->merge->was_split = true;
    for (const Merge::Way& way : value->home->merge->ways)
      most = most == any ? any : std::max(most, upper_bound(way.columns[value->index], reach - 1));
    return most;
  }
  if (value->is(Opcode::kZExt) || value->is(Opcode::kURem) || value->is(Opcode::kTrunc))
    return std::min(of(0), any);
  if (value->is(Opcode::kAnd)) return std::min(of(0), of(1));
  if (value->is(Opcode::kSelect)) return std::max(of(1), of(2));
  if (value->is(Opcode::kLShr) && value->operands[1]->is_number())
    return of(0) >> std::min<uint64_t>(of(1), 63);
  return any;
}

// The bytes that an access may touch, counted from its root.
struct Extent {
  int64_t begin;
  int64_t end;
};

// The numbers stay so small that no address wraps, even if it has only 32 bits.
std::optional<Extent> extent_of(const Location& location) {
  constexpr unsigned kReach = 6;
  constexpr int64_t kLimit = int64_t{1} << 28;
  if (location.size > kLimit) return std::nullopt;
  Extent extent{0, static_cast<int64_t>(location.size)};
  for (Ref part = location.address->shape; part->kind == Kind::kOffset; part = part->operands[0]) {
    const Place place(part);
    const uint64_t steps = place.base != part ? 0 : upper_bound(part->operands[1], kReach);
    if (steps > kLimit || part->detail > kLimit) return std::nullopt;
    extent.begin += place.offset;
    extent.end += place.offset + static_cast<int64_t>(steps * part->detail);
    if (extent.begin < -kLimit || extent.end > kLimit) return std::nullopt;
  }
  return extent;
}

}  // namespace

SlotSet Memory::slots_behind(Ref address) const {
  const Ref root = root_of(address);
  if (root->nature == Nature::kSlot) return Slots::bit_of(root->index);
  if (root->nature == Nature::kInput || root->nature == Nature::kAllocation) return kFromAnywhere;
  return root->nature >= Nature::kArgument ? kFromCaller : ~SlotSet{0};
}

Cell* Memory::find(State& state, Ref address, TypeId type) {
  for (Cell& cell : std::views::reverse(state.cells)) {
    if (cell.location.address->shape == address->shape && cell.value->type == type) return &cell;
  }
  for (Cell& cell : std::views::reverse(state.cells)) {
    const Ref own = cell.location.address;
    if (own->fingerprint == address->fingerprint && cell.value->type == type &&
        (claims_.refines(address, own, state.point) || claims_.refines(own, address, state.point)))
      return &cell;
  }
  return nullptr;
}

void Memory::remember(State& state, const Cell& cell) {
  std::erase_if(state.cells, [&](const Cell& old) {
    return old.location.address->shape == cell.location.address->shape && old.value->type == cell.value->type;
  });
  if (state.cells.size() == kMaxCells) state.cells.erase(state.cells.begin());
  state.cells.push_back(cell);
}

Memory::Distance Memory::distance(const Location& a, const Location& b) {
  const Place first(a.address);
  const Place second(b.address);
  if (first.base == second.base && a.size != 0 && b.size != 0 && a.size < INT32_MAX && b.size < INT32_MAX) {
    const bool is_apart = first.offset + static_cast<int64_t>(a.size) <= second.offset ||
                          second.offset + static_cast<int64_t>(b.size) <= first.offset;
    return is_apart ? Distance::kApart : Distance::kMayOverlap;
  }
  const auto narrowest = [&](const Location& one) {
    return root_of(one.address)->nature >= Nature::kArgument ? slots_behind(one.address) : one.slots;
  };
  const Ref x = root_of(a.address);
  const Ref y = root_of(b.address);
  if (!slots_.may_meet(narrowest(a), narrowest(b))) return Distance::kApart;
  if (x == y && a.size != 0 && b.size != 0) {
    const std::optional<Extent> p = extent_of(a);
    const std::optional<Extent> q = p ? extent_of(b) : p;
    if (q && (p->end <= q->begin || q->end <= p->begin)) return Distance::kApart;
  } else if (x != y) {
    if (vocabulary_.is_fixed(x)) return Distance::kApart;
    if (std::min(x->nature, y->nature) >= Nature::kArgument) {
      if (is_own_object(x) || is_own_object(y)) return Distance::kApart;
      if (x->nature == Nature::kRestricted || y->nature == Nature::kRestricted)
        return Distance::kApartByPromise;
    }
    if (std::min(x->nature, y->nature) >= Nature::kGlobal)
      return std::min(x->nature, y->nature) == Nature::kGlobal ? Distance::kApart
                                                               : Distance::kApartUnlessAliases;
  }
  return vocabulary_.may_alias(a.tag, b.tag) ? Distance::kMayOverlap : Distance::kApartByPromise;
}

Memory::Distance Memory::distance(const Location& location, InstId effect, std::span<const Ref> operands,
                                  ModRef access) {
  const Function& fn = vocabulary_.function(Side::kSource);
  const Ref root = root_of(location.address);
  if (is_pure(fn[effect].op) || (access == ModRef::kWrite && vocabulary_.is_fixed(root)))
    return Distance::kApart;
  const SlotSet own = private_slot(root);
  const auto is_passed = [&](Value operand) { return (slots_.behind(operand) & own) != 0; };
  if (own != 0 && std::ranges::none_of(fn.operands(effect), is_passed)) return Distance::kApart;
  if (!is_call_like(fn[effect].op)) return Distance::kMayOverlap;

  const CallRef call(fn, effect);
  const MemoryEffects elsewhere =
      call.memory().without(MemoryRegion::kArgument).without(MemoryRegion::kInaccessible);
  const bool is_marker = is_lifetime_marker(call.intrinsic());
  if (call.is_inline_asm() || (own == 0 && !is_marker && (elsewhere.anywhere() & access) != ModRef::kNone))
    return Distance::kMayOverlap;
  Distance result = Distance::kApart;
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    const Ref argument = operands[argument_position(i)];
    if (fn.types().integer_width(fn.type_of(call.argument(i))) != 0 ||
        (!is_marker && (call.access_through(i) & access) == ModRef::kNone))
      continue;
    if (argument->type != kPtr) return Distance::kMayOverlap;
    const Ref length = is_memory_intrinsic(call.intrinsic()) ? operands[argument_position(2)] : nullptr;
    const Distance part =
        distance(location, {.address = argument,
                            .size = length != nullptr && length->is_number() ? length->detail : 0,
                            .slots = slots_.behind(call.argument(i))});
    // A callee need not access what it is given, and may free it instead.
    result = std::max(result,
                      part == Distance::kApartByPromise && length == nullptr ? Distance::kMayOverlap : part);
  }
  return result;
}

bool Memory::may_touch(const Location& location, InstId effect, std::span<const Ref> operands,
                       ModRef access) {
  return distance(location, effect, operands, access) != Distance::kApart;
}

void Memory::keep_apart(State& state, FunctionRef<Distance(const Cell&)> measure) {
  size_t kept = 0;
  for (Cell cell : state.cells) {
    const Distance found = measure(cell);
    cell.is_conditional |= found == Distance::kApartByPromise && !cell.is_accessed;
    cell.takes_globals_as_distinct |= found == Distance::kApartUnlessAliases;
    if (found != Distance::kMayOverlap) state.cells[kept++] = cell;
  }
  state.cells.resize(kept);
}

void Memory::forget(State& state, const Location& written) {
  keep_apart(state, [&](const Cell& cell) { return distance(cell.location, written); });
}

void Memory::forget(State& state, InstId effect, std::span<const Ref> operands) {
  keep_apart(state,
             [&](const Cell& cell) { return distance(cell.location, effect, operands, ModRef::kWrite); });
}

}  // namespace theriac::refine::lockstep
