// The calls of POSIX on descriptors and files. The descriptors are the host's own.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <unistd.h>
#include <utime.h>

#include <chrono>
#include <climits>
#include <cstdlib>

#include "interp/library/host.h"
#include "interp/library/pipes.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

// The path is the argument at `index`. Only a call that may create the file has a mode.
Cell open_file(Call& call, int folder, size_t index) {
  const int flags = call.integer(index + 1);
  const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  return from_signed(
      openat(folder, call.string(index).c_str(), flags, has_mode ? call.integer(index + 2) : 0));
}

template <typename Read>
Cell read_into(Call& call, const Cell& buffer, uint64_t size, const Read& read_some) {
  call.library.require_room(buffer, size);
  if (size != 0 && !await_descriptor(call.library, call.integer(0), POLLIN)) return from_signed(-1);
  std::string bytes(size, 0);
  const ssize_t count = read_some(bytes.data());
  if (count >= 0) order_through(call.library, call.integer(0), Access::kRead);
  if (count > 0) call.library.write_bytes(buffer, {bytes.data(), static_cast<size_t>(count)});
  return from_signed(count);
}

Cell read_descriptor(Call& call, const Cell& buffer, uint64_t size) {
  return read_into(call, buffer, size, [&](char* bytes) { return read(call.integer(0), bytes, size); });
}

// The addresses and sizes in an array of `iovec`.
std::vector<std::pair<Cell, uint64_t>> pieces_of(Call& call) {
  std::vector<std::pair<Cell, uint64_t>> pieces;
  for (int i = 0; i < call.integer(2); ++i) {
    const Cell entry = call[1].plus(i * sizeof(iovec));
    pieces.emplace_back(call.library.read_word(entry),
                        call.library.read_as<uint64_t>(entry.plus(kPointerBytes)));
  }
  return pieces;
}

Cell read_pieces(Call& call) {
  const std::vector<std::pair<Cell, uint64_t>> pieces = pieces_of(call);
  std::string bytes;
  for (const auto& [address, size] : pieces) {
    call.library.require_room(address, size);
    bytes.resize(bytes.size() + size);
  }
  if (!await_descriptor(call.library, call.integer(0), POLLIN)) return from_signed(-1);
  const ssize_t count = read(call.integer(0), bytes.data(), bytes.size());
  if (count >= 0) order_through(call.library, call.integer(0), Access::kRead);
  std::string_view rest(bytes.data(), std::max<ssize_t>(count, 0));
  for (const auto& [address, size] : pieces) {
    call.library.write_bytes(address, rest.substr(0, size));
    rest.remove_prefix(std::min(size, rest.size()));
  }
  return from_signed(count);
}

Cell write_pieces(Call& call) {
  std::string bytes;
  for (const auto& [address, size] : pieces_of(call)) bytes += call.library.read_bytes(address, size);
  return write_descriptor(call.library, call.integer(0), bytes);
}

template <Model Replace, size_t Index>
Cell replace_descriptor(Call& call) {
  call.library.state<Streams>().preserve(call.integer(Index));
  order_through(call.library, call.integer(Index), Access::kWrite);
  return Replace(call);
}

Cell create_pipe(Call& call, int flags) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), flags) != 0) return from_signed(-1);
  call.library.write_as(call[0], ends);
  return {};
}

Cell control_descriptor(Call& call) {
  const int command = call.integer(1);
  if (command == F_GETFD || command == F_GETFL) return from_signed(fcntl(call.integer(0), command));
  if (command == F_SETFD || command == F_SETFL || command == F_DUPFD || command == F_DUPFD_CLOEXEC)
    return from_signed(fcntl(call.integer(0), command, call.integer(2)));
  throw Failure{"cannot model the command " + std::to_string(command) + " of @fcntl"};
}

template <typename Answer>
Cell ask_device(Call& call) {
  Answer answer{};
  if (ioctl(call.integer(0), call.number(1), &answer) != 0) return from_signed(-1);
  call.library.write_as(call[2], answer);
  return {};
}

Cell control_device(Call& call) {
  switch (call.number(1)) {
    case TIOCGWINSZ: return ask_device<winsize>(call);
    case FIONREAD: return ask_device<int>(call);
    case FIOCLEX: return from_signed(ioctl(call.integer(0), FIOCLEX));
    case FIONBIO: {
      const int is_on = call.library.read_as<int>(call[2]);
      return from_signed(ioctl(call.integer(0), FIONBIO, &is_on));
    }
    default: throw Failure{"cannot model the request " + std::to_string(call.number(1)) + " of @ioctl"};
  }
}

