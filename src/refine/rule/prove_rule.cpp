#include "refine/rule/prove_rule.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "base/hash.h"
#include "refine/attempt.h"
#include "refine/rule/inputs.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

using rules::Instance;
using rules::Rule;

constexpr uint32_t kMaxNarrowWidth = 8;
// A wide instance that takes longer than this is not likely to end at all.
constexpr double kWideSeconds = 0.4;

// A half counts as narrow, since floats come no narrower.
uint32_t difficulty(const Rule& rule, const Instance& instance) {
  uint32_t widest = 1;
  for (rules::NodeIndex n = 0; n < rule.nodes.size(); ++n) {
    const LaneType& type = instance.types[n];
    if (rule[n].name.empty() || type.kind == LaneType::Kind::kPointer) continue;
    widest = std::max(widest, type.is_float() && type.width == 16 ? kMaxNarrowWidth : type.width);
  }
  return widest;
}

// From the easiest. A rule that has no instance within the limit gets its narrowest ones.
std::vector<Instance> instances_of(const Rule& rule, uint32_t max_width) {
  std::vector<Instance> instances;
  rules::TypeChoices narrow{.formats = {FloatFormat::kHalf}};
  for (uint32_t width = 1; width <= std::min(max_width, kMaxNarrowWidth); ++width)
    narrow.widths.push_back(width);
  for_each_instance(rule, narrow,
                    [&](const Instance& instance) { return instances.push_back(instance), true; });
  rules::TypeChoices wide{.widths = {1, kMaxNarrowWidth}};
  if (instances.empty()) wide.widths = {1, 2, 3, 4, 5, 6, 7, kMaxNarrowWidth};
  for (uint32_t width = 16; width <= 128 && (width <= max_width || instances.empty()); width *= 2) {
    wide.widths.push_back(width);
    for_each_instance(rule, wide, [&](const Instance& instance) {
      const auto is_same = [&](const Instance& other) {
        return other.types == instance.types && other.pointees == instance.pointees &&
               other.optional_flags == instance.optional_flags;
      };
      if (difficulty(rule, instance) <= width && std::ranges::none_of(instances, is_same))
        instances.push_back(instance);
      return true;
    });
  }
  std::vector<std::pair<uint32_t, size_t>> order;
  order.reserve(instances.size());
  for (size_t i = 0; i < instances.size(); ++i) order.emplace_back(difficulty(rule, instances[i]), i);
  std::ranges::sort(order);
  std::vector<Instance> sorted;
  sorted.reserve(order.size());
  for (const auto& [width, index] : order) sorted.push_back(std::move(instances[index]));
  return sorted;
}

// With no time, only guesses are made.
class InstanceProof {
 public:
  InstanceProof(const Rule& rule, const Instance& instance, const Options& options)
      : rule_(rule),
        options_(options),
        width_(difficulty(rule, instance)),
        functions_(functions_of(rule, instance)),
        text_(rule.name, functions_.text),
        inputs_(rule, instance, functions_) {
    read_module(text_, module_);
  }

  uint32_t width() const { return width_; }
  const Verdict& verdict() const { return outcome_.verdict; }
  bool has_timed_out() const { return outcome_.has_timed_out; }

  void prove_without_undef(smt::Seconds time, bool warns) {
    smt::Solver solver(time, options_.smt_prefix);
    outcome_ = attempt(warns).run_without_undef(solver);
  }

  void prove_with_undef(smt::Seconds time) {
    smt::Solver solver(time, options_.smt_prefix);
    outcome_ = attempt(false).run_with_undef(std::move(outcome_), solver);
  }

  // Says which instance it is about. The places were in the text that was written here.
  Verdict located_verdict() const {
    Verdict verdict = outcome_.verdict;
    verdict.detail += fmt::format(" (at {} bit{}{}{})", width_, width_ == 1 ? "" : "s",
                                  rule_.member.empty() ? "" : ", for ", rule_.member);
    if (verdict.place) verdict.place = Place{false, rule_.offset, verdict.place->text};
    if (verdict.counterexample && verdict.counterexample->poison_origin)
      verdict.counterexample->poison_origin->offset = rule_.offset;
    return verdict;
  }

 private:
  Attempt attempt(bool warns) {
    return {.pair = {*module_[module_.find_global("src")].body, *module_[module_.find_global("tgt")].body},
            .inputs = inputs_,
            .strategy = {.unroll = options_.unroll},
            .undef_inputs = options_.undef_inputs,
            .warns = warns,
            .dialect = options_.dialect};
  }

  const Rule& rule_;
  const Options& options_;
  uint32_t width_;
  RuleFunctions functions_;
  SourceFile text_;
  Module module_;
  RuleInputs inputs_;
  Outcome outcome_;
};

class RuleProof {
 public:
  explicit RuleProof(const Options& options) : options_(options) {}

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
    for (const Instance& instance : instances) {
      InstanceProof& proof = proofs.emplace_back(rule, instance, options_);
      proof.prove_without_undef(clock.time_left(), !applies_);
      if (!goes_on_after(proof, clock)) return false;
    }
    return std::ranges::all_of(proofs, [&](InstanceProof& proof) {
      proof.prove_with_undef(clock.time_left());
      return goes_on_after(proof, clock);
    });
  }

  void try_wide(const Rule& rule, std::span<const Instance> instances, const smt::Solver& clock) {
    bool only_tests = false;
    for (const Instance& instance : instances) {
      const smt::Solver share(std::min(clock.time_left(), smt::Seconds(only_tests ? 0 : kWideSeconds)));
      InstanceProof proof(rule, instance, options_);
      proof.prove_without_undef(share.time_left(), !applies_);
      proof.prove_with_undef(share.time_left());
      if (proof.has_timed_out()) {
        only_tests = true;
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
  std::optional<Verdict> failure_;
  uint32_t widest_ = 0;
  uint32_t narrowest_tested_ = UINT32_MAX;
  bool applies_ = false;
};

}  // namespace

Verdict prove_rule(std::span<const Rule> members, const Options& options) {
  RuleProof proof(options);
  try {
    for (const Rule& member : members) {
      if (!proof.add_member(member)) break;
    }
  } catch (const Unsupported& unsupported) {
    return {Verdict::Kind::kUndecided, std::string("unsupported: ") + unsupported.what(),
            Place{false, members[0].offset}};
  }
  return proof.verdict();
}

std::string fingerprint(std::span<const Rule> members, const Options& options) {
  std::string text = fmt::format("{} {} {}", THERIAC_PROVER_HASH, options.max_width, options.undef_inputs);
  for (const Rule& rule : members) {
    for (const rules::Node& node : rule.nodes) {
      const std::string_view operation =
          node.kind == rules::NodeKind::kBuiltin ? rules::info(node.builtin).name : opcode_name(node.op);
      text += fmt::format("{} {} {} {} {} {} {} {} {} {} {} {};", static_cast<int>(node.kind), node.name,
                          operation, intrinsic_name(node.intrinsic), predicate_name(node.predicate),
                          static_cast<int>(node.flags), static_cast<int>(node.optional_flags), node.integer,
                          node.real, node.written_type, node.written_pointee, fmt::join(node.operands, ","));
    }
    text += fmt::format("{} {}\n", rule.source_end, rule.precondition.value_or(0));
  }
  return fmt::format("{:016x}", hash_bytes(text));
}

}  // namespace theriac::refine
