#pragma once

#include <cstddef>
#include <memory>

#include "base/function_ref.h"

namespace theriac {

// Runs loops on several threads. The calling thread is worker 0; the others start with the first loop
// that has work for them, so a pool of size 1 starts none.
class TaskPool {
 public:
  // The number of cores that this process may use.
  static unsigned available_cores();

  explicit TaskPool(unsigned threads);
  ~TaskPool();

  unsigned size() const { return size_; }

  // Calls `task` for each index below `count`; workers claim the indices in order. After a task throws,
  // no more are claimed, and the exception of the lowest index is rethrown, which is the one that a
  // single thread would have met. A task must not call `for_each`.
  void for_each(size_t count, FunctionRef<void(size_t index, unsigned worker)> task);

 private:
  class Crew;

  unsigned size_;
  std::unique_ptr<Crew> crew_;
};

}  // namespace theriac
