// The shared state of futures, which waits on a futex.
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <future>

extern "C" int __cxa_thread_atexit(void (*function)(void*), void* argument, void* library) noexcept;

namespace {

struct FutureCategory : std::error_category {
  const char* name() const noexcept override { return "future"; }
  std::string message(int code) const override {
    switch (static_cast<std::future_errc>(code)) {
      case std::future_errc::future_already_retrieved: return "Future already retrieved";
      case std::future_errc::promise_already_satisfied: return "Promise already satisfied";
      case std::future_errc::no_state: return "No associated state";
      case std::future_errc::broken_promise: return "Broken promise";
    }
    return "Unknown error";
  }
};
[[clang::no_destroy]] const FutureCategory future_errors;

// Returns false if the deadline has passed.
bool wait_on(unsigned* word, unsigned expected, int clock, bool has_deadline, std::chrono::seconds seconds,
             std::chrono::nanoseconds rest) {
  if (has_deadline && seconds.count() < 0) return false;
  const timespec deadline{seconds.count(), rest.count()};
  return syscall(SYS_futex, word, FUTEX_WAIT_BITSET | clock, expected, has_deadline ? &deadline : nullptr,
                 nullptr, FUTEX_BITSET_MATCH_ANY) == 0 ||
         errno != ETIMEDOUT;
}

}  // namespace

namespace std {

const error_category& future_category() noexcept { return future_errors; }
future_error::~future_error() noexcept = default;
const char* future_error::what() const noexcept { return logic_error::what(); }
void __throw_future_error(int code) { throw future_error(static_cast<future_errc>(code)); }

__future_base::_Result_base::_Result_base() = default;
__future_base::_Result_base::~_Result_base() = default;

void __future_base::_State_baseV2::_Make_ready::_M_set() { __cxa_thread_atexit(_S_run, this, nullptr); }

void __future_base::_State_baseV2::_Make_ready::_S_run(void* argument) {
  const unique_ptr<_Make_ready> self(static_cast<_Make_ready*>(argument));
  if (const shared_ptr<_State_baseV2> state = self->_M_shared_state.lock())
    state->_M_status._M_store_notify_all(_Status::__ready, memory_order_release);
}

bool __atomic_futex_unsigned_base::_M_futex_wait_until(unsigned* word, unsigned expected, bool has_deadline,
                                                       chrono::seconds seconds, chrono::nanoseconds rest) {
  return wait_on(word, expected, FUTEX_CLOCK_REALTIME, has_deadline, seconds, rest);
}

bool __atomic_futex_unsigned_base::_M_futex_wait_until_steady(unsigned* word, unsigned expected,
                                                              bool has_deadline, chrono::seconds seconds,
                                                              chrono::nanoseconds rest) {
  return wait_on(word, expected, 0, has_deadline, seconds, rest);
}

void __atomic_futex_unsigned_base::_M_futex_notify_all(unsigned* word) {
  syscall(SYS_futex, word, FUTEX_WAKE, INT_MAX);
}

}  // namespace std
