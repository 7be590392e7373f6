#include "passes/simplify/vectors/lanes.h"

#include "ir/views.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxTraceSteps = kMaxTracedLanes + 8;

// The lane one instruction further up, if that only moves it.
std::optional<LaneSource> step_up(const Function& fn, LaneSource lane) {
  ConstantPool& constants = fn.constants();
  const Opcode op = fn.op_of(lane.value);
  if (op == Opcode::kExtractElement) {
    const ExtractElementRef extract(fn, lane.value);
    const std::optional<uint64_t> index = constants.unsigned_value(extract.index());
    if (index && *index < traced_lane_count(fn, fn.type_of(extract.vector())))
      return LaneSource{extract.vector(), static_cast<uint32_t>(*index)};
  } else if (op == Opcode::kInsertElement) {
    const InsertElementRef insert(fn, lane.value);
    if (const std::optional<uint64_t> index = constants.unsigned_value(insert.index()))
      return *index == lane.index ? LaneSource{insert.element()} : LaneSource{insert.vector(), lane.index};
  } else if (op == Opcode::kShuffleVector) {
    const ShuffleRef shuffle(fn, lane.value);
    const uint32_t count = traced_lane_count(fn, fn.type_of(shuffle.first()));
    const std::optional<uint64_t> index =
        constants.unsigned_value(constants.element(shuffle.mask(), lane.index));
    if (!index) return LaneSource{};
    if (count != 0)
      return LaneSource{*index < count ? shuffle.first() : shuffle.second(),
                        static_cast<uint32_t>(*index % count)};
  } else if (op == Opcode::kSelect && lane.is_in_vector()) {
    const SelectRef select(fn, lane.value);
    const Value bit = constants.element(select.condition(), lane.index);
    if (bit.is_small()) return LaneSource{select.arm(bit == kTrue), lane.index};
  }
  return std::nullopt;
}

class LaneAssembler {
 public:
  LaneAssembler(Draft& draft, const Function& fn, TypeId type, const LaneSources& lanes)
      : draft_(draft), fn_(fn), constants_(fn.constants()), type_(type), lanes_(lanes) {}

  Draft::Item run() {
    for (const LaneSource lane : lanes_) {
      if (lane.is_in_vector() && std::ranges::count(sources_, lane.value) == 0)
        sources_.push_back(lane.value);
    }
    if (sources_.size() > 2 || (sources_.size() == 2 && fn_.type_of(sources_[0]) != fn_.type_of(sources_[1])))
      return {};
    if (const Draft::Item repeated = splat()) return repeated;
    Draft::Item result = sources_.empty() ? Draft::Item(gather_constants(type_)) : shuffle();
    for (size_t i = 0; i < lanes_.size(); ++i) {
      if (!lanes_[i].is_scalar()) continue;
      // Two uses of an undef might differ, where the lanes of a shuffle did not.
      if (lanes_[i].value.is_local() && std::ranges::count(lanes_, lanes_[i]) > 1) return {};
      result = insert(result, lanes_[i].value, i);
    }
    return result;
  }

 private:
  Draft::Item insert(Draft::Item vector, Value element, size_t index) {
    return draft_.add({Opcode::kInsertElement, type_},
                      {vector, element, Value::small(64, static_cast<int64_t>(index))});
  }
  Value mask_of(std::span<const Value> indices) const {
    return constants_.aggregate(fn_.types().vector(kI32, indices.size()), indices);
  }

  Draft::Item splat() {
    const auto given = std::ranges::find_if(lanes_, [](LaneSource lane) { return lane.is_scalar(); });
    if (given == lanes_.end() || given->value.is_constant()) return {};
    const auto count = std::ranges::count(lanes_, *given);
    if (count < 2 || count + std::ranges::count(lanes_, LaneSource{}) != std::ssize(lanes_)) return {};
    const Value poison = constants_.poison(type_);
    return draft_.add(
        {Opcode::kShuffleVector, type_},
        {insert(poison, given->value, 0), poison, constants_.zero(fn_.types().vector(kI32, lanes_.size()))});
  }

