// Loops that the optimizer replaces by something else, at trip counts around the vector widths.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KEPT __attribute__((noinline))

KEPT uint32_t crc32(uint32_t crc) {
  for (int k = 0; k < 8; k++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
  return crc;
}

KEPT uint64_t crc64(uint64_t crc) {
  for (int k = 0; k < 8; k++) crc = crc << 1 ^ (0x42f0e1eba9ea3693 & -(crc >> 63));
  return crc;
}

KEPT uint16_t crc16(uint16_t crc, uint16_t data) {
  for (int k = 0; k < 16; k++, data >>= 1) crc = (crc ^ data) & 1 ? crc >> 1 ^ 0xa001 : crc >> 1;
  return crc;
}

KEPT uint8_t crc8(uint8_t crc) {
  for (int k = 0; k < 8; k++) crc = (uint8_t)(crc & 0x80 ? crc << 1 ^ 7 : crc << 1);
  return crc;
}

KEPT uint32_t sum_of_counter(uint32_t n) {
  uint32_t sum = 3;
  for (uint32_t i = 0; i < n; i++) sum += i * 0x61c88647 + 5;
  return sum;
}

KEPT void differences(uint32_t* out, const uint32_t* in, int n) {
  uint32_t last = 7;
  for (int i = 0; i < n; i++) {
    const uint32_t current = in[i];
    out[i] = current - last;
    last = current;
  }
}

KEPT void triples(uint32_t* out, const uint32_t* in, int n) {
  for (int i = 0; i < n; i++) out[i] = (in[3 * i + 2] ^ in[3 * i] >> 3) + (in[3 * i + 1] << 2 ^ 5);
}

KEPT void reverse(uint32_t* items, int n) {
  for (int i = 0; i < n / 2; i++) {
    const uint32_t first = items[i];
    memcpy(&items[i], &items[n - 1 - i], sizeof first);
    items[n - 1 - i] = first;
  }
}

KEPT double square(double x) { return pow(x, 2); }

int main(void) {
  uint32_t data[160];
  uint32_t hash = 1;
  for (int n = 0; n < 36; n++) {
    for (int i = 0; i < 160; i++) data[i] = hash = hash * 1664525 + 1013904223;
    differences(data + 40 + n % 3, data + (n & 1) * 40, n);
    triples(data + (n & 1 ? 110 : n % 7), data, n);
    reverse(data + 5, n);
    for (int i = 0; i < 160; i++) hash = hash * 31 + data[i];
    printf("%x %lx %x %x %x %g\n", crc32(hash), crc64(hash * 0x9e3779b97f4a7c15), crc16(hash, hash >> 16),
           crc8(hash), sum_of_counter(hash % 100), square(n * 1e153));
  }
  return 0;
}
