// Leaving the program, sorting, parsing numbers, and random numbers.
#include <algorithm>
#include <cinttypes>
#include <cstdlib>
#include <numeric>

#include "interp/library/exceptions.h"
#include "interp/library/host.h"
#include "interp/library/signals.h"

namespace theriac::interp {
namespace {

// `qsort_r` passes its last argument on.
int compare(Call& call, size_t function, const Cell& a, const Cell& b) {
  const Cell context = call.count() > function + 1 ? call[function + 1] : Cell{};
  return static_cast<int>(known(call.library.machine.call_back(call[function], {a, b, context}),
                                "the result of the comparison is"));
}

// A merge sort like glibc's, which is stable and stays in bounds whatever the comparison says.
Cell sort(Call& call) {
  Machine& machine = call.library.machine;
  const uint64_t count = call.number(1);
  const uint64_t size = call.number(2);
  if (count < 2 || size == 0) return {};
  call.library.require_room(call[0], count > UINT64_MAX / size ? UINT64_MAX : count * size);
  std::vector<uint64_t> order(count);
  std::vector<uint64_t> merged(count);
  std::iota(order.begin(), order.end(), 0);
  const auto is_less = [&](uint64_t a, uint64_t b) {
    return compare(call, 3, call[0].plus(b * size), call[0].plus(a * size)) > 0;
  };
  for (uint64_t run = 1; run < count; run *= 2, order.swap(merged)) {
    const auto at = [&](uint64_t i) { return order.data() + std::min(i, count); };
    for (uint64_t i = 0; i < count; i += 2 * run)
      std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), merged.data() + i, is_less);
  }
  const Cell scratch = machine.memory().allocate(Storage::kMalloc, count * size, kMallocAlignment);
  machine.access().copy(scratch, call[0], count * size, Overlap::kOnlyExact);
  for (uint64_t i = 0; i < count; ++i)
    machine.access().copy(call[0].plus(i * size), scratch.plus(order[i] * size), size, Overlap::kOnlyExact);
  machine.memory().release(*machine.memory().find(scratch));
  return {};
}

Cell search(Call& call) {
  for (uint64_t low = 0, high = call.number(2); low < high;) {
    const uint64_t middle = low + (high - low) / 2;
    const Cell element = call[1].plus(middle * call.number(3));
    const int order = compare(call, 4, call[0], element);
    if (order == 0) return element;
    if (order < 0) high = middle;
    if (order > 0) low = middle + 1;
  }
  return {};
}

// The text may end in any byte that cannot continue a number, and nothing after that is read.
std::string numeral(Call& call) {
  int last = ' ';
  bool is_in_payload = false;  // as of "nan(12)"
  return call.library.read_until(call[0], UINT64_MAX, [&](uint8_t byte) {
    const int before = std::tolower(std::exchange(last, byte));
    if (before == ')') return true;
    if (std::isspace(byte) != 0) return std::isspace(before) == 0;
    if (byte == '+' || byte == '-') return std::isspace(before) == 0 && before != 'e' && before != 'p';
    is_in_payload |= byte == '(' && before == 'n';
    const bool is_point = byte == '.' || byte == static_cast<uint8_t>(*std::localeconv()->decimal_point);
    return std::isalnum(byte) == 0 && !is_point &&
           !(is_in_payload && (byte == '(' || byte == ')' || byte == '_'));
  });
}

template <typename Number, typename... Base>
Number parse(Call& call, Number (*convert)(const char*, char**, Base...), Base... base) {
  const std::string text = numeral(call);
  char* end = const_cast<char*>(text.c_str());
  const Number number = convert(text.c_str(), &end, base...);
  if (call.number(1) != 0) call.library.write_word(call[1], call[0].plus(end - text.data()));
  return number;
}

template <typename Integer>
Cell absolute_value(Call& call) {
  const auto number = static_cast<Integer>(call.number(0));
  if (number == std::numeric_limits<Integer>::min())
    throw UndefinedBehavior{"@" + std::string(call.name) + " of " + std::to_string(number) + " overflows"};
  return from_signed(std::abs(number));
}

