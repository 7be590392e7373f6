// How many bytes lie between a pointer and the end of its object: the answer to `llvm.objectsize`, on which
// the checks of `_FORTIFY_SOURCE` rest. An answer that is too small aborts a right program, and giving none
// where one is known silently removes a check.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/views.h"

namespace theriac {

class ObjectSizeRef : public IntrinsicRefBase<ObjectSizeRef> {
 public:
  using IntrinsicRefBase::IntrinsicRefBase;
  static bool matches(const Function& fn, Value value) {
    return intrinsic_of(fn, value) == Intrinsic::kObjectSize;
  }

  Value pointer() const { return argument(0); }
  bool wants_minimum() const { return argument(1) == kTrue; }
  bool null_is_unknown() const { return argument(2) == kTrue; }
  // Whether the answer may be computed at run time.
  bool is_dynamic() const { return argument(3) == kTrue; }
};

// The least and the greatest number of bytes, over all that the phis and selects on the way may choose.
struct SizeBounds {
  uint64_t least = 0;
  uint64_t greatest = 0;
};

// Nothing if some object or offset on the way is unknown, or the bounds do not fit the call's type.
std::optional<SizeBounds> bounds_of_object_size(const Function& fn, ObjectSizeRef call);

// The size of an object as the source program sees it. That includes a structure which is returned in the
// caller's memory and a block from a user's allocator, though both may be part of a larger allocation.
std::optional<uint64_t> declared_size(const Function& fn, Value object);

// The pointer of which this one is a plain copy, such as the first argument of `strcpy`; or none.
Value copied_pointer(const Function& fn, Value pointer);

}  // namespace theriac
