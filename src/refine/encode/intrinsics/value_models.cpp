#include "refine/encode/intrinsics/value_models.h"

#include <algorithm>

#include "refine/smt/rounding.h"

namespace theriac::refine {
namespace {

// The models of the intrinsics that only move values, and so know nothing of fast-math flags.
ValueModel find_moving_model(std::string_view name) {
  for (const auto find : {find_vector_model, find_masked_model, find_hint_model}) {
    if (const ValueModel model = find(name)) return model;
  }
  return nullptr;
}

// The flags apply to each lane of the result. The LangRef does not say what becomes poison if `nnan` or
// `ninf` is false of a lane of an argument, so that is a claim.
Lanes move_with_flags(const ModelledCall& call) {
  Context& context = call.context;
  const Flags flags = context.inst().flags;
  Lanes result = find_moving_model(call.name())(call);
  if (flags == Flags::kNone) return result;
  const SmallVector<Slot, 1> slots = call.result_slots();
  for (size_t i = 0; i < result.size(); ++i)
    result[i] = context.operations.with_float_flags(flags, slots[i].type, result[i]);
  for (const Flags flag : {Flags::kNoNans, Flags::kNoInfs}) {
    if (!has(flags, flag)) continue;
    const std::string name(flag_names(flag)[0]);
    for (const auto& [type, lanes] : call.callee.arguments) {
      const SmallVector<Slot, 1> own = context.slots(type);
      for (size_t i = 0; i < own.size(); ++i) {
        const Term is_broken = context.operations.with_float_flags(flag, own[i].type, lanes[i]).poison;
        context.claim(call.state, {name + " " + call.callee.name,
                                   "`" + name + "` on an argument",
                                   is_broken && !lanes[i].poison,
                                   {lanes[i].bits}});
      }
    }
  }
  return result;
}

}  // namespace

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

std::string_view ModelledCall::name() const {
  return std::string_view(callee.name).substr(kIntrinsicPrefix.size());
}

bool ModelledCall::is_named(std::string_view family) const { return is_of_family(name(), family); }

bool keeps_subnormals(const Context& context) {
  const Surroundings& around = context.operations.surroundings;
  const auto is_ieee = [](std::string_view mode) { return mode == "ieee" || mode == "ieee,ieee"; };
  return is_ieee(around.denormal_mode) && is_ieee(around.single_denormal_mode);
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
    // The model knows neither the exceptions that flushing raises, nor that a call may switch it on.
    return keeps_subnormals(context) && !has_type(is_too_wide) ? model : nullptr;
  }
  if (const ValueModel model = find_float_model(name)) {
    const auto is_x87 = [](const Type& type) { return type.is_float() && type.format == FloatFormat::kX87; };
    return has_type(is_x87) ? nullptr : model;
  }
  ValueModel model = find_moving_model(name) != nullptr ? move_with_flags : find_fixed_point_model(name);
  if (model == nullptr) model = find_object_model(name);
  return model == nullptr || has_type([](const Type& type) { return type.is_byte(); }) ? nullptr : model;
}

}  // namespace theriac::refine
