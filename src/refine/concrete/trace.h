// Watchers that keep what a counterexample shows of a run.
#pragma once

#include <deque>

#include "refine/concrete/runner.h"

namespace theriac::refine::concrete {

// The last instructions up to some step, with their values.
class Trace : public Watcher {
 public:
  struct Entry {
    Site site;
    Data value;
  };

  explicit Trace(uint64_t last_step) : last_step_(last_step) {}

  void before(Runner& runner, const Moment& moment) override;
  void after(Runner& runner, const Moment& moment) override;

  std::deque<Entry> entries;
  size_t earlier_entries = 0;

 private:
  void add(Runner& runner, const Moment& moment, interp::Operand value);

  uint64_t last_step_;
};

// Which instructions wrote where.
class StoreLog : public Watcher {
 public:
  struct Entry {
    Site site;
    uint64_t step = 0;
    uint32_t object = 0;
    int64_t offset = 0;
    uint64_t size = 0;
    TypeId type;  // none for plain bytes
  };

  void before(Runner& runner, const Moment& moment) override;
  // Null if nothing has written the byte by that step.
  const Entry* last_store(uint32_t object, int64_t offset, uint64_t step) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace theriac::refine::concrete
