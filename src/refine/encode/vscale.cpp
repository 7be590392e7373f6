// The value of `vscale`, and what `vscale_range` says about it.
#include <bit>

#include "refine/encode/features.h"
#include "refine/encode/world.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kVscaleWidth = 64;
constexpr uint32_t kExponentWidth = 6;

Term is_power_of_two(Term positive) { return is_zero(positive & (positive - positive.number(1))); }

}  // namespace

std::optional<VscaleRange> vscale_range_of(const Function& fn) {
  const std::optional<std::string_view> text = fn.module().attributes.find(fn.attributes(), "vscale_range");
  if (!text) return std::nullopt;
  const std::vector<int64_t> ends = numbers_in(*text);
  const auto exponent = [](int64_t power) {
    if (!std::has_single_bit(static_cast<uint64_t>(power))) throw Unsupported("this `vscale_range`");
    return static_cast<uint32_t>(std::countr_zero(static_cast<uint64_t>(power)));
  };
  if (ends.empty() || (ends.back() != 0 && ends.back() < ends.front()))
    throw Unsupported("this `vscale_range`");
  return VscaleRange{exponent(ends.front()), ends.back() == 0 ? kVscaleWidth - 1 : exponent(ends.back())};
}

uint64_t World::scale(const Type& type) const {
  if (type.scalable && pair_.vscale == 0) throw Unsupported("scalable vectors");
  return type.scalable ? pair_.vscale : 1;
}

Term World::vscale() {
  if (pair_.vscale != 0) return terms.number(kVscaleWidth, pair_.vscale);
  const Term one = terms.number(kVscaleWidth, 1);
  const std::optional<VscaleRange> range = vscale_range_of(pair_.source);
  if (!range) {
    const Term any = input({.name = "vscale"}, kVscaleWidth);
    approximations.push_back(
        {Direction::kStricter, !is_power_of_two(any), "whether `vscale` is a power of two"});
    return ite(is_zero(any), one, any);
  }
  const Term exponent = input({.name = "exponent of vscale"}, kExponentWidth);
  Term value = terms.constant(WideInt::one_bit(kVscaleWidth, range->least));
  for (uint32_t i = range->least + 1; i <= range->most; ++i)
    value = ite(equal(exponent, terms.number(kExponentWidth, i)),
                terms.constant(WideInt::one_bit(kVscaleWidth, i)), value);
  return value;
}

Term World::is_vscale_allowed(const Function& fn) {
  const std::optional<VscaleRange> range = vscale_range_of(fn);
  if (!range || (pair_.vscale == 0 && range == vscale_range_of(pair_.source))) return terms.truth(true);
  const Term value = vscale();
  const auto power = [&](uint32_t exponent) {
    return terms.constant(WideInt::one_bit(kVscaleWidth, exponent));
  };
  return is_power_of_two(value) && ule(power(range->least), value) && ule(value, power(range->most));
}

}  // namespace theriac::refine
