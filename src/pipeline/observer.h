#pragma once

#include "passes/report.h"
#include "pipeline/registry.h"

namespace theriac {

// What one run of a pass has done to a function. The two bodies share a global, and each has its own
// attributes.
struct FunctionChange {
  bool has_new_attributes() const { return before.attribute_list() != after.attribute_list(); }

  const Function& before;
  const Function& after;
  bool has_new_body;
  const Report& report;  // the counts and remarks of this run alone
};

// Follows a run pass by pass, whether or not the pass changes anything. An exception from here ends the run.
class Observer {
 public:
  virtual ~Observer() = default;

  // Watching a function costs a copy of its body for each pass.
  virtual bool watches(GlobalId /*function*/) const { return true; }
  virtual void after_function_pass(const Pass& /*pass*/, const FunctionChange& /*change*/) {}
  virtual void before_module_pass(const Pass& /*pass*/, const Module& /*module*/) {}
  virtual void after_module_pass(const Pass& /*pass*/, const Module& /*module*/) {}
};

}  // namespace theriac
