#include "interp/library/signals.h"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>

#include "interp/library/host.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

constexpr uint64_t kDefaultAction = 0;
constexpr uint64_t kIgnore = 1;
// A shell reports this plus the number of the signal that has ended a process.
constexpr int kSignalStatus = 128;
// The offsets in glibc's `struct sigaction`, after the handler.
constexpr uint64_t kMaskField = 8;
constexpr uint64_t kFlagsField = 136;

constexpr SignalSet set_of(int number) { return SignalSet{1} << (number - 1); }

constexpr SignalSet kUnstoppable = set_of(SIGKILL) | set_of(SIGSTOP);
constexpr SignalSet kIgnoredByDefault = set_of(SIGCHLD) | set_of(SIGCONT) | set_of(SIGURG) | set_of(SIGWINCH);
// From the host, these would be the interpreter's own faults. The program's are reported as undefined
// behavior.
constexpr SignalSet kFaults =
    set_of(SIGSEGV) | set_of(SIGBUS) | set_of(SIGFPE) | set_of(SIGILL) | set_of(SIGABRT);

// The kernel queues the signals from this one on, and merges those before it.
constexpr int kFirstQueued = 32;

// What the host's handler has noted. These are global, because a handler has no other way out.
std::atomic<SignalSet> arrived_signals = 0;
std::array<std::atomic<uint32_t>, Signals::kLast + 1> arrival_counts;
std::array<siginfo_t, Signals::kLast + 1> arrival_details;

void note_arrival(int number, siginfo_t* details, void* /*context*/) {
  arrival_details[number] = *details;
  ++arrival_counts[number];
  arrived_signals |= set_of(number);
}

void forget_arrivals() {
  arrived_signals = 0;
  for (std::atomic<uint32_t>& count : arrival_counts) count = 0;
}

void enqueue(std::multimap<int, siginfo_t>& queue, const siginfo_t& details) {
  if (details.si_signo >= kFirstQueued || !queue.contains(details.si_signo))
    queue.emplace(details.si_signo, details);
}

SignalSet signals_in(const std::multimap<int, siginfo_t>& queue) {
  SignalSet set = 0;
  for (auto entry = queue.begin(); entry != queue.end(); entry = queue.upper_bound(entry->first))
    set |= set_of(entry->first);
  return set;
}

bool is_signal(int number) { return number >= 1 && number <= Signals::kLast; }

Signals& signals_of(const Call& call) { return call.library.state<Signals>(); }

SignalSet read_set(const Call& call, const Cell& address) {
  return known(call.library.read_word(address), "the set of signals is");
}

Cell write_set(const Call& call, const Cell& address, SignalSet set) {
  call.library.machine.access().fill(address, {}, sizeof(sigset_t));
  call.library.write_word(address, {set});
  return {};
}

Cell set_handler(Call& call, int flags) {
  const int number = call.integer(0);
  known(call[1], "the handler is");
  if (!is_signal(number) || (set_of(number) & kUnstoppable) != 0) return fail_with(EINVAL);
  const Cell old = signals_of(call).action(number).handler;
  signals_of(call).set_action(number, {.handler = call[1], .flags = flags});
  return old;
}

Cell change_action(Call& call) {
  Library& library = call.library;
  const int number = call.integer(0);
  if (!is_signal(number) || (call.number(1) != 0 && (set_of(number) & kUnstoppable) != 0))
    return fail_with(EINVAL);
  const Signals::Action old = signals_of(call).action(number);
  if (call.number(1) != 0) {
    const Cell handler = library.read_word(call[1]);
    known(handler, "the handler is");
    signals_of(call).set_action(number, {handler, read_set(call, call[1].plus(kMaskField)),
                                         library.read_as<int>(call[1].plus(kFlagsField))});
  }
  if (call.number(2) != 0) {
    library.machine.access().fill(call[2], {}, sizeof(struct sigaction));
    library.write_word(call[2], old.handler);
    write_set(call, call[2].plus(kMaskField), old.mask);
    library.write_as(call[2].plus(kFlagsField), old.flags);
  }
  return {};
}

// Returns the number of an error, or zero.
int change_mask(Call& call) {
  Signals& signals = signals_of(call);
  const SignalSet old = signals.blocked();
  if (call.number(1) != 0) {
    const SignalSet set = read_set(call, call[1]);
    const int how = call.integer(0);
    if (how != SIG_BLOCK && how != SIG_UNBLOCK && how != SIG_SETMASK) return EINVAL;
    signals.set_blocked(how == SIG_BLOCK ? old | set : how == SIG_UNBLOCK ? old & ~set : set);
  }
  if (call.number(2) != 0) write_set(call, call[2], old);
  return 0;
}

