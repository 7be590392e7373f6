// Each element is read and then replaced by placement new, so no memset may go before the reads.
#include <new>
union Slot { long id; void *next; };
__attribute__((noinline)) long recycle(long *ids, int n) { long s = 0; for (int i = 0; i < n; i++) { s += ids[i]; new (&ids[i]) void *(nullptr); } return s; }
volatile int n = 100;
int main() { long *ids = new long[100]; for (int i = 0; i < 100; i++) ids[i] = 1; return recycle(ids, n) != 100; }
