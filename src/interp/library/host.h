// Makes a model of one of the host's own functions, from its signature:
//
//   models["mkdir"] = host<mkdir>;
//
// A number must be known. `const char*` is a string, `FILE*` an open stream, and any other pointer must point
// to one object, which is read if it is `const` and otherwise written. None of them may be null. A string in
// the result is copied. So this suits only functions that keep no pointer, and return none into their
// arguments.
#pragma once

#include <tuple>
#include <utility>

#include "interp/library/library.h"
#include "interp/library/streams.h"

namespace theriac::interp {

template <typename T>
struct HostArgument {
  HostArgument(Call& call, size_t index) {
    if constexpr (std::is_floating_point_v<T>) {
      value = call.real<T>(index);
    } else {
      value = static_cast<T>(call.number(index));
    }
  }
  T get() const { return value; }
  void write_back() const {}

  T value;
};

template <>
struct HostArgument<const char*> {
  HostArgument(Call& call, size_t index) : text(call.string(index)) {}
  const char* get() const { return text.c_str(); }
  void write_back() const {}

  std::string text;
};

template <>
struct HostArgument<std::FILE*> {
  HostArgument(Call& call, size_t index) : stream(call, index) {}
  std::FILE* get() const { return stream.file(); }
  void write_back() const {}

  StreamInUse stream;
};

template <typename T>
struct HostArgument<T*> {
  static_assert(!std::is_same_v<T, char> && !std::is_pointer_v<T>, "this needs a model of its own");

  HostArgument(Call& call, size_t index) : library(call.library), address(call[index]) {
    if constexpr (std::is_class_v<T>) library.require_hosts_target(call.name);
    if constexpr (std::is_const_v<T>) {
      value = library.read_as<std::remove_const_t<T>>(address);
    } else {
      library.require_room(address, sizeof(T));
    }
  }
  T* get() { return &value; }
  void write_back() const {
    if constexpr (!std::is_const_v<T>) library.write_as(address, value);
  }

  Library& library;
  Cell address;
  std::remove_const_t<T> value{};
};

template <typename Result, typename... Parameters, size_t... Index>
Cell call_host(Call& call, Result (*function)(Parameters...), std::index_sequence<Index...> /*indices*/) {
  // The braces make the arguments be checked from left to right.
  std::tuple<HostArgument<Parameters>...> in{HostArgument<Parameters>(call, Index)...};
  if constexpr (std::is_void_v<Result>) {
    function(std::get<Index>(in).get()...);
    (std::get<Index>(in).write_back(), ...);
    return {};
  } else {
    const Result result = function(std::get<Index>(in).get()...);
    // A system call that fails writes nothing.
    if constexpr (std::is_same_v<Result, int>) {
      if (result == -1) return from_signed(result);
    }
    (std::get<Index>(in).write_back(), ...);
    if constexpr (std::is_floating_point_v<Result>) {
      return call.give(result);
    } else if constexpr (std::is_pointer_v<Result>) {
      return call.library.shared_string(result);
    } else {
      return from_signed(result);
    }
  }
}

template <typename Result, typename... Parameters>
Cell call_host(Call& call, Result (*function)(Parameters...)) {
  return call_host(call, function, std::index_sequence_for<Parameters...>());
}

template <auto Function>
Cell host(Call& call) {
  return call_host(call, Function);
}

}  // namespace theriac::interp
