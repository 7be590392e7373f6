// Checks `mustprogress` and `willreturn` on a loop that will never end, which an optimizer may delete.
//
// A run cannot wait for the end. But if it comes back to the same instruction with the same registers and
// memory, and has done nothing that could be observed meanwhile, it will go round forever. The search for
// such a cycle takes a few thousand steps, and begins each time that the number of steps has doubled.
#pragma once

#include <optional>

#include "interp/promises/pledges.h"

namespace theriac::interp {

class EndlessLoops {
 public:
  EndlessLoops(Memory& memory, const CallStack& stack, const Pledges& pledges)
      : memory_(memory), stack_(stack), pledges_(pledges) {}

  // Called before an instruction, while there is only one thread. Returns whether it must see the next one
  // too.
  bool observe(uint64_t steps);
  // The run does something that may be observed, or that may differ the next time.
  void disturb() { steps_left_ = 0; }
  // Searches sooner, and throws Endless for a loop that is allowed to go on forever.
  void report_all() {
    reports_all_ = true;
    next_search_ = uint64_t{1} << 13;
  }

 private:
  void drop_anchor(const Frame& frame);
  bool is_at_anchor(const Frame& frame) const;
  uint64_t checksum() const;
  void reject(const Frame& frame) const;

  Memory& memory_;
  const CallStack& stack_;
  const Pledges& pledges_;
  uint64_t next_search_ = uint64_t{1} << 18;
  uint32_t steps_left_ = 0;
  bool reports_all_ = false;

  // The state that is to come back.
  size_t depth_ = 0;
  uint64_t serial_ = 0;
  const Op* op_ = nullptr;
  std::vector<Cell> registers_;
  std::optional<uint64_t> checksum_;
  std::vector<BlockId> blocks_;  // those that the frame has been in since
};

}  // namespace theriac::interp
