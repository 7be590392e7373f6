// An always_inline function has no other definition, so it must be inlined into a function for another CPU.
inline __attribute__((always_inline)) int twice(int x) { return 2 * x; }
__attribute__((target("arch=core2"))) int f(int x) { return twice(x); }
int main(int argc, char **v) { return f(argc) - 2; }
