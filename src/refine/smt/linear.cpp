#include "refine/smt/linear.h"

#include <algorithm>

namespace theriac::smt {
namespace {

// A longer sum counts as an atom, which keeps the cost of a long chain linear.
constexpr size_t kMaxSummands = 160;

uint64_t key_of(const Summand& summand) {
  return uint64_t{summand.atom->id} * 2 + (summand.is_signed ? 1 : 0);
}

LinearForm atom_form(Term term, bool is_signed = false) { return {{{term, is_signed, 1}}}; }

// a + factor * b
LinearForm combined(LinearForm a, const LinearForm& b, uint64_t factor) {
  a.constant += factor * b.constant;
  for (const Summand& summand : b.summands) {
    auto place = std::ranges::lower_bound(a.summands, key_of(summand), {}, key_of);
    if (place == a.summands.end() || key_of(*place) != key_of(summand))
      place = a.summands.insert(place, {summand.atom, summand.is_signed});
    place->factor += factor * summand.factor;
  }
  return a;
}

// Whether the sum stays below this power of two without being reduced.
bool fits(const LinearForm& form, uint32_t bits) {
  uint64_t most = form.constant;
  for (const auto& [atom, is_signed, factor] : form.summands) {
    uint64_t part = 0;
    if (is_signed || atom.width() > bits || __builtin_mul_overflow(factor, low_mask(atom.width()), &part) ||
        __builtin_add_overflow(most, part, &most))
      return false;
  }
  return most <= low_mask(bits);
}

}  // namespace

const LinearForm& LinearForms::of(Term term) {
  if (const auto found = forms_.find(term); found != forms_.end()) return found->second;
  LinearForm form = compute(term);
  const uint64_t mask = low_mask(term.width());
  form.constant &= mask;
  for (Summand& summand : form.summands) summand.factor &= mask;
  std::erase_if(form.summands, [](const Summand& summand) { return summand.factor == 0; });
  return forms_[term] = form.summands.size() > kMaxSummands ? atom_form(term) : std::move(form);
}

// The value of a narrower term, which has wrapped at its own width.
LinearForm LinearForms::extended(Term term, bool is_signed) {
  if (fits(of(term), term.width() - (is_signed ? 1 : 0))) return of(term);
  if (is_signed || !term.is(Op::kConcat)) return atom_form(term, is_signed);
  return combined(extended(term[1], false), extended(term[0], false), uint64_t{1} << term[1].width());
}

LinearForm LinearForms::compute(Term term) {
  constexpr uint64_t kMinusOne = UINT64_MAX;
  switch (term->op) {
    case Op::kConstant: return {{}, term->value.low_word()};
    case Op::kAdd:
    case Op::kSub: return combined(of(term[0]), of(term[1]), term.is(Op::kAdd) ? 1 : kMinusOne);
    case Op::kMul:
      return term[1].is_constant() ? combined({}, of(term[0]), term[1]->value.low_word()) : atom_form(term);
    case Op::kBitXor:
      return term[1].is_all_ones() ? combined({{}, kMinusOne}, of(term[0]), kMinusOne) : atom_form(term);
    case Op::kConcat: return combined(extended(term[1], false), of(term[0]), uint64_t{1} << term[1].width());
    case Op::kExtract:
      return term->index == 0 && term[0].width() <= kMaxWidth ? of(term[0]) : atom_form(term);
    case Op::kSExt: return extended(term[0], true);
    default: return atom_form(term);
  }
}

std::optional<WideInt> LinearForms::difference(Term a, Term b) {
  if (a.width() == 0 || a.width() != b.width()) return std::nullopt;
  if (a == b) return WideInt(a.width(), 0);
  if (a.width() > kMaxWidth) return std::nullopt;
  const LinearForm& first = of(a);
  const LinearForm& second = of(b);
  const auto are_same = [](const Summand& x, const Summand& y) {
    return key_of(x) == key_of(y) && x.factor == y.factor;
  };
  if (!std::ranges::equal(first.summands, second.summands, are_same)) return std::nullopt;
  return WideInt(a.width(), first.constant - second.constant);
}

bool LinearForms::agree(Term a, Term b) {
  const uint32_t width = std::min(a.width(), b.width());
  const std::optional<WideInt> gap = difference(extract(a, 0, width), extract(b, 0, width));
  return gap && gap->is_zero();
}

Term LinearForms::representative(Term term) {
  if (term.width() > kMaxWidth) return term;
  const LinearForm& form = of(term);
  const Term offset = term->table->number(term.width(), form.constant);
  if (form.summands.empty()) return offset;
  std::vector<uint64_t> key = {term.width()};
  for (const Summand& summand : form.summands) key.insert(key.end(), {key_of(summand), summand.factor});
  Term& base = bases_[key];
  if (!base.exists()) base = term - offset;
  return base + offset;
}

}  // namespace theriac::smt