// A negative timeout is none.
int poll_for(Call& call, std::vector<pollfd>& requests, int64_t timeout) {
  using std::chrono::steady_clock;
  const steady_clock::time_point start = steady_clock::now();
  int ready = 0;
  const bool is_done = await(call.library, Restart::kNever, [&](int milliseconds) {
    const int64_t spent = std::chrono::floor<std::chrono::milliseconds>(steady_clock::now() - start).count();
    const int64_t left = timeout < 0 ? INT_MAX : std::max<int64_t>(timeout - spent, 0);
    ready = poll(requests.data(), requests.size(), static_cast<int>(std::min<int64_t>(left, milliseconds)));
    return ready < 0 ? errno != EINTR : ready > 0 || left == 0;
  });
  for (const pollfd& request : requests) {
    if ((request.revents & (POLLIN | POLLHUP)) != 0) order_through(call.library, request.fd, Access::kRead);
  }
  return is_done ? ready : -1;
}

Cell poll_descriptors(Call& call) {
  const auto field = [&](size_t index, size_t offset) {
    return call[0].plus(index * sizeof(pollfd) + offset);
  };
  std::vector<pollfd> requests;
  for (size_t i = 0; i < call.number(1); ++i) {
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): the count is not checked yet
    requests.push_back({call.library.read_as<int>(field(i, 0)),
                        call.library.read_as<int16_t>(field(i, offsetof(pollfd, events)))});
  }
  const int ready = poll_for(call, requests, call.integer(2));
  for (size_t i = 0; i < requests.size(); ++i)
    call.library.write_as(field(i, offsetof(pollfd, revents)), requests[i].revents);
  return from_signed(ready);
}

// Linux tells the caller of `select` what is left of its time.
timeval time_left(const timeval& limit, std::chrono::steady_clock::time_point start) {
  const int64_t spent =
      std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - start).count();
  const timeval used{spent / std::micro::den, spent % std::micro::den};
  timeval left{};
  timersub(&limit, &used, &left);
  return left.tv_sec < 0 ? timeval{} : left;
}

// The arguments 1 to 3 are the sets to read, to write and for urgent data.
Cell select_descriptors(Call& call) {
  constexpr std::array<int16_t, 3> kEvents = {POLLIN, POLLOUT, POLLPRI};
  constexpr std::array<int16_t, 3> kOutcomes = {POLLIN | POLLHUP | POLLERR, POLLOUT | POLLERR, POLLPRI};
  std::vector<pollfd> requests;
  for (size_t kind = 0; kind < kEvents.size(); ++kind) {
    if (call.number(kind + 1) == 0) continue;
    const auto set = call.library.read_as<fd_set>(call[kind + 1]);
    for (int number = 0; number < std::min(call.integer(0), FD_SETSIZE); ++number) {
      if (FD_ISSET(number, &set)) requests.push_back({number, kEvents[kind]});
    }
  }
  const timeval limit = call.number(4) != 0 ? call.library.read_as<timeval>(call[4]) : timeval{.tv_sec = -1};
  const auto start = std::chrono::steady_clock::now();
  const int status = poll_for(call, requests, limit.tv_sec * 1000 + (limit.tv_usec + 999) / 1000);
  if (call.number(4) != 0) call.library.write_as(call[4], time_left(limit, start));
  if (status < 0) return from_signed(-1);
  uint64_t count = 0;
  for (size_t kind = 0; kind < kEvents.size(); ++kind) {
    fd_set ready{};
    for (const pollfd& request : requests) {
      if ((request.revents & POLLNVAL) != 0) return fail_with(EBADF);
      if (request.events != kEvents[kind] || (request.revents & kOutcomes[kind]) == 0) continue;
      FD_SET(request.fd, &ready);
      ++count;
    }
    if (call.number(kind + 1) != 0) call.library.write_as(call[kind + 1], ready);
  }
  return {count};
}

// Rust probes for this call with null pointers, and expects EFAULT.
Cell extended_status(Call& call) {
  return call.number(1) == 0 || call.number(4) == 0 ? fail_with(EFAULT) : host<statx>(call);
}

// The host replaces the letters X in the first argument.
template <typename Create>
auto fill_in_template(Call& call, const Create& create) {
  std::string path = call.string(0);
  call.library.require_room(call[0], path.size());
  const auto result = create(path.data());
  call.library.write_string(call[0], path);
  return result;
}

