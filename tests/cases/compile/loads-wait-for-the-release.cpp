// Nothing is loaded from an object that a call has released: not ahead of a loop, for a select, or for a copy.
#include <cstring>
#include <sys/mman.h>
#define KEEP __attribute__((noinline))
struct Node {
  long a, b, rest[30];
  long sum(int n, const int* wanted);
  long pick(long* other);
};
volatile bool yes = true;
Node* current;
KEEP bool release() { munmap(current, 4096); return yes; }
KEEP Node* fresh() { return current = static_cast<Node*>(mmap(nullptr, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)); }
KEEP long Node::sum(int n, const int* wanted) {
  release();
  long total = 0;
  for (int i = 0; i < n; i++) if (wanted[i]) total += a * b;
  return total;
}
long spare;
KEEP long Node::pick(long*) { return *(release() ? &spare : &a); }
KEEP void move(Node* __restrict to, const Node* __restrict from) { Node copy = *from; release(); *to = copy; }
int wanted[64];
volatile int n = 64;
int main() {
  Node node;
  move(&node, fresh());
  return fresh()->sum(n, wanted) + fresh()->pick(nullptr) + node.a;
}