Cell change_set(Call& call, bool adds) {
  if (!is_signal(call.integer(1))) return fail_with(EINVAL);
  const SignalSet set = read_set(call, call[0]);
  call.library.write_word(call[0], {adds ? set | set_of(call.integer(1)) : set & ~set_of(call.integer(1))});
  return {};
}

// Returns the number of an error, or zero.
int send_to_self(Call& call, int number, std::optional<ThreadId> thread) {
  if (number != 0 && !is_signal(number)) return EINVAL;
  if (number != 0) signals_of(call).send(number, thread);
  return 0;
}

Cell raise_signal(Call& call, int number, std::optional<ThreadId> thread) {
  return send_to_self(call, number, thread) == 0 ? Cell{} : fail_with(EINVAL);
}

bool idle(int milliseconds) {
  poll(nullptr, 0, milliseconds);
  return false;
}

Cell suspend(Call& call, SignalSet mask) {
  const SignalSet old = signals_of(call).blocked();
  signals_of(call).set_blocked(mask);
  await(call.library, Restart::kNever, [](int milliseconds) { return idle(milliseconds); });
  signals_of(call).set_blocked(old);
  return fail_with(EINTR);
}

Cell take_signal(Call& call) {
  const SignalSet wanted = read_set(call, call[0]);
  std::optional<siginfo_t> taken;
  const auto has_come = [&](int milliseconds) {
    taken = signals_of(call).accept(wanted);
    return taken || idle(milliseconds);
  };
  while (!taken) await(call.library, Restart::kIfAsked, has_come);
  call.library.write_as(call[1], taken->si_signo);
  return fail_with(0, {});
}

// Handlers run on the interpreter's stack, which needs no alternative. So the setting is only remembered.
Cell change_stack(Call& call) {
  Library& library = call.library;
  const bool is_first = !library.statics.contains("the signal stack");
  const Cell current = library.static_object("the signal stack", sizeof(stack_t));
  if (is_first) library.write_as(current, stack_t{.ss_flags = SS_DISABLE});
  if (call.number(1) != 0)
    library.machine.access().copy(call[1], current, sizeof(stack_t), Overlap::kAllowed);
  if (call.number(0) != 0)
    library.machine.access().copy(current, call[0], sizeof(stack_t), Overlap::kAllowed);
  return {};
}

Cell set_timer(Call& call) {
  const auto wanted = call.library.read_as<itimerval>(call[1]);
  itimerval old{};
  if (setitimer(call.integer(0), &wanted, &old) != 0) return from_signed(-1);
  if (call.number(2) != 0) call.library.write_as(call[2], old);
  return {};
}

// A timer must not outlive the run.
struct Timers {
  explicit Timers(Library& /*library*/) {}
  Timers(const Timers&) = delete;
  Timers& operator=(const Timers&) = delete;
  ~Timers() { stop(); }

  static void stop() {
    const itimerval never{};
    for (const auto timer : {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF}) setitimer(timer, &never, nullptr);
  }
};

template <Model Start>
Cell start_timer(Call& call) {
  call.library.state<Timers>();
  return Start(call);
}

}  // namespace

Signals::~Signals() {
  if (!host_actions_.empty()) Timers::stop();
  for (const auto& [number, action] : host_actions_) sigaction(number, &action, nullptr);
  forget_arrivals();
}

bool Signals::has_handlers() const { return (handled_ & ~kFaults) != 0; }
bool Signals::has_news() { return arrived_signals.load(std::memory_order_relaxed) != 0; }

void Signals::collect() {
  if (!has_news()) return;
  for (SignalSet set = arrived_signals.exchange(0); set != 0; set &= set - 1) {
    const int number = std::countr_zero(set) + 1;
    for (uint32_t count = arrival_counts[number].exchange(0); count != 0; --count)
      enqueue(shared_, arrival_details[number]);
  }
}

SignalSet Signals::pending() {
  collect();
  return signals_in(own().queue) | signals_in(shared_);
}

// What a thread does before it sends a signal happens before what the recipient does afterwards.
Cell Signals::meeting_place(int number) {
  return library_.static_object("the state of the signals", kLast + 1).plus(number);
}

