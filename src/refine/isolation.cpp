#include "refine/isolation.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <list>
#include <map>
#include <mutex>
#include <utility>

#include "base/error.h"
#include "refine/report.h"
#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

constexpr int kPollMilliseconds = 100;
// What a job may take beyond its own limit, to wind up.
constexpr smt::Seconds kGrace{1.0};

thread_local bool thread_may_fork = true;
// The process has one context of Z3, and a child must not inherit it in the middle of a query.
std::recursive_mutex solver_mutex;

Verdict verdict_of_job(const Jobs& jobs, size_t index) {
  try {
    return jobs.prove(index);
  } catch (const std::bad_alloc&) {
    return Verdict::undecided("out of memory");
  } catch (const std::exception& error) {
    return Verdict::undecided(error.what());
  }
}

// Z3 catches SIGINT during a query, and puts the old handler back without its flags and mask.
Verdict verdict_in_host(const Jobs& jobs, size_t index) {
  struct sigaction original{};
  sigaction(SIGINT, nullptr, &original);
  Verdict verdict = verdict_of_job(jobs, index);
  sigaction(SIGINT, &original, nullptr);
  return verdict;
}

[[noreturn]] void run_child(const Jobs& jobs, size_t index, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const std::string bytes = serialize(verdict_of_job(jobs, index));
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(pipe, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) _exit(1);
    rest.remove_prefix(written < 0 ? 0 : written);
  }
  _exit(0);
}

class Child {
 public:
  Child(const Jobs& jobs, size_t index)
      : index_(index), memory_limit_(jobs.memory_limit), limit_(smt::Seconds(jobs.seconds(index)) + kGrace) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || (id_ = fork()) < 0) throw SystemError("cannot start a process", errno);
    if (id_ == 0) run_child(jobs, index, ends[1]);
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

  size_t index() const { return index_; }
  pollfd waiting() const { return {pipe_, POLLIN, 0}; }

  // Nothing while the job goes on.
  std::optional<Verdict> check(bool is_readable) {
    if (!is_readable) {
      if (smt::Clock::now() - start_ > limit_) return Verdict::undecided("timeout");
      return resident_bytes() > memory_limit_ ? std::optional(Verdict::undecided("out of memory"))
                                              : std::nullopt;
    }
    std::array<char, 1 << 16> buffer{};
    const ssize_t size = read(pipe_, buffer.data(), buffer.size());
    if (size > 0) output_.append(buffer.data(), size);
    if (size > 0 || (size < 0 && errno == EINTR)) return std::nullopt;
    return deserialize(output_).value_or(Verdict::undecided("the prover's process crashed"));
  }

 private:
  size_t resident_bytes() const {
    size_t total = 0;
    size_t resident = 0;
    std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> total >> resident;
    return resident * static_cast<size_t>(sysconf(_SC_PAGESIZE));
  }

  size_t index_;
  size_t memory_limit_;
  smt::Seconds limit_;
  smt::Clock::time_point start_ = smt::Clock::now();
  pid_t id_ = 0;
  int pipe_ = -1;
  std::string output_;
};

}  // namespace

ForkPolicy::ForkPolicy(bool may_fork) : could_fork_(std::exchange(thread_may_fork, may_fork)) {}

ForkPolicy::~ForkPolicy() { thread_may_fork = could_fork_; }

bool ForkPolicy::may_fork() { return thread_may_fork; }

void run_isolated(const Jobs& jobs) {
  const std::scoped_lock lock(solver_mutex);
  // Once, for all children to inherit.
  if (jobs.count != 0) smt::load_z3();
  if (!thread_may_fork) {
    for (size_t index = 0; index < jobs.count; ++index) jobs.report(index, verdict_in_host(jobs, index));
    return;
  }
  std::list<Child> children;
  std::map<size_t, Verdict> finished;
  for (size_t started = 0, reported = 0; reported < jobs.count;) {
    while (started < jobs.count && children.size() < jobs.parallel) children.emplace_back(jobs, started++);
    std::vector<pollfd> pipes;
    for (const Child& child : children) pipes.push_back(child.waiting());
    poll(pipes.data(), pipes.size(), kPollMilliseconds);
    auto child = children.begin();
    for (const pollfd& pipe : pipes) {
      std::optional<Verdict> verdict = child->check(pipe.revents != 0);
      if (verdict) finished.emplace(child->index(), std::move(*verdict));
      child = verdict ? children.erase(child) : std::next(child);
    }
    for (; finished.contains(reported); ++reported)
      jobs.report(reported, finished.extract(reported).mapped());
  }
}

}  // namespace theriac::refine
