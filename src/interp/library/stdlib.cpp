// Allocation, leaving the program, sorting, and parsing numbers.
#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

// No allocator could give this much, so the program gets null and not a stop at --max-memory.
constexpr uint64_t kImpossibleSize = uint64_t{1} << 47;

Cell allocate(Call& call, Storage storage, uint64_t size, uint64_t alignment = kMallocAlignment) {
  if (!std::has_single_bit(alignment) || (storage == Storage::kMalloc && size >= kImpossibleSize)) return {};
  return call.library.machine.memory().allocate(storage, size, std::max(kMallocAlignment, alignment));
}

Cell allocate_zeroed(Call& call) {
  uint64_t size = 0;
  if (__builtin_mul_overflow(call.number(0), call.number(1), &size)) return {};
  const Cell block = allocate(call, Storage::kMalloc, size);
  if (block.bits != 0) call.library.machine.access().fill(block, {}, size);
  return block;
}

Cell reallocate(Call& call) {
  const uint64_t size = call.number(1);
  if (call.number(0) == 0) return allocate(call, Storage::kMalloc, size);
  const uint64_t old_size = call.library.heap_block(call[0], Storage::kMalloc).size;
  const Cell block = size == 0 ? Cell{} : allocate(call, Storage::kMalloc, size);
  if (block.bits == 0 && size != 0) return block;
  call.library.machine.access().copy(block, call[0], std::min(size, old_size), Overlap::kOnlyExact);
  call.library.release(call[0], Storage::kMalloc);
  return block;
}

template <Storage Kind>
Cell release(Call& call) {
  call.library.release(call[0], Kind);
  return {};
}

template <Storage Kind>
void add_new_and_delete(Models& models, const std::string& create, const std::string& destroy) {
  for (const std::string nothrow : {"", "RKSt9nothrow_t"}) {
    models[create + nothrow] = [](Call& c) { return allocate(c, Kind, c.number(0)); };
    models[create + "St11align_val_t" + nothrow] = [](Call& c) {
      return allocate(c, Kind, c.number(0), c.number(1));
    };
  }
  for (const char* rest : {"", "m", "St11align_val_t", "mSt11align_val_t", "RKSt9nothrow_t"})
    models[destroy + rest] = release<Kind>;
}

int compare(Call& call, const Cell& function, const Cell& a, const Cell& b) {
  return static_cast<int>(
      known(call.library.machine.call_back(function, {a, b}), "the result of the comparison is"));
}

// A merge sort like glibc's, which is stable and stays in bounds whatever the comparison says.
Cell sort(Call& call) {
  Machine& machine = call.library.machine;
  const uint64_t count = call.number(1);
  const uint64_t size = call.number(2);
  if (count < 2 || size == 0) return {};
  machine.access().locate(call[0], count > UINT64_MAX / size ? UINT64_MAX : count * size, kUnaligned,
                          Access::kWrite);
  std::vector<uint64_t> order(count);
  std::vector<uint64_t> merged(count);
  std::iota(order.begin(), order.end(), 0);
  const auto is_less = [&](uint64_t a, uint64_t b) {
    return compare(call, call[3], call[0].plus(b * size), call[0].plus(a * size)) > 0;
  };
  for (uint64_t run = 1; run < count; run *= 2, order.swap(merged)) {
    const auto at = [&](uint64_t i) { return order.data() + std::min(i, count); };
    for (uint64_t i = 0; i < count; i += 2 * run)
      std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), merged.data() + i, is_less);
  }
  const Cell scratch = allocate(call, Storage::kMalloc, count * size);
  machine.access().copy(scratch, call[0], count * size, Overlap::kOnlyExact);
  for (uint64_t i = 0; i < count; ++i)
    machine.access().copy(call[0].plus(i * size), scratch.plus(order[i] * size), size, Overlap::kOnlyExact);
  call.library.release(scratch, Storage::kMalloc);
  return {};
}

Cell search(Call& call) {
  for (uint64_t low = 0, high = call.number(2); low < high;) {
    const uint64_t middle = low + (high - low) / 2;
    const Cell element = call[1].plus(middle * call.number(3));
    const int order = compare(call, call[4], call[0], element);
    if (order == 0) return element;
    if (order < 0) high = middle;
    if (order > 0) low = middle + 1;
  }
  return {};
}