void Signals::send(int number, std::optional<ThreadId> thread) {
  // A thread that has ended takes no signals.
  if (thread && !threads_.contains(*thread)) return;
  siginfo_t details{};
  details.si_signo = number;
  details.si_code = thread ? int{SI_TKILL} : int{SI_USER};
  details.si_pid = getpid();
  details.si_uid = getuid();
  library_.machine.monitor().races.release(meeting_place(number));
  enqueue(thread ? threads_[*thread].queue : shared_, details);
  if (thread && (threads_[*thread].blocked & set_of(number)) == 0)
    library_.machine.scheduler().interrupt(*thread);
}

std::optional<siginfo_t> Signals::take(SignalSet from_own, SignalSet from_shared) {
  for (const auto& [queue, wanted] : {std::pair(&own().queue, from_own), {&shared_, from_shared}}) {
    const SignalSet ready = signals_in(*queue) & wanted;
    if (ready == 0) continue;
    const int number = std::countr_zero(ready) + 1;
    library_.machine.monitor().races.acquire(meeting_place(number));
    return queue->extract(queue->lower_bound(number)).mapped();
  }
  return std::nullopt;
}

std::optional<siginfo_t> Signals::take_deliverable() {
  collect();
  if (shared_.empty() && own().queue.empty()) return std::nullopt;
  SignalSet refused_by_elders = UINT64_MAX;
  for (auto elder = threads_.begin();
       elder != threads_.end() && elder->first < library_.machine.stack().thread(); ++elder)
    refused_by_elders &= elder->second.blocked;
  return take(~blocked(), ~blocked() & refused_by_elders);
}

void Signals::wake_recipients() {
  SignalSet left = signals_in(shared_);
  for (auto thread = threads_.begin(); left != 0 && thread != threads_.end(); ++thread) {
    if ((left & ~thread->second.blocked) != 0) library_.machine.scheduler().interrupt(thread->first);
    left &= thread->second.blocked;
  }
}

void Signals::end_thread() {
  threads_.erase(library_.machine.stack().thread());
  wake_recipients();
}

// The host catches a signal that the program handles or blocks, and otherwise does what the program has asked
// for.
void Signals::update_host(int number) {
  if ((set_of(number) & kFaults) != 0 || library_.machine.is_guest()) return;
  struct sigaction wanted{};
  const auto [original, is_first] = host_actions_.try_emplace(number);
  if (is_first) sigaction(number, nullptr, &original->second);
  if (((handled_ | blocked_anywhere_) & set_of(number)) != 0) {
    wanted.sa_sigaction = note_arrival;
    wanted.sa_flags = SA_SIGINFO | SA_RESTART | (actions_[number].flags & (SA_NOCLDSTOP | SA_NOCLDWAIT));
  } else if (actions_[number].handler.bits == kIgnore) {
    wanted.sa_handler = SIG_IGN;
  } else {
    wanted = original->second;
  }
  // The C library refuses the signals that it keeps for itself, which is nothing to the program.
  const int error = errno;
  sigaction(number, &wanted, nullptr);
  errno = error;
}

void Signals::set_action(int number, const Action& action) {
  actions_[number] = action;
  handled_ = action.handler.bits > kIgnore ? handled_ | set_of(number) : handled_ & ~set_of(number);
  if (action.handler.bits == kIgnore) {
    collect();
    shared_.erase(number);
    for (auto& [id, thread] : threads_) thread.queue.erase(number);
  }
  update_host(number);
}

void Signals::set_blocked(SignalSet signals) {
  own().blocked = signals & ~kUnstoppable;
  SignalSet anywhere = 0;
  for (const auto& [id, thread] : threads_) anywhere |= thread.blocked;
  for (SignalSet changed = (std::exchange(blocked_anywhere_, anywhere) ^ anywhere) & ~handled_; changed != 0;
       changed &= changed - 1)
    update_host(std::countr_zero(changed) + 1);
}

void Signals::become_child() {
  is_child_ = true;
  forget_arrivals();
  shared_.clear();
  threads_ = {{library_.machine.stack().thread(), {.blocked = blocked()}}};
}

void Signals::die_of(int number, const std::string& note) const {
  if (is_child_) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  // No call that has promised to return is to blame for a signal from outside.
  if (number != SIGABRT) library_.machine.monitor().pledges.interrupt();
  throw Exit{kSignalStatus + number, note};
}

