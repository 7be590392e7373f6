// The pure functions in the compiled part of libstdc++, by the host's own. Hash tables thus grow and order
// their elements as they do natively. The rest of that library is interpreted: see loader/cxx_runtime.h.
#include <cxxabi.h>

#include <charconv>
#include <clocale>
#include <cstdlib>
#include <regex>
#include <unordered_map>

#include "interp/library/exceptions.h"

namespace theriac::interp {
namespace {

// The policy is the greatest load factor, and after padding the size at which the table grows next.
template <typename Use>
Cell with_rehash_policy(Call& call, const Use& use) {
  const Cell next_resize = call[0].plus(kPointerBytes);
  std::__detail::_Prime_rehash_policy policy(call.library.read_as<float>(call[0]));
  policy._M_reset(call.library.read_as<size_t>(next_resize));
  const Cell result = use(policy);
  call.library.write_as(next_resize, policy._M_state());
  return result;
}

Cell demangle(Call& call) {
  if (call.number(1) != 0) throw Failure{"cannot model @__cxa_demangle with a buffer"};
  int status = 0;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(call.string(0).c_str(), nullptr, nullptr, &status), std::free);
  if (call.number(3) != 0) call.library.write_as(call[3], status);
  if (!name) return {};
  const std::string_view text(name.get(), std::strlen(name.get()) + 1);
  if (call.number(2) != 0) call.library.write_as(call[2], text.size());
  return call.library.allocate_for_program(text);
}

// The first two arguments are the range, and the results are its new end and an error.
template <typename Real>
Cell real_to_text(Call& call) {
  const uint64_t size = call.number(1) - call.number(0);
  call.library.require_room(call[0], size);
  std::string text(size, 0);
  char* const last = text.data() + size;
  const auto value = call.real<Real>(2);
  const auto format = static_cast<std::chars_format>(call.count() > 3 ? call.integer(3) : 0);
  const std::to_chars_result result = call.count() == 3 ? std::to_chars(text.data(), last, value)
                                      : call.count() == 4
                                          ? std::to_chars(text.data(), last, value, format)
                                          : std::to_chars(text.data(), last, value, format, call.integer(4));
  text.resize(result.ptr - text.data());
  call.library.write_bytes(call[0], text);
  return call.give_pair(call[0].plus(text.size()), from_signed(static_cast<int>(result.ec)));
}

template <typename Real>
Cell real_from_text(Call& call) {
  const std::string text =
      call.library.read_until(call[0], call.number(1) - call.number(0), [](uint8_t byte) {
        return std::isalnum(byte) == 0 && std::string_view("+-.(_)").find(byte) == std::string_view::npos;
      });
  Real value = 0;
  const std::from_chars_result result = std::from_chars(text.data(), text.data() + text.size(), value,
                                                        static_cast<std::chars_format>(call.integer(3)));
  if (result.ec == std::errc()) call.library.write_as(call[2], value);
  return call.give_pair(call[0].plus(result.ptr - text.data()), from_signed(static_cast<int>(result.ec)));
}

template <typename Real>
void add_conversions(Models& models, const std::string& mangled_type) {
  for (const char* rest : {"", "St12chars_format", "St12chars_formati"})
    models["_ZSt8to_charsPcS_" + mangled_type + rest] = real_to_text<Real>;
  models["_ZSt10from_charsPKcS0_R" + mangled_type + "St12chars_format"] = real_from_text<Real>;
}

Cell has_locale(Call& call) {
  const locale_t found = newlocale(LC_ALL_MASK, call.string(0).c_str(), nullptr);
  if (found != nullptr) freelocale(found);
  return {found != nullptr ? 1U : 0U};
}

}  // namespace

void add_cxx_library(Models& models) {
  models["_ZSt11_Hash_bytesPKvmm"] = [](Call& c) {
    const std::string bytes = c.library.read_known_bytes(c[0], c.number(1));
    return Cell{std::_Hash_bytes(bytes.data(), bytes.size(), c.number(2))};
  };
  models["_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm"] = [](Call& c) {
    return with_rehash_policy(c, [&](const auto& policy) { return Cell{policy._M_next_bkt(c.number(1))}; });
  };
  models["_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm"] = [](Call& c) {
    return with_rehash_policy(c, [&](const auto& policy) {
      const auto [must_grow, buckets] = policy._M_need_rehash(c.number(1), c.number(2), c.number(3));
      return c.give_pair({must_grow ? 1U : 0U}, {buckets});
    });
  };
  models["__cxa_demangle"] = demangle;
  add_conversions<float>(models, "f");
  add_conversions<double>(models, "d");
  add_conversions<long double>(models, "e");
  models["_ZSt21__glibcxx_assert_failPKciS0_S0_"] = [](Call& c) -> Cell {
    abort_program(c.library, "assertion failed: " + c.string(3));
  };
  // The runtime creates the standard streams itself, and only if the program uses one.
  models["_ZNSt8ios_base4InitC1Ev"] = models["_ZNSt8ios_base4InitD1Ev"] = [](Call&) { return Cell{}; };

  models["__theriac_describe_regex_error"] = [](Call& c) {
    return c.library.shared_string(
        std::regex_error(static_cast<std::regex_constants::error_type>(c.integer(0))).what());
  };
  models["__theriac_has_locale"] = has_locale;
  models["__theriac_allow_races"] = [](Call& c) {
    c.library.machine.monitor().races.allow(c[0]);
    return Cell{};
  };
  models["__theriac_cannot_model"] = [](Call& c) -> Cell { throw Failure{"cannot model " + c.string(0)}; };
}

}  // namespace theriac::interp
