// An always_inline function has no other definition, so it must be inlined at a musttail call.
__attribute__((noinline)) int last(int x) { return x - 1; }
inline __attribute__((always_inline)) int hop(int x) { __attribute__((musttail)) return last(x); }
int first(int x) { __attribute__((musttail)) return hop(x); }
int main(int argc, char **v) { return first(argc); }
