#include "refine/fast_math/follow.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/hash.h"
#include "refine/encode/globals.h"
#include "refine/fast_math/algebra.h"

namespace theriac::refine {
namespace {

// Each tree of the source is held against each of the target.
constexpr size_t kMaxTreePairs = 100'000;

bool has_rewriting_flag(const Function& fn, Value value) {
  return arithmetic_kind(fn, value) != Expression::Kind::kLeaf &&
         has_any(fn[value.inst()].flags, kRewritingFlags);
}

// What an instruction is recognized by on the other side, from the best clue to the worst. Zero is no clue.
using Clues = std::array<uint64_t, 4>;

// The shape of an instruction leaves out the arithmetic that may have been rewritten.
IdVector<InstId, Clues> clues_of(const Function& fn, bool has_same_file) {
  IdVector<InstId, Clues> clues(fn.inst_id_limit());
  IdVector<InstId, uint64_t> shapes(fn.inst_id_limit());
  std::map<uint64_t, uint64_t> counts;
  const auto numbered = [&](uint64_t kind) { return hash_mix(kind, ++counts[kind]); };
  const auto shape_of = [&](Value value) -> uint64_t {
    if (value.is_local()) return shapes[value.inst()];
    if (value.is_global()) return hash_bytes(fn.module()[value.global()].name);
    return fn.constants().bits_of(fn.constants().unsplat(value)).value_or(WideInt()).low_word();
  };
  for (uint32_t i = 0; i < fn.argument_count(); ++i)
    clues[Function::argument(i)][0] = shapes[Function::argument(i)] = i + 1;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Inst& inst = fn[id];
      if (has_rewriting_flag(fn, id)) continue;
      const uint64_t kind = hash_words(inst.op, fn.types()[inst.type].kind, fn.types()[inst.type].bits);
      uint64_t operands = 0;
      for (const Value operand : inst.op == Opcode::kPhi ? std::span<const Value>() : fn.operands(id))
        operands = is_commutative(inst.op) ? operands + hash_mix(kind, shape_of(operand))
                                           : hash_mix(operands, shape_of(operand));
      shapes[id] = hash_mix(kind, operands);
      // Arithmetic that has lost its flags must not be taken for a leaf by its name.
      if (arithmetic_kind(fn, id) != Expression::Kind::kLeaf) {
        clues[id][2] = shapes[id];
        continue;
      }
      clues[id] = {fn.name(id).empty() ? 0 : hash_bytes(fn.name(id)),
                   has_same_file ? fn.annotations(id).source_offset : 0, numbered(shapes[id]),
                   numbered(kind)};
    }
  }
  return clues;
}

class Follower {
 public:
  Follower(Editor& source, const Function& target)
      : edit_(source),
        source_(source.function()),
        target_(target),
        source_clues_(clues_of(source_, &source_.module() == &target.module())),
        target_clues_(clues_of(target, &source_.module() == &target.module())) {}

  Following run() {
    std::vector<InstId> roots;
    for (const BlockId block : source_.blocks()) {
      for (const InstId id : source_.insts(block)) {
        if (has_rewriting_flag(source_, id)) roots.push_back(id);
      }
    }
    find_suggestions();
    if (roots.size() * suggestions_.size() > kMaxTreePairs) return {};
    std::vector<std::pair<InstId, Expression>> rewrites;
    for (const InstId root : roots) {
      if (std::optional<Expression> tree = rewritten(root)) rewrites.emplace_back(root, std::move(*tree));
    }
    Following following{!rewrites.empty()};
    for (const auto& [root, tree] : rewrites) {
      following.keeps_value_flags |= tree.any_of([](const Expression& node) {
        return !node.value && has_any(node.flags, Flags::kNoNans | Flags::kNoInfs);
      });
      replace_by_expression(edit_, root, tree);
    }
    edit_.erase_dead();
    return following;
  }

 private:
  // The floats that the target uses, its latest first.
  void find_suggestions() {
    const TypeTable& types = target_.types();
    std::set<uint32_t> seen;
    for (const BlockId block : target_.blocks()) {
      for (const InstId id : target_.insts(block)) {
        for (const Value operand : target_.operands(id)) {
          if (types[types.scalar(target_.type_of(operand))].is_float() && seen.insert(operand.bits()).second)
            suggestions_.push_back(operand);
        }
      }
    }
    std::ranges::reverse(suggestions_);
  }

  // The source's constant for one of the target, or none.
  Value constant_like(Value constant, TypeId type) const {
    ConstantPool& theirs = target_.constants();
    if (theirs.kind(constant) != ConstantKind::kAggregate) {
      const std::optional<WideInt> bits = theirs.float_bits(theirs.unsplat(constant));
      return bits ? source_.constants().floating(type, *bits) : Value();
    }
    std::vector<Value> lanes;
    for (const Value lane : theirs[constant].operands)
      lanes.push_back(constant_like(lane, source_.types().scalar(type)));
    return std::ranges::count(lanes, Value()) == 0 ? source_.constants().aggregate(type, lanes) : Value();
  }

