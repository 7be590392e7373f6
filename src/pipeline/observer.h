#pragma once

#include "passes/report.h"
#include "pipeline/registry.h"

namespace theriac {

// Follows a run pass by pass. The pool must then have one thread.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual bool watches(const Global& function) const = 0;
  // After a pass has run on a watched function. The report is that run's own. `before` is null if nothing
  // changed.
  virtual void after_function_pass(const Pass& pass, const Function* before, const Function& after,
                                   const Report& report) = 0;
  virtual void before_module_pass(const Module& module) = 0;
  virtual void after_module_pass(const Pass& pass, const Module& module) = 0;
};

}  // namespace theriac
