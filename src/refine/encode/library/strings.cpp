// Which functions have a model, and those that only read.
#include "refine/encode/library/strings.h"

#include <algorithm>

#include "refine/encode/library/formats.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// How far a string is followed when nothing limits its length, unless loops go further.
constexpr uint64_t kMinScannedBytes = 8;
// A variable is followed to its end if it is this small, and a constant if it is no larger than the last.
constexpr uint64_t kMaxScannedVariable = 32;
constexpr uint64_t kMaxScannedBytes = 256;

constexpr auto kAlwaysModelled = std::to_array<std::string_view>(
    {"bcmp", "bcopy", "bzero", "memcmp", "memcpy", "memmove", "mempcpy", "memset", "strlen"});
constexpr auto kModelledOnRequest = std::to_array<std::string_view>(
    {"memchr", "memrchr", "snprintf", "sprintf", "stpcpy", "stpncpy", "strcat", "strchr", "strcmp", "strcpy",
     "strcspn", "strncat", "strncmp", "strncpy", "strnlen", "strpbrk", "strrchr", "strspn"});

constexpr std::string_view kCheckPrefix = "__";
constexpr std::string_view kCheckSuffix = "_chk";

// `__memcpy_chk` is `memcpy` with one more argument, the size of the destination.
std::string_view without_check(std::string_view name) {
  if (!name.starts_with(kCheckPrefix) || !name.ends_with(kCheckSuffix) || name == "__sprintf_chk")
    return name;
  return name.substr(kCheckPrefix.size(), name.size() - kCheckPrefix.size() - kCheckSuffix.size());
}

// A scan always ends, so it needs no promise of the source's and makes none in the target.
void cut_scan(Context& context, const State& state, Term goes_on) {
  context.cut(state, goes_on, context.inst().block,
              context.is_source() ? Progress::kEnd : Progress::kNothing);
}

}  // namespace

// A loop over the bytes of one or two strings. The runs that go on for too long are cut from the state.
class StringModels::Scan {
 public:
  // The count, which need not exist, is the most bytes that the function reads of each.
  Scan(StringModels& models, State& state, std::initializer_list<Lane> strings, Term count)
      : models_(models), context_(models.context_), state_(state), scanning_(state), count_(count) {
    std::optional<uint64_t> certain;
    if (count.exists() && count.is_constant() && count->value.clamped(UINT32_MAX) <= kMaxScannedVariable)
      certain = count->value.low_word();
    for (const Lane& string : strings) {
      if (const std::optional<uint64_t> size = small_size(string.object))
        certain = std::min(certain.value_or(*size), *size);
    }
    limit_ = std::max({kMinScannedBytes, uint64_t{context_.bound()}, certain.value_or(0)});
  }

  // Goes to the first byte, or to the next. Returns whether any run gets there.
  bool next() {
    index_ = index_ ? *index_ + 1 : 0;
    if (count_.exists()) stop_if(equal(count_, offset()));
    if (scanning_.is_running.is_false()) return false;
    if (*index_ <= limit_ || (*index_ < kMaxScannedBytes && scanning_.is_running == state_.is_running))
      return true;
    cut_scan(context_, scanning_, context_.always());
    state_.is_running = state_.is_running && !scanning_.is_running;
    return false;
  }

  Term offset() const { return context_.world.bytes(*index_); }
  Term is_running() const { return scanning_.is_running; }
  void stop_if(Term condition) { scanning_.is_running = scanning_.is_running && !condition; }

  Term byte_of(const Lane& string) { return byte_at(offset_by(string, *index_)); }
  Term byte_at(const Lane& place) {
    const Term one = context_.world.bytes(1);
    models_.accesses_.check(scanning_, {context_.always(), place, one}, {});
    if (is_dereferenceable(context_, scanning_, place, one).is_false()) stop_if(context_.always());
    return context_
        .settled(scanning_, models_.accesses_.read_byte(state_, place), context_.always(),
                 "the string holds poison or undef")
        .bits;
  }

 private:
  // The largest size that the object may have, if it is worth following a string to there.
  std::optional<uint64_t> small_size(Term object) const {
    uint64_t largest = 0;
    const Term is_small = context_.world.is_known(context_.side, object, [&](const Object& known) {
      if (!known.size.is_constant()) return false;
      largest = std::max(largest, known.size->value.low_word());
      return known.size->value.low_word() <= (known.initializer ? kMaxScannedBytes : kMaxScannedVariable);
    });
    return is_small.is_true() ? std::optional(largest) : std::nullopt;
  }

  StringModels& models_;
  Context& context_;
  State& state_;
  State scanning_;
  Term count_;
  uint64_t limit_;
  std::optional<uint64_t> index_;
};

bool has_optional_string_model(std::string_view name) {
  return std::ranges::count(kModelledOnRequest, without_check(name)) != 0;
}

