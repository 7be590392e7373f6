#include "refine/simulation/reductions.h"

#include <algorithm>

namespace theriac::refine {
namespace {

// A term with more operands counts as one, which keeps the cost of a long chain linear.
constexpr size_t kMaxOperands = 160;
constexpr uint64_t kMaxPower = 16;

Term neutral(Reduction reduction, Term like) {
  switch (reduction) {
    case Reduction::kMul: return like.number(1);
    case Reduction::kAnd:
    case Reduction::kUMin: return like.number(-1);
    case Reduction::kSMin: return like->table->constant(WideInt::signed_max(like.width()));
    case Reduction::kSMax: return like->table->constant(WideInt::signed_min(like.width()));
    default: return like.number(0);
  }
}

// Whether the term combines its last two operands in this way.
bool is_step_of(Reduction reduction, Term term) {
  using enum smt::Op;
  if (reduction < Reduction::kSMin)
    return term.is(std::array{kAdd, kBitXor, kBitOr, kBitAnd, kMul}[static_cast<size_t>(reduction)]);
  return term.is(kIte) &&
         (term == combine(reduction, term[1], term[2]) || term == combine(reduction, term[2], term[1]));
}

// Numbers the terms so that those which share a symbol get the same number. A symbol that most of them
// mention, such as the key of a search, does not count.
std::vector<size_t> clusters_of(std::span<const Term> terms) {
  std::map<uint32_t, std::vector<size_t>> users;
  std::vector<size_t> clusters;
  for (const Term term : terms) {
    for (const Term symbol : smt::symbols_in({&term, 1})) users[symbol->id].push_back(clusters.size());
    clusters.push_back(clusters.size());
  }
  for (const auto& [symbol, own] : users) {
    if (own.size() > std::max<size_t>(terms.size() / 2, 2) || own.size() < 2) continue;
    for (const size_t user : own)
      std::ranges::replace(clusters, size_t{clusters[user]}, size_t{clusters[own[0]]});
  }
  return clusters;
}

}  // namespace

Term combine(Reduction reduction, Term a, Term b) {
  switch (reduction) {
    case Reduction::kAdd: return a + b;
    case Reduction::kXor: return a ^ b;
    case Reduction::kOr: return a | b;
    case Reduction::kAnd: return a & b;
    case Reduction::kMul: return a * b;
    case Reduction::kSMin: return ite(slt(a, b), a, b);
    case Reduction::kSMax: return ite(slt(a, b), b, a);
    case Reduction::kUMin: return ite(ult(a, b), a, b);
    default: return ite(ult(a, b), b, a);
  }
}

// Only a sum has its operands more than once over.
void Reductions::add(Reduction reduction, Bag& bag, const Bag& more, uint64_t times) {
  const Term factor = bag.constant.number(static_cast<int64_t>(times));
  bag.constant = combine(reduction, bag.constant, more.constant * factor);
  for (const auto& [id, count] : more.counts) {
    uint64_t& own = bag.counts[id];
    own += times * count;
    if (reduction == Reduction::kAdd) own &= low_mask(factor.width());
    if (reduction == Reduction::kXor) own %= 2;
    if (reduction > Reduction::kXor && reduction != Reduction::kMul) own = 1;
    if (own == 0) bag.counts.erase(id);
  }
}

Reductions::Bag Reductions::take_common(Reduction reduction, Bag& a, Bag& b) {
  Bag common{neutral(reduction, a.constant)};
  if (reduction == Reduction::kAdd || a.constant == b.constant) {
    std::swap(common.constant, b.constant);
    a.constant = reduction == Reduction::kAdd ? a.constant - common.constant : b.constant;
  }
  std::ranges::set_intersection(a.counts, b.counts, std::inserter(common.counts, common.counts.end()));
  for (const auto& [id, count] : common.counts) {
    a.counts.erase(id);
    b.counts.erase(id);
  }
  return common;
}

Term Reductions::fold(Reduction reduction, const Bag& bag) {
  Term all = bag.constant;
  for (const auto& [id, count] : bag.counts) {
    const Term operand = all->table->at(id);
    const bool is_sum = reduction == Reduction::kAdd;
    const Term part = is_sum ? operand * operand.number(static_cast<int64_t>(count)) : operand;
    for (uint64_t i = 0; i < (is_sum ? 1 : count); ++i)
      all = all == neutral(reduction, all) ? part : combine(reduction, all, part);
  }
  return all;
}

Reductions::Bag Reductions::operands_of_sum(Term term) {
  const smt::LinearForm& form = sums_.of(term);
  Bag bag{term->table->number(term.width(), form.constant)};
  for (const auto& [atom, is_signed, factor] : form.summands) {
    const Term part = (is_signed ? smt::sext : smt::zext)(atom, term.width());
    const bool may_come_apart = part != term && part.is(smt::Op::kIte);
    add(Reduction::kAdd, bag,
        may_come_apart ? operands(Reduction::kAdd, part) : Bag{term.number(0), {{part->id, 1}}}, factor);
  }
  return bag;
}

// What both arms have is taken out of the choice, as a vectorizer does with `if (c) sum += x`.
Reductions::Bag Reductions::operands_of_choice(Reduction reduction, Term term) {
  Bag first = operands(reduction, term[1]);
  Bag second = operands(reduction, term[2]);
  Bag bag = take_common(reduction, first, second);
  const Term rest = ite(term[0], fold(reduction, first), fold(reduction, second));
  add(reduction, bag, {neutral(reduction, term), {{rest->id, 1}}}, 1);
  return bag;
}

const Reductions::Bag& Reductions::operands(Reduction reduction, Term term) {
  const std::pair key(reduction, term->id);
  if (const auto found = bags_.find(key); found != bags_.end()) return found->second;
  const Bag whole{neutral(reduction, term), {{term->id, 1}}};
  Bag bag = whole;
  if (term.is_constant()) {
    bag = {term};
  } else if (reduction != Reduction::kAdd && is_step_of(reduction, term)) {
    bag = operands(reduction, term[term->operands.size() - 2]);
    add(reduction, bag, operands(reduction, term->operands.back()), 1);
  } else if (term.is(smt::Op::kIte)) {
    bag = operands_of_choice(reduction, term);
  } else if (reduction == Reduction::kAdd) {
    bag = operands_of_sum(term);
  }
  const auto is_high_power = [&](const auto& entry) {
    return reduction == Reduction::kMul && entry.second > kMaxPower;
  };
  if (bag.counts.size() > kMaxOperands || std::ranges::any_of(bag.counts, is_high_power)) bag = whole;
  return bags_[key] = std::move(bag);
}

std::optional<Reductions::Equations> Reductions::split(Term a, Term b) {
  if (a.width() != b.width() || a.width() == 0 || a.width() > smt::LinearForms::kMaxWidth)
    return std::nullopt;
  for (const Reduction reduction : kReductions) {
    if (!is_step_of(reduction, a) && !is_step_of(reduction, b)) continue;
    std::array bags{operands(reduction, a), operands(reduction, b)};
    const Bag common = take_common(reduction, bags[0], bags[1]);
    if (bags[0].constant != bags[1].constant) continue;
    std::vector<Term> rest;
    for (const Bag& bag : bags) {
      for (const auto& [id, count] : bag.counts) rest.push_back(a->table->at(id));
    }
    const std::vector<size_t> clusters = clusters_of(rest);
    std::map<size_t, std::array<Bag, 2>> parts;
    auto cluster = clusters.begin();
    for (size_t side = 0; side < 2; ++side) {
      const Bag empty{neutral(reduction, a)};
      for (const auto& entry : bags[side].counts)
        parts.try_emplace(*cluster++, std::array{empty, empty}).first->second[side].counts.insert(entry);
    }
    if (common.counts.empty() && parts.size() == 1) continue;
    Equations equations;
    for (const auto& [number, sides] : parts)
      equations.push_back({fold(reduction, sides[0]), fold(reduction, sides[1])});
    return equations;
  }
  return std::nullopt;
}

}  // namespace theriac::refine
