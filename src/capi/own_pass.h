// A user's callback as a pass of the pipeline.
#pragma once

#include <theriac.h>

#include <mutex>
#include <set>
#include <string>

#include "base/function_ref.h"
#include "pipeline/registry.h"

namespace theriac::capi {

class OwnPass {
 public:
  // Throws Failure for a bad name.
  static Pass from(const theriac_pass& description);

  explicit OwnPass(const theriac_pass& description) : name(description.name), description_(description) {}

  // A copy that lives as long as the pass, since remarks and statistics hold only views.
  std::string_view keep(std::string_view text);

  const std::string name;

 private:
  void run(PassContext& context);
  void run(ModuleContext& context);

  theriac_pass description_;  // its texts are not kept
  std::mutex mutex_;
  std::set<std::string, std::less<>> kept_;
};

// Calls a user's function. If that fails, this throws Failure, with the context before the thread's last
// error.
void call_user(const std::string& context, FunctionRef<theriac_status()> callback);

}  // namespace theriac::capi
