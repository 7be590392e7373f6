#include "semantics/poison/numbers.h"

#include <random>
#include <vector>

#include "semantics/poison/registry.h"

namespace theriac::semantics {
namespace {

// Up to this many poison bits, every filling is tried.
constexpr uint32_t kMaxEnumeratedBits = 20;
// Beyond this many, samples come first, since they usually reach the ceiling.
constexpr uint32_t kMaxUnsampledBits = 10;
constexpr unsigned kSamplesPerBit = 256;

// Extremes and single bits matter most to products, and numbers near the other operand to quotients.
WideInt sample(const WideInt& other, std::mt19937_64& random) {
  const uint32_t width = other.width();
  const auto position = static_cast<uint32_t>(random() % width);
  switch (random() % 9) {
    case 0: return {width, 0};
    case 1: return WideInt::all_ones(width);
    case 2: return WideInt::one_bit(width, position);
    case 3: return ~WideInt::one_bit(width, position);
    case 4: return other;
    case 5: return -other;
    case 6: return other - WideInt::one_bit(width, position);
    default: break;
  }
  std::vector<uint64_t> words(other.words().size());
  for (uint64_t& word : words) word = random();
  return WideInt::from_words(width, words).lshr(random() % 2 == 0 ? 0 : position);
}

class NumberContext : public Context<ConcreteDomain> {
 public:
  NumberContext(ConcreteDomain& domain, Chooser choose) : Context(domain), choose_(choose) {}

  WideInt fill(std::string_view /*role*/, const MaskedNumber& value) override {
    return value.bits | (choose_(value.mask) & value.mask);
  }
  bool needs_only_the_worst() const override { return false; }
  std::optional<WideInt> known(const WideInt& bits) const override { return bits; }

  WideInt unite(const Union<ConcreteDomain>& question) override {
    const MaskedNumber& a = question.a;
    const MaskedNumber& b = question.b;
    const WideInt ceiling = question.ceiling();
    WideInt found(ceiling.width(), 0);
    const auto goes_on = [&](const WideInt& x, const WideInt& y) {
      found = found | (question.run(a.bits | (x & a.mask), b.bits | (y & b.mask)) & ceiling);
      return found != ceiling;
    };
    const uint32_t free_bits = a.mask.popcount() + b.mask.popcount();
    if (free_bits > kMaxUnsampledBits) {
      std::mt19937_64 random(1);
      for (unsigned i = 0; i < kSamplesPerBit * a.bits.width(); ++i) {
        const WideInt x = a.bits | (sample(b.bits, random) & a.mask);
        if (!goes_on(x, sample(x, random))) return found;
      }
    }
    if (free_bits > kMaxEnumeratedBits) {
      throw Undecided("the exact poison bits of this " + std::string(opcode_name(question.op)) +
                      " depend on too many fillings");
    }
    for_each_subset(a.mask, [&](const WideInt& x) {
      for_each_subset(b.mask, [&](const WideInt& y) { return goes_on(x, y); });
      return found != ceiling;
    });
    return found;
  }

 private:
  Chooser choose_;
};

}  // namespace

std::optional<MaskedNumber> apply(Semantics semantics, const Operation& op, const MaskedNumber& a,
                                  const MaskedNumber& b, Chooser choose) {
  ConcreteDomain domain;
  NumberContext context(domain, choose);
  const MaskedOutcome<ConcreteDomain> outcome = apply(context, semantics, op, a, b);
  return outcome.ub ? std::nullopt : std::optional(outcome.value);
}

std::optional<bool> selects_first(Semantics semantics, const MaskedNumber& condition, const MaskedNumber& a,
                                  const MaskedNumber& b, Chooser choose) {
  ConcreteDomain domain;
  NumberContext context(domain, choose);
  const auto selection = kDefinitions<ConcreteDomain>[semantics.index()].select(context, condition, a, b);
  return selection.is_poison ? std::nullopt : std::optional(selection.takes_first);
}

void for_each_subset(const WideInt& mask, FunctionRef<bool(const WideInt&)> visit) {
  for (WideInt subset(mask.width(), 0); visit(subset) && subset != mask;) subset = (subset - mask) & mask;
}

std::string to_bit_string(const MaskedNumber& value) {
  std::string text;
  for (uint32_t i = value.bits.width(); i-- > 0;)
    text += value.mask.bit(i) ? 'p' : value.bits.bit(i) ? '1' : '0';
  return text;
}

std::optional<MaskedNumber> parse_bit_string(std::string_view text) {
  if (text.empty() || text.find_first_not_of("01p") != std::string_view::npos) return std::nullopt;
  const auto width = static_cast<uint32_t>(text.size());
  MaskedNumber value{{width, 0}, {width, 0}};
  for (const char digit : text) {
    value.bits = value.bits.shl(1) | WideInt(width, digit == '1' ? 1 : 0);
    value.mask = value.mask.shl(1) | WideInt(width, digit == 'p' ? 1 : 0);
  }
  return value;
}

}  // namespace theriac::semantics
