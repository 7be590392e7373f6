// Float arithmetic as trees, which fast-math flags let an optimizer replace by other trees.
#pragma once

#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "ir/editor.h"

namespace theriac::refine {

inline constexpr Flags kRewritingFlags =
    Flags::kReassoc | Flags::kAllowReciprocal | Flags::kContract | Flags::kApproxFunc;

struct Expression {
  enum class Kind : uint8_t { kLeaf, kAdd, kSub, kMul, kDiv, kNeg, kFma, kFMulAdd };

  bool is_leaf() const { return kind == Kind::kLeaf; }
  // Whether the test holds for this node or for one below it.
  bool any_of(FunctionRef<bool(const Expression&)> test) const;
  // One for each occurrence.
  std::vector<Value> leaves() const;
  // The flags that each operation has. `fneg` is exact, and so needs none.
  Flags common_flags() const;

  Kind kind = Kind::kLeaf;
  Flags flags = Flags::kNone;
  std::vector<Expression> operands;
  Value value;  // of a leaf, or the instruction that an operation was read from
};

// `kLeaf` unless the value is arithmetic.
Expression::Kind arithmetic_kind(const Function& fn, Value value);

// The tree under a value. `as_leaf` gives the value to put in a leaf, or none to go on below. Nothing if the
// tree is large, or comes to something that is neither a leaf nor arithmetic.
std::optional<Expression> read_expression(const Function& fn, Value root, FunctionRef<Value(Value)> as_leaf);

// Whether two trees do the same to the same leaves, whatever their flags. The operands of a sum or product
// may change places.
bool have_same_shape(const Expression& a, const Expression& b);

// Replaces an instruction by a tree. An operation of the tree that has a value stands for that value.
void replace_by_expression(Editor& edit, InstId root, const Expression& expression);

// The rewrites of one or two instructions that the LangRef spells out: a division by way of the reciprocal, a
// fused multiplication and addition, and the other grouping of a sum or product. The new operations have the
// flags that the old ones share.
std::vector<Expression> simple_rewrites(const Function& fn, InstId root);

}  // namespace theriac::refine
