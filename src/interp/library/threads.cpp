// Starting and ending threads, their attributes, and the values that each has of its own.
#include "interp/library/threads.h"

#include <pthread.h>
#include <threads.h>
#include <unistd.h>

#include <cerrno>

#include "interp/library/threads_words.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

// Leaves the host's frames of a thread that has called `pthread_exit`.
struct ThreadExit {};

// The fields that a `pthread_attr_t` has here.
constexpr uint64_t kDetachField = 0;
constexpr uint64_t kStackSizeField = 8;
constexpr uint64_t kGuardSizeField = 16;

Threads& threads_of(const Call& call) { return call.library.state<Threads>(); }

Cell create_thread(Call& call) {
  const bool is_detached = call.number(1) != 0 && Words(call, 1).get(kDetachField) == PTHREAD_CREATE_DETACHED;
  threads_of(call).start(call[0], call[2], call[3], is_detached);
  return {};
}

int join_thread(Call& call, uint32_t result_bytes) {
  Cell result;
  const int error = threads_of(call).join(call.number(0), result);
  if (error == 0 && call.number(1) != 0) call.library.write_word(call[1], result, result_bytes);
  return error;
}

Cell exit_thread(Call& call) {
  threads_of(call).current().result = call[0];
  call.library.machine.monitor().pledges.check_not_returning("the end of the thread");
  threads_of(call).exit();
}

Cell init_thread_attributes(Call& call) {
  call.library.machine.access().fill(call[0], {}, sizeof(pthread_attr_t));
  call.library.write_word(call[0].plus(kStackSizeField), {uint64_t{8} << 20});
  call.library.write_word(call[0].plus(kGuardSizeField), {4096});
  return {};
}

template <uint64_t kField, uint32_t kBytes>
void add_thread_attribute(Models& models, const std::string& name) {
  models["pthread_attr_set" + name] = [](Call& c) {
    c.library.write_word(c[0].plus(kField), {c.number(1)}, kBytes);
    return Cell{};
  };
  models["pthread_attr_get" + name] = [](Call& c) {
    c.library.write_word(c[1], c.library.read_word(c[0].plus(kField), kBytes), kBytes);
    return Cell{};
  };
}

Cell create_key(Call& call) {
  std::vector<std::optional<Cell>>& keys = threads_of(call).keys;
  known(call[1], "the destructor is");
  call.library.write_word(call[0], {keys.size()}, kIntBytes);
  keys.emplace_back(call[1]);
  return {};
}

uint64_t key_in(const Call& call) {
  const auto key = static_cast<uint32_t>(call.number(0));
  if (key >= threads_of(call).keys.size() || !threads_of(call).keys[key])
    throw UndefinedBehavior{"the key has not been created, or has been deleted"};
  return key;
}

void add_thread_values(Models& models) {
  models["pthread_key_create"] = models["__pthread_key_create"] = models["tss_create"] = create_key;
  models["pthread_key_delete"] = models["tss_delete"] = [](Call& c) {
    threads_of(c).keys[key_in(c)].reset();
    return Cell{};
  };
  models["pthread_getspecific"] =
      models["tss_get"] = [](Call& c) { return threads_of(c).current().values[key_in(c)]; };
  models["pthread_setspecific"] = models["tss_set"] = [](Call& c) {
    threads_of(c).current().values[key_in(c)] = c[1];
    return Cell{};
  };
  models["__cxa_thread_atexit"] = models["__cxa_thread_atexit_impl"] = [](Call& c) {
    threads_of(c).current().destructors.emplace_back(c[0], c[1]);
    return Cell{};
  };
}

}  // namespace

Scheduler::Duration Deadline::now_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + Scheduler::Duration(now.tv_nsec);
}

std::optional<Deadline> Deadline::read(Library& library, const Cell& time, clockid_t clock) {
  // A later time would overflow, and nobody waits for it anyway.
  constexpr time_t kLatestSecond = time_t{1} << 32;
  const auto given = library.read_as<timespec>(time);
  if (given.tv_nsec < 0 || given.tv_nsec >= std::nano::den) return std::nullopt;
  return Deadline{clock, std::chrono::seconds(std::clamp<time_t>(given.tv_sec, 0, kLatestSecond)) +
                             Scheduler::Duration(given.tv_nsec)};
}

