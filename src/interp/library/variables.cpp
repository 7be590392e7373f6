#include "interp/library/variables.h"

#include <algorithm>
#include <array>
#include <cerrno>

#include "interp/library/streams.h"

namespace theriac::interp {
namespace {

template <uint64_t Number>
Cell just(Library& /*library*/) {
  return {Number};
}

constexpr auto kVariables = std::to_array<Variable>({
    {"stdin", kPointerBytes, [](Library& library) { return library.state<Streams>().open(stdin); }},
    {"stdout", kPointerBytes, [](Library& library) { return library.state<Streams>().open(stdout); }},
    {"stderr", kPointerBytes, [](Library& library) { return library.state<Streams>().open(stderr); }},
    {"environ", kPointerBytes, environment_of},
    {"optarg", kPointerBytes, just<0>},
    {"optind", kIntBytes, just<1>},
    {"opterr", kIntBytes, just<1>},
    {"optopt", kIntBytes, just<'?'>},
    // Zero only says that there may be other threads, which is always safe.
    {"__libc_single_threaded", 1, just<0>},
    // Rustc defines these when it links a program.
    {"__rust_no_alloc_shim_is_unstable", 1, just<0>},
    {"__rust_alloc_error_handler_should_panic", 1, just<0>},
});

}  // namespace

const Variable* find_variable(std::string_view name) {
  const auto* found = std::ranges::find(kVariables, name == "__environ" ? "environ" : name, &Variable::name);
  return found != kVariables.end() ? found : nullptr;
}

Cell address_of_variable(Library& library, std::string_view name) {
  const Variable& variable = *find_variable(name);
  if (const auto found = library.statics.find(variable.name); found != library.statics.end())
    return found->second;
  const Cell value = variable.initial_value(library);
  const Cell address = library.static_object(variable.name, variable.size);
  library.write_word(address, value, variable.size);
  return address;
}

}  // namespace theriac::interp
