#include "driver/workspace.h"

#include <fcntl.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "base/error.h"
#include "base/output_file.h"

namespace theriac::driver {

Workspace::Workspace() {
  if (const char* outer = std::getenv("TMPDIR")) outer_folder_ = outer;
  setenv("TMPDIR", folder_.path().c_str(), 1);
}

Workspace::~Workspace() {
  if (outer_folder_) {
    setenv("TMPDIR", outer_folder_->c_str(), 1);
  } else {
    unsetenv("TMPDIR");
  }
}

void Workspace::keep_standard_input(const Host& host) const {
  const std::string path = file("stdin");
  OutputFile copy(path);
  std::array<char, 1 << 14> chunk{};
  // Unlike `read`, `poll` returns when the program handles a signal.
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  while (!host.is_interrupted() && poll(&input, 1, -1) > 0) {
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count < 0) throw SystemError("cannot read standard input", errno);
    if (count == 0) break;
    copy.write({chunk.data(), static_cast<size_t>(count)});
  }
  copy.commit();
  const FileDescriptor kept(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!kept || dup2(kept.number(), STDIN_FILENO) < 0) throw SystemError("cannot keep standard input", errno);
}

void Workspace::rewind_standard_input() { lseek(STDIN_FILENO, 0, SEEK_SET); }

}  // namespace theriac::driver