  // The constant lanes become one vector of the type if it has room, and are then taken off the list.
  Value gather_constants(TypeId type) {
    const size_t count = fn_.types()[type].count;
    const auto is_constant = [](LaneSource lane) { return lane.value.is_constant() && lane.is_scalar(); };
    if (static_cast<size_t>(std::ranges::count_if(lanes_, is_constant)) > count)
      return constants_.poison(type);
    SmallVector<Value, 16> elements(count, constants_.poison(fn_.types().scalar(type)));
    SmallVector<std::pair<size_t, uint32_t>, 16> places;
    for (size_t i = 0; i < lanes_.size(); ++i) {
      if (!is_constant(lanes_[i])) continue;
      places.emplace_back(i, count == lanes_.size() ? i : places.size());
      elements[places.back().second] = lanes_[i].value;
    }
    const Value gathered = constants_.aggregate(type, elements);
    for (const auto& [lane, index] : places) lanes_[lane] = {gathered, index};
    return gathered;
  }

  Draft::Item shuffle() {
    const Value second = sources_.size() == 2 ? sources_[1] : gather_constants(fn_.type_of(sources_[0]));
    const uint64_t count = fn_.types()[fn_.type_of(second)].count;
    bool is_identity = count == lanes_.size();
    SmallVector<Value, 16> mask;
    for (const LaneSource lane : lanes_) {
      const uint64_t index = lane.index + (lane.value == sources_[0] ? 0 : count);
      is_identity &= !lane.is_in_vector() || index == mask.size();
      mask.push_back(lane.is_in_vector() ? Value::small(32, static_cast<int64_t>(index))
                                         : constants_.poison(kI32));
    }
    if (is_identity) return sources_[0];
    return draft_.add({Opcode::kShuffleVector, type_}, {sources_[0], second, mask_of(mask)});
  }

  Draft& draft_;
  const Function& fn_;
  ConstantPool& constants_;
  TypeId type_;
  LaneSources lanes_;
  SmallVector<Value, 4> sources_;
};

}  // namespace

uint32_t traced_lane_count(const Function& fn, TypeId type) {
  const Type& info = fn.types()[type];
  return info.is_fixed_vector() && info.count <= kMaxTracedLanes ? static_cast<uint32_t>(info.count) : 0;
}

LaneSources lanes_of(const Function& fn, Value value) {
  LaneSources lanes;
  for (uint32_t i = 0; i < traced_lane_count(fn, fn.type_of(value)); ++i) lanes.push_back({value, i});
  if (lanes.empty()) lanes.push_back({value});
  return lanes;
}

LaneSource trace_lane(const Function& fn, LaneSource lane, InstId root, Reach reach) {
  for (unsigned steps = 0; steps < kMaxTraceSteps && lane.value.is_local(); ++steps) {
    if (reach == Reach::kUnshared && lane.value != root && !fn.has_one_use(lane.value)) break;
    const std::optional<LaneSource> above = step_up(fn, lane);
    if (!above) break;
    lane = *above;
  }
  if (const Value element = lane.is_in_vector() ? fn.constants().element(lane.value, lane.index) : Value{})
    lane = {element};
  return fn.constants().is_poison(lane.value) ? LaneSource{} : lane;
}

Draft::Item assemble_lanes(Draft& draft, const Function& fn, TypeId type, const LaneSources& lanes) {
  if (fn.types()[type].is_vector()) return LaneAssembler(draft, fn, type, lanes).run();
  if (!lanes[0].is_in_vector()) return lanes[0].value ? lanes[0].value : fn.constants().poison(type);
  return draft.add({Opcode::kExtractElement, type}, {lanes[0].value, Value::small(64, lanes[0].index)});
}

}  // namespace theriac::simplify