bool wait_for_wake(Library& library, uint64_t key, std::string_view what,
                   const std::optional<Deadline>& deadline) {
  return wait_for_wake_or_signal(library, key, what, deadline).is_in_time;
}

Wakening wait_for_wake_or_signal(Library& library, uint64_t key, std::string_view what,
                                 const std::optional<Deadline>& deadline) {
  constexpr Scheduler::Duration kTimeBetweenSignals = std::chrono::milliseconds(5);
  Signals& signals = library.state<Signals>();
  // A handler may do just what the thread would wait for.
  if (const Signals::Delivery delivery = signals.deliver(); delivery != Signals::Delivery::kNone)
    return {.delivery = delivery};
  std::optional<Scheduler::Duration> timeout;
  if (deadline)
    timeout = std::max(deadline->time - Deadline::now_on(deadline->clock), Scheduler::Duration(0));
  const bool polls = expects_signal(library) && (!timeout || *timeout > kTimeBetweenSignals);
  const bool is_woken = library.machine.scheduler().wait(key, what, polls ? kTimeBetweenSignals : timeout,
                                                         Scheduler::Interruptible::kYes);
  return {is_woken || polls, signals.deliver()};
}

Cell c11_status(int error) {
  return from_signed(error == 0           ? thrd_success
                     : error == EBUSY     ? thrd_busy
                     : error == ETIMEDOUT ? thrd_timedout
                                          : thrd_error);
}

Cell Threads::errno_address() {
  Cell& address = current().error_number;
  if (address.bits != 0) return address;
  address = machine_.memory().allocate(Storage::kSystem, kIntBytes, kIntBytes, "errno");
  machine_.memory().slot(address.object).fill(0, kIntBytes, {});
  return address;
}

void Threads::start(const Cell& handle_address, const Cell& function, const Cell& argument,
                    bool is_detached) {
  machine_.monitor().pledges.check_synchronization();
  known(function, "the function of the thread is");
  library_.write_word(handle_address, {threads_.size() + 1});
  const ThreadId id = machine_.scheduler().spawn([this, function, argument] {
    try {
      const Cell result = machine_.call_back(function, {argument});
      current().result = result;
    } catch (const ThreadExit&) {
      assert(machine_.stack().empty());
    }
    finish();
  });
  threads_.push_back({.is_detached = is_detached});
  library_.state<Signals>().add_thread(id);
  machine_.monitor().races.fork(id);
  machine_.scheduler().offer_turn();
}

void Threads::destroy_thread_locals() {
  for (std::vector<std::pair<Cell, Cell>>& destructors = current().destructors; !destructors.empty();) {
    const auto [function, argument] = destructors.back();
    destructors.pop_back();
    machine_.call_back(function, {argument});
  }
}

// A destructor may set a value again, so POSIX asks for several rounds.
void Threads::destroy_values() {
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; ++round) {
    for (auto& [key, value] : current().values) {
      if (value.bits != 0 && keys[key] && keys[key]->bits != 0)
        machine_.call_back(Cell(*keys[key]), {std::exchange(value, {})});
    }
  }
}

void Threads::finish() {
  destroy_thread_locals();
  destroy_values();
  machine_.constants().release_thread_locals();
  current().has_ended = true;
  library_.state<Signals>().end_thread();
  machine_.scheduler().wake(own_handle().bits);
}

// In C, `pthread_cleanup_push` is a `setjmp` whose second return runs the handler and then comes back here.
void Threads::exit() {
  Thread& thread = current();
  if (!thread.cleanup_buffers.empty()) {
    Call jump{library_, "longjmp", {thread.cleanup_buffers.back(), Cell{1}}};
    thread.cleanup_buffers.pop_back();
    Library::find(jump.name)(jump);
  }
  constexpr uint64_t kHeaderBytes = 32;
  thread.exit_header = library_.allocate_zeroed(kHeaderBytes, "the header of an exception");
  unwind(library_, thread.exit_header);
}

