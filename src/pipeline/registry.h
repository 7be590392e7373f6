// The passes that a pipeline can name. A program may add its own.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace theriac {

class Module;
class PassContext;
struct ModuleContext;

struct Pass {
  std::string name;
  // Exactly one of these two is set. Several threads may call `on_function` at once, each with its own
  // context.
  std::function<void(PassContext&)> on_function;
  std::function<void(ModuleContext&)> on_module;
  // The pass looks at its function's callees, so they must go through the round first.
  bool is_bottom_up = false;
  // The pass is no optimization, so `optnone` and `-opt-bisect-limit` do not hold it back.
  bool is_required = false;
  // The pass finds nothing more to do in a body as it has left it, and so is skipped there.
  bool is_idempotent = false;
  // The names that `NAME<OPTION=VALUE;...>` may set. A pass without any ignores what stands in angle
  // brackets, because that tunes LLVM's pass of the same name.
  std::vector<std::string> options;
  // If this is set, the function pass has a round of its own on the calling thread, and this runs after it.
  std::function<void(Module&)> after_own_round;
};

class PassRegistry {
 public:
  // Throws std::invalid_argument if the name is taken, or unless the pass has exactly one function to run.
  void add(Pass pass);
  // Gives a function pass another function to run. Throws std::invalid_argument if there is no such pass.
  void replace(std::string_view name, std::function<void(PassContext&)> on_function);
  // Null if there is none of that name. A pass stays in place for as long as the registry lives.
  const Pass* find(std::string_view name) const;
  // In the order in which they were added.
  const std::deque<Pass>& passes() const { return passes_; }

 private:
  std::deque<Pass> passes_;
};

// The verifier and all transformations.
PassRegistry standard_passes();

}  // namespace theriac
