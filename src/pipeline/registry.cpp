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

const Pass* PassRegistry::find(std::string_view name) const {
  const auto found = std::ranges::find(passes_, name, &Pass::name);
  return found == passes_.end() ? nullptr : &*found;
}

}  // namespace theriac
