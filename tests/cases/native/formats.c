// printf, scanf, numbers and strings.
#define _GNU_SOURCE
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

static void say(const char *format, ...) {
  va_list list, copy;
  va_start(list, format);
  int skipped = va_arg(list, int);
  va_copy(copy, list);
  char *text = malloc(vsnprintf(NULL, 0, format, copy) + 1);
  vsprintf(text, format, list);
  printf("%d %s\n", skipped, text);
  free(text);
  va_end(copy);
  va_end(list);
}

static int by_length(const void *a, const void *b) { return strlen(*(char **)a) - strlen(*(char **)b); }

static void printing(void) {
  int count;
  printf("[%5d|%-5d|%+.3d|%#x|%hhd|%zu|%lld|%*d|%.*s|%c|%%]%n\n", 1, 2, 3, 255, 300, sizeof count, -1LL, -4, 5, 2, "abc", 'z', &count);
  printf("%d %e %g %a %10.2Lf %p %ls\n", count, 1e-3, 1e20, 0.5, 2.5L, (void *)0, L"wide");
  printf("%2$s %1$d %2$s\n", 7, "twice");
  say("%s %Lg %lu %g", 9, "list", 1.25L, 3UL, 0.5);
  char small[4], *grown;
  printf("%d %s\n", snprintf(small, sizeof small, "%d", 123456), small);
  printf("%d\n", asprintf(&grown, "%05.1f", 2.25));
  puts(grown);
  errno = ENOENT;
  printf("%m\n");
}

static void scanning(void) {
  int number, used;
  char word[8], letters[3] = "..", *own;
  double real;
  long double wide;
  short small;
  int found = sscanf(" 0x1f abc,def 2.5e1 xy -7 1.5 rest", "%i %7[^,],%*s %lf %2c%hd %Lf %ms%n", &number, word, &real, letters, &small, &wide, &own, &used);
  printf("%d %d %s %g %s %d %Lg %s %d\n", found, number, word, real, letters, small, wide, own, used);
  printf("%d %d %d\n", sscanf("", "%d", &number), sscanf("x", "%d", &number), sscanf("5%6", "%d%%%d", &number, &used));
  const char *texts[] = {"  -12abc", "0x", "1e+", "nan(1_2)x", "inf", "1e999", "+-1", ".5.5", "0x1p-2-"};
  for (int i = 0; i < 9; i++) {
    char *end;
    errno = 0;
    real = strtod(texts[i], &end);
    printf("%g %td %d ", real, end - texts[i], errno);
    long integer = strtol(texts[i], &end, 0);
    printf("%ld %td\n", integer, end - texts[i]);
  }
  printf("%" PRIuMAX " %Lg %d %d\n", strtoumax("-1", NULL, 10), strtold("0.1", NULL), div(-7, 2).rem, (int)lldiv(9, 4).quot);
}

static void strings(void) {
  char line[] = ",one,,three four", copy[16], *rest = line, *state;
  for (char *part; (part = strsep(&rest, ","));) printf("<%s>", part);
  char sentence[] = "  to be, or not ", *words[8];
  int count = 0;
  for (char *word = strtok_r(sentence, " ,", &state); word; word = strtok_r(NULL, " ,", &state)) words[count++] = word;
  qsort(words, count, sizeof *words, by_length);
  while (count--) printf("%s;", words[count]);
  const char *volatile text = "Hello, World";
  strncpy(copy, text, sizeof copy);
  strncat(copy, text, 2);
  printf("\n%s %d %s %s %s %zu %zu\n", copy, copy[15], strstr(text, "Wor"), strrchr(text, 'l'), strpbrk(text, " ,"), strspn(text, "leH"), strcspn(text, "W"));
  printf("%d %d %d %d\n", strcasecmp(text, "hELLO, wORLD"), strncmp(text, "Help", 3), strchr(text, 0) == text + 12, memchr(text, 'z', 12) == NULL);
  const char *paths[] = {"/usr/lib/", "usr", "/", "//a", "a/b//c", ""};
  for (int i = 0; i < 6; i++) printf("%s|%s ", dirname(strdup(paths[i])), basename(strdup(paths[i])));
  volatile int accented = -23;
  printf("\n%d %d %d %s\n", tolower(accented), isalpha(accented), !!isxdigit('F'), localeconv()->decimal_point);
  wchar_t wide[8];
  printf("%zu %zu %d\n", mbstowcs(wide, "four", 8), wcslen(L"abc"), wcscmp(L"a", L"b") < 0);
}

static void mathematics(void) {
  volatile double x = 2.5;
  int exponent;
  double whole, fraction = modf(x, &whole), mantissa = frexp(x, &exponent);
  printf("%g %g %g %d %.17g %.20Lg %g %ld\n", whole, fraction, mantissa, exponent, lgamma(x), sinl(x), cbrtf(x), lround(x));
  errno = 0;
  double bad = log(-x);
  printf("%d %d\n", !!isnan(bad), errno == EDOM);
  double complex z = (x + I) / (1 - x * I);
  float complex single = csqrtf(-x);
  long double complex wide = cexpl(x * I);
  printf("%g %g %g %g %Lg\n", creal(z), cimag(z), cabs(cpow(z + 1, 2)), cimagf(single), creall(wide));
}

int main(void) {
  printing();
  scanning();
  strings();
  mathematics();
  volatile size_t huge = -1;
  errno = 0;
  void *block = malloc(huge);
  printf("%d %d\n", block == NULL, errno == ENOMEM);
  srand(7);
  printf("%d\n", rand());
  fflush(stdout);
  printf("this stays in the buffer");
  _Exit(3);
}
