// Paths, links and directories.
#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

#include "interp/library/host.h"

namespace theriac::interp {
namespace {

// The program's `DIR*` points to the entry that was read last.
struct Directories {
  struct Closer {
    void operator()(DIR* directory) const { closedir(directory); }
  };

  std::map<uint64_t, std::unique_ptr<DIR, Closer>> open;
};

Cell keep_directory(Call& call, DIR* directory) {
  if (directory == nullptr) return {};
  const Cell handle = call.library.allocate_zeroed(sizeof(dirent), "a directory entry");
  call.library.state<Directories>().open[handle.bits].reset(directory);
  return handle;
}

DIR* directory_of(Call& call) {
  const auto& directories = call.library.state<Directories>().open;
  const auto found = directories.find(call.number(0));
  if (found == directories.end()) throw UndefinedBehavior{"the directory is not an open DIR"};
  return found->second.get();
}

Cell read_entry(Call& call) {
  const dirent* entry = readdir(directory_of(call));
  if (entry == nullptr) return {};
  call.library.write_bytes(call[0], {reinterpret_cast<const char*>(entry),
                                     offsetof(dirent, d_name) + std::strlen(entry->d_name) + 1});
  return call[0];
}

Cell close_directory(Call& call) {
  directory_of(call);
  call.library.state<Directories>().open.erase(call.number(0));
  Memory& memory = call.library.machine.memory();
  memory.release(*memory.find(call[0]));
  return {};
}

// Takes a path from the host's `malloc`, and gives it to the program in its buffer, or else in a new block.
Cell give_path(Call& call, char* allocated, const Cell& buffer, uint64_t capacity) {
  const std::unique_ptr<char, void (*)(void*)> owner(allocated, std::free);
  if (allocated == nullptr) return {};
  const std::string_view path(allocated, std::strlen(allocated) + 1);
  if (known(buffer, "the buffer is") == 0) return call.library.allocate_for_program(path);
  if (path.size() > capacity) return fail_with(capacity == 0 ? EINVAL : ERANGE, {});
  call.library.write_bytes(buffer, path);
  return buffer;
}

Cell read_link(Call& call) {
  call.library.require_room(call[1], call.number(2));
  std::string target(call.number(2), 0);
  const ssize_t size = readlink(call.string(0).c_str(), target.data(), target.size());
  if (size > 0) call.library.write_bytes(call[1], {target.data(), static_cast<size_t>(size)});
  return from_signed(size);
}

// Cuts the path in the first argument at `end`, if it goes on there.
Cell cut_path(Call& call, size_t start, size_t end) {
  if (call.library.read_byte(call[0].plus(end)) != 0) call.library.write_word(call[0].plus(end), {}, 1);
  return call[0].plus(start);
}

Cell last_component(Call& call) {
  const std::string path = call.string_or_null(0).value_or("");
  if (path.empty()) return call.library.shared_string(".");
  const size_t last = path.find_last_not_of('/');
  return last == std::string::npos ? call[0].plus(path.size() - 1)
                                   : cut_path(call, path.rfind('/', last) + 1, last + 1);
}

Cell parent_path(Call& call) {
  const std::string path = call.string_or_null(0).value_or("");
  const size_t slash = path.rfind('/', path.find_last_not_of('/'));
  if (slash == std::string::npos) return call.library.shared_string(".");
  const size_t last = path.find_last_not_of('/', slash);
  // POSIX lets exactly two slashes at the start mean something of their own.
  return cut_path(call, 0, last != std::string::npos ? last + 1 : slash == 1 ? 2 : 1);
}

}  // namespace

void add_directories(Models& models) {
  models["opendir"] = [](Call& c) { return keep_directory(c, opendir(c.string(0).c_str())); };
  models["fdopendir"] = [](Call& c) { return keep_directory(c, fdopendir(c.integer(0))); };
  models["readdir"] = read_entry;
  models["closedir"] = close_directory;
  models["dirfd"] = [](Call& c) { return from_signed(dirfd(directory_of(c))); };
  models["rewinddir"] = [](Call& c) {
    rewinddir(directory_of(c));
    return Cell{};
  };
  models["getcwd"] = [](Call& c) { return give_path(c, getcwd(nullptr, 0), c[0], c.number(1)); };
  models["realpath"] = [](Call& c) {
    return give_path(c, realpath(c.string(0).c_str(), nullptr), c[1], PATH_MAX);
  };
  models["readlink"] = read_link;
  models["dirname"] = parent_path;
  models["__xpg_basename"] = last_component;
  // That of GNU, which leaves a final slash alone.
  models["basename"] = [](Call& c) { return c[0].plus(c.string(0).rfind('/') + 1); };
  models.insert({{"mkdir", host<mkdir>},
                 {"mkdirat", host<mkdirat>},
                 {"rmdir", host<rmdir>},
                 {"chdir", host<chdir>},
                 {"fchdir", host<fchdir>},
                 {"remove", host<remove>},
                 {"unlink", host<unlink>},
                 {"unlinkat", host<unlinkat>},
                 {"rename", host<rename>},
                 {"link", host<link>},
                 {"linkat", host<linkat>},
                 {"symlink", host<symlink>},
                 {"fnmatch", host<fnmatch>},
                 {"renameat", host<renameat>}});
}

}  // namespace theriac::interp
