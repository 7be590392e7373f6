// <time.h>, with glibc's layout of its structures.
#include <array>
#include <ctime>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

constexpr std::array kFields = {&std::tm::tm_sec,  &std::tm::tm_min,  &std::tm::tm_hour,
                                &std::tm::tm_mday, &std::tm::tm_mon,  &std::tm::tm_year,
                                &std::tm::tm_wday, &std::tm::tm_yday, &std::tm::tm_isdst};
constexpr uint64_t kUtcOffsetField = 40;
constexpr uint64_t kCalendarSize = 56;

// Callers set only the fields that matter, so undef is no error here.
std::tm read_calendar(Call& call, const Cell& address) {
  std::tm calendar{};
  for (size_t i = 0; i < kFields.size(); ++i)
    calendar.*kFields[i] =
        static_cast<int>(call.library.read_word(address.plus(kIntBytes * i), kIntBytes).bits);
  return calendar;
}

Cell write_calendar(Call& call, const Cell& address, const std::tm& calendar) {
  call.library.machine.access().fill(address, {}, kCalendarSize);
  for (size_t i = 0; i < kFields.size(); ++i)
    call.library.write_word(address.plus(kIntBytes * i), from_signed(calendar.*kFields[i]), kIntBytes);
  call.library.write_word(address.plus(kUtcOffsetField), from_signed(calendar.tm_gmtoff));
  return address;
}

Cell to_calendar(Call& call) {
  const auto seconds = static_cast<std::time_t>(known(call.library.read_word(call[0]), "the time is"));
  std::tm calendar{};
  if ((call.name.starts_with("gm") ? gmtime_r : localtime_r)(&seconds, &calendar) == nullptr) return {};
  if (call.name.ends_with("_r")) return write_calendar(call, call[1], calendar);
  Cell& shared = call.library.statics["tm"];
  if (shared.bits == 0) shared = call.library.allocate_zeroed(kCalendarSize, "a struct tm");
  return write_calendar(call, shared, calendar);
}

Cell write_clock(Call& call, const Cell& address, clockid_t clock, long nanoseconds_per_unit) {
  std::timespec now{};
  if (clock_gettime(clock, &now) != 0) return from_signed(-1);
  call.library.write_word(address, from_signed(now.tv_sec));
  call.library.write_word(address.plus(8), from_signed(now.tv_nsec / nanoseconds_per_unit));
  return {};
}

Cell format_calendar(Call& call) {
  const std::tm calendar = read_calendar(call, call[3]);
  call.library.machine.access().locate(call[0], call.number(1), kUnaligned, Access::kWrite);
  std::string text(call.number(1), 0);
  text.resize(std::strftime(text.data(), text.size(), call.string(2).c_str(), &calendar));
  if (call.number(1) != 0) call.library.write_string(call[0], text);
  return {text.size()};
}

}  // namespace

void add_time(Models& models) {
  models["time"] = [](Call& c) {
    const Cell now = from_signed(std::time(nullptr));
    if (c.number(0) != 0) c.library.write_word(c[0], now);
    return now;
  };
  models["clock"] = [](Call&) { return from_signed(std::clock()); };
  models["gettimeofday"] = [](Call& c) { return write_clock(c, c[0], CLOCK_REALTIME, 1000); };
  models["clock_gettime"] = [](Call& c) { return write_clock(c, c[1], c.integer(0), 1); };
  models["difftime"] = [](Call& c) {
    return Cell{std::bit_cast<uint64_t>(std::difftime(c.number(0), c.number(1)))};
  };
  models["gmtime"] = models["gmtime_r"] = models["localtime"] = models["localtime_r"] = to_calendar;
  models["strftime"] = format_calendar;
  models["mktime"] = [](Call& c) {
    std::tm calendar = read_calendar(c, c[0]);
    const std::time_t seconds = std::mktime(&calendar);
    write_calendar(c, c[0], calendar);
    return from_signed(seconds);
  };
}

}  // namespace theriac::interp
