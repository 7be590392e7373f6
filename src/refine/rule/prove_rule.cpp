#include "refine/rule/prove_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/hash.h"
#include "refine/rule/instance_proof.h"
#include "rules/question.h"

namespace theriac::refine {
namespace {

using rules::Instance;
using rules::Rule;

// No program has wider pointers, and hardly any rule that is hard at this width is easy at the next.
constexpr uint32_t kMaxWordWidth = 64;

// What bit-blasting gets at the widths that programs use, once every method has had a short turn.
constexpr smt::Seconds kLastTurn{3};

// A wide instance that takes a method longer than this is not likely to end soon.
smt::Seconds patience(Method method, uint32_t width) {
  if (method == Method::kCases) return smt::Seconds(width > kMaxWordWidth ? 0 : 8);
  return smt::Seconds(method == Method::kBits ? 0.4 : 1);
}

// From the easiest. A rule that has no instance within the limit gets its narrowest ones.
std::vector<Instance> instances_of(const Rule& rule, uint32_t max_width) {
  std::vector<Instance> instances;
  rules::TypeChoices narrow{.formats = {FloatFormat::kHalf}};
  for (uint32_t width = 1; width <= std::min(max_width, kMaxNarrowWidth); ++width)
    narrow.widths.push_back(width);
  if (rule.has_steps()) narrow.pointer_width = kMaxNarrowWidth;
  for_each_instance(rule, narrow,
                    [&](const Instance& instance) { return instances.push_back(instance), true; });
  rules::TypeChoices wide{.widths = {1, kMaxNarrowWidth}};
  if (instances.empty()) wide.widths = {1, 2, 3, 4, 5, 6, 7, kMaxNarrowWidth};
  for (uint32_t width = 16; width <= 128 && (width <= max_width || instances.empty()); width *= 2) {
    wide.widths.push_back(width);
    if (rule.has_steps()) wide.pointer_width = std::min(width, kMaxWordWidth);
    for_each_instance(rule, wide, [&](const Instance& instance) {
      if (difficulty(rule, instance) <= width && std::ranges::count(instances, instance) == 0)
        instances.push_back(instance);
      return true;
    });
  }
  std::ranges::stable_sort(instances, {},
                           [&](const Instance& instance) { return difficulty(rule, instance); });
  return instances;
}

// Gives each method a short turn. The one that has decided the last instance goes first.
class Portfolio {
 public:
  bool decides(InstanceProof& proof, const smt::Solver& clock, bool warns) {
    for (auto method = methods_.begin(); method != methods_.end(); ++method) {
      proof.prove(*method, std::min(clock.time_left() / 2, patience(*method, proof.width())), warns);
      if (proof.has_timed_out()) continue;
      std::rotate(methods_.begin(), method, method + 1);
      return true;
    }
    return false;
  }

  // For an instance that must be decided.
  void insist(InstanceProof& proof, const smt::Solver& clock, bool warns) {
    if (!decides(proof, clock, warns)) proof.prove(Method::kBits, clock.time_left(), warns);
  }

 private:
  std::vector<Method> methods_ = {Method::kBits, Method::kIntegers, Method::kCases};
};

class RuleProof {
 public:
  RuleProof(const Options& options, WideInstances wide) : options_(options), wide_(wide) {}

  // Returns false if the rule is wrong.
  bool add_member(const Rule& rule) {
    const smt::Solver clock{smt::Seconds(options_.timeout)};
    const std::vector<Instance> instances = instances_of(rule, options_.max_width);
    if (instances.empty()) failure_ = Verdict::undecided("the rule has no instance at these widths");
    const auto wide = std::ranges::find_if(instances, [&](const Instance& instance) {
      return difficulty(rule, instance) > std::max(kMaxNarrowWidth, difficulty(rule, instances[0]));
    });
    if (prove_required(rule, {instances.begin(), wide}, clock))
      try_wide(rule, {wide, instances.end()}, clock);
    return !failure_ || failure_->kind != Verdict::Kind::kWrong;
  }

  Verdict verdict() const {
    if (failure_) return *failure_;
    Verdict verdict{.detail = fmt::format("up to {} bit{}", widest_, widest_ == 1 ? "" : "s")};
    if (narrowest_tested_ <= widest_)
      verdict = {Verdict::Kind::kBounded,
                 fmt::format("by proof up to {} bits and by tests up to {}", narrowest_tested_ / 2, widest_)};
    if (!applies_)
      verdict.warnings.emplace_back(
          "the precondition never holds, or the source always has undefined behavior");
    return verdict;
  }

