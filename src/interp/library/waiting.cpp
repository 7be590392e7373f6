#include "interp/library/waiting.h"

#include <fcntl.h>

#include <cerrno>

#include "interp/library/signals.h"

namespace theriac::interp {
namespace {

// A signal ends the host's wait at once. This only bounds the delay of one that comes just before the wait.
constexpr int kWaitMilliseconds = 20;

}  // namespace

bool may_be_interrupted(Library& library) { return library.state<Signals>().has_handlers(); }

bool await(Library& library, Restart restart, FunctionRef<bool(int milliseconds)> attempt) {
  for (;;) {
    const Signals::Delivery delivery = library.state<Signals>().deliver();
    errno = 0;
    if (delivery == Signals::Delivery::kInterrupting ||
        (delivery == Signals::Delivery::kRestarting && restart == Restart::kNever)) {
      errno = EINTR;
      return false;
    }
    if (attempt(kWaitMilliseconds)) return true;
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
