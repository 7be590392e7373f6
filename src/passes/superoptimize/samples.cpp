#include "passes/superoptimize/samples.h"

#include "analysis/int_range.h"
#include "base/hash.h"

namespace theriac::superoptimize {
namespace {

// The first samples differ from the very first in one input each, and are not steered.
constexpr size_t kProbeCount = 5;
constexpr size_t kRanks = kProbeCount - 1;

// Sums and shifts of random words overflow too often, so most numbers are shorter. The table holds how far
// each word is shifted right, in sixteenths of the width.
constexpr std::array<uint8_t, 8> kShrinkings = {0, 9, 0, 13, 4, 0, 11, 14};

constexpr auto kRandomWords = [] {
  std::array<std::array<uint64_t, kSampleCount>, kRanks> words{};
  for (size_t rank = 0; rank < kRanks; ++rank) {
    for (size_t sample = 0; sample < kSampleCount; ++sample)
      words[rank][sample] = hash_words(rank, sample, rank * sample + 1);
  }
  return words;
}();

// A nearby number that agrees with the facts, though not always with all of them.
uint64_t admit(const Term& input, uint64_t word) {
  const InputFacts& facts = input.facts;
  const uint64_t mask = low_mask(input.step.width);
  if (((word - facts.low) & mask) > facts.span) word = facts.low + word % (facts.span + 1);
  return ((word & ~facts.zeros) | facts.ones) & mask;
}

// The number that the first operand must be near for the step to change its behavior.
std::optional<Operand> bound_of(const Step& step) {
  if (step.op == Opcode::kICmp || is_integer_min_max(step.intrinsic) || step.intrinsic == Intrinsic::kSCmp ||
      step.intrinsic == Intrinsic::kUCmp || step.intrinsic == Intrinsic::kUSubSat)
    return step.slots[1];
  return std::nullopt;
}

}  // namespace

Samples::Samples(const Formula& formula) : formula_(formula) {
  unsigned rank = 0;
  for (size_t i = 0; i < formula.terms.size(); ++i) {
    if (formula.terms[i].step.is_input()) draw_input(i, rank++);
  }
  evaluate();
  avoid_poison();
  aim_at_bounds();
  if (formula.terms.back().step.width == 1) aim_at_truths();
  ColumnDomain domain;
  relevant_ = matters<ColumnDomain>(domain, formula_, values_);
  find_essential_inputs();
}

void Samples::draw_input(size_t term, unsigned rank) {
  const Term& input = formula_.terms[term];
  const uint32_t width = input.step.width;
  const std::array<uint64_t, kSampleCount>& random = kRandomWords[rank];
  Column& column = values_[term].bits;
  column = ColumnDomain::each(width, [&](size_t i) {
    return sign_extend(random[i], width) >> (width * kShrinkings[i % kShrinkings.size()] / 16);
  });
  const uint64_t first = column[1] & low_mask(width - 1);
  std::fill_n(column.words.begin(), kProbeCount, first);
  column.words[rank + 1] = (first ^ (column[kSampleCount - 1] << 1 | 1)) & low_mask(width);
  // The inputs meet in the same edge cases, and then in different ones.
  const uint64_t sign = uint64_t{1} << (width - 1);
  const std::array<uint64_t, 5> edges = {0, low_mask(width), sign, sign - 1, 1};
  for (size_t i = 0; i < edges.size(); ++i)
    column.words[kProbeCount + i] = edges[i < 2 ? i : (i + rank) % edges.size()];
  if (rank != 0) column.words[kProbeCount + edges.size()] = 0;
  if (input.facts.span != low_mask(width) || (input.facts.zeros | input.facts.ones) != 0) {
    for (uint64_t& word : column.words) word = admit(input, word);
  }
  values_[term].poison = 0;
}

void Samples::evaluate() {
  ColumnDomain domain;
  for (size_t i = 0; i < formula_.terms.size(); ++i) {
    const Step& step = formula_.terms[i].step;
    if (!step.is_input()) values_[i] = value_of<ColumnDomain>(domain, step, values_);
  }
}

Column Samples::result_of(const Step& step) const {
  ColumnDomain domain;
  return value_of<ColumnDomain>(domain, step, values_).bits;
}

// Most numbers are too large for a shift amount, and few are multiples of an exact divisor.
void Samples::avoid_poison() {
  bool has_steered = false;
  for (size_t t = 0; t < formula_.terms.size(); ++t) {
    const Step& step = formula_.terms[t].step;
    const Operand a = step.slots[0];
    const Operand b = step.slots[1];
    const bool has_amount = is_shift(step.op) && !b.is_constant();
    if (!has_amount && !has_any(step.flags, Flags::kExact | Flags::kDisjoint | Flags::kNuw)) continue;
    for (SampleSet rest = values_[t].poison; rest != 0; rest &= rest - 1) {
      const auto i = static_cast<size_t>(std::countr_zero(rest));
      if (has_amount) steer(b, i, at(b, i) % b.width, UINT64_MAX);
      if (has(step.flags, Flags::kExact)) steer_step(step, i, (*this)[t][i], UINT64_MAX);
      if (has(step.flags, Flags::kDisjoint)) steer(a, i, 0, at(b, i));
      if (step.op == Opcode::kSub) steer(b, i, at(a, i) / (i + 1), UINT64_MAX);
      has_steered = true;
    }
  }
  if (has_steered) evaluate();
}

// A conjunction of several tests is rarely true by chance.
void Samples::aim_at_truths() {
  constexpr int kFewCases = 5;
  constexpr SampleSet kSpareSamples = 0x4924'9000;
  const auto true_cases = static_cast<int>(std::ranges::count((*this)[formula_.root()].words, 1));
  const int false_cases = static_cast<int>(kSampleCount) - true_cases;
  if (std::min(true_cases, false_cases) >= kFewCases) return;
  for (SampleSet rest = kSpareSamples; rest != 0; rest &= rest - 1)
    steer(formula_.operand(formula_.root()), static_cast<size_t>(std::countr_zero(rest)),
          true_cases < kFewCases ? 1 : 0, 1);
  evaluate();
}

// Random numbers are hardly ever equal. Each of the later samples puts one comparison at its bound or next
// to it, and some put a second one there as well.
void Samples::aim_at_bounds() {
  constexpr size_t kFirstAimed = 12;
  constexpr std::array<int64_t, 5> kOffsets = {0, 1, 0, -1, 0};
  SmallVector<const Step*, kMaxTerms> tests;
  for (const Term& term : formula_.terms) {
    if (bound_of(term.step)) tests.push_back(&term.step);
  }
  for (size_t round = 0; round < std::min<size_t>(tests.size(), 2); ++round) {
    for (size_t i = kFirstAimed + round; i < kSampleCount; i += 1 + 2 * round) {
      const Step& test = *tests[(i + round) % tests.size()];
      const auto offset = static_cast<uint64_t>(kOffsets[(i / tests.size() + round) % kOffsets.size()]);
      steer(test.slots[0], i, at(*bound_of(test), i) + offset, UINT64_MAX);
    }
    evaluate();
  }
}

// Changes the inputs of one sample in the hope that some bits of the operand take the wanted values.
void Samples::steer(Operand operand, size_t sample, uint64_t wanted, uint64_t bits) {
  if (operand.is_constant()) return;
  const Term& term = formula_.terms[operand.term];
  bits &= low_mask(operand.width);
  if (bits == 0) return;
  if (!term.step.is_input()) return steer_step(term.step, sample, wanted & low_mask(operand.width), bits);
  uint64_t& word = values_[operand.term].bits.words[sample];
  word = admit(term, (word & ~bits) | (wanted & bits));
}

void Samples::steer_comparison(const Step& step, size_t sample, bool truth) {
  const uint32_t width = step.slots[0].width;
  const WideInt bound(width, at(step.slots[1], sample));
  const std::optional<IntRange> allowed =
      IntRange::satisfying(truth ? step.predicate : inverse(step.predicate), IntRange(bound));
  if (!allowed || allowed->contains(WideInt(width, at(step.slots[0], sample)))) return;
  steer(step.slots[0], sample,
        allowed->low().low_word() + (kRandomWords[0][sample] & allowed->span().low_word()), UINT64_MAX);
}

void Samples::steer_step(const Step& step, size_t sample, uint64_t wanted, uint64_t bits) {
  using enum Opcode;
  const Operand first = step.slots[0];
  const Operand second = step.slots[1];
  const uint64_t other = at(second, sample);
  const uint64_t distance = other % kMaxWidth;
  switch (step.op) {
    case kAdd: return steer(first, sample, wanted - other, bits);
    case kSub:
      if (first.is_constant()) return steer(second, sample, first.number - wanted, bits);
      return steer(first, sample, wanted + other, bits);
    case kXor: return steer(first, sample, wanted ^ other, bits);
    case kAnd:
      steer(second, sample, wanted, bits & wanted);
      return steer(first, sample, wanted, bits & (other | wanted));
    case kOr:
      steer(second, sample, wanted, bits & ~wanted);
      return steer(first, sample, wanted, bits & ~(other & wanted));
    case kShl:
      if (first.is_constant() && wanted != 0) {
        const auto amount = static_cast<uint64_t>(std::countr_zero(wanted) - std::countr_zero(first.number));
        return steer(second, sample, amount % step.width, UINT64_MAX);
      }
      return steer(first, sample, wanted >> distance, bits >> distance);
    case kLShr:
    case kAShr:
      return steer(first, sample, wanted << distance,
                   has(step.flags, Flags::kExact) ? UINT64_MAX : bits << distance);
    case kMul: return steer(first, sample, other == 0 ? 0 : wanted / other, bits);
    case kUDiv:
    case kSDiv: return steer(first, sample, wanted * other, bits);
    case kSelect: {
      bool side = at(first, sample) != 0;
      if (const Operand arm = step.slots[side ? 1 : 2]; arm.is_constant() && arm.number != wanted)
        side = !side;
      steer(first, sample, side ? 1 : 0, 1);
      return steer(step.slots[side ? 1 : 2], sample, wanted, bits);
    }
    case kICmp: return steer_comparison(step, sample, wanted != 0);
    default: break;
  }
  const auto count = static_cast<uint32_t>(std::min<uint64_t>(wanted, step.width));
  if (step.intrinsic == Intrinsic::kCtPop)
    wanted = low_mask(count) << sample % (step.width - count + 1) % kMaxWidth;
  if (step.intrinsic == Intrinsic::kCtlz) wanted = low_mask(step.width - count);
  if (step.intrinsic == Intrinsic::kCttz) wanted = ~low_mask(count);
  steer(first, sample, wanted, bits);
}

void Samples::find_essential_inputs() {
  const Column& root = values_[formula_.root()].bits;
  for (size_t probe = 1; probe < kProbeCount && (relevant_ & 1) != 0; ++probe) {
    if ((relevant_ >> probe & 1) == 0 || root[probe] == root[0]) continue;
    TermSet changed = 0;
    for (TermSet rest = formula_.inputs; rest != 0; rest &= rest - 1) {
      const Column& input = (*this)[static_cast<size_t>(std::countr_zero(rest))];
      if (input[probe] != input[0]) changed |= rest & -rest;
    }
    if (std::has_single_bit(changed)) essential_ |= changed;
  }
}

// The probes have served their purpose, and say little else, so they go first.
void Samples::add(std::initializer_list<Assignment> assignments) {
  for (const Assignment& assignment : assignments) {
    const size_t sample = ++added_ < kProbeCount ? added_ : kSampleCount + kProbeCount - 1 - added_;
    for (size_t i = 0; i < formula_.terms.size(); ++i) {
      if (formula_.terms[i].step.is_input()) values_[i].bits.words[sample] = assignment[i];
    }
  }
  evaluate();
  ColumnDomain domain;
  relevant_ = matters<ColumnDomain>(domain, formula_, values_);
}

}  // namespace theriac::superoptimize
