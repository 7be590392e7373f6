// The program links only if the test for a constant waits for the loop to be unrolled.
void not_constant(void);
volatile int out;
static inline __attribute__((always_inline)) void put(int n) {
  if (!__builtin_constant_p(n)) not_constant();
  out = n;
}
int main(void) {
  for (int i = 0; i < 4; i++) put(i);
  return 0;
}