// A pair of `int` comes back in one register.
template <typename Integer>
Cell divide(Call& call) {
  const auto dividend = static_cast<Integer>(call.number(0));
  const auto divisor = static_cast<Integer>(call.number(1));
  if (divisor == 0) throw UndefinedBehavior{"division by zero in @" + std::string(call.name)};
  if (divisor == -1 && dividend == std::numeric_limits<Integer>::min())
    throw UndefinedBehavior{"the division in @" + std::string(call.name) + " overflows"};
  const Cell quotient = from_signed(dividend / divisor);
  const Cell remainder = from_signed(dividend % divisor);
  if (sizeof(Integer) == kIntBytes && call.site != nullptr && call.site->result_cells == 1)
    return {(quotient.bits & UINT32_MAX) | remainder.bits << 32};
  return call.give_pair(quotient, remainder);
}

Cell at_exit(Call& call) {
  call.library.exit_handlers.emplace_back(call[0], call.count() > 1 ? call[1] : Cell{});
  return {};
}

struct QuickExit {
  std::vector<Cell> handlers;
};

[[noreturn]] Cell exit_at_once(Call& call) { throw Exit{call.integer(0)}; }

[[noreturn]] Cell exit_quickly(Call& call) {
  for (std::vector<Cell>& handlers = call.library.state<QuickExit>().handlers; !handlers.empty();) {
    const Cell handler = handlers.back();
    handlers.pop_back();
    call.library.machine.call_back(handler, {});
  }
  exit_at_once(call);
}

Cell next_random(Call& call) {
  auto seed = call.library.read_as<unsigned>(call[0]);
  const int number = rand_r(&seed);
  call.library.write_as(call[0], seed);
  return from_signed(number);
}

}  // namespace

void abort_program(Library& library, const std::string& note) {
  Signals& signals = library.state<Signals>();
  if (signals.action(SIGABRT).handler.object != 0) {
    signals.set_blocked(0);
    signals.send(SIGABRT, library.machine.stack().thread());
    signals.deliver();
  }
  signals.die_of(SIGABRT, note);
}

void add_stdlib(Models& models) {
  models["exit"] = [](Call& c) -> Cell { throw OrderlyExit{c.integer(0)}; };
  models["_exit"] = models["_Exit"] = exit_at_once;
  models["quick_exit"] = exit_quickly;
  models["at_quick_exit"] = [](Call& c) {
    c.library.state<QuickExit>().handlers.push_back(c[0]);
    return Cell{};
  };
  models["abort"] = [](Call& c) -> Cell { abort_program(c.library, "the program aborted"); };
  models["__assert_fail"] = [](Call& c) -> Cell {
    abort_program(c.library, "assertion failed: " + c.string(0));
  };
  models["__cxa_pure_virtual"] = [](Call&) -> Cell {
    throw UndefinedBehavior{"call of a pure virtual function"};
  };
  models["__cxa_deleted_virtual"] = [](Call&) -> Cell {
    throw UndefinedBehavior{"call of a deleted virtual function"};
  };
  models["atexit"] = models["__cxa_atexit"] = at_exit;
  models["__errno_location"] = [](Call& c) { return c.library.errno_address(); };

  models["qsort"] = models["qsort_r"] = sort;
  models["bsearch"] = search;
  models["strtol"] = models["strtoll"] =
      models["strtoimax"] = [](Call& c) { return from_signed(parse(c, std::strtoll, c.integer(2))); };
  models["strtoul"] = models["strtoull"] =
      models["strtoumax"] = [](Call& c) { return Cell{parse(c, std::strtoull, c.integer(2))}; };
  models["strtof"] = [](Call& c) { return c.give(parse(c, std::strtof)); };
  models["strtod"] = [](Call& c) { return c.give(parse(c, std::strtod)); };
  models["strtold"] = [](Call& c) { return c.give(parse(c, std::strtold)); };
  models["atoi"] = models["atol"] =
      models["atoll"] = [](Call& c) { return from_signed(std::strtoll(numeral(c).c_str(), nullptr, 10)); };
  models["atof"] = [](Call& c) { return c.give(std::strtod(numeral(c).c_str(), nullptr)); };
  models["abs"] = absolute_value<int>;
  models["labs"] = models["llabs"] = models["imaxabs"] = absolute_value<int64_t>;
  models["div"] = divide<int>;
  models["ldiv"] = models["lldiv"] = models["imaxdiv"] = divide<int64_t>;

  models["rand"] = host<rand>;
  models["srand"] = host<srand>;
  models["rand_r"] = next_random;
  models["random"] = host<random>;
  models["srandom"] = host<srandom>;
  models["drand48"] = host<drand48>;
  models["lrand48"] = host<lrand48>;
  models["mrand48"] = host<mrand48>;
  models["srand48"] = host<srand48>;
}

}  // namespace theriac::interp
