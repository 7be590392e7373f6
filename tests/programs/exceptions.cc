#include <stdio.h>

struct First { virtual ~First() { puts("~First"); } };
struct Second { int number = 5; };
struct Both : First, Second {};
struct Guard { ~Guard() { puts("~Guard"); } };

static void fail(int kind) {
  Guard guard;
  if (kind == 0) throw 4;
  if (kind == 1) throw Both();
  try { throw 2.5; } catch (...) { throw; }
}

int main() {
  for (int kind = 0; kind < 3; kind++) {
    try { fail(kind); }
    catch (int number) { printf("%d\n", number); }
    catch (Second &second) { printf("%d\n", second.number); }
    catch (double real) { printf("%g\n", real); }
  }
  First *first = new Both;
  printf("%d\n", dynamic_cast<Both *>(first)->number);
  delete first;
}
