// The result of a bottom-up round must equal that of taking the functions one by one. So each has a rank, its
// position in that order, and may look only at the bodies and new attributes of functions with lower ranks.
//
// A function is ready once its lower-ranked successors are finished. A task may also come upon another
// lower-ranked function, through a vtable say, and then waits for it. That cannot deadlock, because a
// free worker always takes the lowest ready rank, and the lowest unfinished rank never waits.
#include "pipeline/bottom_up.h"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <queue>

namespace theriac {
namespace {

// The module's CalleeView for as long as it lives.
class Ranks : public CalleeView {
 public:
  Ranks(Module& module, std::span<const GlobalId> order)
      : module_(module), ranks_(module.global_id_limit()), finished_(order.size() + 1) {
    uint32_t rank = 0;
    for (const GlobalId id : order) ranks_[id] = ++rank;
    module.callee_view = this;
  }
  ~Ranks() override { module_.callee_view = nullptr; }
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  // From one. Zero for a global that has no part in the round.
  uint32_t operator[](GlobalId id) const { return ranks_.get(id); }

  void finish(uint32_t rank) {
    finished_[rank].store(true, std::memory_order_release);
    finished_[rank].notify_all();
  }

  const Function* finished_body(GlobalId callee, GlobalId caller) const override {
    const uint32_t rank = (*this)[callee];
    if (rank == 0 || rank >= (*this)[caller]) return nullptr;
    if (!finished_[rank].load(std::memory_order_acquire)) [[unlikely]]
      finished_[rank].wait(false);
    return module_[callee].body.get();
  }

 private:
  Module& module_;
  IdVector<GlobalId, uint32_t> ranks_;
  std::vector<std::atomic<bool>> finished_;  // by rank
};

class ReadyQueue {
 public:
  ReadyQueue(const Ranks& ranks, const CallGraph& graph) : tasks_(graph.bottom_up_order().size() + 1) {
    for (const GlobalId id : graph.bottom_up_order()) {
      const uint32_t rank = ranks[id];
      for (const GlobalId callee : graph.successors(id)) {
        if (ranks[callee] >= rank) continue;
        ++tasks_[rank].unfinished_callees;
        tasks_[ranks[callee]].callers.push_back(rank);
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

void run_in_parallel(Ranks& ranks, const CallGraph& graph, TaskPool& pool,
                     FunctionRef<void(GlobalId, unsigned)> task) {
  const std::span<const GlobalId> order = graph.bottom_up_order();
  ReadyQueue queue(ranks, graph);
  // A task that throws may leave its worker in the middle of an edit, so no task starts after that. Failed
  // and skipped tasks still count as finished, or the tasks that wait for them would hang.
  std::vector<std::exception_ptr> failures(order.size());
  std::atomic<bool> has_failed = false;
  pool.for_each(pool.size(), [&](size_t /*index*/, unsigned worker) {
    for (uint32_t rank = queue.exchange(0); rank != 0; rank = queue.exchange(rank)) {
      try {
        if (!has_failed) task(order[rank - 1], worker);
      } catch (...) {
        failures[rank - 1] = std::current_exception();
        has_failed = true;
      }
      ranks.finish(rank);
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
  Ranks ranks(module, order);
  if (pool.size() > 1) return run_in_parallel(ranks, graph, pool, task);
  for (const GlobalId id : order) {
    task(id, 0);
    ranks.finish(ranks[id]);
  }
}

}  // namespace theriac
