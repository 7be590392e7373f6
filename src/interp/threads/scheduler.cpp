#include "interp/threads/scheduler.h"

#include <thread>
#include <utility>

namespace theriac::interp {
namespace {

constexpr uint64_t kStepsOfTurn = 2048;
constexpr Scheduler::Duration kTimeOfStep{10};
constexpr uint32_t kMaxLivingThreads = 2048;
// Each vector clock has an entry for every thread that there has been.
constexpr size_t kMaxThreads = 30'000;

// Leaves the host's stack of a thread that will never run again.
struct Cancellation {};

}  // namespace

Scheduler::Scheduler(CallStack& stack, Choices& choices) : stack_(stack), choices_(choices) {
  threads_.push_back({.fiber = &host_});
}

ThreadId Scheduler::spawn(std::function<void()> body) {
  if (living_ == kMaxLivingThreads || threads_.size() == kMaxThreads)
    throw Failure{"the program has too many threads"};
  const auto id = static_cast<ThreadId>(threads_.size());
  auto fiber = std::make_unique<Fiber>([this, id] { run_thread(id); });
  stack_.add_thread();
  Fiber* const place = fiber.get();
  threads_.push_back({place, std::move(fiber), std::move(body)});
  ++living_;
  ready_.push_back(id);
  return id;
}

// A stop of the run is thrown again on the host's own stack, which from then on belongs to the thread that
// stopped. So the report shows that thread's calls, and the handlers of `exit` run in it.
void Scheduler::run_thread(ThreadId id) {
  Thread& thread = threads_[id];
  std::optional<ThreadId> next;
  try {
    if (!is_cancelling_) {
      thread.body();
      --living_;
      next = choose_next();
    }
  } catch (const Cancellation&) {
    next.reset();
  } catch (...) {
    stop_ = std::current_exception();
  }
  Fiber& own = *thread.own_fiber;
  abandoned_ = std::move(thread.own_fiber);
  if (next) stack_.switch_to(*next, true);
  if (stop_) {
    for (ThreadId other = 0; other < threads_.size(); ++other) {
      if (threads_[other].fiber != &host_) continue;
      stop_waiting(other);
      std::erase(ready_, other);
      threads_[other] = {};
      --living_;
    }
    thread.fiber = &host_;
  }
  own.switch_to(next ? *threads_[*next].fiber : host_);
}

void Scheduler::switch_to(ThreadId next) {
  if (next == stack_.thread()) return;
  Fiber& own = *current().fiber;
  stack_.switch_to(next);
  own.switch_to(*current().fiber);
  if (is_cancelling_) throw Cancellation{};
  if (stop_) std::rethrow_exception(std::exchange(stop_, nullptr));
}

void Scheduler::stop_waiting(ThreadId id) {
  Thread& thread = threads_[id];
  if (std::exchange(thread.awaited, {}).empty()) return;
  if (thread.deadline) deadlines_.erase({*thread.deadline, id});
  const auto queue = waiting_.find(thread.key);
  queue->second.erase(std::ranges::find(queue->second, id));
  if (queue->second.empty()) waiting_.erase(queue);
}

void Scheduler::make_ready(ThreadId id) {
  stop_waiting(id);
  ready_.push_back(id);
}

void Scheduler::report_deadlock() {
  Failure failure{has_spawned() ? "deadlock: every thread waits" : "deadlock: the only thread waits"};
  for (ThreadId id = 0; id < threads_.size(); ++id) {
    const Thread& thread = threads_[id];
    if (thread.awaited.empty()) continue;
    const std::string name = id == 0 ? "the main thread" : "thread " + std::to_string(id);
    failure.remarks.push_back({name + " waits for " + std::string(thread.awaited), thread.waits_at, true});
  }
  throw Failure(std::move(failure));
}

ThreadId Scheduler::choose_next() {
  if (ready_.empty() && !deadlines_.empty()) now_ = std::max(now_, deadlines_.begin()->first);
  while (!deadlines_.empty() && deadlines_.begin()->first <= now_) {
    const ThreadId id = deadlines_.begin()->second;
    threads_[id].has_timed_out = true;
    make_ready(id);
  }
  if (ready_.empty()) report_deadlock();
  has_chosen_ |= has_others();
  const auto chosen =
      ready_.begin() + static_cast<ptrdiff_t>(ready_.size() > 1 ? choices_.word() % ready_.size() : 0);
  const ThreadId next = *chosen;
  ready_.erase(chosen);
  // Short turns are as likely as long ones.
  turn_left_ = kStepsOfTurn;
  if (const uint64_t word = has_others() ? choices_.word() : 0)
    turn_left_ = 1 + (word >> 32) % (kStepsOfTurn >> word % 10);
  return next;
}

bool Scheduler::wait(uint64_t key, std::string_view what, std::optional<Duration> timeout,
                     Interruptible interruptible) {
  using HostClock = std::chrono::steady_clock;
  // A deadline that was computed from the host's clock varies from run to run, and rounding hides that.
  constexpr std::chrono::milliseconds kGrain(1);
  const HostClock::time_point start = HostClock::now();
  const ThreadId id = stack_.thread();
  Thread& thread = current();
  thread.key = key;
  thread.awaited = what;
  thread.interruptible = interruptible;
  thread.waits_at = stack_.trace();
  thread.has_timed_out = false;
  thread.deadline.reset();
  if (timeout) {
    thread.deadline =
        now_ + (*timeout < kGrain ? *timeout : std::chrono::round<std::chrono::milliseconds>(*timeout));
    deadlines_.emplace(*thread.deadline, id);
  }
  waiting_[key].push_back(id);
  switch_to(choose_next());
  if (thread.has_timed_out) std::this_thread::sleep_until(start + *timeout);
  return !thread.has_timed_out;
}

void Scheduler::interrupt(ThreadId id) {
  if (!threads_[id].awaited.empty() && threads_[id].interruptible == Interruptible::kYes) make_ready(id);
}

uint32_t Scheduler::wake(uint64_t key, uint32_t limit) {
  uint32_t count = 0;
  for (; count < limit && waiting_.contains(key); ++count) {
    const std::deque<ThreadId>& queue = waiting_[key];
    make_ready(queue[choices_.word() % queue.size()]);
  }
  return count;
}

void Scheduler::yield() {
  // A loop that only yields must let the deadlines of the others come closer.
  constexpr Duration kTimeOfYield{1000};
  now_ += kTimeOfYield;
  ready_.push_back(stack_.thread());
  switch_to(choose_next());
}

uint64_t Scheduler::account(uint64_t steps) {
  if (!has_others()) return kStepsOfTurn;
  now_ += static_cast<int64_t>(steps) * kTimeOfStep;
  turn_left_ -= std::min(turn_left_, steps);
  if (turn_left_ == 0) yield();
  return std::max<uint64_t>(turn_left_, 1);
}

void Scheduler::abandon_others() {
  for (ThreadId id = 0; id < threads_.size(); ++id) stop_waiting(id);
  ready_.clear();
  living_ = 1;
}

void Scheduler::cancel_others() {
  abandon_others();
  is_cancelling_ = true;
  for (const Thread& thread : threads_) {
    if (thread.own_fiber) host_.switch_to(*thread.fiber);
  }
  is_cancelling_ = false;
}

}  // namespace theriac::interp
