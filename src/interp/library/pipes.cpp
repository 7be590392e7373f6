#include "interp/library/pipes.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

// The number that both ends have in common. Nothing if the descriptor is no pipe.
std::optional<ino_t> pipe_of(int descriptor) {
  const int error = errno;
  struct stat status{};
  const bool is_pipe = fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
  errno = error;
  return is_pipe ? std::optional(status.st_ino) : std::nullopt;
}

}  // namespace

bool may_wait_for_reader(Library& library, int descriptor) {
  return library.machine.scheduler().has_others() && pipe_of(descriptor);
}

void order_through(Library& library, int descriptor, Access access) {
  Races& races = library.machine.monitor().races;
  const std::optional<ino_t> pipe = races.is_active() ? pipe_of(descriptor) : std::nullopt;
  if (!pipe) return;
  // No object lies at such an address, and so nothing else is ordered through it.
  const Cell place{~uint64_t{*pipe}};
  access == Access::kWrite ? races.release(place) : races.acquire(place);
}

// A pipe that is ready has room for PIPE_BUF bytes, so the host never blocks on that many.
Cell write_descriptor(Library& library, int descriptor, std::string_view bytes) {
  const size_t limit = may_be_interrupted(library) && pipe_of(descriptor) ? PIPE_BUF : bytes.size();
  order_through(library, descriptor, Access::kWrite);
  size_t written = 0;
  for (;;) {
    const std::string_view part = bytes.substr(written, limit);
    const ssize_t count =
        await_descriptor(library, descriptor, POLLOUT) ? write(descriptor, part.data(), part.size()) : -1;
    if (count < 0) return written == 0 ? from_signed(-1) : fail_with(0, {written});
    written += count;
    if (written == bytes.size() || std::cmp_less(count, part.size())) return {written};
  }
}

}  // namespace theriac::interp
