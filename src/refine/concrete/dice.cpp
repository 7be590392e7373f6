#include "refine/concrete/dice.h"

#include "base/float.h"

namespace theriac::refine::concrete {

Datum datum_of(LaneType type, int64_t number) {
  return Datum::number(
      type, type.is_float() ? Float::from_integer(type.format, WideInt::from_signed(64, number), true).bits()
                            : WideInt::from_signed(type.width, number));
}

Dice::Dice(const Aim& aim, std::span<const int64_t> constants)
    : aim_(aim), constants_(constants), engine_(aim.seed) {
  constexpr uint64_t kTextures = static_cast<uint64_t>(Texture::kEdges) + 1;
  // A long run needs sums that do not overflow, and a sorting loop that does not take quadratic time.
  texture_ = aim.kind == Aim::Kind::kMixed  ? Texture(below(kTextures))
             : aim.kind == Aim::Kind::kLong ? Texture(below(static_cast<uint64_t>(Texture::kFalling)))
                                            : Texture::kRising;
  is_terminated_ = aim.kind == Aim::Kind::kLong || (aim.kind == Aim::Kind::kMixed && one_in(2));
  first_element_ = one_in(3) ? -static_cast<int64_t>(aim.size / 2) : between(1, 3);
}

Datum Dice::edge(LaneType type) {
  const uint32_t width = type.width;
  if (type.is_float()) {
    const WideInt infinity = Float::infinity(type.format).bits();
    const WideInt one(width, 1);
    const std::array edges = {WideInt(width, 0), one, infinity - one, infinity,
                              Float::preferred_nan(type.format).bits()};
    const WideInt& bits = edges[below(edges.size())];
    return Datum::number(type, one_in(2) ? bits : bits | WideInt::signed_min(width));
  }
  const auto position =
      static_cast<uint32_t>(one_in(2) ? width - 1 - below(std::min(width, 2U)) : below(width));
  const WideInt near = WideInt::one_bit(width, position) + WideInt::from_signed(width, between(-2, 1));
  return Datum::number(type, one_in(4) ? -near : near);
}

Datum Dice::random(LaneType type) {
  constexpr int64_t kMaxNumerator = 1000;
  constexpr int64_t kDenominator = 7;
  if (!type.is_float())
    return Datum::number(type, WideInt::from_words(type.width, std::array{engine_(), engine_()}));
  const auto real = [&](int64_t number) { return Float(type.format, datum_of(type, number).bits); };
  return Datum::number(type, (real(between(-kMaxNumerator, kMaxNumerator)) / real(kDenominator)).bits());
}

Datum Dice::remembered(LaneType type, int64_t number) {
  earlier_.push_back(number);
  return datum_of(type, number);
}

Datum Dice::argument(LaneType type) {
  const auto size = static_cast<int64_t>(aim_.size);
  if (aim_.kind == Aim::Kind::kLong) return datum_of(type, one_in(4) ? between(1, 3) : size);
  if (aim_.kind == Aim::Kind::kVast)
    return datum_of(type, one_in(4) ? 0 : INT32_MAX - between(0, INT32_MAX / 4));
  const auto nearby = [&](int64_t number) {
    return static_cast<int64_t>(static_cast<uint64_t>(number) + (one_in(2) ? 0 : between(-1, 1)));
  };
  switch (below(16)) {
    case 0: return edge(type);
    case 1: return one_in(2) ? edge(type) : random(type);
    case 2: return remembered(type, constants_.empty() ? size : nearby(constants_[below(constants_.size())]));
    case 3:
    case 4: return remembered(type, between(-2, 3));
    case 5:
    case 6: return remembered(type, between(0, size));
    case 7: return remembered(type, nearby(earlier_[below(earlier_.size())]));
    default: return remembered(type, size);
  }
}

Datum Dice::element(LaneType type, int64_t index) {
  constexpr int64_t kSmall = 9;
  const bool ends_here = is_terminated_ && index == static_cast<int64_t>(aim_.size);
  if (ends_here) return datum_of(type, 0);
  const Datum datum = [&] {
    switch (texture_) {
      case Texture::kSmall: return datum_of(type, between(-kSmall, kSmall));
      case Texture::kPositive: return datum_of(type, between(1, kSmall));
      case Texture::kRising: return datum_of(type, first_element_ + index);
      case Texture::kFalling: return datum_of(type, first_element_ + static_cast<int64_t>(aim_.size) - index);
      case Texture::kEqual: return one_in(4 + aim_.size) ? argument(type) : datum_of(type, earlier_.back());
      case Texture::kRandom: return random(type);
      case Texture::kLikeArguments: return argument(type);
      case Texture::kEdges: break;
    }
    return one_in(2 + aim_.size / 2) ? edge(type) : datum_of(type, between(-1, 2));
  }();
  return is_terminated_ && datum.bits.is_zero() ? datum_of(type, 1) : datum;
}

}  // namespace theriac::refine::concrete
