// The environment and the command line.
#include <getopt.h>
#include <unistd.h>

#include <cstdlib>

#include "interp/library/host.h"
#include "interp/library/variables.h"

namespace theriac::interp {
namespace {

// The host's environment does the work. Once the program has seen `environ` or called `putenv`, it may also
// change the array and the strings by itself, and the host's is then brought in line before each use.
struct Environment {
  std::map<std::string, Cell, std::less<>> own_entries;  // the program's strings, by their latest text
};

std::vector<std::string> hosts_entries() {
  std::vector<std::string> entries;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

int set_entry(const std::string& entry) {
  const size_t equals = entry.find('=');
  if (equals == std::string::npos) return unsetenv(entry.c_str());
  return setenv(entry.substr(0, equals).c_str(), entry.c_str() + equals + 1, 1);
}

template <Model Change>
Cell change_environment(Call& call) {
  const Cell result = Change(call);
  if (call.library.statics.contains("environ"))
    call.library.write_word(address_of_variable(call.library, "environ"), environment_of(call.library));
  return result;
}

// `setenv` copies, so a string of the program with the same text is no longer the entry.
Cell set_variable(Call& call) {
  if (call.integer(2) != 0)
    call.library.state<Environment>().own_entries.erase(call.string(0) + "=" + call.string(1));
  return host<setenv>(call);
}

Cell put_variable(Call& call) {
  address_of_variable(call.library, "environ");
  call.library.state<Environment>().own_entries[call.string(0)] = call[0];
  return from_signed(set_entry(call.string(0)));
}

// The host's `getopt` keeps a pointer into an argument between calls, so the copies of the arguments stay.
class OptionScanner {
 public:
  explicit OptionScanner(Library& library) : library_(library) {}

  using Scan = int (*)(int, char* const*, const char*, const option*, int*);
  Cell next(Call& call, Scan scan, bool has_long_options) {
    std::vector<char*> words;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): the count is not checked yet
    for (int i = 0; i < call.integer(0); ++i) words.push_back(host_copy(library_.read_word(entry(call, i))));
    const std::vector<char*> before = words;
    const Cell table = has_long_options ? call[3] : Cell{};
    const std::vector<option> options = long_options(table);
    optind = library_.read_as<int>(address_of_variable(library_, "optind"));
    opterr = library_.read_as<int>(address_of_variable(library_, "opterr"));
    int index = -1;
    int result = scan(call.integer(0), words.data(), call.string(2).c_str(), options.data(), &index);

    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] != before[i]) library_.write_word(entry(call, i), address_of(words[i]));
    }
    library_.write_word(address_of_variable(library_, "optarg"), address_of(optarg));
    library_.write_as(address_of_variable(library_, "optind"), optind);
    library_.write_as(address_of_variable(library_, "optopt"), optopt);
    if (index < 0) return from_signed(result);
    if (call.number(4) != 0) library_.write_as(call[4], index);
    const Cell flag = library_.read_word(table.plus(index * sizeof(option) + offsetof(option, flag)));
    if (flag.bits != 0) library_.write_as(flag, std::exchange(result, 0));
    return from_signed(result);
  }

 private:
  static Cell entry(Call& call, size_t index) { return call[1].plus(index * kPointerBytes); }

  char* host_copy(const Cell& address) {
    const std::string text = library_.read_string(address);
    std::string& copy = copies_[address.bits];
    if (copy != text) copy = text;
    originals_[copy.data()] = address;
    return copy.data();
  }

  Cell address_of(const char* inside) const {
    if (inside == nullptr) return {};
    const auto& [start, address] = *std::prev(originals_.upper_bound(inside));
    return address.plus(inside - start);
  }

  // Without their flags, which are set afterwards.
  std::vector<option> long_options(const Cell& table) {
    std::vector<option> options;
    for (Cell row = table; row.bits != 0 && library_.read_word(row).bits != 0;
         row = row.plus(sizeof(option))) {
      options.push_back({host_copy(library_.read_word(row)),
                         library_.read_as<int>(row.plus(offsetof(option, has_arg))), nullptr,
                         library_.read_as<int>(row.plus(offsetof(option, val)))});
    }
    options.emplace_back();
    return options;
  }

  Library& library_;
  std::map<uint64_t, std::string> copies_;  // by the program's address
  std::map<const char*, Cell> originals_;
};

int scan_short_options(int count, char* const* words, const char* letters, const option* /*none*/,
                       int* /*index*/) {
  return getopt(count, words, letters);
}

}  // namespace

Cell environment_of(Library& library) {
  const std::vector<std::string> entries = hosts_entries();
  const auto& own = library.state<Environment>().own_entries;
  const Cell array = library.allocate_zeroed(kPointerBytes * (entries.size() + 1), "the environment");
  for (size_t i = 0; i < entries.size(); ++i) {
    const auto found = own.find(entries[i]);
    library.write_word(array.plus(kPointerBytes * i),
                       found != own.end() ? found->second : library.shared_string(entries[i].c_str()));
  }
  return array;
}

void adopt_environment(Library& library) {
  if (!library.statics.contains("environ")) return;
  auto& own = library.state<Environment>().own_entries;
  own.clear();
  std::vector<std::string> entries;
  const Cell array = library.read_word(address_of_variable(library, "environ"));
  while (known(array, "`environ` is") != 0) {
    const Cell entry = library.read_word(array.plus(kPointerBytes * entries.size()));
    if (known(entry, "an entry of the environment is") == 0) break;
    own[entries.emplace_back(library.read_string(entry))] = entry;
  }
  if (entries == hosts_entries()) return;
  if (library.machine.is_guest())
    throw Failure{
        "the changed environment would be that of the program that hosts the interpreter; use `theriac run`"};
  clearenv();
  for (const std::string& entry : entries) set_entry(entry);
}

void add_environment(Models& models) {
  models["getenv"] = models["secure_getenv"] = host<getenv>;
  models["setenv"] = change_environment<set_variable>;
  models["unsetenv"] = change_environment<host<unsetenv>>;
  models["putenv"] = change_environment<put_variable>;
  models["getopt"] = [](Call& c) {
    return c.library.state<OptionScanner>().next(c, scan_short_options, false);
  };
  models["getopt_long"] = [](Call& c) { return c.library.state<OptionScanner>().next(c, getopt_long, true); };
  models["getopt_long_only"] = [](Call& c) {
    return c.library.state<OptionScanner>().next(c, getopt_long_only, true);
  };
}

}  // namespace theriac::interp
