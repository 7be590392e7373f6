// A function is ready once its lower-ranked successors are finished. A task may also come upon another
// lower-ranked function, through a vtable say, and then waits for it. That cannot deadlock, because a
// free worker always takes the lowest ready rank, and the lowest unfinished rank never waits.
#include "pipeline/bottom_up.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <queue>

namespace theriac {
namespace {

class ReadyQueue {
 public:
  ReadyQueue(const Module& module, const CallGraph& graph) : tasks_(graph.bottom_up_order().size() + 1) {
    for (const GlobalId id : graph.bottom_up_order()) {
      const uint32_t rank = module[id].round.rank;
      for (const GlobalId callee : graph.successors(id)) {
        if (module[callee].round.rank >= rank) continue;
        ++tasks_[rank].unfinished_callees;
        tasks_[module[callee].round.rank].callers.push_back(rank);
      }
      if (tasks_[rank].unfinished_callees == 0) ready_.push(rank);
    }
    untaken_ = tasks_.size() - 1;
  }

  // Records the end of a task, unless its rank is zero. Returns the next rank, or zero if none is left.
  uint32_t exchange(uint32_t finished) {
    std::unique_lock lock(mutex_);
    for (const uint32_t caller : tasks_[finished].callers) {
      if (--tasks_[caller].unfinished_callees == 0) ready_.push(caller);
    }
    changed_.wait(lock, [&] { return !ready_.empty() || untaken_ == 0; });
    if (untaken_ == 0) return 0;
    const uint32_t rank = ready_.top();
    ready_.pop();
    if (--untaken_ == 0 || !ready_.empty()) changed_.notify_all();
    return rank;
  }

 private:
  struct Task {
    uint32_t unfinished_callees = 0;
    std::vector<uint32_t> callers;
  };

  std::vector<Task> tasks_;
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> ready_;
  size_t untaken_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

void run_in_parallel(Module& module, const CallGraph& graph, TaskPool& pool,
                     FunctionRef<void(GlobalId, unsigned)> task) {
  const std::span<const GlobalId> order = graph.bottom_up_order();
  ReadyQueue queue(module, graph);
  // A failed task still counts as finished, or those that wait for it would hang.
  std::vector<std::exception_ptr> failures(order.size());
  pool.for_each(pool.size(), [&](size_t /*index*/, unsigned worker) {
    for (uint32_t rank = queue.exchange(0); rank != 0; rank = queue.exchange(rank)) {
      try {
        task(order[rank - 1], worker);
      } catch (...) {
        failures[rank - 1] = std::current_exception();
      }
      std::atomic<bool>& finished = module[order[rank - 1]].round.finished;
      finished.store(true, std::memory_order_release);
      finished.notify_all();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace

void run_bottom_up(Module& module, const CallGraph& graph, TaskPool& pool,
                   FunctionRef<void(GlobalId, unsigned)> task) {
  const std::span<const GlobalId> order = graph.bottom_up_order();
  uint32_t rank = 0;
  for (const GlobalId id : order) {
    module[id].round.rank = ++rank;
    module[id].round.finished = false;
    module[id].round.refined_attributes = module[id].attributes;
  }
  if (pool.size() > 1) {
    run_in_parallel(module, graph, pool, task);
  } else {
    for (const GlobalId id : order) {
      task(id, 0);
      module[id].round.finished.store(true, std::memory_order_relaxed);
    }
  }
  for (const GlobalId id : order) {
    module[id].round.rank = 0;
    module[id].attributes = module[id].round.refined_attributes;
  }
}

}  // namespace theriac
