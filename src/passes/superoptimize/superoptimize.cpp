// Replaces a small integer expression by a shorter one that no rule lists, and proves each replacement:
//
//   %m = and i32 %x, 3
//   %c = icmp ne i32 %m, 0
//   %z = icmp ne i32 %x, 0          =>      %r = %c
//   %r = and i1 %c, %z
//
// The idea is Massalin's ("Superoptimizer", 1987), and the cutting of expressions from SSA form is Souper's
// (Sasnauskas et al., 2017). The proof is a decision diagram of the definitions in semantics/, so it covers
// poison. A replacement reads each input at most once unless that cannot be undef. Whatever it makes of an
// undef, the original could then have made too, by choosing the same value at each use.
//
// Each search has a fixed budget. It runs only where the shape is promising, and once for each formula.
#include "base/hash_map.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/superoptimize/search.h"
#include "passes/superoptimize/window.h"

namespace theriac {
namespace superoptimize {
namespace {

// Only the latest assumptions of the block are looked at.
constexpr size_t kMaxConditions = 3;

// All that a search depends on. A collision could only lose a rewrite, and with 64 bits none is expected.
uint64_t fingerprint_of(const Formula& formula) {
  uint64_t state = hash_words(formula.dying, formula.premises, formula.undef_inputs);
  for (const Term& term : formula.terms) {
    const Step& step = term.step;
    const std::array<uint8_t, 4> kind = {static_cast<uint8_t>(step.op), static_cast<uint8_t>(step.intrinsic),
                                         static_cast<uint8_t>(step.predicate), step.field};
    state =
        hash_words(state, uint64_t{std::bit_cast<uint32_t>(kind)} << 32 | static_cast<uint32_t>(step.flags),
                   step.width, term.is_reusable);
    for (const Operand operand : step.operands()) state = hash_words(state, operand.term, operand.number);
    if (step.is_input())
      state = hash_words(state, term.facts.zeros, term.facts.ones, term.facts.low, term.facts.span);
  }
  return state;
}

class Superoptimizer {
 public:
  explicit Superoptimizer(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    for (const BlockId block : fn_.blocks()) {
      conditions_.clear();
      for (const InstId id : fn_.insts(block)) {
        if (AssumeRef::matches(fn_, id)) note_condition(AssumeRef(fn_, id).condition());
        for (InstId root = id; root && Window::can_open(fn_, root);) root = shorten(root);
      }
    }
  }

 private:
  void note_condition(Value condition) {
    if (conditions_.size() == kMaxConditions) conditions_.erase(conditions_.begin());
    if (condition.is_local()) conditions_.push_back(condition);
  }

  // Returns the last new instruction, if there is one.
  InstId shorten(InstId root) {
    Window window(fn_, root, conditions_);
    if (!window.is_promising()) return {};
    for (bool is_first = true;; is_first = false) {
      const std::optional<Formula> formula = window.formula(context_.analyses.value_facts());
      if (!formula) return {};
      if (const std::optional<Candidate> candidate = search(*formula))
        return replace(root, *formula, *candidate);
      if (!is_first || !window.close_unusable_terms(*formula)) return {};
    }
  }

  std::optional<Candidate> search(const Formula& formula) {
    const uint64_t fingerprint = fingerprint_of(formula);
    if (is_hopeless_.contains(fingerprint)) return std::nullopt;
    std::optional<Candidate> candidate = find_shorter(formula, checker_);
    if (!candidate) is_hopeless_[fingerprint] = true;
    return candidate;
  }

  InstId replace(InstId root, const Formula& formula, const Candidate& candidate) {
    SmallVector<Value, kMaxTerms + 2> values;
    for (const Term& term : formula.terms) values.push_back(term.value);
    const auto type_for = [&](uint32_t width) {
      return fn_.types().with_shape_of(fn_[root].type, TypeId(width));
    };
    const auto value_for = [&](Operand operand) {
      if (!operand.is_constant()) return values[operand.term];
      return fn_.constants().integer(type_for(operand.width), WideInt(operand.width, operand.number));
    };
    Builder builder(edit_, root);
    for (const Step& step : candidate.steps) {
      SmallVector<Value, 3> operands;
      for (const Operand operand : step.operands()) operands.push_back(value_for(operand));
      if (info(step.intrinsic).poison != PoisonCause::kNone) operands[kPoisonFlagArgument] = kFalse;
      const uint32_t extra = step.op == Opcode::kICmp ? static_cast<uint32_t>(step.predicate) : 0;
      values.push_back(
          step.op == Opcode::kCall
              ? builder.intrinsic(step.intrinsic, type_for(step.width), operands)
              : builder.insert({.op = step.op, .type = type_for(step.width), .extra = extra}, operands));
    }
    const Value result = value_for(candidate.result);
    if (!candidate.steps.empty()) edit_.set_name(result.inst(), fn_.name(root));
    edit_.replace(root, result);
    edit_.erase_dead();
    context_.count({"superoptimize", "expressions shortened"});
    return candidate.steps.empty() || fn_.is_erased(result.inst()) ? InstId{} : result.inst();
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  Checker checker_;
  SmallVector<Value, kMaxConditions> conditions_;
  // It lasts from one function to the next, which changes no result.
  HashMap<uint64_t, bool> is_hopeless_;
};

}  // namespace
}  // namespace superoptimize

void run_superoptimize(PassContext& context) { context.reuse<superoptimize::Superoptimizer>().run(); }

}  // namespace theriac
