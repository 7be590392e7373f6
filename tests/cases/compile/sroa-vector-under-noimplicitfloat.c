// A copy in a noimplicitfloat function leaves xmm0 alone.
// FLAGS: -mno-implicit-float
struct Id { char bytes[8]; };
__attribute__((noinline)) void pick(struct Id *out, const struct Id *a, const struct Id *b, int n) { struct Id t = *a; for (int i = 0; i < n; i++) { struct Id u = out[i]; out[i] = t; t = u; } }
struct Id x[4] = {{"first"}}, y = {"second"}; volatile int n = 3;
int main(void) {
  long kept = 42; int m = n;
  asm volatile("movq %0, %%xmm0" :: "r"(kept) : "memory");
  pick(x, &y, &y, m);
  asm volatile("movq %%xmm0, %0" : "=r"(kept) :: "memory");
  return kept != 42;
}
