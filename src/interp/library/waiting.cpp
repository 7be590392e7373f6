#include "interp/library/waiting.h"

#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <cerrno>

#include "interp/library/signals.h"

namespace theriac::interp {
namespace {

// A signal ends the host's wait at once. This only bounds the delay of one that comes just before the wait.
constexpr int kWaitMilliseconds = 20;

}  // namespace

bool may_be_interrupted(Library& library) {
  return library.state<Signals>().has_handlers() || library.machine.scheduler().has_others();
}

bool expects_signal(Library& library) {
  if (!library.state<Signals>().has_handlers()) return false;
  const int error = errno;
  siginfo_t child{};
  const bool has_child = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
  errno = error;
  itimerval timer{};
  return has_child || library.state<Signals>().is_child() ||
         (getitimer(ITIMER_REAL, &timer) == 0 && timerisset(&timer.it_value)) || Signals::has_news();
}

bool await(Library& library, Restart restart, FunctionRef<bool(int milliseconds)> attempt) {
  for (;;) {
    const Signals::Delivery delivery = library.state<Signals>().deliver();
    errno = 0;
    if (delivery == Signals::Delivery::kInterrupting ||
        (delivery == Signals::Delivery::kRestarting && restart == Restart::kNever)) {
      errno = EINTR;
      return false;
    }
    Scheduler& scheduler = library.machine.scheduler();
    if (attempt(scheduler.has_others() ? 0 : kWaitMilliseconds)) return true;
    if (scheduler.has_others()) scheduler.sleep(std::chrono::milliseconds(1));
  }
}

bool await_descriptor(Library& library, int descriptor, int16_t events) {
  if (!may_be_interrupted(library)) return true;
  // If the descriptor is bad, all the bits are set.
  if ((fcntl(descriptor, F_GETFL) & O_NONBLOCK) != 0) return true;
  pollfd request{.fd = descriptor, .events = events};
  return await(library, Restart::kIfAsked,
               [&](int milliseconds) { return poll(&request, 1, milliseconds) > 0; });
}

}  // namespace theriac::interp
