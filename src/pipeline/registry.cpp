#include "pipeline/registry.h"

#include <algorithm>
#include <stdexcept>

namespace theriac {

void PassRegistry::add(Pass pass) {
  if (find(pass.name) != nullptr)
    throw std::invalid_argument("there is already a pass named '" + pass.name + "'");
  if (!pass.on_function == !pass.on_module)
    throw std::invalid_argument("the pass '" + pass.name + "' must run either on functions or on the module");
  passes_.push_back(std::move(pass));
}

void PassRegistry::replace(std::string_view name, std::function<void(PassContext&)> on_function) {
  const auto found = std::ranges::find(passes_, name, &Pass::name);
  if (found == passes_.end() || !found->on_function)
    throw std::invalid_argument("there is no function pass named '" + std::string(name) + "'");
  found->on_function = std::move(on_function);
}

const Pass* PassRegistry::find(std::string_view name) const {
  const auto found = std::ranges::find(passes_, name, &Pass::name);
  return found == passes_.end() ? nullptr : &*found;
}

}  // namespace theriac
