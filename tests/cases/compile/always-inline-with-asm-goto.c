// An always_inline function has no other definition, so it must be inlined although it holds an asm goto.
inline __attribute__((always_inline)) int is_zero(int x) { asm goto("test %0,%0; jz %l1" :: "r"(x) : "cc" : yes); return 0; yes: return 1; }
int main(int argc, char **v) { return is_zero(argc); }
