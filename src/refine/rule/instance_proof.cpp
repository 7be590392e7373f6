#include "refine/rule/instance_proof.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "refine/rule/cases.h"
#include "refine/rule/integers.h"
#include "refine/search.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

// For finding out why a rule is wrong.
constexpr smt::Seconds kDiagnosisTime{0.5};

}  // namespace

uint32_t difficulty(const rules::Rule& rule, const rules::Instance& instance) {
  uint32_t widest = 1;
  for (rules::NodeIndex n = 0; n < rule.nodes.size(); ++n) {
    const LaneType& type = instance.types[n];
    if (rule[n].name.empty() || (type.kind == LaneType::Kind::kPointer && !rule[n].is_step)) continue;
    widest = std::max(widest, type.is_float() && type.width == 16 ? kMaxNarrowWidth : type.width);
  }
  return widest;
}

InstanceProof::InstanceProof(const rules::Rule& rule, const rules::Instance& instance, const Options& options,
                             std::vector<rules::NodeIndex> shared)
    : rule_(rule),
      instance_(instance),
      options_(options),
      width_(difficulty(rule, instance)),
      shared_(std::move(shared)),
      functions_(functions_of(rule, instance, shared_)),
      text_(rule.name, functions_.text),
      inputs_(rule, instance, functions_) {
  read_module(text_, module_);
}

Attempt InstanceProof::attempt(bool warns) {
  return {.pair = {*module_[module_.find_global("src")].body, *module_[module_.find_global("tgt")].body},
          .inputs = inputs_,
          .strategy = {.unroll = options_.unroll},
          .undef_inputs = options_.undef_inputs,
          .warns = warns,
          .dialect = options_.dialect};
}

void InstanceProof::prove_without_undef(smt::Seconds time, bool warns) {
  smt::Solver solver(time, options_.smt_prefix);
  outcome_ = attempt(warns).run_without_undef(solver);
}

void InstanceProof::prove_with_undef(smt::Seconds time) {
  smt::Solver solver(time, options_.smt_prefix);
  outcome_ = attempt(false).run_with_undef(std::move(outcome_), solver);
}

void InstanceProof::prove(Method method, smt::Seconds time, bool warns) {
  smt::Solver solver(time, options_.smt_prefix);
  if (method == Method::kBits) {
    outcome_ = attempt(warns).run(solver);
  } else if (is_proved_by_algebra(method, solver)) {
    outcome_ = {};
  } else {
    outcome_ = {.verdict = Verdict::undecided("timeout"), .has_timed_out = true};
  }
}

// The source chooses as the target does, which is sound and seldom too little.
bool InstanceProof::is_proved_by_algebra(Method method, smt::Solver& solver) try {
  // A proof about memory or loops has side conditions, which only an Attempt checks.
  const auto is_effect = [](const rules::Node& node) {
    return node.kind == rules::NodeKind::kInstruction && !is_pure(node.op) && node.op != Opcode::kCall &&
           node.op != Opcode::kPhi;
  };
  if (solver.is_out_of_time() || std::ranges::any_of(rule_.nodes, is_effect)) return false;
  const Attempt own = attempt(false);
  std::unique_ptr<Query> query = own.encode(false);
  if (options_.undef_inputs && inputs_.may_be_undef(query->world)) query = own.encode(true);
  query->find_faults();
  Term fails = query->world.terms.truth(false);
  for (const Fault& fault : query->faults) fails = fails || fault.happens;
  const Term violation = query->precondition && !query->is_undefined && fails;
  const Term formula = Search(*query, solver).as_first_instance(violation && query->world.axioms(violation));
  if (formula.has(smt::kFloating)) return false;
  return method == Method::kIntegers ? is_refuted_in_integers(formula, solver)
                                     : is_refuted_by_cases(formula, solver);
} catch (const Unsupported&) {
  return false;
} catch (const smt::TooLarge&) {
  return false;
}

bool InstanceProof::holds_unshared() const {
  InstanceProof alone(rule_, instance_, options_, {});
  alone.prove(Method::kBits, kDiagnosisTime, false);
  return alone.verdict().holds();
}

Verdict InstanceProof::located_verdict() const {
  Verdict verdict = outcome_.verdict;
  verdict.detail += fmt::format(
      " (at {} bit{}{}{}{}{})", width_, width_ == 1 ? "" : "s", rule_.member.empty() ? "" : ", for ",
      rule_.member, instance_.environment.null_is_valid ? ", where null is a valid address" : "",
      instance_.environment.keeps_subnormals(FloatFormat::kDouble) ? "" : ", where subnormals are flushed");
  if (verdict.place) verdict.place = Place{false, rule_.offset, verdict.place->text};
  if (verdict.counterexample && verdict.counterexample->poison_origin)
    verdict.counterexample->poison_origin->offset = rule_.offset;
  if (verdict.kind == Verdict::Kind::kWrong && !shared_.empty() && holds_unshared()) {
    std::vector<std::string> tests;
    tests.reserve(shared_.size());
    for (const rules::NodeIndex n : shared_) tests.push_back("hasOneUse(" + rule_[n].name + ")");
    verdict.warnings.push_back(
        fmt::format("only another user of the source's registers shows this; `Pre: {}` rules those out",
                    fmt::join(tests, " && ")));
  }
  return verdict;
}

}  // namespace theriac::refine
