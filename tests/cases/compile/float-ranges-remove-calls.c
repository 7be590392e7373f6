// The program links only if each impossible comparison is folded.
void impossible(void);
__attribute__((noinline)) void test(double x, double y, float z, int i, unsigned char c) {
  if (x < y && x > y) impossible();
  if (x == y && x != y) impossible();
  if (x > __builtin_inf()) impossible();
  if (-__builtin_fabs(x) > 0) impossible();
  if ((double)z == 0.1) impossible();
  if ((double)i == 1.5) impossible();
  if ((float)c > 300) impossible();
  if (x < 1 && x > 2) impossible();
  if (__builtin_isnan((double)i)) impossible();
  if (x < x) impossible();
  if ((double)i > 1e12) impossible();
}
int main(int count, char **words) { test(count, count, count, count, count); }
