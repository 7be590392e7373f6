void scale(float* values, const float* factor, int count) {
  for (int i = 0; i < count; i++) values[i] *= *factor;
}
