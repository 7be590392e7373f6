// An always_inline function has no other definition, so it must be inlined into an optnone function.
inline __attribute__((always_inline)) int twice(int x) { return 2 * x; }
__attribute__((optnone)) int main(int argc, char **v) { return twice(argc) - 2; }
