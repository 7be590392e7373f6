#include "explain/symbolic/formula.h"

namespace theriac::symbolic {
namespace {

constexpr uint32_t kMaxFormulaSize = 2000;

}  // namespace

bool FormulaPool::Key::operator==(const Key& other) const {
  const Node& a = *node;
  const Node& b = *other.node;
  return a.kind == b.kind && a.constant == b.constant && a.range == b.range && a.operands == b.operands &&
         (a.kind != Kind::kSum || a.terms == b.terms);
}

size_t FormulaPool::KeyHash::operator()(Key key) const {
  auto hash = static_cast<size_t>(key.node->kind);
  const auto mix = [&](Number number) { boost::hash_combine(hash, static_cast<uint64_t>(number)); };
  mix(key.node->constant);
  for (const Formula operand : key.node->operands) mix(operand->serial);
  if (key.node->kind != Kind::kSum) return hash;
  for (const Term& term : key.node->terms) mix(term.factor ^ Number{term.atom->serial} << 32);
  return hash;
}

Node& FormulaPool::add(Node node) {
  node.pool = this;
  node.serial = static_cast<uint32_t>(nodes_.size());
  Node& added = nodes_.emplace_back(std::move(node));
  if (added.kind > Kind::kSum && added.kind < Kind::kNotNegative) added.terms = {{Formula(&added), 1}};
  return added;
}

Formula FormulaPool::intern(Node node) {
  if (const Formula found = known_.get({&node})) return found;
  const auto include = [&](Formula part) {
    node.size += part->size;
    node.signature |= part->signature;
    node.is_varying |= part->is_varying;
  };
  for (const Term& term : node.terms) include(term.atom);
  for (const Formula operand : node.operands) include(operand);
  if (node.size > kMaxFormulaSize || !is_finite(node.constant) ||
      !std::ranges::all_of(node.terms, is_finite, &Term::factor))
    throw TooComplex();
  const Node& added = add(std::move(node));
  return known_[{&added}] = Formula(&added);
}

Formula FormulaPool::number(Number value) { return intern({.constant = value, .range = {value, value}}); }

Formula FormulaPool::truth(bool value) { return intern({.kind = value ? Kind::kAll : Kind::kAny}); }

Formula FormulaPool::symbol(Interval range, bool is_varying) {
  return Formula(&add({.kind = Kind::kSymbol,
                       .range = range,
                       .signature = uint64_t{1} << (symbol_count_++ % 64),
                       .is_varying = is_varying}));
}

void FormulaPool::define(Formula symbol, Formula condition) {
  Node& node = nodes_[symbol->serial];
  node.definition = condition;
  node.signature |= condition->signature;
}

}  // namespace theriac::symbolic
