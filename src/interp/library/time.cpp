// <time.h>, with glibc's layout of its structures.
#include <sys/time.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <ctime>

#include "interp/library/host.h"
#include "interp/library/signals.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

constexpr std::array kFields = {&std::tm::tm_sec,  &std::tm::tm_min,  &std::tm::tm_hour,
                                &std::tm::tm_mday, &std::tm::tm_mon,  &std::tm::tm_year,
                                &std::tm::tm_wday, &std::tm::tm_yday, &std::tm::tm_isdst};
// What `asctime` writes, with the final zero.
constexpr uint64_t kDateTextBytes = 26;

// Callers set only the fields that matter, so undef is no error here.
std::tm read_calendar(Call& call, const Cell& address) {
  std::tm calendar{};
  for (size_t i = 0; i < kFields.size(); ++i) {
    const Cell field = call.library.read_word(address.plus(kIntBytes * i), kIntBytes);
    calendar.*kFields[i] = static_cast<int>(field.bits & ~field.unknown);
  }
  return calendar;
}

Cell write_calendar(Call& call, const Cell& address, const std::tm& calendar) {
  call.library.write_as(address, calendar);
  call.library.write_word(address.plus(offsetof(std::tm, tm_zone)),
                          call.library.shared_string(calendar.tm_zone));
  return address;
}

using BreakDown = std::tm* (*)(const std::time_t*, std::tm*);

template <BreakDown Convert, bool HasBuffer>
Cell to_calendar(Call& call) {
  const auto seconds = call.library.read_as<std::time_t>(call[0]);
  std::tm calendar{};
  if (!HasBuffer) tzset();
  if (Convert(&seconds, &calendar) == nullptr) return {};
  // Looking for the time zone may fail on the way, which is nothing to the program.
  errno = 0;
  return write_calendar(
      call, HasBuffer ? call[1] : call.library.static_object("a struct tm", sizeof(std::tm)), calendar);
}

template <std::time_t (*Convert)(std::tm*)>
Cell to_seconds(Call& call) {
  std::tm calendar = read_calendar(call, call[0]);
  const std::time_t seconds = Convert(&calendar);
  write_calendar(call, call[0], calendar);
  return from_signed(seconds);
}

Cell date_text(Call& call, const std::tm& calendar) {
  std::array<char, kDateTextBytes> text{};
  // NOLINTNEXTLINE(bugprone-unsafe-functions): the one of glibc fails if the text would not fit
  if (asctime_r(&calendar, text.data()) == nullptr) return {};
  const Cell buffer =
      call.name.ends_with("_r") ? call[1] : call.library.static_object("a date", kDateTextBytes);
  call.library.write_string(buffer, text.data());
  return buffer;
}

Cell local_date_text(Call& call) {
  const auto seconds = call.library.read_as<std::time_t>(call[0]);
  const std::tm* calendar = std::localtime(&seconds);
  return calendar != nullptr ? date_text(call, *calendar) : Cell{};
}

Cell format_calendar(Call& call) {
  Library& library = call.library;
  std::tm calendar = read_calendar(call, call[3]);
  const std::string format = call.string(2);
  calendar.tm_gmtoff = static_cast<long>(library.read_word(call[3].plus(offsetof(std::tm, tm_gmtoff))).bits);
  const Cell zone_address = library.read_word(call[3].plus(offsetof(std::tm, tm_zone)));
  const bool needs_zone =
      format.find('Z') != std::string::npos && zone_address.unknown == 0 && zone_address.bits != 0;
  const std::string zone = needs_zone ? library.read_string(zone_address) : "";
  calendar.tm_zone = needs_zone ? zone.c_str() : nullptr;
  library.require_room(call[0], call.number(1));
  std::string text(call.number(1), 0);
  text.resize(std::strftime(text.data(), text.size(), format.c_str(), &calendar));
  if (call.number(1) != 0) library.write_string(call[0], text);
  return {text.size()};
}

Cell parse_calendar(Call& call) {
  const std::string text = call.string(0);
  std::tm calendar = read_calendar(call, call[2]);
  const char* end = strptime(text.c_str(), call.string(1).c_str(), &calendar);
  for (size_t i = 0; i < kFields.size(); ++i)
    call.library.write_as(call[2].plus(kIntBytes * i), calendar.*kFields[i]);
  return end != nullptr ? call[0].plus(end - text.c_str()) : Cell{};
}

std::chrono::nanoseconds duration_of(const timespec& time) {
  // A longer sleep would overflow, and nobody waits for it anyway.
  constexpr time_t kLongestSleep = time_t{1} << 32;
  return std::chrono::seconds(std::min(time.tv_sec, kLongestSleep)) + std::chrono::nanoseconds(time.tv_nsec);
}

timespec timespec_of(std::chrono::nanoseconds span) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(span);
  return {seconds.count(), (span - seconds).count()};
}

std::chrono::nanoseconds now_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return duration_of(now);
}

