// All of this is advice. If the allocator or the kernel declines, the heap grows in small pages as usual.
#include "cli/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace theriac {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
// A smaller module touches too few pages to pay for clearing a huge one.
constexpr size_t kMinInputSize = 4096;
// Bitcode without debug info is the densest input.
constexpr size_t kHeapPerInputByte = 48;
constexpr size_t kMaxRoom = size_t{512} << 20;
// Only a larger block gets a mapping of its own. This is the most that glibc allows.
constexpr int kMaxHeapBlock = 32 << 20;
// The free space that glibc keeps at the end of the heap, and a block that does not fit there.
constexpr int kUsualPadding = 128 << 10;
constexpr size_t kFirstFillerSize = size_t{2} * kUsualPadding;

// Returns a block that must stay allocated.
void* reserve_huge_pages(size_t room) {
  mallopt(M_MMAP_THRESHOLD, kMaxHeapBlock);
  mallopt(M_TRIM_THRESHOLD, kMaxRoom);

  // The filler makes the heap grow by all the room at once.
  mallopt(M_TOP_PAD, static_cast<int>(room));
  char* const filler = static_cast<char*>(std::malloc(kFirstFillerSize));
  mallopt(M_TOP_PAD, kUsualPadding);

  const auto start = reinterpret_cast<uintptr_t>(filler);
  const auto end = reinterpret_cast<uintptr_t>(sbrk(0));
  const size_t gap = (start + kFirstFillerSize + kHugePage) / kHugePage * kHugePage - start;
  if (start == 0 || end <= start + gap || madvise(filler + gap, end - start - gap, MADV_HUGEPAGE) != 0)
    return filler;
  // It then grows in place up to the first huge page, so that the small pages before that stay untouched.
  return std::realloc(filler, gap);
}

}  // namespace

void prepare_heap(size_t input_size) {
  if (input_size < kMinInputSize) return;
  // The block is volatile so that the compiler keeps it.
  [[maybe_unused]] static void* const volatile filler =
      reserve_huge_pages(std::min(kMaxRoom, 2 * kHugePage + kHeapPerInputByte * input_size));
}

// The heap gets huge pages only when it grows by at least one at a time, hence the padding.
void prepare_heap_of_children() {
  setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x800000", /*overwrite=*/0);
}

}  // namespace theriac
