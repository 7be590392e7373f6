// The passes that `-passes=` can name.
#pragma once

#include <span>
#include <string_view>

namespace theriac {

class PassContext;
struct ModuleContext;

struct Pass {
  std::string_view name;
  void (*on_function)(PassContext&) = nullptr;  // exactly one of these two is set
  void (*on_module)(ModuleContext&) = nullptr;
  // It reads what the same round made of the function's callees.
  bool is_bottom_up = false;
  // It is no optimization, so `optnone` and `-opt-bisect-limit` do not hold it back.
  bool is_required = false;
};

std::span<const Pass> all_passes();
// Null if there is none of that name.
const Pass* find_pass(std::string_view name);

}  // namespace theriac