// Without its main thread, the program goes on until the last of the others has ended.
void Threads::end_early() {
  if (machine_.stack().thread() != 0) throw ThreadExit{};
  finish();
  for (ThreadId id = 1; id < threads_.size(); ++id) {
    // The main thread has ended too, and so takes no more signals.
    while (!threads_[id].has_ended) machine_.scheduler().wait(id + 1, "the other threads to end");
    machine_.monitor().races.join(id);
  }
  throw OrderlyExit{0};
}

Threads::Thread& Threads::joinable(uint64_t handle, std::string_view action) {
  if (handle == 0 || handle > threads_.size())
    throw UndefinedBehavior{std::string(action) + " of something that is no thread"};
  Thread& thread = threads_[handle - 1];
  if (thread.is_joined || thread.is_detached)
    throw UndefinedBehavior{std::string(action) + " of a thread that is already " +
                            (thread.is_joined ? "joined" : "detached")};
  return thread;
}

int Threads::join(uint64_t handle, Cell& result) {
  machine_.monitor().pledges.check_synchronization();
  if (handle == own_handle().bits) return EDEADLK;
  Thread& thread = joinable(handle, "join");
  thread.is_joined = true;
  while (!thread.has_ended) wait_for_wake(library_, handle, "a thread to end");
  machine_.monitor().races.join(static_cast<ThreadId>(handle - 1));
  result = thread.result;
  return 0;
}

int Threads::detach(uint64_t handle) {
  joinable(handle, "detach").is_detached = true;
  return 0;
}

void add_threads(Models& models) {
  const Model succeed = [](Call&) { return Cell{}; };
  models["pthread_create"] = create_thread;
  models["thrd_create"] = [](Call& c) {
    threads_of(c).start(c[0], c[1], c[2], false);
    return Cell{};
  };
  models["pthread_join"] = [](Call& c) { return from_signed(join_thread(c, kPointerBytes)); };
  models["thrd_join"] = [](Call& c) { return c11_status(join_thread(c, kIntBytes)); };
  models["pthread_detach"] =
      models["thrd_detach"] = [](Call& c) { return from_signed(threads_of(c).detach(c.number(0))); };
  models["pthread_exit"] = models["thrd_exit"] = exit_thread;
  models["pthread_self"] = models["thrd_current"] = [](Call& c) { return threads_of(c).own_handle(); };
  models["pthread_equal"] =
      models["thrd_equal"] = [](Call& c) { return Cell{c.number(0) == c.number(1) ? 1U : 0U}; };
  models["gettid"] = [](Call& c) {
    return from_signed(getpid() + int64_t{c.library.machine.stack().thread()});
  };
  models["sched_yield"] = models["pthread_yield"] = models["thrd_yield"] = [](Call& c) {
    c.library.machine.scheduler().yield();
    return Cell{};
  };
  models["thrd_sleep"] = [](Call& c) { return Library::find("nanosleep")(c); };
  models["__pthread_register_cancel"] = [](Call& c) {
    threads_of(c).current().cleanup_buffers.push_back(c[0]);
    return Cell{};
  };
  models["__pthread_unregister_cancel"] = [](Call& c) {
    std::erase_if(threads_of(c).current().cleanup_buffers,
                  [&](const Cell& buffer) { return buffer.bits == c.number(0); });
    return Cell{};
  };
  models["__pthread_unwind_next"] = [](Call& c) -> Cell { threads_of(c).exit(); };
  // Only a debugger sees the name.
  models["pthread_setname_np"] = [](Call& c) { return from_signed(c.string(1).size() < 16 ? 0 : ERANGE); };

  models["pthread_attr_init"] = init_thread_attributes;
  models["pthread_attr_destroy"] = succeed;
  add_thread_attribute<kDetachField, kIntBytes>(models, "detachstate");
  add_thread_attribute<kStackSizeField, kPointerBytes>(models, "stacksize");
  models["pthread_attr_setstacksize"] = [](Call& c) {
    if (std::cmp_less(c.number(1), sysconf(_SC_THREAD_STACK_MIN))) return from_signed(EINVAL);
    c.library.write_word(c[0].plus(kStackSizeField), {c.number(1)});
    return Cell{};
  };
  add_thread_attribute<kGuardSizeField, kPointerBytes>(models, "guardsize");
  add_thread_values(models);
  add_thread_locks(models);
  add_thread_events(models);
}

}  // namespace theriac::interp
