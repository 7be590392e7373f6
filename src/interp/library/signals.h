// The program's signals. The host only notes that one has arrived; its handler runs between two instructions,
// or when a library function returns or waits.
//
// Each thread has a mask and a queue of its own. A signal for the whole process goes to the oldest thread
// that does not block it, since Linux too prefers the main one.
#pragma once

#include <array>
#include <csignal>
#include <map>

#include "interp/library/library.h"

namespace theriac::interp {

// Bit N - 1 stands for signal N, as in the first word of a `sigset_t`.
using SignalSet = uint64_t;

class Signals {
 public:
  static constexpr int kLast = 64;

  struct Action {
    Cell handler;  // or the number that SIG_DFL or SIG_IGN is
    SignalSet mask = 0;
    int flags = 0;
  };
  // What has run, in the order of its effect on a call that waits.
  enum class Delivery : uint8_t { kNone, kRestarting, kInterrupting };

  explicit Signals(Library& library) : library_(library) {}
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  // Restores the host's own actions.
  ~Signals();

  const Action& action(int number) const { return actions_[number]; }
  void set_action(int number, const Action& action);
  // Whether a signal from outside could have a handler.
  bool has_handlers() const;
  // The mask of the running thread.
  SignalSet blocked() { return own().blocked; }
  void set_blocked(SignalSet signals);
  // A new thread inherits the mask of the running one.
  void add_thread(ThreadId id) { threads_[id].blocked = blocked(); }
  void end_thread();

  // Without a thread, the signal is for the process.
  void send(int number, std::optional<ThreadId> thread);
  // Whether the host has noted a signal that is in no queue yet.
  static bool has_news();
  SignalSet pending();
  // Takes a pending signal of that set, without running its handler.
  std::optional<siginfo_t> accept(SignalSet wanted) { return take(wanted, wanted); }
  // Handles the signals that are for the running thread, and wakes the threads that the others are for.
  Delivery deliver();

  // Ends the run as the signal would end the process.
  [[noreturn]] void die_of(int number, const std::string& note) const;
  bool is_child() const { return is_child_; }
  // In the child of a `fork`, whose parent must see a real signal.
  void become_child();

 private:
  using Queue = std::multimap<int, siginfo_t>;
  struct Recipient {
    SignalSet blocked = 0;
    Queue queue;
  };

  Recipient& own() { return threads_[library_.machine.stack().thread()]; }
  void update_host(int number);
  void collect();
  std::optional<siginfo_t> take(SignalSet from_own, SignalSet from_shared);
  std::optional<siginfo_t> take_deliverable();
  void wake_recipients();
  void run_handler(const siginfo_t& details);
  Cell meeting_place(int number);

  Library& library_;
  std::array<Action, kLast + 1> actions_;
  SignalSet handled_ = 0;
  SignalSet blocked_anywhere_ = 0;
  std::map<ThreadId, Recipient> threads_{{0, {}}};  // the living ones
  Queue shared_;
  std::map<int, struct sigaction> host_actions_;  // as they were before
  bool is_child_ = false;
};

}  // namespace theriac::interp
