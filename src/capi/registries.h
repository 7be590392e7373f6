// Registries of passes behind handles, and the plugins that fill them.
#pragma once

#include <theriac.h>

#include <mutex>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "capi/handles.h"
#include "pipeline/registry.h"

namespace theriac::capi {

struct Registry : TicketHolder {
  // Null gives the standard passes. Throws Failure.
  static std::shared_ptr<Registry> of(theriac_registry handle);

  Registry();

  std::mutex mutex;  // for the list; a pass that is in it never moves or changes
  PassRegistry passes;
};

// For the command line: the passes that a plugin's loader adds to a registry. Throws Failure.
std::vector<Pass> passes_added_by(FunctionRef<theriac_status(theriac_registry)> load);

}  // namespace theriac::capi
