#include "cli/signals.h"

#include <csignal>

#include "base/output_file.h"

namespace theriac {
namespace {

// Global, because a signal handler takes no arguments.
volatile std::sig_atomic_t is_deferring = 0;
volatile std::sig_atomic_t deferred_signal = 0;

void handle(int number) {
  if (is_deferring != 0 && number != SIGABRT) {
    deferred_signal = number;
    return;
  }
  remove_unfinished_files();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void clean_up_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGPIPE, SIGXFSZ}) {
    // A signal that the parent has chosen to ignore stays ignored.
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) std::signal(number, handle);
  }
}

DeferredSignals::DeferredSignals() { is_deferring = 1; }

DeferredSignals::~DeferredSignals() {
  is_deferring = 0;
  if (has_arrived()) std::raise(deferred_signal);
}

bool DeferredSignals::has_arrived() { return deferred_signal != 0; }

}  // namespace theriac
