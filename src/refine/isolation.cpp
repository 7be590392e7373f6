#include "refine/isolation.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <fstream>
#include <mutex>
#include <utility>

#include "base/error.h"
#include "refine/report.h"
#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

constexpr const char* kOutOfMemory = "out of memory";
constexpr const char* kCrashed = "the prover's process crashed";
constexpr int kPollMilliseconds = 100;
// A job that has not run at all for this many polls is stuck.
constexpr unsigned kMaxIdlePolls = 50;

thread_local bool thread_may_fork = true;
// The process has one context of Z3, and a child must not inherit it in the middle of a query.
std::recursive_mutex solver_mutex;
// A job may start jobs of its own. Its process has one thread, and a copy of the mutex that stays locked.
thread_local bool is_in_job = false;

Verdict verdict_of_job(FunctionRef<Verdict()> prove) {
  try {
    return prove();
  } catch (const std::bad_alloc&) {
    return Verdict::undecided(kOutOfMemory);
  } catch (const std::exception& error) {
    return Verdict::undecided(error.what());
  }
}

// Z3 catches SIGINT during a query, and puts the old handler back without its flags and mask.
Verdict verdict_in_host(FunctionRef<Verdict()> prove) {
  struct sigaction original{};
  sigaction(SIGINT, nullptr, &original);
  Verdict verdict = verdict_of_job(prove);
  sigaction(SIGINT, &original, nullptr);
  return verdict;
}

[[noreturn]] void run_child(FunctionRef<Verdict()> prove, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  is_in_job = true;
  const std::string bytes = serialize(verdict_of_job(prove));
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(pipe, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) _exit(1);
    rest.remove_prefix(written < 0 ? 0 : written);
  }
  _exit(0);
}

}  // namespace

class JobQueue::Child {
 public:
  Child(FunctionRef<Verdict()> prove, double seconds, size_t memory_limit)
      : memory_limit_(memory_limit), limit_(smt::Seconds(seconds)) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || (id_ = fork()) < 0) throw SystemError("cannot start a process", errno);
    if (id_ == 0) run_child(prove, ends[1]);
    close(ends[1]);
    pipe_ = ends[0];
  }
  ~Child() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    close(pipe_);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  pollfd waiting() const { return {pipe_, POLLIN, 0}; }

  // Nothing while the job goes on.
  std::optional<Verdict> check(bool is_readable, bool has_waited) {
    if (!is_readable) {
      const smt::Seconds before = std::exchange(used_, processor_time());
      idle_polls_ = used_ != before ? 0 : idle_polls_ + (has_waited ? 1 : 0);
      if (used_ > limit_ || idle_polls_ > kMaxIdlePolls) return Verdict::undecided("timeout");
      return resident_bytes() > memory_limit_ ? std::optional(Verdict::undecided(kOutOfMemory))
                                              : std::nullopt;
    }
    std::array<char, 1 << 16> buffer{};
    const ssize_t size = read(pipe_, buffer.data(), buffer.size());
    if (size > 0) output_.append(buffer.data(), size);
    if (size > 0 || (size < 0 && errno == EINTR)) return std::nullopt;
    return deserialize(output_).value_or(Verdict::undecided(kCrashed));
  }

 private:
  smt::Seconds processor_time() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) return used_;
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  }

  size_t resident_bytes() const {
    size_t total = 0;
    size_t resident = 0;
    std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> total >> resident;
    return resident * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  }

  size_t memory_limit_;
  smt::Seconds limit_;
  smt::Seconds used_{};
  unsigned idle_polls_ = 0;
  pid_t id_ = 0;
  int pipe_ = -1;
  std::string output_;
};

bool is_mishap(const Verdict& verdict) {
  return verdict.detail == kOutOfMemory || verdict.detail == kCrashed;
}

double time_with_jobs() {
  rusage jobs{};
  getrusage(RUSAGE_CHILDREN, &jobs);
  smt::Seconds time = smt::Clock::now();
  for (const timeval part : {jobs.ru_utime, jobs.ru_stime})
    time += std::chrono::seconds(part.tv_sec) + std::chrono::microseconds(part.tv_usec);
  return time.count();
}

ForkPolicy::ForkPolicy(bool may_fork) : could_fork_(std::exchange(thread_may_fork, may_fork)) {}

ForkPolicy::~ForkPolicy() { thread_may_fork = could_fork_; }

bool ForkPolicy::may_fork() { return thread_may_fork; }

JobQueue::JobQueue(unsigned parallel, size_t memory_limit, double grace)
    : parallel_(parallel), memory_limit_(memory_limit), grace_(grace) {}

JobQueue::~JobQueue() = default;

void JobQueue::add(double seconds, FunctionRef<Verdict()> prove, Report report) {
  wait_for_fewer_than(parallel_);
  jobs_.push_back({std::move(report)});
  std::unique_lock lock(solver_mutex, std::defer_lock);
  if (!is_in_job) lock.lock();
  // Once, for all children to inherit.
  smt::load_z3();
  if (thread_may_fork) {
    jobs_.back().child = std::make_unique<Child>(prove, seconds + grace_, memory_limit_);
  } else {
    jobs_.back().verdict = verdict_in_host(prove);
  }
}

void JobQueue::wait_for_fewer_than(size_t count) {
  for (;;) {
    while (!jobs_.empty() && !jobs_.front().child) {
      const Job job = std::move(jobs_.front());
      jobs_.pop_front();
      job.report(job.verdict);
    }
    std::vector<pollfd> pipes;
    for (const Job& job : jobs_) {
      if (job.child) pipes.push_back(job.child->waiting());
    }
    if (pipes.size() < count) return;
    const bool has_waited = poll(pipes.data(), pipes.size(), kPollMilliseconds) == 0;
    auto pipe = pipes.begin();
    for (Job& job : jobs_) {
      std::optional<Verdict> verdict =
          job.child ? job.child->check(pipe++->revents != 0, has_waited) : std::nullopt;
      if (!verdict) continue;
      job.verdict = std::move(*verdict);
      job.child.reset();
    }
  }
}

void run_isolated(const Jobs& jobs) {
  JobQueue queue(jobs.parallel, jobs.memory_limit, jobs.grace);
  for (size_t index = 0; index < jobs.count; ++index) {
    queue.add(
        jobs.seconds(index), [&] { return jobs.prove(index); },
        [&jobs, index](const Verdict& verdict) { jobs.report(index, verdict); });
  }
  queue.finish();
}

}  // namespace theriac::refine
