// Where each poison value was created, and how it travelled, for the report of the stop that it causes.
//
// A history is a chain of steps from the latest back to the creation, and `Cell::origin` names its latest
// step. Arithmetic passes an origin on unchanged. Loads, stores, calls and returns add a step.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "interp/call_stack.h"

namespace theriac::interp {

class PoisonHistory {
 public:
  struct Step {
    Place place;
    uint32_t previous = 0;  // zero for the creation
    std::string text;
  };

  explicit PoisonHistory(const CallStack& stack) : stack_(stack) {}

  // The origin of a poison that the instruction in progress creates.
  uint32_t create(std::string reason);
  // Adds a step, such as "stored", to the history of each cell that has poison.
  void extend(std::span<Cell> cells, std::string_view text);
  // The creation comes first. Empty for an origin of zero.
  std::vector<const Step*> steps_to(uint32_t origin) const;

 private:
  const CallStack& stack_;
  std::vector<Step> steps_{1};  // the first is unused, since an origin of zero means no poison
  std::unordered_map<uint64_t, uint32_t> shared_creations_;  // by function and instruction
};

}  // namespace theriac::interp
