// The table of all models, and the names under which programs ask for them.
#include <algorithm>
#include <array>

#include "interp/library/library.h"
#include "interp/library/variables.h"

namespace theriac::interp {
namespace {

const Models& all_models() {
  static const Models table = [] {
    Models models;
    for (const auto add :
         {add_allocation, add_characters, add_cxx_library, add_directories, add_environment, add_exceptions,
          add_files,      add_jumps,      add_mappings,    add_math,        add_printing,    add_processes,
          add_scanning,   add_signals,    add_stdio,       add_stdlib,      add_strings,     add_threads,
          add_time,       add_unwinding,  add_wide_strings})
      add(models);
    return models;
  }();
  return table;
}

std::string_view without_disguise(std::string_view name) {
  // Rustc mangles the names of its own hooks, as in `_RNvCs1a2b_7___rustc12___rust_alloc`.
  constexpr std::string_view kRustcCrate = "7___rustc";
  if (const size_t crate = name.find(kRustcCrate);
      name.starts_with("_RNvC") && crate != std::string_view::npos)
    return name.substr(std::min(name.find("__rust_", crate + kRustcCrate.size()), name.size()));
  // The headers of glibc rename functions for newer standards, large files and streams without locks.
  for (const std::string_view prefix : {"__isoc99_", "__isoc23_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix : {"64", "_unlocked"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

// These names end like those for large files, but the number is a type: `sinf64` is `sin`, and not `sinf`.
bool names_float_type(std::string_view name) { return name.ends_with("f64"); }

}  // namespace

Model find_model(std::string_view name) {
  const Models& models = all_models();
  auto found = models.find(std::string(name));
  if (found == models.end() && !names_float_type(name))
    found = models.find(std::string(without_disguise(name)));
  return found != models.end() ? found->second : nullptr;
}

bool has_effects(std::string_view name) {
  // clang-format off
  static constexpr auto kNames = std::to_array<std::string_view>({
      "__overflow", "__uflow", "alarm", "atexit", "chdir", "chmod", "clearerr", "clock", "clock_gettime", "close",
      "closedir", "creat", "dprintf", "drand48", "dup", "dup2", "fclose", "fdopen", "fflush", "fgetc", "fgets", "fopen",
      "fork", "fprintf", "fputc", "fputs", "fread", "freopen", "fscanf", "fseek", "fseeko", "fsetpos", "ftruncate",
      "fwrite", "getc", "getchar", "getdelim", "getentropy", "getline", "getopt", "getopt_long", "getrandom",
      "gettimeofday", "kill", "link", "lrand48", "lseek", "mkdir", "mkstemp", "mrand48", "open", "openat", "opendir",
      "pclose", "perror", "pipe", "popen", "printf", "pthread_setspecific", "putc", "putchar", "putenv", "puts",
      "pwrite", "raise", "rand", "random", "read", "readdir", "readv", "remove", "rename", "rewind", "rmdir", "scanf",
      "setenv", "setlocale", "sigaction", "signal", "sigprocmask", "srand", "srand48", "srandom", "strtok", "symlink",
      "system", "time", "tmpfile", "truncate", "umask", "ungetc", "unlink", "unsetenv", "vdprintf", "vfprintf",
      "vfscanf", "vprintf", "vscanf", "wait", "waitpid", "write", "writev"});
  // clang-format on
  if (name.starts_with("__") && name.ends_with("_chk")) name = name.substr(2, name.size() - 6);
  return std::ranges::find(kNames, without_disguise(name)) != kNames.end();
}

bool has_model(std::string_view name) {
  return find_model(name) != nullptr || find_variable(name) != nullptr;
}

}  // namespace theriac::interp
