#include "base/task_pool.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace theriac {

// The threads other than the caller's, and the loop that they are working on.
class TaskPool::Crew {
 public:
  using Task = FunctionRef<void(size_t, unsigned)>;

  ~Crew() {
    {
      const std::scoped_lock lock(mutex_);
      stopping_ = true;
    }
    started_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void grow_to(size_t workers) {
    try {
      while (threads_.size() + 1 < workers) {
        threads_.emplace_back(&Crew::serve, this, static_cast<unsigned>(threads_.size() + 1), round_);
      }
    } catch (const std::system_error&) {
      return;  // The result is the same with fewer threads.
    }
  }

  void run(size_t count, Task task) {
    std::unique_lock lock(mutex_);
    task_ = task;
    count_ = failed_index_ = count;
    next_ = 0;
    busy_ = threads_.size();
    ++round_;
    lock.unlock();
    started_.notify_all();
    drain(0);
    lock.lock();
    finished_.wait(lock, [&] { return busy_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void serve(unsigned worker, size_t last_round) {
    std::unique_lock lock(mutex_);
    while (true) {
      started_.wait(lock, [&] { return stopping_ || round_ != last_round; });
      if (stopping_) return;
      last_round = round_;
      lock.unlock();
      drain(worker);
      lock.lock();
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  void drain(unsigned worker) {
    for (size_t index = next_++; index < count_; index = next_++) {
      try {
        task_(index, worker);
      } catch (...) {
        next_ = count_;
        const std::scoped_lock lock(mutex_);
        if (index < failed_index_) {
          failed_index_ = index;
          failure_ = std::current_exception();
        }
      }
    }
  }

  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable started_;
  std::condition_variable finished_;
  size_t round_ = 0;
  size_t busy_ = 0;
  bool stopping_ = false;

  Task task_;
  size_t count_ = 0;
  std::atomic<size_t> next_ = 0;
  size_t failed_index_ = 0;
  std::exception_ptr failure_;
};

unsigned TaskPool::available_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

TaskPool::TaskPool(unsigned threads) : size_(std::max(threads, 1U)) {}

TaskPool::~TaskPool() = default;

void TaskPool::for_each(size_t count, FunctionRef<void(size_t index, unsigned worker)> task) {
  const size_t workers = std::min<size_t>(size_, count);
  if (workers <= 1) {
    for (size_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  if (!crew_) crew_ = std::make_unique<Crew>();
  crew_->grow_to(workers);
  crew_->run(count, task);
}

}  // namespace theriac