// The text may end in any byte that cannot be part of a number.
Cell parse(Call& call, uint64_t (*convert)(const char*, char**, int), int base) {
  std::string text;
  for (bool has_begun = false;;) {
    const uint8_t byte = call.library.read_byte(call[0].plus(text.size()));
    const bool is_space = std::isspace(byte) != 0;
    if (is_space ? has_begun : std::isalnum(byte) == 0 && byte != '+' && byte != '-' && byte != '.') break;
    has_begun |= !is_space;
    text += static_cast<char>(byte);
  }
  char* end = text.data();
  const uint64_t bits = convert(text.c_str(), &end, base);
  if (call.arguments.size() > 1 && call.number(1) != 0)
    call.library.write_word(call[1], call[0].plus(end - text.data()));
  return {bits};
}

uint64_t to_signed(const char* text, char** end, int base) { return std::strtoll(text, end, base); }
uint64_t to_unsigned(const char* text, char** end, int base) { return std::strtoull(text, end, base); }
uint64_t to_double(const char* text, char** end, int /*base*/) {
  return std::bit_cast<uint64_t>(std::strtod(text, end));
}
uint64_t to_float(const char* text, char** end, int /*base*/) {
  return std::bit_cast<uint32_t>(std::strtof(text, end));
}

Cell at_exit(Call& call) {
  call.library.exit_handlers.emplace_back(call[0], call.arguments.size() > 1 ? call[1] : Cell{});
  return {};
}

}  // namespace

void add_stdlib(Models& models) {
  models["malloc"] = [](Call& c) { return allocate(c, Storage::kMalloc, c.number(0)); };
  models["aligned_alloc"] = [](Call& c) { return allocate(c, Storage::kMalloc, c.number(1), c.number(0)); };
  models["calloc"] = allocate_zeroed;
  models["realloc"] = reallocate;
  models["free"] = release<Storage::kMalloc>;
  add_new_and_delete<Storage::kNew>(models, "_Znwm", "_ZdlPv");
  add_new_and_delete<Storage::kNewArray>(models, "_Znam", "_ZdaPv");

  models["exit"] = [](Call& c) -> Cell { throw OrderlyExit{c.integer(0)}; };
  models["_exit"] = models["_Exit"] = [](Call& c) -> Cell { throw Exit{c.integer(0)}; };
  models["abort"] =
      models["_ZSt9terminatev"] = [](Call&) -> Cell { throw Exit{kAbortStatus, "the program aborted"}; };
  models["__assert_fail"] = [](Call& c) -> Cell {
    throw Exit{kAbortStatus, "assertion failed: " + c.string(0)};
  };
  models["__cxa_pure_virtual"] = [](Call&) -> Cell {
    throw UndefinedBehavior{"call of a pure virtual function"};
  };
  models["atexit"] = models["__cxa_atexit"] = models["__cxa_thread_atexit"] = at_exit;
  models["__cxa_guard_acquire"] = [](Call& c) { return from_signed(c.library.read_byte(c[0]) == 0 ? 1 : 0); };
  models["__cxa_guard_release"] = [](Call& c) {
    c.library.write_word(c[0], {1}, 1);
    return Cell{};
  };
  models["__cxa_guard_abort"] = models["_ZNSt8ios_base4InitC1Ev"] =
      models["_ZNSt8ios_base4InitD1Ev"] = [](Call&) { return Cell{}; };

  models["qsort"] = sort;
  models["bsearch"] = search;
  models["strtol"] = models["strtoll"] = [](Call& c) { return parse(c, to_signed, c.integer(2)); };
  models["strtoul"] = models["strtoull"] = [](Call& c) { return parse(c, to_unsigned, c.integer(2)); };
  models["atoi"] = models["atol"] = models["atoll"] = [](Call& c) { return parse(c, to_signed, 10); };
  models["strtod"] = models["atof"] = [](Call& c) { return parse(c, to_double, 0); };
  models["strtof"] = [](Call& c) { return parse(c, to_float, 0); };
  models["abs"] = [](Call& c) { return from_signed(std::abs(int64_t{c.integer(0)})); };
  models["labs"] = models["llabs"] = [](Call& c) { return Cell{WideInt(64, c.number(0)).abs().low_word()}; };
  models["rand"] = [](Call&) { return from_signed(std::rand()); };
  models["srand"] = [](Call& c) {
    std::srand(c.integer(0));
    return Cell{};
  };
  models["getenv"] = [](Call& c) {
    const char* value = std::getenv(c.string(0).c_str());
    return value == nullptr ? Cell{} : c.library.keep_string(value);
  };
  models["__errno_location"] = [](Call& c) { return c.library.errno_address(); };
}

}  // namespace theriac::interp