  // Which of these leaves of the source a value of the target stands for, if any.
  Value leaf_like(Value value, TypeId type, std::span<const Value> leaves) const {
    if (!value.is_local()) return constant_like(value, type);
    const Clues& clues = target_clues_[value.inst()];
    for (size_t i = 0; i < clues.size(); ++i) {
      for (const Value leaf : leaves) {
        if (leaf.is_local() && clues[i] != 0 && clues[i] == source_clues_[leaf.inst()][i]) return leaf;
      }
    }
    return {};
  }

  // The target's trees over these leaves, with that of the root's namesake first.
  std::vector<Expression> suggested_trees(InstId root, std::span<const Value> leaves) const {
    const TypeId type = source_[root].type;
    std::vector<Expression> trees;
    for (const Value value : suggestions_) {
      if (!are_same_types(source_.types(), type, target_.types(), target_.type_of(value))) continue;
      std::optional<Expression> tree =
          read_expression(target_, value, [&](Value part) { return leaf_like(part, type, leaves); });
      if (!tree) continue;
      const bool is_namesake =
          value.is_local() && !source_.name(root).empty() && target_.name(value.inst()) == source_.name(root);
      trees.insert(is_namesake ? trees.begin() : trees.end(), std::move(*tree));
    }
    return trees;
  }

  // Turns a tree of the target into one for the source. What the old tree has already keeps its flags.
  static void adopt(Expression& tree, const Expression& old, Flags allowed) {
    if (tree.is_leaf()) return;
    tree.value = {};
    const bool is_old = old.any_of([&](const Expression& part) {
      if (&part != &old && have_same_shape(part, tree)) tree.value = part.value;
      return static_cast<bool>(tree.value);
    });
    if (is_old) {
      tree = {.value = tree.value};
      return;
    }
    tree.flags &= allowed;
    for (Expression& operand : tree.operands) adopt(operand, old, allowed);
  }

  std::optional<Expression> reassociated(InstId root) const {
    const auto as_leaf = [&](Value value) {
      const Expression::Kind kind = arithmetic_kind(source_, value);
      const bool is_inner = kind == Expression::Kind::kNeg ||
                            (kind != Expression::Kind::kLeaf && source_[value.inst()].has(Flags::kReassoc));
      return is_inner ? Value() : value;
    };
    const std::optional<Expression> old = read_expression(source_, root, as_leaf);
    if (!old || !source_[root].has(Flags::kReassoc) || old->kind == Expression::Kind::kNeg)
      return std::nullopt;
    std::vector<Expression> trees = suggested_trees(root, old->leaves());
    if (std::ranges::any_of(trees, [&](const Expression& tree) { return have_same_shape(tree, *old); }))
      return std::nullopt;
    for (Expression& tree : trees) {
      if (!is_reassociation(source_, source_[root].type, *old, tree)) continue;
      adopt(tree, *old, old->common_flags());
      return std::move(tree);
    }
    return std::nullopt;
  }

  // The leaves of a simple rewrite may be arithmetic with flags, which has no clues. So only the operations
  // are compared, and the leaves that can be.
  bool is_suggested(const Expression& tree, Value value, TypeId type) const {
    if (tree.is_leaf())
      return has_rewriting_flag(source_, tree.value) ? value.is_local()
                                                     : leaf_like(value, type, {&tree.value, 1}) == tree.value;
    if (arithmetic_kind(target_, value) != tree.kind) return false;
    std::vector<Value> operands(target_.operands(value.inst()).end() - std::ssize(tree.operands),
                                target_.operands(value.inst()).end());
    const auto are_suggested = [&] {
      return std::ranges::equal(tree.operands, operands, [&](const Expression& part, Value one) {
        return is_suggested(part, one, type);
      });
    };
    if (are_suggested()) return true;
    if (operands.size() == 1 || tree.kind == Expression::Kind::kDiv) return false;
    std::swap(operands[0], operands[1]);
    return are_suggested();
  }

  std::optional<Expression> rewritten(InstId root) const {
    if (std::optional<Expression> tree = reassociated(root)) return tree;
    const TypeId type = source_[root].type;
    for (Expression& tree : simple_rewrites(source_, root)) {
      const auto fits = [&](Value value) {
        return are_same_types(source_.types(), type, target_.types(), target_.type_of(value)) &&
               is_suggested(tree, value, type);
      };
      if (tree.kind != arithmetic_kind(source_, root) && std::ranges::any_of(suggestions_, fits))
        return std::move(tree);
    }
    return std::nullopt;
  }

  Editor& edit_;
  const Function& source_;
  const Function& target_;
  IdVector<InstId, Clues> source_clues_;
  IdVector<InstId, Clues> target_clues_;
  std::vector<Value> suggestions_;
};

}  // namespace

Following follow_target(Editor& source, const Function& target) { return Follower(source, target).run(); }

}  // namespace theriac::refine
