// The intrinsics that do nothing, or only give back their first argument.
#include "refine/encode/intrinsics/value_models.h"

namespace theriac::refine {
namespace {

Lanes nothing(const ModelledCall& call) {
  call.require(call.type() == kVoid);
  return {};
}

Lanes first_argument(const ModelledCall& call) {
  call.require(call.argument_count() != 0 && call.callee.arguments[0].type == call.type());
  return call.callee.arguments[0].lanes;
}

}  // namespace

ValueModel find_hint_model(std::string_view name) {
  static constexpr auto kModels = std::to_array<NamedModel>({{"ssa.copy", first_argument},
                                                             {"annotation", first_argument},
                                                             {"ptr.annotation", first_argument},
                                                             {"var.annotation", nothing},
                                                             {"fake.use", nothing},
                                                             {"prefetch", nothing}});
  return model_named(name, kModels);
}

}  // namespace theriac::refine
