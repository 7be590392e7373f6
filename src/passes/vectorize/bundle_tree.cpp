#include "passes/vectorize/bundle_tree.h"

#include "analysis/dereferenceable.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/vectorize/lanes.h"

namespace theriac::vectorize {
namespace {

constexpr unsigned kMaxDepth = 12;
constexpr size_t kMaxBundles = 64;
// The instructions between a scalar and its vector.
constexpr unsigned kMaxDistance = 256;
constexpr uint32_t kMaxPhiOperands = 3;
// An operation that differs from lane to lane takes two vector instructions and a shuffle.
constexpr uint32_t kMixedLanesFactor = 3;

// How well two values suit neighboring lanes.
constexpr int kSameOpcodeAffinity = 1;
constexpr int kConstantsAffinity = 2;
constexpr int kSplatAffinity = 3;
constexpr int kConsecutiveLoadsAffinity = 4;

Opcode as_addition(Opcode op) {
  return op == Opcode::kSub ? Opcode::kAdd : op == Opcode::kFSub ? Opcode::kFAdd : op;
}

bool first_two_commute(const Function& fn, InstId id) {
  return is_commutative(fn[id].op) || info(intrinsic_of(fn, id)).first_two_commute;
}

bool has_vector_form(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  const auto has_lanes = [&](Value value) {
    return fn.type_of(value) == kI1 ||
           (fn.type_of(value) != kPtr && is_lane_type(fn.types(), fn.type_of(value)));
  };
  return (is_binary(op) || is_cast(op) || is_compare(op) || op == Opcode::kFNeg || op == Opcode::kSelect ||
          op == Opcode::kPhi || is_lanewise(intrinsic_of(fn, id))) &&
         (op == Opcode::kPhi || is_speculatable(fn, id)) && has_lanes(id) &&
         std::ranges::all_of(lane_operands(fn, id), has_lanes);
}

int packing_cost(const Function& fn, const Lanes& lanes) {
  const auto variables = static_cast<int>(std::ranges::count_if(lanes, &Value::is_local));
  if (variables == 0) return 0;
  // The first lane of a register is where a scalar float is anyway.
  const int free = fn.types()[fn.type_of(lanes[0])].is_float() && lanes[0].is_local() ? 1 : 0;
  const bool is_splat = std::ranges::count(lanes, lanes[0]) == std::ssize(lanes);
  return (is_splat ? 2 : variables * (2 - free)) - free;
}

}  // namespace

void BundleTree::clear() {
  bundles_.clear();
  bundle_of_.clear();
  uses_inside_.clear();
  uses_by_.clear();
}

void BundleTree::grow_from(const Lanes& roots) {
  clear();
  grow(roots, {}, 0);
}

void BundleTree::grow_from_values(const Lanes& values, const Lanes& users, InstId place) {
  clear();
  note_uses(grow(values, place, 0), users);
}

// The vector is needed at `place`.
uint32_t BundleTree::grow(const Lanes& lanes, InstId place, unsigned depth) {
  if (const uint32_t* known = bundle_of_.find(lanes[0]); known != nullptr && bundles_[*known].lanes == lanes)
    return *known;
  const auto index = static_cast<uint32_t>(bundles_.size());
  Bundle bundle{.lanes = lanes};
  if (take_from_bundle(bundle, place)) {
    bundle.kind = Bundle::Kind::kShuffled;
  } else if (depth < kMaxDepth && index < kMaxBundles) {
    bundle.kind = classify(bundle);
  }
  bundles_.push_back(bundle);
  if (!bundle.replaces_scalars()) return index;
  for (const Value lane : lanes) bundle_of_[lane] = index;
  if (bundle.kind != Bundle::Kind::kLoads) grow_operands(index, depth + 1);
  return index;
}

bool BundleTree::take_from_bundle(Bundle& bundle, InstId place) const {
  const uint32_t* home = bundle_of_.find(bundle.lanes[0]);
  if (home == nullptr) return false;
  const Bundle& source = bundles_[*home];
  if (fn_[source.last].block == fn_[place].block && !fn_.comes_before(source.last, place)) return false;
  for (const Value lane : bundle.lanes) {
    if (std::ranges::count(source.lanes, lane) == 0) return false;
  }
  for (const Value lane : bundle.lanes)
    bundle.order.push_back(
        static_cast<uint32_t>(std::ranges::find(source.lanes, lane) - source.lanes.begin()));
  bundle.operands = {*home};
  return true;
}

void BundleTree::grow_operands(uint32_t index, unsigned depth) {
  const Lanes lanes = bundles_[index].lanes;
  const InstId last = bundles_[index].last;
  SmallVector<Lanes, 3> columns(lane_operands(fn_, last).size());
  for (const Value lane : lanes) {
    SmallVector<Value, 3> row(lane_operands(fn_, lane.inst()));
    if (!columns[0].empty() && first_two_commute(fn_, lane.inst())) {
      const auto fit = [&](Value left, Value right) {
        return affinity(columns[0].back(), left, 1) + affinity(columns[1].back(), right, 1);
      };
      if (fit(row[1], row[0]) > fit(row[0], row[1])) std::swap(row[0], row[1]);
    }
    for (size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
  }
  for (uint32_t i = 0; i < columns.size(); ++i) {
    const InstId place =
        fn_[last].op == Opcode::kPhi ? fn_.terminator(fn_.predecessors(fn_[last].block)[i].block) : last;
    const uint32_t operand = grow(columns[i], place, depth);
    bundles_[index].operands.push_back(operand);
    note_uses(operand, lanes);
  }
}

void BundleTree::note_uses(uint32_t operand, const Lanes& users) {
  if (bundles_[operand].kind == Bundle::Kind::kPacked) return;
  for (size_t i = 0; i < users.size(); ++i) {
    ++uses_inside_[bundles_[operand].lanes[i]];
    ++uses_by_[{users[i], bundles_[operand].lanes[i]}];
  }
}

bool BundleTree::is_alike(InstId a, InstId b) const {
  const Inst& first = fn_[a];
  const Inst& second = fn_[b];
  if (as_addition(first.op) != as_addition(second.op) || first.block != second.block ||
      first.type != second.type)
    return false;
  if (first.op == Opcode::kLoad || first.op == Opcode::kStore) return first.is_simple() && second.is_simple();
  if (first.op == Opcode::kCall)
    return called_value(fn_, a) == called_value(fn_, b) && first.call().site == second.call().site &&
           (intrinsic_of(fn_, a) != Intrinsic::kAbs ||
            IntrinsicRef(fn_, a).argument(1) == IntrinsicRef(fn_, b).argument(1));
  return has_vector_form(fn_, b) && (!is_compare(first.op) || first.extra == second.extra) &&
         fn_.type_of(lane_operands(fn_, a).front()) == fn_.type_of(lane_operands(fn_, b).front());
}

BundleTree::Bundle::Kind BundleTree::classify(Bundle& bundle) {
  using enum Bundle::Kind;
  const Lanes& lanes = bundle.lanes;
  for (const Value lane : lanes) {
    if (!fn_.block_of(lane) || bundle_of_.contains(lane) || std::ranges::count(lanes, lane) != 1 ||
        !is_alike(lanes[0].inst(), lane.inst()))
      return kPacked;
    if (!bundle.last || fn_.comes_before(bundle.last, lane.inst())) bundle.last = lane.inst();
  }
  const Inst& last = fn_[bundle.last];
  if (last.op == Opcode::kStore) return can_sink(bundle) ? kStores : kPacked;
  if (last.op == Opcode::kLoad) return find_memory_order(bundle) && can_sink(bundle) ? kLoads : kPacked;
  if (!has_vector_form(fn_, bundle.last) ||
      !target_.cost(fn_, bundle.last, static_cast<uint32_t>(lanes.size())))
    return kPacked;
  if (last.op != Opcode::kPhi)
    return std::ranges::all_of(lanes, [&](Value lane) { return fn_.op_of(lane) == last.op; }) ? kUniform
                                                                                              : kAlternating;
  // Two edges from one block would need the very same vector.
  const std::span<const Edge> edges = fn_.predecessors(last.block);
  const bool has_plain_edges =
      edges.size() <= kMaxPhiOperands && std::ranges::all_of(edges, [&](Edge edge) {
        return ends_in_branch(fn_, edge.block) && std::ranges::count(edges, edge.block, &Edge::block) == 1;
      });
  return has_plain_edges ? kPhis : kPacked;
}

std::optional<int64_t> BundleTree::distance(Value first_load, Value second_load) {
  const Address first = alias_.address_of(LoadRef(fn_, first_load).address());
  return distance_between(first, alias_.address_of(LoadRef(fn_, second_load).address()));
}

bool BundleTree::find_memory_order(Bundle& loads) {
  const TypeId type = fn_[loads.last].type;
  if (!is_lane_type(fn_.types(), type)) return false;
  const auto size = static_cast<int64_t>(fn_.types()[type].store_size());
  const auto count = std::ssize(loads.lanes);
  SmallVector<int64_t> positions;
  for (const Value lane : loads.lanes) {
    const std::optional<int64_t> bytes = distance(loads.lanes[0], lane);
    if (!bytes || *bytes % size != 0 || *bytes / size <= -count || *bytes / size >= count) return false;
    positions.push_back(*bytes / size);
  }
  const int64_t lowest = std::ranges::min(positions);
  for (const int64_t position : positions) {
    if (position - lowest >= count || std::ranges::count(positions, position) != 1) return false;
    loads.order.push_back(static_cast<uint32_t>(position - lowest));
  }
  return true;
}

bool BundleTree::can_sink(const Bundle& accesses) {
  const bool are_stores = fn_[accesses.last].op == Opcode::kStore;
  // A store of the root is no obstacle to a load if it sinks even further.
  const auto sinks_further = [&](InstId id) {
    return !are_stores && fn_[id].op == Opcode::kStore && bundle_of_.contains(id) &&
           fn_.comes_before(accesses.last, bundles_[0].last);
  };
  for (const Value lane : accesses.lanes) {
    Footprint place = alias_.footprint(location_of(fn_, lane.inst()));
    unsigned steps = 0;
    for (InstId id = lane.inst(); id != accesses.last; id = fn_.next(id)) {
      if (++steps > kMaxDistance) return false;
      const Effects what = effects(fn_, id);
      if ((are_stores && !what.falls_through()) || may_free(fn_, id)) return false;
      if (!(are_stores ? what.touches_memory() : what.writes) ||
          std::ranges::count(accesses.lanes, Value(id)) != 0 || sinks_further(id))
        continue;
      // Types allow a store to sink past a read, but nothing to sink past a write.
      place.trusted.type = !what.writes;
      const ModRef access = alias_.mod_ref(id, place);
      if (access != ModRef::kNone && (are_stores || access != ModRef::kRead)) return false;
    }
  }
  return true;
}

// How well the second would do in the lane after the first.
int BundleTree::affinity(Value a, Value b, unsigned depth) {
  if (a == b) return kSplatAffinity;
  if (fn_.op_of(a) != fn_.op_of(b)) return 0;
  if (a.is_constant()) return kConstantsAffinity;
  if (fn_.op_of(a) == Opcode::kLoad)
    return distance(a, b) == static_cast<int64_t>(fn_.types()[fn_.type_of(a)].store_size())
               ? kConsecutiveLoadsAffinity
               : kSameOpcodeAffinity;
  int best = 0;
  if (depth > 0 && is_pure(fn_.op_of(a))) {
    for (const Value left : fn_.operands(a.inst())) {
      for (const Value right : fn_.operands(b.inst()))
        best = std::max(best, affinity(left, right, depth - 1));
    }
  }
  return kSameOpcodeAffinity + best;
}

bool BundleTree::is_needed_early(InstId lane, InstId last) const {
  unsigned steps = 0;
  for (InstId id = lane; id != last;) {
    id = fn_.next(id);
    if (++steps > kMaxDistance ||
        std::ranges::count(fn_.operands(id), Value(lane)) > uses_by_.get({id, lane}))
      return true;
  }
  return false;
}

std::optional<int> BundleTree::gain_of(const Bundle& bundle) const {
  using enum Bundle::Kind;
  if (!bundle.replaces_scalars()) return bundle.kind == kPacked ? -packing_cost(fn_, bundle.lanes) : -1;
  const auto lanes = static_cast<uint32_t>(bundle.lanes.size());
  uint32_t cost = bundle.kind == kPhis ? 0 : target_.cost(fn_, bundle.last, lanes).value_or(lanes);
  // The target's figures take a constant in one lane for a constant in all.
  const bool has_mixed_amounts =
      is_shift(fn_[bundle.last].op) && !target_.has_lane_shifts &&
      std::ranges::count(bundles_[bundle.operands[1]].lanes, BinaryRef(fn_, bundle.last).right()) != lanes;
  if (bundle.kind == kAlternating || has_mixed_amounts || intrinsic_of(fn_, bundle.last) == Intrinsic::kFshl)
    cost *= kMixedLanesFactor;
  if (!std::ranges::is_sorted(bundle.order)) ++cost;
  int gain = -static_cast<int>(cost);
  for (const Value lane : bundle.lanes) {
    gain += static_cast<int>(scalar_cost(fn_, lane.inst()));
    if (!is_needed_outside(lane)) continue;
    // A load simply stays. Any other lane is extracted.
    --gain;
    if (bundle.kind >= kUniform && is_needed_early(lane.inst(), bundle.last)) return std::nullopt;
  }
  return gain;
}

std::optional<int> BundleTree::gain() const {
  if (!bundles_[0].replaces_scalars()) return std::nullopt;
  int total = 0;
  for (const Bundle& bundle : bundles_) {
    const std::optional<int> own = gain_of(bundle);
    if (!own) return std::nullopt;
    total += *own;
  }
  return total;
}

}  // namespace theriac::vectorize
