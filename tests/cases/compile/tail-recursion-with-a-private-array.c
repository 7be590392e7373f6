// Ten million frames would overflow the stack. The array never escapes, so one frame is enough.
__attribute__((noinline)) long walk(long n, long sum) {
  int table[4] = {1, 2, 3, 4};
  table[n & 3] = 0;
  return n == 0 ? sum : walk(n - 1, sum + table[sum & 3]);
}
int main(int count, char **words) { return walk(10000000L * count, 0) < 0; }
