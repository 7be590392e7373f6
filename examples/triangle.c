unsigned remainder_of_triangle(unsigned n) { return n * (n + 1) & 1; }