// If the handler leaves by `longjmp`, the signal stays blocked, as it does in a process.
void Signals::run_handler(const siginfo_t& details) {
  const int number = details.si_signo;
  const Action action = actions_[number];
  const SignalSet old = blocked();
  if ((action.flags & SA_RESETHAND) != 0) set_action(number, {});
  set_blocked(old | action.mask | ((action.flags & SA_NODEFER) != 0 ? 0 : set_of(number)));
  Machine& machine = library_.machine;
  if (const Object* function = machine.memory().find(action.handler);
      function != nullptr && !machine.stack().empty() && machine.stack().top().is_at_instruction() &&
      machine.stack().top().op().shortcut != Shortcut::kCall)
    machine.monitor().unchecked.scan_handler(function->function);
  const Cell copy = library_.allocate_zeroed(sizeof(siginfo_t), "a siginfo_t");
  library_.write_as(copy, details);
  machine.interrupt([&] { machine.call_back(action.handler, {from_signed(number), copy, Cell{}}); });
  machine.memory().release(machine.memory().slot(copy.object));
  set_blocked(old);
}

Signals::Delivery Signals::deliver() {
  Delivery delivery = Delivery::kNone;
  while (const std::optional<siginfo_t> details = take_deliverable()) {
    const int number = details->si_signo;
    if ((handled_ & set_of(number)) != 0) {
      delivery = std::max(delivery, (actions_[number].flags & SA_RESTART) != 0 ? Delivery::kRestarting
                                                                               : Delivery::kInterrupting);
      run_handler(*details);
    } else if (number == SIGSTOP || number == SIGTSTP) {
      if (actions_[number].handler.bits == kDefaultAction && !library_.machine.is_guest())
        std::raise(SIGSTOP);
    } else if (actions_[number].handler.bits == kDefaultAction && (set_of(number) & kIgnoredByDefault) == 0) {
      die_of(number, "a signal ends the program: " + std::string(strsignal(number)));
    }
  }
  wake_recipients();
  return delivery;
}

void deliver_signals(Library& library) { library.state<Signals>().deliver(); }

void add_signals(Models& models) {
  models["signal"] = models["bsd_signal"] = [](Call& c) { return set_handler(c, SA_RESTART); };
  // Under a strict `-std=`, glibc's `signal` is this one.
  models["__sysv_signal"] = [](Call& c) { return set_handler(c, SA_RESETHAND | SA_NODEFER); };
  models["sigaction"] = change_action;
  models["sigaltstack"] = change_stack;
  models["sigprocmask"] = [](Call& c) { return change_mask(c) == 0 ? Cell{} : fail_with(EINVAL); };
  models["pthread_sigmask"] = [](Call& c) { return from_signed(change_mask(c)); };
  models["sigemptyset"] = [](Call& c) { return write_set(c, c[0], 0); };
  models["sigfillset"] = [](Call& c) { return write_set(c, c[0], UINT64_MAX); };
  models["sigpending"] = [](Call& c) { return write_set(c, c[0], signals_of(c).pending()); };
  models["sigaddset"] = [](Call& c) { return change_set(c, true); };
  models["sigdelset"] = [](Call& c) { return change_set(c, false); };
  models["sigismember"] = [](Call& c) {
    return is_signal(c.integer(1)) ? Cell{read_set(c, c[0]) >> (c.integer(1) - 1) & 1} : fail_with(EINVAL);
  };
  models["raise"] = [](Call& c) { return raise_signal(c, c.integer(0), c.library.machine.stack().thread()); };
  // A `pthread_t` is one more than the thread's id.
  models["pthread_kill"] = [](Call& c) {
    return from_signed(send_to_self(c, c.integer(1), static_cast<ThreadId>(c.number(0) - 1)));
  };
  models["kill"] = [](Call& c) {
    return c.integer(0) == getpid() ? raise_signal(c, c.integer(1), std::nullopt) : host<kill>(c);
  };
  models["pause"] = [](Call& c) { return suspend(c, signals_of(c).blocked()); };
  models["sigsuspend"] = [](Call& c) { return suspend(c, read_set(c, c[0])); };
  models["sigwait"] = take_signal;
  models["alarm"] = start_timer<host<alarm>>;
  models["ualarm"] = start_timer<host<ualarm>>;
  models["setitimer"] = start_timer<set_timer>;
  models["getitimer"] = host<getitimer>;
  models["strsignal"] = host<strsignal>;
  models["__libc_current_sigrtmin"] = [](Call&) { return from_signed(SIGRTMIN); };
  models["__libc_current_sigrtmax"] = [](Call&) { return from_signed(SIGRTMAX); };
}

}  // namespace theriac::interp
