// A store has happened when an exception passes a landing pad whose catch does not match.
struct Expected {};
struct Other {};
__attribute__((noinline)) void step(int i) { if (i == 5) throw Other(); }
__attribute__((noinline)) void work(int *__restrict progress, int n) {
  try {
    while (n--) { *progress += 1; step(99 - n); }
  } catch (Expected &) {}
}
int done;
volatile int n = 100;
int main() {
  try { work(&done, n); } catch (Other &) {}
  return done == 6 ? 0 : 1;
}
