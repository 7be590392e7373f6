// Noise, block compression and rectangle packing (Debian: libstb-dev): float math, small arrays, tables.
#include <stdio.h>
#include <string.h>
#define STB_DXT_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_perlin.h>
#include <stb/stb_rect_pack.h>

enum { BLOCKS = 160, RECTS = 6000, WIDTH = 2048 };
static stbrp_rect rects[RECTS];
static stbrp_node nodes[WIDTH];

int main(void) {
  unsigned hash = 0;
  for (int block = 0; block < BLOCKS * BLOCKS; block++) {
    unsigned char pixels[64], packed[16];
    for (int i = 0; i < 64; i++) {
      float x = (block % BLOCKS * 4 + i / 4 % 4) / 37.0f, y = (block / BLOCKS * 4 + i / 16) / 37.0f;
      pixels[i] = (int)(128 + 60 * stb_perlin_fbm_noise3(x, y, i % 4, 2, 0.5f, 2));
    }
    for (int mode = 0; mode < 6; mode++) {
      stb_compress_dxt_block(packed, pixels, 1, mode % 2 ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
      for (int i = 0; i < 16; i++) hash = hash * 31 + packed[i];
    }
  }
  stbrp_context context;
  stbrp_init_target(&context, WIDTH, WIDTH, nodes, WIDTH);
  for (int i = 0; i < RECTS; i++) rects[i] = (stbrp_rect){i, 1 + i * 7 % 41, 1 + i * 13 % 37};
  stbrp_pack_rects(&context, rects, RECTS);
  for (int i = 0; i < RECTS; i++) hash += rects[i].x * rects[i].y;
  printf("%08x\n", hash);
  return 0;
}
