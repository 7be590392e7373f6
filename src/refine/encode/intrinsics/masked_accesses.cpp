// Masked loads and stores, as one access for each lane that is on.
#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

struct MaskedLane {
  Term is_on;
  Lane pointer;
};

TypeId element_of(const ModelledCall& call, size_t data) {
  call.lanes(data);
  const TypeTable& types = call.context.types();
  const Type& vector = types[call.callee.arguments[data].type];
  call.require(call.argument_count() == 3 && vector.is_vector() && types[vector.element].bits % 8 == 0);
  return vector.element;
}

// The LangRef lets a masked access be lowered to branches, for which poison and undef are undefined behavior.
// It also likens one to a `select`, for which they are not. A proof takes the first reading and says so.
Term is_lane_on(const ModelledCall& call, const Lane& mask) {
  Context& context = call.context;
  if (context.is_source() && (!mask.poison.is_false() || mask.has(smt::kUndef)))
    context.world.assumptions.emplace("poison or undef in the mask of an access is undefined behavior");
  const std::vector<UbCondition>& ub = context.execution.ub;
  const size_t first = ub.size();
  const Lane settled = context.settled(call.state, mask, context.always(), "the mask is poison or undef");
  if (!context.is_source() && ub.size() > first)
    context.approximate(call.state, Direction::kStricter, ub.back().when, "poison or undef in a mask");
  return bit(settled.bits, 0);
}

// The mask follows the address. An `align` attribute has already made a misaligned pointer poison.
std::vector<MaskedLane> masked_lanes(const ModelledCall& call, size_t address, size_t data) {
  Context& context = call.context;
  const Lanes& pointers = call.lanes(address);
  const Lanes& mask = call.lanes(address + 1);
  const bool is_scattered = call.is_named("masked.gather") || call.is_named("masked.scatter");
  const bool is_compact = call.is_named("masked.expandload") || call.is_named("masked.compressstore");
  call.require(pointers[0].is_pointer() && pointers.size() == (is_scattered ? mask.size() : 1) &&
               mask[0].bits.width() == 1 && mask.size() == call.lanes(data).size() &&
               context.types().index_width(call.callee.arguments[address].type) == pointers[0].bits.width());
  const Type& element = context.types()[element_of(call, data)];
  const uint64_t size = element.store_size();
  // The LangRef does not say whether "consecutive" elements have padding, as those of an array do.
  call.require(!is_compact || size == element.alloc_size());
  std::vector<MaskedLane> lanes;
  Lane next = pointers[0];
  for (size_t i = 0; i < mask.size(); ++i) {
    const Term is_on = is_lane_on(call, mask[i]);
    lanes.push_back({is_on, is_scattered ? pointers[i] : next});
    const Term step = next.bits.number(static_cast<int64_t>(size));
    next.bits = next.bits + (is_compact ? ite(is_on, step, step.number(0)) : step);
  }
  return lanes;
}

Lanes masked_load(const ModelledCall& call) {
  constexpr size_t kPassedThrough = 2;
  Lanes result = call.lanes(kPassedThrough);
  call.require(call.callee.arguments[kPassedThrough].type == call.type());
  const std::vector<MaskedLane> lanes = masked_lanes(call, 0, kPassedThrough);
  for (size_t i = 0; i < lanes.size(); ++i) {
    const auto& [is_on, pointer] = lanes[i];
    if (is_on.is_false()) continue;
    const Lane loaded = call.accesses.load_if(call.state, is_on, pointer, element_of(call, kPassedThrough));
    result[i] = is_on.is_true() ? loaded : choose(is_on, loaded, result[i]);
  }
  return result;
}

Lanes masked_store(const ModelledCall& call) {
  const std::vector<MaskedLane> lanes = masked_lanes(call, 1, 0);
  for (size_t i = 0; i < lanes.size(); ++i) {
    const auto& [is_on, pointer] = lanes[i];
    if (!is_on.is_false())
      call.accesses.store_if(call.state, is_on, pointer, element_of(call, 0), call.lanes(0)[i]);
  }
  return {};
}

}  // namespace

ValueModel find_masked_model(std::string_view name) {
  static constexpr auto kModels = std::to_array<NamedModel>({{"masked.load", masked_load},
                                                             {"masked.gather", masked_load},
                                                             {"masked.expandload", masked_load},
                                                             {"masked.store", masked_store},
                                                             {"masked.scatter", masked_store},
                                                             {"masked.compressstore", masked_store}});
  return model_named(name, kModels);
}

}  // namespace theriac::refine
