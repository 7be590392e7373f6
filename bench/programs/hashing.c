// Hash functions, a hash table and number formatting (Debian: libxxhash-dev, libstb-dev): 64-bit mixing, varargs.
#define STB_DS_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#define XXH_INLINE_ALL
#include <stb/stb_ds.h>
#include <stb/stb_sprintf.h>
#include <stdio.h>
#include <xxhash.h>

static char text[1 << 16];

int main(void) {
  struct { char *key; int value; } *counts = NULL;
  unsigned long long hash = 0;
  sh_new_arena(counts);
  for (int round = 0; round < 300; round++) {
    int size = 0;
    while (size < (int)sizeof text - 100) {
      char *word = text + size;
      size += stbsp_sprintf(word, "%x:%8.3f", (unsigned)(hash % 997), (hash >> 9 & 63) / 7.0);
      hash = XXH3_64bits_withSeed(word, text + size - word, hash + size);
      int count = shget(counts, word);
      shput(counts, word, count + 1);
    }
    for (int i = 0; i < 20; i++) hash += XXH32(text, size, i) + XXH64(text, size, i) + XXH3_64bits(text + i, size - i);
  }
  printf("%llx %d\n", hash, (int)shlen(counts));
  return 0;
}
