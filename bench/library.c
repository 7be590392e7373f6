// Prints the median time, in milliseconds, to take a small function through the C interface: to read it,
// optimize it, write it and dispose of it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <theriac.h>
#include <time.h>

enum { kRounds = 2001 };

// `int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }`, as a front end emits
// it.
static const char ir[] =
    "target triple = \"x86_64-pc-linux-gnu\"\n"
    "define i32 @clamp(i32 %x, i32 %low, i32 %high) {\n"
    "entry:\n"
    "  %slot = alloca i32\n"
    "  store i32 %x, ptr %slot\n"
    "  %first = load i32, ptr %slot\n"
    "  %below = icmp slt i32 %first, %low\n"
    "  br i1 %below, label %raise, label %test\n"
    "raise:\n"
    "  store i32 %low, ptr %slot\n"
    "  br label %done\n"
    "test:\n"
    "  %second = load i32, ptr %slot\n"
    "  %above = icmp sgt i32 %second, %high\n"
    "  br i1 %above, label %lower, label %done\n"
    "lower:\n"
    "  store i32 %high, ptr %slot\n"
    "  br label %done\n"
    "done:\n"
    "  %result = load i32, ptr %slot\n"
    "  ret i32 %result\n"
    "}\n";

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void* a, const void* b) {
  const double difference = *(const double*)a - *(const double*)b;
  return (difference > 0) - (difference < 0);
}

int main(void) {
  static double times[kRounds];
  for (int round = 0; round < kRounds; ++round) {
    theriac_module module = NULL;
    char* text = NULL;
    const double start = milliseconds();
    if (theriac_parse(ir, sizeof ir - 1, NULL, &module) || theriac_optimize(module, "O2", NULL, NULL) ||
        theriac_write(module, NULL, &text, NULL) || theriac_dispose(module)) {
      fputs(theriac_last_error()->text, stderr);
      return 1;
    }
    times[round] = milliseconds() - start;
    if (strstr(text, "alloca") != NULL) return 1;
    theriac_free(text);
  }
  qsort(times, kRounds, sizeof *times, compare);
  printf("%f\n", times[kRounds / 2]);
  return 0;
}
