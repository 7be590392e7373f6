#include "refine/encode/intrinsics/value_models.h"

#include <algorithm>

#include "refine/smt/rounding.h"

namespace theriac::refine {

void ModelledCall::require(bool condition) const {
  if (!condition) throw Unsupported("this form of @" + callee.name);
}

const Lanes& ModelledCall::lanes(size_t argument) const {
  require(argument < argument_count() && !callee.arguments[argument].lanes.empty());
  return callee.arguments[argument].lanes;
}

const Lane& ModelledCall::scalar(size_t argument) const {
  require(lanes(argument).size() == 1);
  return lanes(argument)[0];
}

const WideInt& ModelledCall::number(size_t argument) const {
  const Lane& lane = scalar(argument);
  require(lane.bits.is_constant() && lane.poison.is_false() && lane.bits->value.fits_unsigned64());
  return lane.bits->value;
}

bool ModelledCall::is_named(std::string_view family) const {
  return is_of_family(std::string_view(callee.name).substr(kIntrinsicPrefix.size()), family);
}

bool is_of_family(std::string_view name, std::string_view family) {
  return name.starts_with(family) && (name.size() == family.size() || name[family.size()] == '.');
}

ValueModel model_named(std::string_view name, std::span<const NamedModel> models) {
  const auto found =
      std::ranges::find_if(models, [&](const NamedModel& one) { return is_of_family(name, one.family); });
  return found == models.end() ? nullptr : found->model;
}

ValueModel find_value_model(const Context& context, const Callee& callee) {
  if (!callee.is_intrinsic()) return nullptr;
  const std::string_view name = std::string_view(callee.name).substr(kIntrinsicPrefix.size());
  // A call with types that its model cannot take stays that of an unknown function.
  const auto has_type = [&](FunctionRef<bool(const Type&)> test) {
    return contains_type(context.types(), context.inst().type, test) ||
           std::ranges::any_of(callee.arguments, [&](const Operand& one) {
             return contains_type(context.types(), one.type, test);
           });
  };
  if (const ValueModel model = find_constrained_model(name)) {
    const auto is_too_wide = [](const Type& type) {
      return (type.is_float() || type.is_integer()) && type.bits > smt::kMaxRoundedInteger;
    };
    return has_type(is_too_wide) ? nullptr : model;
  }
  if (const ValueModel model = find_float_model(name)) {
    const auto is_x87 = [](const Type& type) { return type.is_float() && type.format == FloatFormat::kX87; };
    return has_type(is_x87) ? nullptr : model;
  }
  for (const auto find :
       {find_vector_model, find_masked_model, find_fixed_point_model, find_hint_model, find_object_model}) {
    if (const ValueModel model = find(name))
      return has_type([](const Type& type) { return type.is_byte(); }) ? nullptr : model;
  }
  return nullptr;
}

}  // namespace theriac::refine
