// Decides which thread of the program runs. Only one does at a time, and the seed decides every choice, so a
// run can be repeated. With the seed zero the threads take equal turns. With any other, the turns have random
// lengths, and a thread may also lose its turn wherever it synchronizes.
//
// Timeouts follow a clock that counts steps, and that jumps ahead when all threads wait. A thread that times
// out then waits for the host's clock to catch up, so that the program never sees it wake early.
#pragma once

#include <chrono>
#include <deque>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "interp/choices.h"
#include "interp/threads/fiber.h"

namespace theriac::interp {

class Scheduler {
 public:
  using Duration = std::chrono::nanoseconds;
  enum class Interruptible : uint8_t { kNo, kYes };

  Scheduler(CallStack& stack, Choices& choices);

  // The body runs once the new thread gets a turn, and must leave its stack empty.
  ThreadId spawn(std::function<void()> body);
  // Whether there has ever been a second thread, and whether there is one now.
  bool has_spawned() const { return threads_.size() > 1; }
  bool has_others() const { return living_ > 1; }
  // Whether the seed has had any say.
  bool has_chosen() const { return has_chosen_; }

  // Suspends the thread until `wake` names the key, which is usually an address. Returns false if the time is
  // up first. `what` completes "waits for". Throws Failure at a deadlock.
  bool wait(uint64_t key, std::string_view what, std::optional<Duration> timeout = {},
            Interruptible interruptible = Interruptible::kNo);
  // Ends the thread's wait, if it is in one that allows that.
  void interrupt(ThreadId id);
  // Returns how many threads it woke.
  uint32_t wake(uint64_t key, uint32_t limit = UINT32_MAX);
  void sleep(Duration duration) { wait(0, "some time to pass", duration); }
  void yield();
  // The thread is about to synchronize.
  void offer_turn() {
    if (has_others() && choices_.word() % 4 == 1) yield();
  }
  // The thread has run that many steps. Returns how many more it may run.
  uint64_t account(uint64_t steps);
  // In the child of a `fork`, no other thread runs again.
  void abandon_others();
  // The run is over. This unwinds the stacks of the host that the other threads stand on.
  void cancel_others();

 private:
  struct Thread {
    Fiber* fiber = nullptr;
    std::unique_ptr<Fiber> own_fiber;
    std::function<void()> body;
    bool has_timed_out = false;
    Interruptible interruptible = Interruptible::kNo;
    uint64_t key = 0;
    std::optional<Duration> deadline;
    std::string_view awaited;  // empty unless it waits
    Trace waits_at;
  };

  Thread& current() { return threads_[stack_.thread()]; }
  void run_thread(ThreadId id);
  void make_ready(ThreadId id);
  void stop_waiting(ThreadId id);
  ThreadId choose_next();
  void switch_to(ThreadId next);
  [[noreturn]] void report_deadlock();

  CallStack& stack_;
  Choices& choices_;
  Fiber host_;
  std::deque<Thread> threads_;
  std::deque<ThreadId> ready_;
  std::map<uint64_t, std::deque<ThreadId>> waiting_;
  std::set<std::pair<Duration, ThreadId>> deadlines_;
  std::unique_ptr<Fiber> abandoned_;  // a fiber cannot free the stack that it runs on
  std::exception_ptr stop_;
  Duration now_{};
  uint64_t turn_left_ = 0;
  uint32_t living_ = 1;
  bool has_chosen_ = false;
  bool is_cancelling_ = false;
};

}  // namespace theriac::interp
