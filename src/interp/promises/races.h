// Finds data races by vector clocks, after Flanagan and Freund's FastTrack. Two accesses race if they are by
// different threads, one writes, one is not atomic, and neither happens before the other. That rarely depends
// on which of them ran first, so one schedule finds most races.
//
// An atomic load always sees the latest store. The orderings decide only what then happens before what.
#pragma once

#include "interp/call_stack.h"
#include "interp/promises/witnesses.h"

namespace theriac::interp {

class Races {
 public:
  Races(Memory& memory, CallStack& stack) : memory_(memory), stack_(stack) {}

  // Whether there has ever been a second thread.
  bool is_active() const { return threads_.size() > 1; }
  // The running thread creates the other, or has waited for its end.
  void fork(ThreadId child);
  void join(ThreadId child);
  // For a lock or the like, which is named by its address.
  void acquire(const Cell& pointer);
  void release(const Cell& pointer);
  // These synchronize as the ordering says. The first comes before its access is checked, and the second
  // after it.
  void atomic_read(const Cell& pointer, Ordering ordering);
  void atomic_write(const Cell& pointer, Ordering ordering, bool is_update);
  void fence(Ordering ordering);

  // The library promises that threads may use this object at the same time, as C++ does for `cout`.
  void allow(const Cell& pointer) { allowed_.push_back(pointer.object); }
  void check(const Touch& touch);
  void check_free(const Object& object);

 private:
  // For each thread, the latest of its times that happens before.
  using Clock = std::vector<uint32_t>;

  struct Clocks {
    Clock now;
    Clock at_release_fence;
    Clock for_acquire_fence;  // what its relaxed loads have seen
  };
  struct Message {
    uint32_t object = 0;
    Clock clock;
  };
  struct Witness {
    friend bool operator==(const Witness&, const Witness&) = default;

    uint32_t object = 0;
    ThreadId thread = 0;
    uint32_t time = 0;
    Trace trace;
    bool is_write = false;
    bool is_atomic = false;
  };

  Clocks& own() { return threads_[stack_.thread()]; }
  void tick() { ++own().now[stack_.thread()]; }
  bool happens_before(const Witness& witness);
  Clock& message_at(const Cell& pointer);
  [[noreturn]] void reject(const std::string& action, const Witness& other) const;

  Memory& memory_;
  CallStack& stack_;
  std::vector<Clocks> threads_{{.now = {1}}};
  boost::unordered_flat_map<uint64_t, Message> messages_;  // what was released at each address
  size_t room_for_messages_ = 0;
  std::vector<uint32_t> allowed_;  // objects
  Witnesses<Witness> witnesses_;
};

}  // namespace theriac::interp
