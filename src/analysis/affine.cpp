#include "analysis/affine.h"

#include <algorithm>

namespace theriac {

std::optional<Affine> Affine::plus(const Affine& other, int64_t factor) const {
  const auto multiply_add = [&](int64_t own, int64_t added) {
    return wrapped(static_cast<uint64_t>(own) + static_cast<uint64_t>(added) * static_cast<uint64_t>(factor));
  };
  Affine sum = *this;
  sum.constant_ = multiply_add(constant_, other.constant_);
  for (const Term& term : other.terms()) {
    Term* const end = sum.terms_.data() + sum.term_count_;
    Term* same = std::find_if(sum.terms_.data(), end, [&](const Term& own) {
      return own.value == term.value && own.is_signed == term.is_signed;
    });
    if (same == end) {
      if (sum.term_count_ == kMaxTerms) return std::nullopt;
      *same = {term.value, term.is_signed, 0};
      ++sum.term_count_;
    }
    same->factor = multiply_add(same->factor, term.factor);
    if (same->factor == 0) *same = sum.terms_[--sum.term_count_];
  }
  return sum;
}

Affine Affine::plus(int64_t number) const { return *plus(Affine(width_, number)); }

std::optional<Affine> Affine::times(const Affine& other) const {
  if (other.term_count_ == 0) return times(other.constant_);
  return term_count_ == 0 ? std::optional(other.times(constant_)) : std::nullopt;
}

Value Affine::expand_frozen(const Function& fn, Builder& builder) const {
  const Value value = expand(fn, builder);
  return as_constant() ? value : builder.freeze(value);
}

Value Affine::expand(const Function& fn, Builder& builder) const {
  const TypeId type = fn.types().integer(width_);
  Value sum;
  const auto add = [&](Value part) { sum = sum ? builder.binary(Opcode::kAdd, sum, part) : part; };
  const auto resized = [&](const Term& term) {
    const Value value = fn.resolve(term.value);
    return fn.types().is_pointer(fn.type_of(value)) ? builder.cast(Opcode::kPtrToInt, value, type)
                                                    : builder.resize(value, type, term.is_signed);
  };
  for (const Term& term : terms()) {
    if (term.factor == -1) continue;
    add(term.factor == 1
            ? resized(term)
            : builder.binary(Opcode::kMul, resized(term), fn.constants().integer(type, term.factor)));
  }
  const bool starts_with_constant = !sum;
  if (starts_with_constant) sum = fn.constants().integer(type, constant_);
  for (const Term& term : terms()) {
    if (term.factor == -1) sum = builder.binary(Opcode::kSub, sum, resized(term));
  }
  if (!starts_with_constant && constant_ != 0) add(fn.constants().integer(type, constant_));
  return sum;
}

}  // namespace theriac
