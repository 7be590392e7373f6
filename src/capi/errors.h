// Turns the exceptions of the lower layers into the statuses and errors of theriac.h.
#pragma once

#include <theriac.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/source.h"

namespace theriac::capi {

class Failure : public std::runtime_error {
 public:
  Failure(theriac_status kind, const std::string& message)
      : std::runtime_error(message), status(kind), text(message.ends_with('\n') ? message : message + "\n") {}
  Failure(theriac_status kind, const SourceFile& source, const InputError& error);

  theriac_status status;
  std::string text;
  std::string file;
  LineAndColumn position{};
};

[[noreturn]] inline void misuse(const std::string& message) { throw Failure(THERIAC_MISUSE, message); }

// Makes the exception that is being handled the thread's last error.
theriac_status record_failure() noexcept;
// The number of failures on this thread so far, which tells whether a callback has left an error.
uint64_t failure_count();

// Every function of the C interface runs inside this, so that no exception reaches C.
template <typename Action>
theriac_status guarded(const Action& action) noexcept {
  try {
    action();
    return THERIAC_OK;
  } catch (...) {
    return record_failure();
  }
}

// Gives the bad input that an action meets its place in the source.
template <typename Action>
auto located_in(const SourceFile& source, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw Failure(THERIAC_BAD_INPUT, source, error);
  }
}

template <typename T>
void clear_if_given(T* output) {
  if (output != nullptr) *output = T{};
}
// Sets outputs that the caller must give to zero. A function does this first, so that they are zero if it
// fails.
template <typename... T>
void clear(T*... outputs) {
  (clear_if_given(outputs), ...);
  if (((outputs == nullptr) || ...)) misuse("the pointer for a result is NULL");
}

inline std::string_view required_text(const char* text, std::string_view what) {
  if (text == nullptr) misuse(std::string(what) + " is NULL");
  return text;
}

template <typename Options>
Options options_or_defaults(const Options* options) {
  if (options == nullptr) return {};
  for (const uint64_t word : options->reserved) {
    if (word != 0)
      misuse("the reserved fields are not zero; initialize the whole struct, or use a newer library");
  }
  return *options;
}

}  // namespace theriac::capi
