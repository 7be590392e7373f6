// The threads of POSIX and C11. interp/threads/scheduler.h says how they take turns.
#pragma once

#include <deque>

#include "interp/library/signals.h"

namespace theriac::interp {

class Threads {
 public:
  struct Thread {
    Cell result;
    bool is_detached = false;
    bool is_joined = false;
    bool has_ended = false;
    Cell error_number;
    Cell exit_header;                                // of the unwinding that `pthread_exit` has begun
    std::vector<Cell> cleanup_buffers;               // of `pthread_cleanup_push` in C
    std::vector<std::pair<Cell, Cell>> destructors;  // of thread-local objects, with their arguments
    std::map<uint64_t, Cell> values;                 // by key
  };

  explicit Threads(Library& library) : library_(library), machine_(library.machine) {}

  Thread& current() { return threads_[machine_.stack().thread()]; }
  // A `pthread_t` is one more than the thread's id.
  Cell own_handle() const { return {machine_.stack().thread() + uint64_t{1}}; }
  void start(const Cell& handle_address, const Cell& function, const Cell& argument, bool is_detached);
  // These return the number of an error, or zero.
  int join(uint64_t handle, Cell& result);
  int detach(uint64_t handle);

  // Runs the cleanups of the calls in progress, and then ends the thread.
  [[noreturn]] void exit();
  bool is_exiting_with(const Cell& header) {
    return header.bits != 0 && header.bits == current().exit_header.bits;
  }
  // That unwinding has left no frame.
  [[noreturn]] void end_early();
  void destroy_thread_locals();
  Cell errno_address();

  // For each key its destructor, or nothing once it is deleted.
  std::vector<std::optional<Cell>> keys;

 private:
  Thread& joinable(uint64_t handle, std::string_view action);
  void destroy_values();
  void finish();

  Library& library_;
  Machine& machine_;
  std::deque<Thread> threads_{1};
};

// A time on one of the host's clocks.
struct Deadline {
  // The time is a `timespec` in the program's memory. Nothing if that is invalid.
  static std::optional<Deadline> read(Library& library, const Cell& time, clockid_t clock);
  static Scheduler::Duration now_on(clockid_t clock);

  clockid_t clock = CLOCK_REALTIME;
  Scheduler::Duration time{};
};

// Waits until another thread wakes the key, and returns false if the deadline comes first. It may also return
// true for no reason, so the caller must test its condition again.
bool wait_for_wake(Library& library, uint64_t key, std::string_view what,
                   const std::optional<Deadline>& deadline = {});

// The same for a call that a signal can make fail.
struct Wakening {
  bool is_in_time = true;
  Signals::Delivery delivery = Signals::Delivery::kNone;
};
Wakening wait_for_wake_or_signal(Library& library, uint64_t key, std::string_view what,
                                 const std::optional<Deadline>& deadline);

// The result of a function of C11 for that of its twin in POSIX.
Cell c11_status(int error);

void add_thread_locks(Models& models);
void add_thread_events(Models& models);

}  // namespace theriac::interp
