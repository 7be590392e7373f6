// Unoptimized loops for the race of the interpreters. It calls no library, since lli's could not.
enum { LIMIT = 500000, PRIMES = 41538, ROUNDS = 2 };
static char composite[LIMIT];

static int count_primes(void) {
  int count = 0;
  for (int i = 0; i < LIMIT; i++) composite[i] = 0;
  for (int i = 2; i < LIMIT; i++) {
    if (composite[i]) continue;
    count++;
    for (int j = 2 * i; j < LIMIT; j += i) composite[j] = 1;
  }
  return count;
}

int main(void) {
  for (int round = 0; round < ROUNDS; round++)
    if (count_primes() != PRIMES) return 1;
  return 0;
}
