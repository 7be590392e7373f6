// An owned GMP integer, for the implementations of WideInt and Float.
#pragma once

#include <gmp.h>

#include "base/wide_int.h"

namespace theriac {

class BigNumber {
 public:
  BigNumber() { mpz_init(number_); }
  // Reads the bits as unsigned.
  explicit BigNumber(const WideInt& bits) : BigNumber() {
    mpz_import(number_, bits.words().size(), -1, sizeof(uint64_t), 0, 0, bits.words().data());
  }
  ~BigNumber() { mpz_clear(number_); }
  BigNumber(const BigNumber&) = delete;
  BigNumber& operator=(const BigNumber&) = delete;

  operator mpz_ptr() { return number_; }
  operator mpz_srcptr() const { return number_; }

  // The lowest bits of the magnitude.
  WideInt low_bits(uint32_t width) const {
    return WideInt::from_words(width, {mpz_limbs_read(number_), mpz_size(number_)});
  }

 private:
  mpz_t number_;
};

}  // namespace theriac
