// The functions of immintrin.h have no other definition, also in an optnone function or one for another CPU.
#include <immintrin.h>
__attribute__((optnone)) int sum(int x) { return _mm_cvtsi128_si32(_mm_add_epi32(_mm_set1_epi32(x), _mm_set1_epi32(2))); }
__attribute__((target("arch=skylake"))) int plain(int x) { return _mm_cvtsi128_si32(_mm_set1_epi32(x + 1)); }
int main(void) { return plain(sum(1)) != 4; }
