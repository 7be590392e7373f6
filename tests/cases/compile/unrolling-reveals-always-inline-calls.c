// The functions have no external definition, and their calls become direct only when the loop is unrolled.
inline __attribute__((always_inline)) int increment(int x) { return x + 1; }
inline __attribute__((always_inline)) int twice(int x) { return x * 2; }
int main(int count, char **words) {
  int (*const steps[])(int) = {increment, twice};
  for (int i = 0; i < 2; i++) count = steps[i](count);
  return count - 4;
}