// A checking form does what the plain one does if its check surely passes.
std::string_view StringModels::unchecked_name(const Callee& callee, const State& state) const {
  const std::string_view name = without_check(callee.standard_name);
  if (name == callee.standard_name) return name;
  const Lane& room = callee.arguments.back().lanes[0];
  if (!room.poison.is_false()) return {};
  if (room.bits.is_all_ones()) return name;
  Term needed;
  if (name == "strcpy" || name == "stpcpy") {
    if (const std::optional<std::string> text = known_string(context_, state, callee.arguments[1].lanes[0]))
      needed = context_.world.bytes(text->size() + 1);
  } else if (name != "strcat" && name != "strncat") {
    needed = callee.arguments[2].lanes[0].bits;
  }
  return needed.exists() && ule(needed, room.bits).is_true() ? name : std::string_view();
}

bool StringModels::has_model(const Callee& callee, const State& state) const {
  const std::string_view name = unchecked_name(callee, state);
  if (std::ranges::count(kAlwaysModelled, name) != 0) return true;
  if (!has_optional_string_model(name) || !context_.strategy.view.models(callee.name)) return false;
  if (name == "strspn" || name == "strcspn" || name == "strpbrk")
    return known_string(context_, state, callee.arguments[1].lanes[0]).has_value();
  if (name == "sprintf") return formatted_pieces(context_, state, callee, 1).has_value();
  if (name != "snprintf") return true;
  // POSIX lets it fail if the size is no `int`.
  const Term size = callee.arguments[1].lanes[0].bits;
  return size.is_constant() &&
         size->value.active_bits() < context_.types().integer_width(context_.inst().type) &&
         formatted_pieces(context_, state, callee, 2);
}

Lanes StringModels::run(const Callee& callee, State& state) {
  const std::string_view name = unchecked_name(callee, state);
  const std::optional<Lane> result = run_reader(name, callee, state);
  return result ? Lanes{*result} : run_writer(name, callee, state);
}

// C forbids indeterminate arguments to all of its functions.
Lane StringModels::defined(const State& state, const Lane& lane, Term matters) {
  return context_.settled(state, lane, matters.exists() ? matters : context_.always(),
                          "an argument is poison or undef");
}

// An alignment attribute has already made a misaligned pointer poison.
Lane StringModels::checked_pointer(const State& state, const Lane& pointer, Term length, bool writes) {
  const Lane place = context_.located(
      state, context_.settled(state, pointer, !is_zero(length), "the address is poison, undef or misaligned"),
      length);
  accesses_.check(state, {context_.always(), place, length, writes}, {});
  return place;
}

Lane StringModels::pointer_or_null(Term is_found, const Lane& start, Term offset) {
  Lane found = start;
  found.bits = start.bits + offset;
  return choose(is_found, found, context_.world.null());
}

std::optional<Lane> StringModels::run_reader(std::string_view name, const Callee& callee, State& state) {
  const auto number = [&](size_t i) { return defined(state, callee.arguments[i].lanes[0]).bits; };
  const auto letter = [&] { return extract(number(1), 0, 8); };
  // With a count of zero, a pointer may be anything.
  const auto pointer = [&](size_t i, Term count = {}) {
    return defined(state, callee.arguments[i].lanes[0], count.exists() ? !is_zero(count) : Term());
  };
  if (name == "memcmp" || name == "bcmp") return compare_bytes(state, callee);
  if (name == "strspn" || name == "strcspn" || name == "strpbrk") return span(state, callee);
  if (name == "strlen") return Lane{length_of(state, pointer(0)), context_.never()};
  if (name == "strchr" || name == "strrchr") {
    const Lane string = pointer(0);
    return find_in_string(state, string, letter(), name == "strrchr");
  }
  if (name == "strnlen") {
    const Term count = number(1);
    return Lane{length_of(state, pointer(0, count), count), context_.never()};
  }
  if (name == "memchr" || name == "memrchr") {
    const Term count = number(2);
    const Lane start = pointer(0, count);
    return find_in_bytes(state, start, letter(), count, name == "memrchr");
  }
  if (name != "strcmp" && name != "strncmp") return std::nullopt;
  const Term count = name == "strncmp" ? number(2) : Term();
  const Lane first = pointer(0, count);
  return compare_strings(state, first, pointer(1, count), count);
}

Term StringModels::length_of(State& state, const Lane& string, Term limit) {
  Term length = limit.exists() ? limit : context_.world.bytes(0);
  for (Scan scan(*this, state, {string}, limit); scan.next();) {
    const Term ends = is_zero(scan.byte_of(string));
    // Without a limit, the last byte that a run reads is its zero.
    length = ite(limit.exists() ? scan.is_running() && ends : scan.is_running(), scan.offset(), length);
    scan.stop_if(ends);
  }
  return length;
}

Lane StringModels::find_in_string(State& state, const Lane& string, Term letter, bool wants_last) {
  Term is_found = context_.never();
  Term offset = context_.world.bytes(0);
  for (Scan scan(*this, state, {string}, {}); scan.next();) {
    const Term byte = scan.byte_of(string);
    const Term is_here = scan.is_running() && equal(byte, letter);
    is_found = is_found || is_here;
    offset = ite(is_here, scan.offset(), offset);
    scan.stop_if(wants_last ? is_zero(byte) : is_zero(byte) || equal(byte, letter));
  }
  return pointer_or_null(is_found, string, offset);
}

