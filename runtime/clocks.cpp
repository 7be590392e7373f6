// The clocks of <chrono>, and `random_device`.
#include <sys/random.h>

#include <chrono>
#include <ctime>
#include <random>

namespace {

std::chrono::nanoseconds read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

}  // namespace

namespace std {

chrono::system_clock::time_point chrono::system_clock::now() noexcept {
  return time_point(read_clock(CLOCK_REALTIME));
}

chrono::steady_clock::time_point chrono::steady_clock::now() noexcept {
  return time_point(read_clock(CLOCK_MONOTONIC));
}

// Every token names the interpreter's own source, which follows --seed and so has no entropy.
void random_device::_M_init(const string& /*token*/) {}
void random_device::_M_fini() {}
double random_device::_M_getentropy() const noexcept { return 0; }

random_device::result_type random_device::_M_getval() {
  result_type value = 0;
  if (getrandom(&value, sizeof(value), 0) < 0) __throw_system_error(errno);
  return value;
}

}  // namespace std
