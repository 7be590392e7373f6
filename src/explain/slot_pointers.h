// Unoptimized code loads a pointer from its stack slot for each use, and alias analysis takes each such load
// for another unknown pointer. This looks through the slots.
#pragma once

#include <memory>

#include "ir/function.h"

namespace theriac {

class SlotPointers {
 public:
  enum class Relation : uint8_t {
    kUnknown,  // and no slot is to blame
    kHidden,   // a pointer comes from a slot that promotion would remove
    kSame,     // the two have the same address whenever they run
  };

  explicit SlotPointers(const Function& fn) : fn_(fn) {}

  // For two instructions that touch memory.
  Relation compare(InstId first, InstId second);

 private:
  const Function& promoted();

  const Function& fn_;
  std::unique_ptr<Function> promoted_;  // with the same ids
};

}  // namespace theriac
