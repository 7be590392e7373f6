// The program's signals. The host only notes that one has arrived; its handler runs between two instructions,
// or when a library function returns or waits.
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
  bool has_handlers() const { return handled_ != 0; }
  SignalSet blocked() const { return blocked_; }
  void set_blocked(SignalSet signals);
  static SignalSet pending();
  static void raise(int number);
  Delivery deliver();

  // Ends the run as the signal would end the process.
  [[noreturn]] void die_of(int number, const std::string& note) const;
  // In the child of a `fork`, whose parent must see a real signal.
  void become_child();

 private:
  void update_host(int number);
  void run_handler(int number);

  Library& library_;
  std::array<Action, kLast + 1> actions_;
  SignalSet handled_ = 0;
  SignalSet blocked_ = 0;
  std::map<int, struct sigaction> host_actions_;  // as they were before
  bool is_child_ = false;
};

}  // namespace theriac::interp