// The linker warns of the host's `tmpnam`, so the name is that of a file that has just been made and removed.
Cell temporary_name(Call& call) {
  std::string path = P_tmpdir "/fileXXXXXX";
  if (!FileDescriptor(mkstemp(path.data()))) return {};
  unlink(path.c_str());
  const Cell buffer =
      call.number(0) != 0 ? call[0] : call.library.static_object("a temporary name", L_tmpnam);
  call.library.write_string(buffer, path);
  return buffer;
}

Cell set_times(Call& call, int folder, const char* path, size_t index, int flags) {
  using Times = std::array<timespec, 2>;
  const Times times = call.number(index) != 0 ? call.library.read_as<Times>(call[index]) : Times{};
  const timespec* given = call.number(index) != 0 ? times.data() : nullptr;
  return from_signed(path != nullptr ? utimensat(folder, path, given, flags) : futimens(folder, given));
}

Cell copy_range(Call& call) {
  if (call.number(1) != 0 || call.number(3) != 0) throw Failure{"cannot model @copy_file_range with offsets"};
  return from_signed(
      copy_file_range(call.integer(0), nullptr, call.integer(2), nullptr, call.number(4), call.integer(5)));
}

}  // namespace

void add_files(Models& models) {
  models["open"] = [](Call& c) { return open_file(c, AT_FDCWD, 0); };
  models["openat"] = [](Call& c) { return open_file(c, c.integer(0), 1); };
  models["close"] = replace_descriptor<host<close>, 0>;
  models["dup2"] = replace_descriptor<host<dup2>, 1>;
  models["dup3"] = replace_descriptor<host<dup3>, 1>;
  models["pipe"] = [](Call& c) { return create_pipe(c, 0); };
  models["pipe2"] = [](Call& c) { return create_pipe(c, c.integer(1)); };
  models["read"] = [](Call& c) { return read_descriptor(c, c[1], c.number(2)); };
  models["write"] = [](Call& c) {
    return write_descriptor(c.library, c.integer(0), c.library.read_bytes(c[1], c.number(2)));
  };
  models["readv"] = read_pieces;
  models["writev"] = write_pieces;
  models["pread"] = [](Call& c) {
    return read_into(c, c[1], c.number(2),
                     [&](char* bytes) { return pread(c.integer(0), bytes, c.number(2), c.number(3)); });
  };
  models["pwrite"] = [](Call& c) {
    return from_signed(
        pwrite(c.integer(0), c.library.read_bytes(c[1], c.number(2)).data(), c.number(2), c.number(3)));
  };
  models["copy_file_range"] = copy_range;
  models["fcntl"] = control_descriptor;
  models["ioctl"] = control_device;
  models["poll"] = poll_descriptors;
  models["select"] = select_descriptors;
  models["statx"] = extended_status;
  models["mkstemp"] = [](Call& c) { return from_signed(fill_in_template(c, mkstemp)); };
  models["tmpnam"] = temporary_name;
  models["mkdtemp"] = [](Call& c) {
    return fill_in_template(c, [](char* path) { return mkdtemp(path) != nullptr; }) ? c[0] : Cell{};
  };
  models["futimens"] = [](Call& c) { return set_times(c, c.integer(0), nullptr, 1, 0); };
  models["utimensat"] = [](Call& c) {
    return set_times(c, c.integer(0), c.string(1).c_str(), 2, c.integer(3));
  };
  models["utime"] = [](Call& c) {
    return c.number(1) == 0 ? set_times(c, AT_FDCWD, c.string(0).c_str(), 1, 0) : host<utime>(c);
  };
  models.insert({{"creat", host<creat>},         {"dup", host<dup>},
                 {"lseek", host<lseek>},         {"stat", host<stat>},
                 {"lstat", host<lstat>},         {"fstat", host<fstat>},
                 {"fstatat", host<fstatat>},     {"access", host<access>},
                 {"faccessat", host<faccessat>}, {"isatty", host<isatty>},
                 {"fsync", host<fsync>},         {"fdatasync", host<fdatasync>},
                 {"truncate", host<truncate>},   {"flock", host<flock>},
                 {"ftruncate", host<ftruncate>}, {"chmod", host<chmod>},
                 {"fchmod", host<fchmod>},       {"umask", host<umask>},
                 {"mkfifo", host<mkfifo>},       {"posix_fadvise", host<posix_fadvise>}});
}

}  // namespace theriac::interp
