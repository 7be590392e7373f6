// The members of `this` are not loaded after a call has released the object.
#include <sys/mman.h>
struct Node { long refs, v; long drop(); };
volatile bool yes = true;
__attribute__((noinline)) bool unref(Node *n) { munmap(n, 4096); return yes; }
__attribute__((noinline)) long Node::drop() { if (unref(this)) return 0; return v * 3 + refs; }
int main() { auto *n = (Node *)mmap(0, 4096, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); return n->drop(); }
