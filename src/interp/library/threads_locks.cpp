// Mutexes, condition variables, read-write locks and spin locks.
#include <pthread.h>
#include <threads.h>

#include <cerrno>

#include "interp/library/threads.h"
#include "interp/library/threads_words.h"

namespace theriac::interp {
namespace {

// How long an attempt to take a lock may wait.
struct Patience {
  static Patience none() { return {.may_wait = false}; }
  // The time is the argument at that index.
  static Patience until(const Call& call, size_t index, clockid_t clock = CLOCK_REALTIME) {
    const std::optional<Deadline> deadline = Deadline::read(call.library, call[index], clock);
    return {.is_valid = deadline.has_value(), .deadline = deadline};
  }

  // Returns the number of an error, or zero once the lock is free.
  int wait(const Call& call, const Words& lock, std::string_view what, FunctionRef<bool()> is_free) const {
    while (!is_free()) {
      if (!may_wait) return EBUSY;
      if (!is_valid) return EINVAL;
      if (!wait_for_wake(call.library, lock.address(), what, deadline) && !is_free()) return ETIMEDOUT;
    }
    return 0;
  }

  bool may_wait = true;
  bool is_valid = true;
  std::optional<Deadline> deadline;
};

// The kind is where glibc's static initializers put it.
constexpr uint64_t kOwnerField = 0;
constexpr uint64_t kDepthField = 4;
constexpr uint64_t kKindField = 16;
// A read-write lock has its writer as the owner.
constexpr uint64_t kReadersField = 4;
// Of a condition variable.
constexpr uint64_t kClockField = 0;

Cell clear_object(Call& call, uint64_t size) {
  call.library.machine.access().fill(call[0], {}, size);
  return {};
}

Cell init_mutex(Call& call, uint32_t kind) {
  clear_object(call, sizeof(pthread_mutex_t));
  Words(call, 0).set(kKindField, kind);
  return {};
}

int lock_mutex(Call& call, const Words& mutex, const Patience& patience = {}) {
  mutex.begin();
  if (mutex.get(kOwnerField) == mutex.self() && mutex.get(kKindField) == PTHREAD_MUTEX_RECURSIVE) {
    mutex.set(kDepthField, mutex.get(kDepthField) + 1);
    return 0;
  }
  if (mutex.get(kOwnerField) == mutex.self() && mutex.get(kKindField) == PTHREAD_MUTEX_ERRORCHECK &&
      patience.may_wait)
    return EDEADLK;
  if (const int error = patience.wait(call, mutex, "a mutex", [&] { return mutex.get(kOwnerField) == 0; }))
    return error;
  mutex.set(kOwnerField, mutex.self());
  mutex.acquire();
  return 0;
}

// It does not offer its turn, since a wait on a condition variable must follow at once.
int unlock_mutex(const Words& mutex) {
  if (mutex.get(kOwnerField) != mutex.self()) {
    const uint32_t kind = mutex.get(kKindField);
    if (kind == PTHREAD_MUTEX_RECURSIVE || kind == PTHREAD_MUTEX_ERRORCHECK) return EPERM;
    throw UndefinedBehavior{"unlock of a mutex that the thread does not hold"};
  }
  if (const uint32_t depth = mutex.get(kDepthField)) {
    mutex.set(kDepthField, depth - 1);
    return 0;
  }
  mutex.set(kOwnerField, 0);
  mutex.release();
  mutex.wake(1);
  return 0;
}

int wait_on_condition(Call& call, const Patience& patience = {}) {
  const Words condition(call, 0);
  const Words mutex(call, 1);
  condition.begin();
  condition.get(kClockField);
  if (!patience.is_valid) return EINVAL;
  if (const int error = unlock_mutex(mutex)) return error;
  // POSIX lets a wait end for no reason, and a seed tries that now and then.
  const bool is_spurious = call.library.machine.choices().word() % 16 == 1;
  const bool is_woken = is_spurious || wait_for_wake(call.library, condition.address(),
                                                     "a condition variable", patience.deadline);
  lock_mutex(call, mutex);
  return is_woken ? 0 : ETIMEDOUT;
}

Cell notify(Call& call, uint32_t limit) {
  const Words condition(call, 0);
  condition.begin();
  condition.get(kClockField);
  condition.wake(limit);
  return {};
}

// The readers release to a place of their own, since one reader does not happen before the next.
int lock_for(Call& call, Access access, const Patience& patience = {}) {
  const Words lock(call, 0);
  lock.begin();
  if (lock.get(kOwnerField) == lock.self() && patience.may_wait) return EDEADLK;
  const auto is_free = [&] {
    return lock.get(kOwnerField) == 0 && (access == Access::kRead || lock.get(kReadersField) == 0);
  };
  if (const int error = patience.wait(call, lock, "a read-write lock", is_free)) return error;
  lock.acquire(kOwnerField);
  if (access == Access::kRead) {
    lock.set(kReadersField, lock.get(kReadersField) + 1);
  } else {
    lock.set(kOwnerField, lock.self());
    lock.acquire(kReadersField);
  }
  return 0;
}

Cell unlock_read_write(Call& call) {
  const Words lock(call, 0);
  if (lock.get(kOwnerField) == lock.self()) {
    lock.set(kOwnerField, 0);
    lock.release(kOwnerField);
  } else if (const uint32_t readers = lock.get(kReadersField)) {
    lock.set(kReadersField, readers - 1);
    lock.release(kReadersField);
  } else {
    throw UndefinedBehavior{"unlock of a read-write lock that the thread does not hold"};
  }
  lock.wake();
  return {};
}

Cell lock_spinning(Call& call, const Patience& patience) {
  const Words lock(call, 0);
  lock.begin();
  if (const int error = patience.wait(call, lock, "a spin lock", [&] { return lock.get(kOwnerField) == 0; }))
    return from_signed(error);
  lock.set(kOwnerField, lock.self());
  lock.acquire();
  return {};
}

Cell unlock_spinning(Call& call) {
  const Words lock(call, 0);
  if (lock.get(kOwnerField) != lock.self())
    throw UndefinedBehavior{"unlock of a spin lock that the thread does not hold"};
  lock.set(kOwnerField, 0);
  lock.release();
  lock.wake(1);
  return {};
}

// The attributes of a mutex or a condition variable are one `int`: its kind, or its clock.
Cell set_only_attribute(Call& call) {
  call.library.write_as(call[0], call.integer(1));
  return {};
}
Cell get_only_attribute(Call& call) {
  call.library.write_as(call[1], call.library.read_as<int>(call[0]));
  return {};
}
uint32_t only_attribute(const Call& call) {
  return call.number(1) != 0 ? call.library.read_as<uint32_t>(call[1]) : 0;
}

void add_mutexes(Models& models) {
  models["pthread_mutex_init"] = [](Call& c) { return init_mutex(c, only_attribute(c)); };
  models["mtx_init"] = [](Call& c) {
    return init_mutex(c, (c.integer(1) & mtx_recursive) != 0 ? PTHREAD_MUTEX_RECURSIVE : 0);
  };
  models["pthread_mutex_destroy"] = models["mtx_destroy"] = [](Call& c) {
    return from_signed(Words(c, 0).get(kOwnerField) != 0 ? EBUSY : 0);
  };
  models["pthread_mutex_lock"] =
      models["mtx_lock"] = [](Call& c) { return from_signed(lock_mutex(c, {c, 0})); };
  models["pthread_mutex_trylock"] = [](Call& c) {
    return from_signed(lock_mutex(c, {c, 0}, Patience::none()));
  };
  models["mtx_trylock"] = [](Call& c) { return c11_status(lock_mutex(c, {c, 0}, Patience::none())); };
  models["pthread_mutex_timedlock"] = [](Call& c) {
    return from_signed(lock_mutex(c, {c, 0}, Patience::until(c, 1)));
  };
  models["mtx_timedlock"] = [](Call& c) { return c11_status(lock_mutex(c, {c, 0}, Patience::until(c, 1))); };
  models["pthread_mutex_clocklock"] = [](Call& c) {
    return from_signed(lock_mutex(c, {c, 0}, Patience::until(c, 2, c.integer(1))));
  };
  models["pthread_mutex_unlock"] = [](Call& c) { return from_signed(unlock_mutex({c, 0})); };
  models["mtx_unlock"] = [](Call& c) { return c11_status(unlock_mutex({c, 0})); };
  models["pthread_mutexattr_settype"] = set_only_attribute;
  models["pthread_mutexattr_gettype"] = get_only_attribute;
}

void add_conditions(Models& models) {
  models["cnd_init"] = [](Call& c) { return clear_object(c, sizeof(pthread_cond_t)); };
  models["pthread_cond_init"] = [](Call& c) {
    clear_object(c, sizeof(pthread_cond_t));
    Words(c, 0).set(kClockField, only_attribute(c));
    return Cell{};
  };
  models["pthread_cond_destroy"] = models["cnd_destroy"] = [](Call& c) {
    if (Words(c, 0).wake() != 0)
      throw UndefinedBehavior{"a condition variable is destroyed while a thread waits for it"};
    return Cell{};
  };
  models["pthread_cond_signal"] = models["cnd_signal"] = [](Call& c) { return notify(c, 1); };
  models["pthread_cond_broadcast"] = models["cnd_broadcast"] = [](Call& c) { return notify(c, UINT32_MAX); };
  models["pthread_cond_wait"] =
      models["cnd_wait"] = [](Call& c) { return from_signed(wait_on_condition(c)); };
  models["pthread_cond_timedwait"] = [](Call& c) {
    return from_signed(
        wait_on_condition(c, Patience::until(c, 2, static_cast<clockid_t>(Words(c, 0).get(kClockField)))));
  };
  models["cnd_timedwait"] = [](Call& c) { return c11_status(wait_on_condition(c, Patience::until(c, 2))); };
  models["pthread_cond_clockwait"] = [](Call& c) {
    return from_signed(wait_on_condition(c, Patience::until(c, 3, c.integer(2))));
  };
  models["pthread_condattr_setclock"] = set_only_attribute;
  models["pthread_condattr_getclock"] = get_only_attribute;
}

template <Access kAccess>
void add_read_write_lock(Models& models, const std::string& name) {
  models["pthread_rwlock_" + name] = [](Call& c) { return from_signed(lock_for(c, kAccess)); };
  models["pthread_rwlock_try" + name] = [](Call& c) {
    return from_signed(lock_for(c, kAccess, Patience::none()));
  };
  models["pthread_rwlock_timed" + name] = [](Call& c) {
    return from_signed(lock_for(c, kAccess, Patience::until(c, 1)));
  };
  models["pthread_rwlock_clock" + name] = [](Call& c) {
    return from_signed(lock_for(c, kAccess, Patience::until(c, 2, c.integer(1))));
  };
}

}  // namespace

void add_thread_locks(Models& models) {
  add_mutexes(models);
  add_conditions(models);
  add_read_write_lock<Access::kRead>(models, "rdlock");
  add_read_write_lock<Access::kWrite>(models, "wrlock");
  models["pthread_rwlock_init"] = [](Call& c) { return clear_object(c, sizeof(pthread_rwlock_t)); };
  models["pthread_rwlock_unlock"] = unlock_read_write;
  models["pthread_spin_lock"] = [](Call& c) { return lock_spinning(c, {}); };
  models["pthread_spin_trylock"] = [](Call& c) { return lock_spinning(c, Patience::none()); };
  models["pthread_spin_unlock"] = unlock_spinning;
  for (const std::string name : {"mutexattr", "condattr", "rwlockattr", "barrierattr", "spin"})
    models["pthread_" + name + "_init"] = [](Call& c) { return clear_object(c, kIntBytes); };
  for (const std::string name :
       {"mutexattr", "condattr", "rwlockattr", "barrierattr", "spin", "rwlock", "barrier"}) {
    models["pthread_" + name + "_destroy"] = [](Call& c) {
      Words(c, 0).get(0);
      return Cell{};
    };
  }
}

}  // namespace theriac::interp
