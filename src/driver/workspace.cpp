#include "driver/workspace.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"

namespace theriac::driver {
namespace {

constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// Global, because a signal handler takes no arguments.
volatile std::sig_atomic_t deferred_signal = 0;

void defer(int number) { deferred_signal = number; }

void exchange_handlers(void (*from)(int), void (*to)(int)) {
  for (const int number : kEndingSignals) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == from) std::signal(number, to);
  }
}

}  // namespace

Workspace::Workspace() {
  if (const char* outer = std::getenv("TMPDIR")) outer_folder_ = outer;
  const std::string parent = outer_folder_.value_or("").empty() ? "/tmp" : outer_folder_.value_or("");
  folder_ = parent + "/theriac-XXXXXX";
  exchange_handlers(SIG_DFL, defer);
  if (mkdtemp(folder_.data()) == nullptr)
    throw SystemError("cannot create a folder in '" + parent + "'", errno);
  setenv("TMPDIR", folder_.c_str(), 1);
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
  if (outer_folder_) {
    setenv("TMPDIR", outer_folder_->c_str(), 1);
  } else {
    unsetenv("TMPDIR");
  }
  exchange_handlers(defer, SIG_DFL);
  if (is_interrupted()) std::raise(deferred_signal);
}

bool Workspace::is_interrupted() { return deferred_signal != 0; }

}  // namespace theriac::driver
