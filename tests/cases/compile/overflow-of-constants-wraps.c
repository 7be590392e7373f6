// The product overflows, so C allows anything. The wrapped value costs nothing.
volatile int seen;
__attribute__((noinline)) void show(int value) { seen = value; }
static void report(int side) { if (side * side + 7 < 100) show(1); else show(2); }
int main(void) { report(1 << 16); return seen != 1; }
