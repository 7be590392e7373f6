// The intrinsics that move lanes around or count them.
#include <algorithm>

#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

// The lanes of the first arguments, one after the other. Their elements must be those of the result.
Lanes concatenated(const ModelledCall& call, size_t count) {
  const SmallVector<Slot, 1> slots = call.result_slots();
  Lanes all;
  for (size_t i = 0; i < count; ++i) {
    all.insert(all.end(), call.lanes(i).begin(), call.lanes(i).end());
    const TypeId element = call.context.types().scalar(call.callee.arguments[i].type);
    call.require(!slots.empty() &&
                 std::ranges::all_of(slots, [&](const Slot& slot) { return slot.id == element; }));
  }
  return all;
}

// Lane `i` of the result is lane `position(i)` of these.
Lanes picked(const ModelledCall& call, const Lanes& from, FunctionRef<uint64_t(uint64_t)> position) {
  Lanes result;
  for (size_t i = 0, count = call.result_slots().size(); i < count; ++i) {
    call.require(position(i) < from.size());
    result.push_back(from[position(i)]);
  }
  return result;
}

Lanes poison_result(const ModelledCall& call) {
  return call.context.peek(call.state, call.context.fn().constants().poison(call.type()));
}

Lanes reversed(const ModelledCall& call) {
  const Lanes lanes = concatenated(call, 1);
  return picked(call, lanes, [&](uint64_t i) { return lanes.size() - 1 - i; });
}

// Before there were two directions, a negative offset counted from the end.
Lanes spliced(const ModelledCall& call) {
  const uint64_t count = call.lanes(0).size();
  const int64_t offset = call.number(2).signed_value();
  const uint64_t first = call.is_named("vector.splice.right") ? count - offset
                         : offset < 0                         ? count + offset
                                                              : offset;
  call.require(first <= count);
  return picked(call, concatenated(call, 2), [&](uint64_t i) { return first + i; });
}

// Nothing if a part of this type at the given index does not lie inside so many lanes.
std::optional<uint64_t> start_of_part(const ModelledCall& call, TypeId part, size_t index, uint64_t count) {
  const World& world = call.context.world;
  const Type& type = call.context.types()[part];
  call.require(type.is_vector());
  const uint64_t first = std::min(call.number(index).low_word(), count) * world.scale(type);
  return first + world.element_count(type) <= count ? std::optional(first) : std::nullopt;
}

Lanes extracted(const ModelledCall& call) {
  const Lanes lanes = concatenated(call, 1);
  const std::optional<uint64_t> first = start_of_part(call, call.type(), 1, lanes.size());
  return first ? picked(call, lanes, [&](uint64_t i) { return *first + i; }) : poison_result(call);
}

Lanes inserted(const ModelledCall& call) {
  const Lanes lanes = concatenated(call, 2);
  const uint64_t count = call.lanes(0).size();
  const std::optional<uint64_t> first = start_of_part(call, call.callee.arguments[1].type, 2, count);
  if (!first) return poison_result(call);
  return picked(call, lanes,
                [&](uint64_t i) { return i - *first < call.lanes(1).size() ? count + i - *first : i; });
}

Lanes interleaved(const ModelledCall& call) {
  const uint64_t factor = call.argument_count();
  const uint64_t count = call.lanes(0).size();
  return picked(call, concatenated(call, factor),
                [&](uint64_t i) { return i % factor * count + i / factor; });
}

Lanes deinterleaved(const ModelledCall& call) {
  const uint64_t factor = call.context.types()[call.type()].members.size();
  call.require(factor != 0 && call.lanes(0).size() % factor == 0);
  const uint64_t count = call.lanes(0).size() / factor;
  return picked(call, concatenated(call, 1), [&](uint64_t i) { return i % count * factor + i / count; });
}

uint32_t integer_result_width(const ModelledCall& call) {
  const TypeTable& types = call.context.types();
  const uint32_t width = types.integer_width(types.scalar(call.type()));
  call.require(width != 0);
  return width;
}

Lanes step_vector(const ModelledCall& call) {
  Lanes lanes;
  for (size_t i = 0, count = call.result_slots().size(); i < count; ++i)
    lanes.push_back({call.context.terms.number(integer_result_width(call), i), call.context.never()});
  return lanes;
}

Lanes vscale(const ModelledCall& call) {
  const Term value = call.context.world.vscale();
  const Term narrow = zext(value, integer_result_width(call));
  return {{narrow, !equal(zext(narrow, value.width()), value)}};
}

Lanes active_lane_mask(const ModelledCall& call) {
  std::array operands{call.scalar(0), call.scalar(1)};
  call.context.operations.untangle(operands);
  const auto& [base, end] = operands;
  call.require(base.bits.width() == end.bits.width() && integer_result_width(call) == 1);
  // The sum is that of whole numbers, and a vector has fewer lanes than these bits can count.
  const uint32_t width = base.bits.width() + 16;
  const Term one = call.context.terms.number(1, 1);
  Lanes lanes;
  for (size_t i = 0, count = call.result_slots().size(); i < count; ++i) {
    const Term is_active =
        ult(zext(base.bits, width) + call.context.terms.number(width, i), zext(end.bits, width));
    lanes.push_back({ite(is_active, one, one.number(0)), base.poison || end.poison});
  }
  return lanes;
}

Lanes trailing_zero_lanes(const ModelledCall& call) {
  Lanes lanes = call.lanes(0);
  call.context.operations.untangle({lanes.data(), lanes.size()});
  const uint32_t width = integer_result_width(call);
  call.require(std::cmp_less_equal(std::bit_width(lanes.size()), width));
  Lane count{call.context.terms.number(width, lanes.size()),
             call.context.terms.truth(!call.number(1).is_zero())};
  for (size_t i = lanes.size(); i-- > 0;) {
    count =
        choose(is_zero(lanes[i].bits), count, {call.context.terms.number(width, i), call.context.never()});
    count.poison_if(lanes[i].poison);
  }
  // The LangRef does not say whether poison after the first lane that is set counts. So it does in the target
  // only where it would in the source.
  Term has_poison = call.context.never();
  for (const Lane& lane : lanes) has_poison = has_poison || lane.poison;
  call.context.claim(
      call.state,
      {call.callee.name, "poison in the lanes that are counted", has_poison && !count.poison, {count.bits}});
  return {count};
}

}  // namespace

ValueModel find_vector_model(std::string_view name) {
  static constexpr auto kModels =
      std::to_array<NamedModel>({{"vector.reverse", reversed},
                                 {"vector.splice", spliced},
                                 {"vector.extract", extracted},
                                 {"vector.insert", inserted},
                                 {"stepvector", step_vector},
                                 {"vscale", vscale},
                                 {"get.active.lane.mask", active_lane_mask},
                                 {"experimental.cttz.elts", trailing_zero_lanes}});
  if (name.starts_with("vector.interleave")) return interleaved;
  if (name.starts_with("vector.deinterleave")) return deinterleaved;
  return model_named(name, kModels);
}

}  // namespace theriac::refine
