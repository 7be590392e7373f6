#include "refine/fast_math/fast_math.h"

#include "ir/compact.h"
#include "refine/fast_math/expression.h"
#include "refine/fast_math/follow.h"
#include "refine/smt/solver.h"

namespace theriac::refine {
namespace {

// The shares of the time that is left.
constexpr double kFollowingShare = 0.6;
constexpr double kUnchangedShare = 0.8;
constexpr double kRefutationShare = 0.5;
constexpr size_t kMaxRefutations = 6;

// The instructions whose results are left open.
std::vector<InstId> licensed_instructions(const Function& fn) {
  std::vector<InstId> found;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (has_any(fn[id].flags, kRewritingFlags) || fn.attachment(id, AttachmentKind::kFpMath))
        found.push_back(id);
    }
  }
  return found;
}

void drop_licence(Editor& edit, InstId id) {
  edit.set_flags(id, edit.function()[id].flags & ~kRewritingFlags);
  edit.set_attachment(id, AttachmentKind::kFpMath, {});
}

// New operations are the least that the target could do, which is to have no flags at all.
void clear_flags(Expression& tree) {
  tree.flags = Flags::kNone;
  for (Expression& operand : tree.operands) clear_flags(operand);
}

Function copy_of(const Function& fn) {
  Function copy;
  Compactor().copy(fn, copy);
  return copy;
}

class RewriteProof {
 public:
  RewriteProof(const Pair& pair, const Options& options, Prover prove)
      : pair_(pair), options_(options), prove_(prove), clock_(smt::Seconds(options.timeout)) {}

  Verdict run() {
    if (std::optional<Verdict> verdict = by_following()) return *verdict;
    const Verdict verdict = prove(pair_.source, pair_.target, kUnchangedShare);
    return verdict.kind == Verdict::Kind::kUndecided ? refutation().value_or(verdict) : verdict;
  }

 private:
  Verdict prove(const Function& source, const Function& target, double share) const {
    Options own = options_;
    own.timeout = clock_.time_left().count() * share;
    return prove_({source, target, pair_.globals, pair_.vscale}, own);
  }

  std::optional<Verdict> by_following() const {
    Function source = copy_of(pair_.source);
    Editor edit(source);
    const Following following = follow_target(edit, pair_.target);
    if (!following.has_changed) return std::nullopt;
    Verdict verdict = prove(copy_of(source), pair_.target, kFollowingShare);
    if (following.keeps_value_flags)
      verdict.assumptions.emplace_back(
          "arithmetic with `nnan` or `ninf` meets no new NaN or infinity when it is rewritten");
    return verdict.holds() ? std::optional(verdict) : std::nullopt;
  }

  // Without a root, the arithmetic of the target stays as it is.
  std::optional<Verdict> refutation_by(const Function& source, Function target, InstId root,
                                       Expression tree) const {
    Editor edit(target);
    if (root) {
      clear_flags(tree);
      replace_by_expression(edit, root, tree);
      edit.erase_dead();
    }
    for (const InstId id : licensed_instructions(target)) drop_licence(edit, id);
    Verdict verdict = prove(source, copy_of(target), kRefutationShare);
    if (verdict.kind != Verdict::Kind::kWrong) return std::nullopt;
    if (root) verdict.detail += ", once the target is rewritten as its fast-math flags allow";
    if (!licensed_instructions(pair_.source).empty())
      verdict.warnings.emplace_back(
          "the results that the source's fast-math flags leave open are shown as poison");
    return verdict;
  }

  std::optional<Verdict> refutation() const {
    Function source = copy_of(pair_.source);
    Editor edit(source);
    for (const InstId id : licensed_instructions(source)) {
      if (source[id].use_count != 0) edit.replace_uses(id, source.constants().poison(source[id].type));
      drop_licence(edit, id);
    }
    const Function target = copy_of(pair_.target);
    std::vector<std::pair<InstId, Expression>> rewrites(1);
    for (const InstId id : licensed_instructions(target)) {
      for (Expression& tree : simple_rewrites(target, id)) {
        if (tree.kind != Expression::Kind::kFMulAdd && rewrites.size() < kMaxRefutations)
          rewrites.emplace_back(id, std::move(tree));
      }
    }
    for (auto& [root, tree] : rewrites) {
      if (clock_.is_out_of_time()) break;
      if (std::optional<Verdict> verdict = refutation_by(source, target, root, std::move(tree)))
        return verdict;
    }
    return std::nullopt;
  }

  const Pair& pair_;
  const Options& options_;
  Prover prove_;
  smt::Solver clock_;
};

}  // namespace

Verdict prove_with_rewrites(const Pair& pair, const Options& options, Prover prove) {
  if (licensed_instructions(pair.source).empty() && licensed_instructions(pair.target).empty())
    return prove(pair, options);
  return RewriteProof(pair, options, prove).run();
}

}  // namespace theriac::refine
