// The formulas of loads. A load from an address that the loop does not change reads a cell. If nothing in the
// loop writes the cell, it holds what it held on entry; if only stores to that very address do, it is a
// variable, whose value MemorySSA leads to.
#include "analysis/clobbers.h"
#include "explain/iterations/loop_model.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac::iterations {
namespace {

constexpr size_t kMaxLoopWriters = 1000;
constexpr size_t kMaxCells = 48;
constexpr unsigned kMaxStoresPassed = 32;
constexpr unsigned kMaxPointerChain = 4;

}  // namespace

// One more than the limit if there are too many.
std::span<const InstId> LoopModel::writers() {
  if (writers_) return *writers_;
  const MemorySsa& memory = copy_.analyses().memory_ssa();
  writers_.emplace();
  for (const BlockId block : loops_.blocks(loop_)) {
    for (const InstId id : fn_.insts(block)) {
      if (writers_->size() > kMaxLoopWriters) return *writers_;
      if (memory.kind(memory.access_of(id)) == AccessKind::kDef) writers_->push_back(id);
    }
  }
  return *writers_;
}

// Unoptimized code loads a pointer anew for each use. The first address must be invariant.
std::optional<int64_t> LoopModel::gap_between(Value from, Value to, unsigned depth) {
  const Address first = decompose(fn_, from);
  Address second = decompose(fn_, to);
  const auto is_reloaded = [&](Value base) { return is_inside(base) && is_simple_access(fn_, base); };
  if (first.base != second.base && depth < kMaxPointerChain && is_reloaded(first.base) &&
      is_reloaded(second.base) && fn_.type_of(first.base) == fn_.type_of(second.base) &&
      is_invariant(first.base) &&
      gap_between(LoadRef(fn_, first.base).address(), LoadRef(fn_, second.base).address(), depth + 1) == 0)
    second.base = first.base;
  return distance_between(first, second);
}

LoopModel::Overlap LoopModel::overlap_of(InstId writer, InstId load) {
  const MemoryLocation read = location_of(fn_, load);
  if (is_simple_access(fn_, writer) && read.has_size()) {
    const MemoryLocation written = location_of(fn_, writer);
    if (const std::optional<int64_t> gap =
            written.has_size() ? gap_between(read.address, written.address, 0) : std::nullopt) {
      if (gap == 0 && AccessRef(fn_, writer).type() == fn_[load].type) return Overlap::kExact;
      return magnitude(*gap) >= (*gap < 0 ? written.size : read.size) ? Overlap::kNone : Overlap::kOther;
    }
  }
  AliasAnalysis& alias = copy_.analyses().alias();
  Footprint place = alias.footprint(read.without_scopes());
  if (alias.is_constant_memory(place) || !may_write(alias.mod_ref(writer, place))) return Overlap::kNone;
  const AliasReason reason = alias.reason();
  const bool is_guess = reason == AliasReason::kUnknownPointers || reason == AliasReason::kUnknownCall ||
                        reason == AliasReason::kUnknownOffset;
  return is_guess && !LifetimeRef::matches(fn_, writer) ? Overlap::kPossible : Overlap::kOther;
}

LoopModel::Cell& LoopModel::cell_of(InstId load, Formula address) {
  for (Cell& cell : cells_) {
    if (cell.address == address && fn_[cell.load].type == fn_[load].type) return cell;
  }
  if (cells_.size() == kMaxCells) throw symbolic::TooComplex();
  return cells_.emplace_back(Cell{address, load});
}

bool LoopModel::accepts(InstId suspect, const std::string& unchanged, bool has_stores) {
  has_doubts_ = true;
  if (is_trusting_) assumptions_.push_back({unchanged, copy_.original_of(suspect), has_stores});
  return is_trusting_;
}

// Whether all that the loop does to the cell is known, or taken on trust.
bool LoopModel::can_follow(Cell& cell) {
  if (std::exchange(cell.is_examined, true)) return cell.is_understood;
  if (writers().size() > kMaxLoopWriters) return false;
  for (const InstId writer : writers()) {
    const Overlap overlap = overlap_of(writer, cell.load);
    if (overlap == Overlap::kExact) cell.stores.push_back(writer);
    if (overlap == Overlap::kOther || (overlap == Overlap::kPossible && !cell.suspect)) cell.suspect = writer;
    if (overlap == Overlap::kOther) return false;
  }
  const Leaf leaf = leaves_.name_memory(cell.address, fn_[cell.load].type);
  if (cell.suspect && !accepts(cell.suspect, leaf.source.name, !cell.stores.empty())) return false;
  if (!cell.stores.empty() && width_of(cell.load) != 0)
    cell.variable = add_symbol(leaf, fn_[cell.load].type, copy_.signs().is_signed(cell.load), true).formula;
  return cell.is_understood = true;
}

// What a store has put at the load's address, if no branches meet between that and this state of memory.
Value LoopModel::stored_before(AccessId state, InstId load) {
  const MemorySsa& memory = copy_.analyses().memory_ssa();
  for (unsigned i = 0; i < kMaxStoresPassed && memory.kind(state) == AccessKind::kDef; ++i) {
    const Overlap overlap = overlap_of(memory.inst(state), load);
    if (overlap == Overlap::kExact) return StoreRef(fn_, memory.inst(state)).value();
    if (overlap != Overlap::kNone) break;
    state = memory.defining_access(state);
  }
  return {};
}

