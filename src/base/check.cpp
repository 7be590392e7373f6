#include "base/check.h"

#include <string>

namespace theriac {
namespace {

thread_local const CrashContext* innermost_context = nullptr;

}  // namespace

CrashContext::CrashContext(std::string_view stage, std::string_view function)
    : stage_(stage), function_(function), outer_(innermost_context) {
  innermost_context = this;
}

CrashContext::~CrashContext() { innermost_context = outer_; }

void internal_error(std::string_view message) {
  std::string text = "internal error: ";
  text.append(message).append("\n");
  for (const CrashContext* context = innermost_context; context != nullptr; context = context->outer_) {
    text.append("  in ").append(context->stage_).append(" on @").append(context->function_).append("\n");
  }
  throw InternalError(text);
}

}  // namespace theriac
