#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Fields { int low : 3, high : 7; long after_padding; };
struct Large { long words[4]; };
static jmp_buf escape;

static int compare(const void *a, const void *b) {
  if (*(const int *)a == 99) longjmp(escape, 7);
  return *(const int *)a - *(const int *)b;
}

static double sum(int first, ...) {
  va_list list;
  va_start(list, first);
  double total = first + va_arg(list, double);
  total += va_arg(list, long double);
  total += va_arg(list, struct Large).words[3];
  va_end(list);
  return total;
}

static void last(void) { puts("last"); }
__attribute__((constructor)) static void first(void) { atexit(last); }

int main(int argc, char **argv) {
  struct Fields fields;
  fields.high = 5;
  struct Fields copy = fields;
  int numbers[] = {3, 1, 2};
  qsort(numbers, 3, sizeof(int), compare);
  printf("%d %d%d%d %s\n", copy.high, numbers[0], numbers[1], numbers[2], argv[1]);
  if (!setjmp(escape)) {
    numbers[0] = 99;
    qsort(numbers, 3, sizeof(int), compare);
    puts("not reached");
  }
  char *word = realloc(strdup("ab"), 8);
  double real;
  sscanf("cd 6.25", "%s %lf", word + 2, &real);
  printf("%s %g %.2f\n", word, sqrt(real), sum(1, 2.5, 3.0L, (struct Large){{1, 2, 3, 4}}));
  free(word);
  return argc;
}
