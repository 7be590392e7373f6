// Waiting for something to have happened: semaphores, barriers, initializations that run once, and futexes.
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>

#include <cerrno>

#include "interp/library/threads.h"
#include "interp/library/threads_words.h"

namespace theriac::interp {
namespace {

// Of a barrier. A semaphore has only the first.
constexpr uint64_t kCountField = 0;
constexpr uint64_t kArrivedField = 4;
constexpr uint64_t kRoundField = 8;

Cell init_counter(Call& call, uint64_t size) {
  call.library.machine.access().fill(call[0], {}, size);
  Words(call, 0).set(kCountField, call.integer(2));
  return {};
}

Cell take_from_semaphore(Call& call, bool may_wait, const std::optional<Deadline>& deadline = {}) {
  const Words semaphore(call, 0);
  semaphore.begin();
  while (semaphore.get(kCountField) == 0) {
    if (!may_wait) return fail_with(EAGAIN);
    const auto [is_in_time, delivery] =
        wait_for_wake_or_signal(call.library, semaphore.address(), "a semaphore", deadline);
    if (semaphore.get(kCountField) != 0) break;
    if (!is_in_time) return fail_with(ETIMEDOUT);
    // Linux restarts no wait that has a deadline.
    if (delivery >= (deadline ? Signals::Delivery::kRestarting : Signals::Delivery::kInterrupting))
      return fail_with(EINTR);
  }
  semaphore.set(kCountField, semaphore.get(kCountField) - 1);
  semaphore.acquire();
  return {};
}

Cell take_until(Call& call, size_t index, clockid_t clock) {
  const std::optional<Deadline> deadline = Deadline::read(call.library, call[index], clock);
  return deadline ? take_from_semaphore(call, true, deadline) : fail_with(EINVAL);
}

Cell post_to_semaphore(Call& call) {
  const Words semaphore(call, 0);
  semaphore.begin();
  if (semaphore.get(kCountField) == INT32_MAX) return fail_with(EOVERFLOW);
  semaphore.set(kCountField, semaphore.get(kCountField) + 1);
  semaphore.release();
  semaphore.wake(1);
  return {};
}

// The rounds take turns between two places, so that a thread that is late to leave learns nothing of the next
// round. The last thread may destroy the barrier at once, so the others do not look at it after they are
// woken.
Cell wait_at_barrier(Call& call) {
  const Words barrier(call, 0);
  barrier.begin();
  const uint32_t round = barrier.get(kRoundField);
  const uint32_t arrived = barrier.get(kArrivedField) + 1;
  const bool is_last = arrived == barrier.get(kCountField);
  barrier.release(round % 2);
  barrier.set(kArrivedField, is_last ? 0 : arrived);
  if (is_last) {
    barrier.set(kRoundField, round + 1);
    barrier.wake();
  } else {
    call.library.machine.scheduler().wait(barrier.address(), "a barrier");
  }
  barrier.acquire(round % 2);
  return from_signed(is_last ? PTHREAD_BARRIER_SERIAL_THREAD : 0);
}

// A guard of C++ and a `pthread_once_t` are both used as two bytes. The program reads the first of a guard
// itself.
constexpr uint64_t kIsDoneByte = 0;
constexpr uint64_t kIsRunningByte = 1;

// Returns whether this thread is to do the work.
bool begin_once(Call& call) {
  const Words flag(call, 0);
  call.library.machine.scheduler().offer_turn();
  while (flag.get(kIsRunningByte, 1) != 0)
    wait_for_wake(call.library, flag.address(), "an initialization to end");
  flag.acquire();
  if (flag.get(kIsDoneByte, 1) != 0) return false;
  flag.set(kIsRunningByte, 1, 1);
  return true;
}

Cell end_once(Call& call, bool is_done) {
  const Words flag(call, 0);
  flag.set(kIsDoneByte, is_done ? 1 : 0, 1);
  flag.set(kIsRunningByte, 0, 1);
  flag.release();
  flag.wake();
  return {};
}

Cell run_once(Call& call) {
  if (!begin_once(call)) return {};
  try {
    call.library.machine.call_back(call[1], {});
  } catch (const Transfer&) {
    // An exception leaves the work to the next caller. It may also have ended the flag's life.
    if (const Object* flag = call.library.machine.memory().find(call[0]); flag != nullptr && flag->alive)
      end_once(call, false);
    throw;
  }
  return end_once(call, true);
}

// The arguments are those of `syscall`: its number, the address, the operation, a value, a time, one that is
// unused here, and a mask.
Cell use_futex(Call& call) {
  const int operation = call.integer(2) & FUTEX_CMD_MASK;
  const bool has_mask = operation == FUTEX_WAIT_BITSET || operation == FUTEX_WAKE_BITSET;
  if ((!has_mask && operation != FUTEX_WAIT && operation != FUTEX_WAKE) ||
      (has_mask && call.integer(6) != -1))
    throw Failure{"cannot model this operation on a futex"};
  const Words word(call, 1);
  word.begin();
  if (call.number(1) % kIntBytes != 0) return fail_with(EINVAL);
  if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) return {word.wake(call.integer(3))};
  std::optional<Deadline> deadline;
  if (call.count() > 4 && call.number(4) != 0) {
    deadline =
        Deadline::read(call.library, call[4],
                       (call.integer(2) & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC);
    if (!deadline) return fail_with(EINVAL);
    if (!has_mask) deadline->time += Deadline::now_on(deadline->clock);
  }
  if (word.get(0) != static_cast<uint32_t>(call.integer(3))) return fail_with(EAGAIN);
  return wait_for_wake(call.library, word.address(), "a futex", deadline) ? Cell{} : fail_with(ETIMEDOUT);
}

Cell call_system(Call& call) {
  const auto forward = [&](std::string_view name) {
    Call inner{call.library, name, {call.arguments.begin() + 1, call.arguments.end()}};
    return Library::find(name)(inner);
  };
  switch (call.integer(0)) {
    case SYS_futex: return use_futex(call);
    case SYS_gettid: return forward("gettid");
    case SYS_getpid: return forward("getpid");
    case SYS_getrandom: return forward("getrandom");
    case SYS_sched_yield: return forward("sched_yield");
    case SYS_read: return forward("read");
    case SYS_write: return forward("write");
    case SYS_exit_group: return forward("_exit");
    default: throw Failure{"cannot model the system call " + std::to_string(call.integer(0))};
  }
}

}  // namespace

void add_thread_events(Models& models) {
  models["sem_init"] = [](Call& c) {
    if (c.integer(1) != 0) throw Failure{"cannot model a semaphore that processes share"};
    return c.integer(2) < 0 ? fail_with(EINVAL) : init_counter(c, sizeof(sem_t));
  };
  models["sem_destroy"] = [](Call& c) {
    if (Words(c, 0).wake() != 0)
      throw UndefinedBehavior{"a semaphore is destroyed while a thread waits for it"};
    return Cell{};
  };
  models["sem_wait"] = [](Call& c) { return take_from_semaphore(c, true); };
  models["sem_trywait"] = [](Call& c) { return take_from_semaphore(c, false); };
  models["sem_timedwait"] = [](Call& c) { return take_until(c, 1, CLOCK_REALTIME); };
  models["sem_clockwait"] = [](Call& c) { return take_until(c, 2, c.integer(1)); };
  models["sem_post"] = post_to_semaphore;
  models["sem_getvalue"] = [](Call& c) {
    c.library.write_as(c[1], Words(c, 0).get(kCountField));
    return Cell{};
  };
  models["pthread_barrier_init"] = [](Call& c) {
    return c.integer(2) == 0 ? from_signed(EINVAL) : init_counter(c, sizeof(pthread_barrier_t));
  };
  models["pthread_barrier_wait"] = wait_at_barrier;
  models["pthread_once"] = models["call_once"] = run_once;
  models["__cxa_guard_acquire"] = [](Call& c) { return Cell{begin_once(c) ? 1U : 0U}; };
  models["__cxa_guard_release"] = [](Call& c) { return end_once(c, true); };
  models["__cxa_guard_abort"] = [](Call& c) { return end_once(c, false); };
  models["syscall"] = [](Call& c) {
    // The numbers differ between targets.
    c.library.require_hosts_target(c.name);
    return call_system(c);
  };
}

}  // namespace theriac::interp
