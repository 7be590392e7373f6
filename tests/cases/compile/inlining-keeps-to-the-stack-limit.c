// FLAGS: -finline-max-stacksize=1000
// With the large frame inlined into the recursion, the stack would overflow.
void *volatile sink;
int (*volatile next)(int);
static int large(int n) {
  char bytes[200000];
  sink = bytes;
  bytes[n] = 1;
  return bytes[n / 2];
}
int descend(int n) {
  if (n == 0) return large(n);
  int depth = next(n - 1);
  sink = &depth;
  return depth + 1;
}
int main(void) {
  next = descend;
  return descend(1000) != 1001;
}
