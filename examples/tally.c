struct stats {
  int calls;
  float total;
};

void tally(struct stats* stats, const float* samples, const float* weight, int count) {
  for (int i = 0; i < count; i++) {
    stats->calls++;
    stats->total += samples[i] * *weight;
  }
}
