// The integer in a union does not travel as a float, which the x87 would quiet.
// FLAGS: -mno-sse -mfpmath=387
union U { float f; unsigned u; };
volatile int which; volatile unsigned bits = 0x7fa00000; float sink;
__attribute__((noinline)) unsigned pick(int c, unsigned a, unsigned b) { union U u; if (c) { u.u = a; sink = u.f + 1; } else u.u = b; return u.u; }
int main(void) { return pick(which, 1, bits) == 0x7fa00000 ? 0 : 1; }
