// Reads a string of unknown length. A check for each byte would be slow, so the bytes that are plainly
// readable are taken as they are, and `finish` checks them as one access.
#pragma once

#include "interp/library/library.h"

namespace theriac::interp {

// Nothing may be allocated while one is in use.
class ByteReader {
 public:
  ByteReader(Library& library, const Cell& start) : library_(library), start_(start) {}

  uint8_t next() {
    if (count_ == 0) region_ = library_.machine.access().locate(start_, 1, kUnaligned, Access::kRead);
    const uint64_t offset = region_.offset + count_++;
    if ((region_.object->watches & kPaged) == 0 && offset < region_.object->size &&
        region_.object->unknown[offset] == 0)
      return region_.object->bytes[offset];
    return library_.read_byte(start_.plus(count_ - 1));
  }
  void finish() {
    if (count_ > 1) library_.machine.access().locate(start_, count_, kUnaligned, Access::kRead);
  }

 private:
  Library& library_;
  Cell start_;
  Region region_;
  uint64_t count_ = 0;
};

}  // namespace theriac::interp
