// One loop or straight-line group for each shape that the vectorizers know, at trip counts around the vector
// widths and with arrays that sometimes overlap.
#include <stdint.h>
#include <stdio.h>

#define KEPT __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++)

enum { kSize = 300 };
static uint32_t words[kSize];
static uint32_t* pointers[kSize];
static uint8_t bytes[kSize];
static int16_t halves[kSize];
static float floats[kSize];
static double doubles[kSize];

KEPT void scale(uint32_t* out, const uint32_t* in, uint32_t k, int n) { EACH out[i] = in[i] * k + i; }
KEPT void backwards(uint32_t* out, const uint32_t* in, int n) { EACH out[n - i] = in[n - i] ^ in[i + 100]; }
KEPT void divide(uint32_t* a, int n) { EACH a[i] += a[i] / 7 + a[i] % 10; }
KEPT void choose(uint32_t* a, const uint32_t* b, int n) { EACH a[i] = a[i] < b[i] ? a[i] + 1 : b[i] >> 1; }
KEPT void sometimes(uint32_t* a, const uint32_t* b, int n) { EACH if (a[i] & 8) a[i] = b[i] + 3; }
KEPT void pairs(uint32_t* out, const uint32_t* in, int n) { EACH out[2 * i] = in[i], out[2 * i + 1] = ~in[i]; }
KEPT void average(uint8_t* out, const uint8_t* in, int n) { EACH out[i] = (out[i] + in[i] + 1) >> 1; }
KEPT void widen(int16_t* out, const uint8_t* in, int n) { EACH out[i] = (int16_t)(out[i] - in[i] * 3); }
KEPT void saturate(uint8_t* out, const int16_t* in, int n) { EACH out[i] = in[i] < 0 ? 0 : in[i] > 255 ? 255 : in[i]; }
KEPT void convert(float* out, const int16_t* in, int n) { EACH out[i] = __builtin_fabsf(in[i] * 0.5f) / 4; }
KEPT void walk(double* p, const double* end, double k) {
  for (; p != end; p++) *p = k - *p;
}

KEPT void shuffle_bits(uint32_t* a, int n) {
  EACH a[i] = __builtin_bswap32(a[i]) + __builtin_rotateleft32(a[i], 5) + ((int32_t)a[i] >> 3) * a[i] + (a[i] ^ i) * 5;
}
KEPT void to_integers(int16_t* out, const float* in, int n) { EACH out[i] += (int16_t)(in[i] * 3); }
KEPT void point_at(uint32_t** out, uint32_t* p, int n) { EACH out[i] = p, p += 2; }

struct Record {
  uint32_t key, rest[4];
};
KEPT uint32_t fields(const struct Record* a, int n) {
  uint32_t r = 0;
  EACH r ^= (a[i].rest[1] + i) / 7 + (a[i].rest[1] >> 3 ^ i) % 10;
  return r;
}

KEPT void two_bounds(uint32_t* a, int limit, int n) {
  EACH {
    if (i >= limit) return;
    a[i] += 9;
  }
}

KEPT uint32_t sum(const uint32_t* a, int n) {
  uint32_t r = 5;
  EACH r += a[i];
  return r;
}

KEPT uint32_t product_and_bits(const uint32_t* a, int n) {
  uint32_t product = 3, all = ~0U, any = 0;
  EACH product *= a[i] | 1, all &= a[i] | 0xfff0, any |= a[i] & a[i + 1] & a[i + 2];
  return product ^ all ^ any;
}

KEPT int spread(const int16_t* a, int n) {
  int16_t least = 100, most = -100;
  EACH least = a[i] < least ? a[i] : least, most = a[i] > most ? a[i] : most;
  return most - least;
}

KEPT int count(const uint8_t* a, int n) {
  int r = 0;
  EACH if (a[i] > 100) r++;
  return r;
}

KEPT uint32_t last(uint32_t* a, int n) {
  uint32_t r = 0;
  EACH r = a[i] = a[i] * 3 + 1;
  return r;
}

KEPT void butterfly(double* restrict out, const double* restrict in) {
  out[0] = in[0] + in[2];
  out[1] = in[1] - in[3];
}

KEPT void rotate_four(uint32_t* restrict out, const uint32_t* restrict in) {
  for (int i = 0; i < 4; i++) out[i] = (in[3 - i] << 3) + (in[i + 4] ^ i);
}

KEPT uint32_t dot_of_eight(const uint32_t* a, const uint32_t* b) {
  uint32_t r = 0;
  for (int i = 0; i < 8; i++) r += a[i] * b[i];
  return r;
}

int main(void) {
  uint32_t hash = 1;
  for (int n = 0; n < 70; n++) {
    for (int i = 0; i < kSize; i++) {
      words[i] = hash = hash * 1664525 + 1013904223;
      bytes[i] = hash >> 24;
      halves[i] = (int16_t)(hash >> 16) / 64;
      doubles[i] = floats[i] = halves[i];
    }
    const int shift = n % 3 == 0 ? 90 : n % 5;
    scale(words + shift, words, hash, n);
    backwards(words + 2, words + shift, n);
    divide(words + 1, n);
    choose(words + shift, words + 1, n);
    sometimes(words + 3, words + shift, n);
    pairs(words + shift, words, n);
    average(bytes + shift, bytes, n);
    widen(halves, bytes + 1, n);
    saturate(bytes + 100, halves, n);
    convert(floats, halves + 1, n);
    walk(doubles + 1, doubles + 1 + n, 0.5);
    shuffle_bits(words + 2, n);
    to_integers(halves + 1, floats, n);
    point_at(pointers, words, n);
    EACH *pointers[i] += i;
    two_bounds(words, n * 7 % 50, n);
    words[0] += fields((const struct Record*)words, n / 2);
    butterfly(doubles + 200, doubles + n);
    rotate_four(words + 200, words + n);
    printf("%x %x %d %d", sum(words, n), product_and_bits(words, n), spread(halves, n), count(bytes, n));
    printf(" %x %x", last(words + 5, n), dot_of_eight(words + 100, words + 200));
    for (int i = 0; i < kSize; i++)
      hash = hash * 31 + words[i] + bytes[i] + halves[i] + (int)(floats[i] * 8) + (int)(doubles[i] * 2);
    printf(" %x\n", hash);
  }
  return 0;
}