 private:
  // Undef comes last, lest it use up the time at one width when the rule is plainly wrong at the next.
  bool prove_required(const Rule& rule, std::span<const Instance> instances, const smt::Solver& clock) {
    std::deque<InstanceProof> proofs;
    std::vector<InstanceProof*> unfinished;
    for (const Instance& instance : instances) {
      InstanceProof& proof = proofs.emplace_back(rule, instance, options_);
      const bool is_small = proof.width() <= kMaxNarrowWidth && !rule.has_steps();
      if (is_small) proof.prove_without_undef(patience(Method::kBits, proof.width()), !applies_);
      if (is_small && !proof.has_timed_out()) {
        unfinished.push_back(&proof);
      } else {
        portfolio_.insist(proof, clock, !applies_);
      }
      if (!goes_on_after(proof, clock)) return false;
    }
    return std::ranges::all_of(unfinished, [&](InstanceProof* proof) {
      proof->prove_with_undef(clock.time_left());
      return goes_on_after(*proof, clock);
    });
  }

  void try_wide(const Rule& rule, std::span<const Instance> instances, const smt::Solver& clock) {
    for (const Instance& instance : instances) {
      InstanceProof proof(rule, instance, options_);
      if (wide_ == WideInstances::kTest || proof.width() >= narrowest_tested_) {
        proof.prove(Method::kBits, {}, !applies_);
      } else if (!portfolio_.decides(proof, clock, !applies_) && proof.width() <= kMaxWordWidth) {
        proof.prove(Method::kBits, std::min(clock.time_left() / 2, kLastTurn), !applies_);
      }
      if (proof.has_timed_out()) {
        widest_ = std::max(widest_, proof.width());
        narrowest_tested_ = std::min(narrowest_tested_, proof.width());
      } else if (!goes_on_after(proof, clock)) {
        return;
      }
    }
  }

  // Takes note of the verdict so far.
  bool goes_on_after(const InstanceProof& proof, const smt::Solver& clock) {
    const Verdict& verdict = proof.verdict();
    widest_ = std::max(widest_, proof.width());
    applies_ |= verdict.holds() && verdict.warnings.empty();
    if (verdict.kind == Verdict::Kind::kProved) return true;
    if (!failure_ || verdict.kind > failure_->kind) failure_ = proof.located_verdict();
    return verdict.kind != Verdict::Kind::kWrong && !clock.is_out_of_time();
  }

  const Options& options_;
  WideInstances wide_;
  Portfolio portfolio_;
  std::optional<Verdict> failure_;
  uint32_t widest_ = 0;
  uint32_t narrowest_tested_ = UINT32_MAX;
  bool applies_ = false;
};

Verdict unsupported_in(const Rule& rule, const Unsupported& unsupported) {
  return {Verdict::Kind::kUndecided, std::string("unsupported: ") + unsupported.what(),
          Place{false, rule.offset}};
}

}  // namespace

Verdict prove_rule(std::span<const Rule> members, const Options& options, WideInstances wide) {
  RuleProof proof(options, wide);
  try {
    for (const Rule& member : members) {
      if (!proof.add_member(member)) break;
    }
  } catch (const Unsupported& unsupported) {
    return unsupported_in(members[0], unsupported);
  }
  return proof.verdict();
}

Verdict prove_instance(const Rule& rule, const Instance& instance, const Options& options) try {
  InstanceProof proof(rule, instance, options);
  Portfolio().insist(proof, smt::Solver(smt::Seconds(options.timeout)), false);
  return proof.verdict().kind == Verdict::Kind::kProved ? proof.verdict() : proof.located_verdict();
} catch (const Unsupported& unsupported) {
  return unsupported_in(rule, unsupported);
}

std::string fingerprint(std::span<const Rule> members, const Options& options) {
  const std::string text = fmt::format("{} {} {} {}", rules::prover_version(), options.max_width,
                                       options.undef_inputs, rules::canonical_text(members));
  return fmt::format("{:016x}", hash_bytes(text));
}

}  // namespace theriac::refine