Lane StringModels::find_in_bytes(State& state, const Lane& start, Term letter, Term count, bool wants_last) {
  Term is_found = context_.never();
  Term offset = context_.world.bytes(0);
  // A search from the end may not leave the object, even if it stops early.
  if (wants_last) {
    context_.undefined_if(state, !is_zero(count) && !is_dereferenceable(context_, state, start, count),
                          "the access is outside a live object");
  }
  for (Scan scan(*this, state, {start}, count); scan.next();) {
    const Term position = wants_last ? count - scan.offset() - count.number(1) : scan.offset();
    Lane place = start;
    place.bits = start.bits + position;
    const Term matches = equal(scan.byte_at(place), letter);
    is_found = is_found || (scan.is_running() && matches);
    offset = ite(scan.is_running() && matches, position, offset);
    scan.stop_if(matches);
  }
  return pointer_or_null(is_found, start, offset);
}

Lane StringModels::span(State& state, const Callee& callee) {
  const Lane string = defined(state, callee.arguments[0].lanes[0]);
  const std::string set = known_string(context_, state, callee.arguments[1].lanes[0]).value();
  Term length = context_.world.bytes(0);
  Term is_at_end = context_.never();
  for (Scan scan(*this, state, {string}, {}); scan.next();) {
    const Term byte = scan.byte_of(string);
    Term is_member = context_.never();
    for (const char letter : set) is_member = is_member || equal(byte, byte.number(letter));
    length = ite(scan.is_running(), scan.offset(), length);
    is_at_end = ite(scan.is_running(), is_zero(byte), is_at_end);
    scan.stop_if(is_zero(byte) || (callee.standard_name == "strspn" ? !is_member : is_member));
  }
  if (callee.standard_name == "strpbrk") return pointer_or_null(!is_at_end, string, length);
  return {length, context_.never()};
}

// Only the sign of the result is defined.
Lane StringModels::compare_strings(State& state, const Lane& first, const Lane& second, Term limit) {
  Term is_less = context_.never();
  Term is_greater = context_.never();
  for (Scan scan(*this, state, {first, second}, limit); scan.next();) {
    const Term a = scan.byte_of(first);
    const Term b = scan.byte_of(second);
    is_less = is_less || (scan.is_running() && ult(a, b));
    is_greater = is_greater || (scan.is_running() && ult(b, a));
    scan.stop_if(is_zero(a) || is_zero(b) || !equal(a, b));
  }
  return {ordering(is_less, is_greater), context_.never()};
}

// Any number of the right sign.
Term StringModels::ordering(Term is_less, Term is_greater) {
  const Term any = context_.world.choice(context_.side, {.name = "difference"},
                                         context_.types().integer_width(context_.inst().type));
  const Term zero = any.number(0);
  return ite(is_less, ite(slt(any, zero), any, any.number(-1)),
             ite(is_greater, ite(slt(zero, any), any, any.number(1)), zero));
}

// For `bcmp` it is only defined whether the result is zero. Either function may read whole words, so poison
// in any byte spoils the result, even after the first difference.
Lane StringModels::compare_bytes(const State& state, const Callee& callee) {
  World& world = context_.world;
  const Term length =
      context_
          .settled(state, callee.arguments[2].lanes[0], context_.always(), "the length is poison or undef")
          .bits;
  const Lane first = checked_pointer(state, callee.arguments[0].lanes[0], length, false);
  const Lane second = checked_pointer(state, callee.arguments[1].lanes[0], length, false);
  const uint64_t limit = length.is_constant() ? length->value.clamped(kMaxScannedBytes)
                                              : std::max(kMinScannedBytes, uint64_t{context_.bound()});
  cut_scan(context_, state, ult(world.bytes(limit), length));
  if (context_.is_source() && limit > 1)
    world.assumptions.emplace("poison in any byte makes the result of `memcmp` or `bcmp` poison");
  Term is_less = context_.never();
  Term is_greater = context_.never();
  Term is_poison = context_.never();
  for (uint64_t i = limit; i-- > 0;) {
    const Lane a = accesses_.read_byte(state, offset_by(first, i));
    const Lane b = accesses_.read_byte(state, offset_by(second, i));
    const Term is_inside = ult(world.bytes(i), length);
    const Term decides = is_inside && !equal(a.bits, b.bits);
    is_less = ite(decides, ult(a.bits, b.bits), is_less);
    is_greater = ite(decides, !ult(a.bits, b.bits), is_greater);
    is_poison = is_poison || (is_inside && (a.poison || b.poison));
  }
  // An optimizer turns `strcmp` into `memcmp`, and counts on it to stop at the first difference.
  if (!context_.is_source() && !context_.strategy.view.modelled_functions.empty())
    context_.approximate(state, Direction::kOver, is_poison, "what `memcmp` makes of poison");
  if (callee.library == Library::kBcmp) {
    const Term is_reversed = world.choice(context_.side, {.name = "order"}, 0);
    const Term differs = is_less || is_greater;
    is_less = differs && !equal(is_less, is_reversed);
    is_greater = differs;
  }
  return {ordering(is_less, is_greater), is_poison};
}

}  // namespace theriac::refine
