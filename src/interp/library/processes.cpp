// Processes, and what the system tells about itself. A `fork` copies the interpreter along with the program.
#include <arpa/inet.h>
#include <gnu/libc-version.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "interp/library/host.h"
#include "interp/library/signals.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

Cell fork_process(Call& call) {
  const pid_t child = fork();
  if (child == 0) {
    call.library.state<Signals>().become_child();
    call.library.state<Streams>().free_others_locks();
    call.library.machine.scheduler().abandon_others();
  }
  return from_signed(child);
}

Cell wait_for_child(Call& call, pid_t which, const Cell& status_address, int options) {
  int status = 0;
  pid_t child = -1;
  const bool polls = (options & WNOHANG) == 0 && may_be_interrupted(call.library);
  const bool is_done = await(call.library, Restart::kIfAsked, [&](int milliseconds) {
    child = waitpid(which, &status, polls ? options | WNOHANG : options);
    if (child == 0 && polls) poll(nullptr, 0, std::min(milliseconds, 1));
    return child != 0 || !polls;
  });
  if (is_done && child > 0 && known(status_address, Call::kArgumentIs) != 0)
    call.library.write_as(status_address, status);
  return from_signed(is_done ? child : -1);
}

// Strings for `exec`, up to a null pointer.
class WordList {
 public:
  explicit WordList(Library& library, FunctionRef<Cell(size_t)> word_at) {
    for (Cell word = word_at(0); known(word, Call::kArgumentIs) != 0; word = word_at(words_.size()))
      words_.push_back(library.read_string(word));
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
  }
  static WordList in_array(Call& call, size_t index) {
    return WordList(call.library,
                    [&](size_t i) { return call.library.read_word(call[index].plus(kPointerBytes * i)); });
  }
  static WordList in_arguments(Call& call) {
    return WordList(call.library, [&](size_t i) { return call[1 + i]; });
  }
  WordList(const WordList&) = delete;
  WordList& operator=(const WordList&) = delete;

  char* const* get() const { return pointers_.data(); }

 private:
  std::vector<std::string> words_;
  std::vector<char*> pointers_;
};

// The bytes follow --seed, so that a run can be repeated.
Cell random_bytes(Call& call) {
  call.library.require_room(call[0], call.number(1));
  std::string bytes(call.number(1), 0);
  for (char& byte : bytes) byte = static_cast<char>(call.library.machine.choices().random());
  call.library.write_bytes(call[0], bytes);
  return {bytes.size()};
}

Cell host_name(Call& call) {
  utsname names{};
  uname(&names);
  if (std::strlen(names.nodename) >= call.number(1)) return fail_with(ENAMETOOLONG);
  call.library.write_string(call[0], names.nodename);
  return {};
}

Cell allowed_processors(Call& call) {
  call.library.require_room(call[2], call.number(1));
  std::vector<uint64_t> set(call.number(1) / sizeof(uint64_t) + 1);
  if (sched_getaffinity(call.integer(0), call.number(1), reinterpret_cast<cpu_set_t*>(set.data())) != 0)
    return from_signed(-1);
  call.library.write_bytes(call[2], {reinterpret_cast<const char*>(set.data()), call.number(1)});
  return {};
}

// Most other entries are addresses in the host.
Cell auxiliary_value(Call& call) {
  const uint64_t kind = call.number(0);
  if (kind == AT_PAGESZ || kind == AT_CLKTCK || kind == AT_SECURE || kind == AT_MINSIGSTKSZ)
    return host<getauxval>(call);
  throw Failure{"cannot model the entry " + std::to_string(kind) + " of @getauxval"};
}

// Rust looks for this private function of glibc, and does without it.
Cell find_symbol(Call& call) {
  if (call.string(1) == "__pthread_get_minstack") return {};
  throw Failure{"cannot model dynamic linking"};
}

}  // namespace

void add_processes(Models& models) {
  models["fork"] = models["vfork"] = fork_process;
  models["wait"] = [](Call& c) { return wait_for_child(c, -1, c[0], 0); };
  models["waitpid"] = [](Call& c) { return wait_for_child(c, c.integer(0), c[1], c.integer(2)); };
  models["execv"] = [](Call& c) {
    return from_signed(execv(c.string(0).c_str(), WordList::in_array(c, 1).get()));
  };
  models["execvp"] = [](Call& c) {
    return from_signed(execvp(c.string(0).c_str(), WordList::in_array(c, 1).get()));
  };
  models["execl"] = [](Call& c) {
    return from_signed(execv(c.string(0).c_str(), WordList::in_arguments(c).get()));
  };
  models["execlp"] = [](Call& c) {
    return from_signed(execvp(c.string(0).c_str(), WordList::in_arguments(c).get()));
  };
  models["execve"] = [](Call& c) {
    return from_signed(
        execve(c.string(0).c_str(), WordList::in_array(c, 1).get(), WordList::in_array(c, 2).get()));
  };
  // NOLINTNEXTLINE(bugprone-command-processor): the program asks for a shell
  models["system"] = [](Call& c) { return from_signed(std::system(c_str(c.string_or_null(0)))); };
  models["getrandom"] = random_bytes;
  models["getentropy"] = [](Call& c) {
    random_bytes(c);
    return Cell{};
  };
  models["gethostname"] = host_name;
  models["sched_getaffinity"] = allowed_processors;
  models["getauxval"] = auxiliary_value;
  models["prctl"] = [](Call& c) {
    // Only a debugger sees the name of a thread.
    if (c.integer(0) != PR_SET_NAME) throw Failure{"cannot model this request of @prctl"};
    return Cell{};
  };
  models["dlsym"] = find_symbol;
  // Rust asks where its stack is, to report an overflow. Here the frames are no range of addresses.
  models["pthread_getattr_np"] = [](Call&) { return from_signed(ENOSYS); };
  models["times"] = [](Call& c) { return c.number(0) == 0 ? from_signed(times(nullptr)) : host<times>(c); };
  models.insert({{"getpid", host<getpid>},
                 {"getppid", host<getppid>},
                 {"getuid", host<getuid>},
                 {"geteuid", host<geteuid>},
                 {"getgid", host<getgid>},
                 {"getegid", host<getegid>},
                 {"sysconf", host<sysconf>},
                 {"uname", host<uname>},
                 {"getpagesize", host<getpagesize>},
                 {"getrusage", host<getrusage>},
                 {"getrlimit", host<getrlimit>},
                 {"htonl", host<htonl>},
                 {"htons", host<htons>},
                 {"ntohl", host<ntohl>},
                 {"ntohs", host<ntohs>},
                 {"gnu_get_libc_version", host<gnu_get_libc_version>}});
}

}  // namespace theriac::interp
