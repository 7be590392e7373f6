// No allocator can meet these requests, whether or not the block is used.
#include <cerrno>
#include <cstdlib>
#include <new>
volatile unsigned long huge = -1;
volatile int negative = -1;
int main() {
  errno = 0;
  if (void* p = std::malloc(huge)) return std::free(p), 1;
  if (errno != ENOMEM) return 2;
  if (void* p = std::calloc(1UL << 40, 1UL << 40)) return std::free(p), 3;
  if (char* p = new (std::nothrow) char[huge]) return delete[] p, 4;
  try {
    delete[] new long[negative];
  } catch (std::bad_alloc&) {
    return 0;
  }
  return 5;
}