LoopModel::Reading LoopModel::value_on_entry(Cell& cell) {
  if (cell.on_entry.formula) return cell.on_entry;
  const Leaf leaf = leaves_.name_memory(cell.address, fn_[cell.load].type);
  const AccessId state = copy_.analyses().memory_ssa().state_at_end(loops_.preheader(loop_));
  if (const Value stored = stored_before(state, cell.load)) {
    const Reading known = read(stored);
    if (purpose_ == Purpose::kAlgebra || leaves_.rank_of(known.formula) < leaf.rank)
      return cell.on_entry = known;
  }
  return cell.on_entry = add_symbol(leaf, fn_[cell.load].type, copy_.signs().is_signed(cell.load), false);
}

Formula LoopModel::held_in(Cell& cell, AccessId state) {
  const MemorySsa& memory = copy_.analyses().memory_ssa();
  for (; memory.kind(state) == AccessKind::kDef; state = memory.defining_access(state)) {
    if (std::ranges::count(cell.stores, memory.inst(state)) != 0)
      return number(StoreRef(fn_, memory.inst(state)).value(), leaves_[cell.variable].is_signed);
  }
  const BlockId block = memory.block(state);
  if (block == header_) return cell.variable;
  if (const Formula* known = cell.held.find(state)) return *known;
  const Formula held = within_budget([&]() -> Formula {
    if (copy_.is_tangled(block)) return {};
    if (const LoopId inner = loops_.loop_of(block); loops_.is_header(block)) {
      const auto is_in_it = [&](InstId store) { return loops_.contains(inner, fn_[store].block); };
      if (!loops_.preheader(inner) || std::ranges::any_of(cell.stores, is_in_it)) return {};
      return held_in(cell, memory.state_at_end(loops_.preheader(inner)));
    }
    SmallVector<Formula> incoming;
    for (uint32_t i = 0; i < fn_.predecessors(block).size(); ++i) {
      incoming.push_back(held_in(cell, memory.incoming(state, i)));
      if (!incoming.back()) return {};
    }
    return merged(block, incoming);
  });
  return cell.held[state] = held;
}

LoopModel::Reading LoopModel::read_load_above(InstId load, Formula address) {
  const MemorySsa& memory = copy_.analyses().memory_ssa();
  const AccessId before = memory.defining_access(memory.access_of(load));
  if (const Value stored = stored_before(before, load)) return read(stored);
  // If nothing has written the memory since, the load has the name of the memory.
  if (!dominators_.dominates(fn_[load].block, header_)) return {};
  const AccessId on_entry = memory.state_at_end(loops_.preheader(loop_));
  const AccessId clobber =
      copy_.analyses().clobbers().clobber(on_entry, location_of(fn_, load).without_scopes());
  return memory.dominates(clobber, before) ? value_on_entry(cell_of(load, address)) : Reading{};
}

LoopModel::Reading LoopModel::read_load(InstId load) {
  const LoadRef access(fn_, load);
  const MemorySsa& memory = copy_.analyses().memory_ssa();
  if (!access.is_simple() || !memory.access_of(load)) return {};
  if (const Value known =
          access.address().is_constant() ? fold_load(fn_.module(), access.type(), access.address()) : Value{})
    return read(known);
  const Formula address = value_of(access.address());
  if (!address || address->is_varying) return {};
  if (!is_inside(load)) return read_load_above(load, address);
  Cell& cell = cell_of(load, address);
  if (!can_follow(cell)) {
    suspects_[load] = cell.suspect;
    return {};
  }
  if (!cell.variable) return value_on_entry(cell);
  const Formula held = held_in(cell, memory.defining_access(memory.access_of(load)));
  reads_own_store_ |= held && !held->is_varying;
  return {held, leaves_[cell.variable].is_signed};
}

// For a load or call of the loop that writes nothing, and whose operands are invariant.
bool LoopModel::reads_alike(InstId id) {
  if (fn_[id].op == Opcode::kLoad) {
    const Formula address = fn_[id].is_simple() ? value_of(LoadRef(fn_, id).address()) : Formula();
    if (!address) return false;
    Cell& cell = cell_of(id, address);
    return can_follow(cell) && cell.stores.empty();
  }
  const CallRef call(fn_, id);
  if (call.is_inline_asm() || call.has_bundles() || call.has(Attribute::kConvergent)) return false;
  if (!effects(fn_, id).reads) return true;
  if (writers().size() > kMaxLoopWriters) return false;
  const auto suspect = std::ranges::find_if(
      writers(), [&](InstId writer) { return copy_.analyses().alias().may_clobber_call(writer, id); });
  if (suspect == writers().end()) return true;
  suspects_[id] = *suspect;
  return accepts(*suspect, copy_.is_original(id) ? spell_call(id).name : "");
}

}  // namespace theriac::iterations