// The scheduler's own clock keeps a run with threads repeatable. The host sleeps through a signal, so a
// program with handlers sleeps in parts.
std::chrono::nanoseconds sleep_among_threads(Library& library, std::chrono::nanoseconds span) {
  constexpr std::chrono::nanoseconds kLongestPart = std::chrono::milliseconds(20);
  Signals& signals = library.state<Signals>();
  span = std::max(span, std::chrono::nanoseconds(0));
  do {
    if (signals.deliver() != Signals::Delivery::kNone) {
      errno = EINTR;
      return std::max(span, std::chrono::nanoseconds(1));
    }
    const std::chrono::nanoseconds part = signals.has_handlers() ? std::min(span, kLongestPart) : span;
    if (!library.machine.scheduler().wait(0, "some time to pass", part, Scheduler::Interruptible::kYes))
      span -= part;
  } while (span.count() != 0);
  return span;
}

// Returns what is left if a signal interrupts it.
std::chrono::nanoseconds sleep_for(Call& call, std::chrono::nanoseconds span) {
  if (call.library.machine.scheduler().has_others() && !expects_signal(call.library))
    return sleep_among_threads(call.library, span);
  const std::chrono::nanoseconds end = now_on(CLOCK_MONOTONIC) + span;
  const auto left = [&] { return std::max(end - now_on(CLOCK_MONOTONIC), std::chrono::nanoseconds(0)); };
  const bool is_done = await(call.library, Restart::kNever, [&](int milliseconds) {
    const timespec part =
        timespec_of(std::min<std::chrono::nanoseconds>(left(), std::chrono::milliseconds(milliseconds)));
    return nanosleep(&part, nullptr) == 0 && left().count() == 0;
  });
  return is_done ? std::chrono::nanoseconds(0) : std::max(left(), std::chrono::nanoseconds(1));
}

// The time is the argument at `index`, and the place for the rest follows it. Returns the number of an error.
int sleep_precisely(Call& call, size_t index, std::optional<clockid_t> absolute_on = {}) {
  const auto time = call.library.read_as<timespec>(call[index]);
  if (time.tv_sec < 0 || time.tv_nsec < 0 || time.tv_nsec >= std::nano::den) return EINVAL;
  const std::chrono::nanoseconds left =
      sleep_for(call, absolute_on ? duration_of(time) - now_on(*absolute_on) : duration_of(time));
  errno = 0;
  if (left.count() == 0) return 0;
  if (!absolute_on && call.number(index + 1) != 0) call.library.write_as(call[index + 1], timespec_of(left));
  return EINTR;
}

void add_sleeping(Models& models) {
  models["sleep"] = [](Call& c) {
    const std::chrono::seconds span(static_cast<uint32_t>(c.number(0)));
    return from_signed(std::chrono::floor<std::chrono::seconds>(sleep_for(c, span)).count());
  };
  models["usleep"] = [](Call& c) {
    return from_signed(
        sleep_for(c, std::chrono::microseconds(static_cast<uint32_t>(c.number(0)))).count() == 0 ? 0 : -1);
  };
  models["nanosleep"] = [](Call& c) {
    const int error = sleep_precisely(c, 0);
    return error == 0 ? Cell{} : fail_with(error);
  };
  models["clock_nanosleep"] = [](Call& c) {
    const bool is_absolute = (c.integer(1) & TIMER_ABSTIME) != 0;
    return from_signed(sleep_precisely(c, 2, is_absolute ? std::optional(c.integer(0)) : std::nullopt));
  };
}

}  // namespace

void add_time(Models& models) {
  models["time"] = [](Call& c) {
    const Cell now = from_signed(std::time(nullptr));
    if (c.number(0) != 0) c.library.write_word(c[0], now);
    return now;
  };
  models["gettimeofday"] = [](Call& c) {
    timeval now{};
    gettimeofday(&now, nullptr);
    if (c.number(0) != 0) c.library.write_as(c[0], now);
    if (c.number(1) != 0) c.library.write_word(c[1], {});
    return Cell{};
  };
  models["clock"] = host<clock>;
  models["clock_gettime"] = [](Call& c) {
    timespec now{};
    if (clock_gettime(c.integer(0), &now) != 0) return from_signed(-1);
    c.library.write_as(c[1], now);
    return Cell{};
  };
  models["clock_getres"] = host<clock_getres>;
  models["timespec_get"] = host<timespec_get>;
  models["difftime"] = host<difftime>;
  models["tzset"] = host<tzset>;
  models["gmtime"] = to_calendar<gmtime_r, false>;
  models["gmtime_r"] = to_calendar<gmtime_r, true>;
  models["localtime"] = to_calendar<localtime_r, false>;
  models["localtime_r"] = to_calendar<localtime_r, true>;
  models["mktime"] = to_seconds<mktime>;
  models["timegm"] = to_seconds<timegm>;
  models["asctime"] = models["asctime_r"] = [](Call& c) { return date_text(c, read_calendar(c, c[0])); };
  models["ctime"] = models["ctime_r"] = local_date_text;
  models["strftime"] = format_calendar;
  models["strptime"] = parse_calendar;
  add_sleeping(models);
}

}  // namespace theriac::interp
