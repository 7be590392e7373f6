#include "refine/smt/term.h"

#include <algorithm>

#include "base/hash.h"

namespace theriac::smt {
namespace {

// Operations on a tree of constants are applied to its leaves, which must therefore be few.
constexpr unsigned kMaxLeaves = 24;

Term map_arms(Term tree, FunctionRef<Term(Term)> function, TermMap<Term>& done) {
  if (const auto found = done.find(tree); found != done.end()) return found->second;
  if (!tree.is(Op::kIte)) return done[tree] = function(tree);
  const Term first = map_arms(tree[1], function, done);
  const Term result = ite(tree[0], first, map_arms(tree[2], function, done));
  return done[tree] = result;
}

}  // namespace

Term Term::number(int64_t value) const {
  return width() == 0 ? node_->table->truth(value != 0)
                      : node_->table->constant(WideInt::from_signed(width(), value));
}

size_t Terms::NodeHash::operator()(const Node* node) const {
  uint64_t hash = hash_words(node->op, node->width, node->index, node->value.low_word());
  for (const Term operand : node->operands) hash = hash_mix(hash, operand->id);
  return hash;
}

bool Terms::SameNode::operator()(const Node* a, const Node* b) const {
  return a->op == b->op && a->width == b->width && a->index == b->index && a->value == b->value &&
         std::ranges::equal(a->operands, b->operands);
}

Term Terms::intern(Node node) {
  if (const auto found = index_.find(&node); found != index_.end()) return Term(*found);
  if (size() == kMaxTerms) throw TooLarge();
  node.id = size();
  node.table = this;
  for (const Term operand : node.operands) node.traits |= operand->traits;
  if (node.op == Op::kFloat) node.traits |= kFloating;
  if (node.op == Op::kConstant) node.leaves = 1;
  if (node.op == Op::kIte && node.operands[1]->leaves != 0 && node.operands[2]->leaves != 0) {
    const unsigned leaves = node.operands[1]->leaves + node.operands[2]->leaves;
    node.leaves = leaves <= kMaxLeaves ? leaves : 0;
  }
  const Node* stored = &nodes_.emplace_back(std::move(node));
  index_.insert(stored);
  return Term(stored);
}

Term Terms::symbol(const Origin& origin, uint32_t width, std::span<const Term> operands, uint8_t traits) {
  std::vector<uint32_t> signature = {traits, width};
  for (const Term operand : operands) signature.push_back(operand.width());
  const auto [entry, is_new] = symbols_.try_emplace({origin, std::move(signature)}, origins_.size());
  if (is_new) origins_.push_back(origin);
  if (!operands.empty()) traits |= kFunction;
  return intern({.op = Op::kSymbol,
                 .traits = traits,
                 .width = width,
                 .index = entry->second,
                 .operands = SmallVector<Term, 3>(operands)});
}

Term Terms::fresh(const Origin& origin, uint32_t width, uint8_t traits) {
  origins_.push_back(origin);
  return intern({.op = Op::kSymbol,
                 .traits = traits,
                 .width = width,
                 .index = static_cast<uint32_t>(origins_.size() - 1)});
}

std::vector<Term> subterms(std::span<const Term> roots, unsigned traits) {
  std::vector<Term> found;
  TermSet seen;
  const auto visit = [&](Term term) {
    if (term.exists() && (traits == 0 || term.has(traits)) && seen.insert(term).second) found.push_back(term);
  };
  std::ranges::for_each(roots, visit);
  for (size_t next = 0; next < found.size();) std::ranges::for_each(found[next++]->operands, visit);
  std::ranges::sort(found, {}, [](Term term) { return term->id; });
  return found;
}

std::vector<Term> symbols_in(std::span<const Term> roots, unsigned traits) {
  std::vector<Term> found = subterms(roots, traits);
  std::erase_if(found,
                [&](Term term) { return !term.is(Op::kSymbol) || (traits != 0 && !term->operands.empty()); });
  return found;
}

void rewrite(std::span<Term> roots, unsigned traits, FunctionRef<Term(Term, std::span<const Term>)> replace) {
  TermMap<Term> changed;
  const auto update = [&](Term& term) {
    const auto found = term.exists() ? changed.find(term) : changed.end();
    if (found != changed.end()) term = found->second;
  };
  for (const Term term : subterms(roots, traits)) {
    SmallVector<Term, 3> operands = term->operands;
    std::ranges::for_each(operands, update);
    Term result = replace(term, operands);
    if (!result.exists() && !std::ranges::equal(operands, term->operands))
      result = make(term->op, term.width(), term->index, operands);
    if (result.exists()) changed[term] = result;
  }
  std::ranges::for_each(roots, update);
}

void substitute(std::span<Term> roots, unsigned traits, const TermMap<Term>& replacements) {
  rewrite(roots, traits, [&](Term term, std::span<const Term>) {
    const auto found = replacements.find(term);
    return found == replacements.end() ? Term() : found->second;
  });
}

Term map_arms(Term tree, FunctionRef<Term(Term)> function) {
  if (!tree.is(Op::kIte)) return function(tree);
  TermMap<Term> done;
  return map_arms(tree, function, done);
}

}  // namespace theriac::smt
