// Broken invariants. Bad input never ends here: it gets a diagnostic.
#pragma once

#include <stdexcept>
#include <string_view>

namespace theriac {

// A fault of the program itself. The module that was being worked on is no longer to be trusted.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Throws InternalError, naming the stage and function of each CrashContext.
[[noreturn]] void internal_error(std::string_view message);

// Holds in every build. Hot paths use `assert`, which the release build leaves out.
inline void check(bool condition, const char* invariant) {
  if (!condition) [[unlikely]]
    internal_error(invariant);
}

// What this thread is working on, for the message of an internal error.
class CrashContext {
 public:
  CrashContext(std::string_view stage, std::string_view function);
  ~CrashContext();
  CrashContext(const CrashContext&) = delete;
  CrashContext& operator=(const CrashContext&) = delete;

 private:
  friend void internal_error(std::string_view message);

  std::string_view stage_;
  std::string_view function_;
  const CrashContext* outer_;
};

}  // namespace theriac
