#include "refine/concrete/trials.h"

#include "base/hash.h"
#include "refine/concrete/account.h"
#include "refine/concrete/audit.h"
#include "refine/concrete/script.h"
#include "refine/concrete/shrink.h"
#include "refine/counterexample.h"

namespace theriac::refine::concrete {
namespace {

// Around the usual widths of vector loops, with and without a remainder.
constexpr auto kFirstSizes = std::to_array<uint64_t>({2, 3, 1, 5, 0, 9, 4, 17, 8, 12, 37, 16, 7, 21, 67, 32});
constexpr size_t kShortTrials = 3 * kFirstSizes.size();
// Just past where a counter of 8, 10, 12 or 16 bits wraps.
constexpr auto kLongSizes = std::to_array<uint64_t>({263, 131, 1031, 263, 4111, 521, 1031, 66013});
constexpr size_t kLongTrialPeriod = 12;
constexpr uint64_t kLongestSize = 70'000;
constexpr uint64_t kMiddleSize = 70;

constexpr uint64_t kBaseSteps = 4000;
constexpr uint64_t kStepsPerElement = 400;
// A watched run is at least so fast, which keeps one trial from taking much more than the time that is left.
constexpr double kStepsPerSecond = 4e6;
// The target may take so many more steps than the source, before the run is given up.
constexpr uint64_t kTargetFactor = 4;
constexpr uint64_t kTargetSteps = 100'000;
// While no run has been defined, these trials get so many times the room and the steps. A source whose loops
// are long whatever its arguments are then keeps that scale.
constexpr size_t kFirstScaledTrial = 8;
constexpr auto kScales = std::to_array<uint64_t>({8, 8, 8, 64, 64, 512});
constexpr size_t kMaxDoubts = 40;
constexpr double kShrinkingShare = 0.04;  // of the timeout

}  // namespace

class Trials::Search {
 public:
  Search(const Pair& pair, const Options& options)
      : pair_(pair), timeout_(options.timeout), generator_(pair) {}

  std::optional<Verdict> refute(size_t count, smt::Seconds time) {
    const smt::Solver clock(time);
    for (; tried_ < count && !clock.is_out_of_time() && !is_hopeless(); ++tried_) {
      const Aim aim = aim_of(tried_);
      if (const size_t index = tried_ - kFirstScaledTrial; !has_defined_run_) {
        scale_ = index < kScales.size() ? kScales[index] : 1;
        generator_.scale_room(scale_);
      }
      const auto affordable =
          static_cast<uint64_t>(std::max(clock.time_left().count(), 0.0) * kStepsPerSecond);
      max_steps_ = std::min(kBaseSteps * scale_ + kStepsPerElement * aim.size, kBaseSteps + affordable);
      std::optional<Draft> draft = generator_.invent(aim, max_steps_);
      has_defined_run_ |= draft.has_value();
      if (draft && shows_fault(draft->input)) return verdict_for(smaller(std::move(*draft)).input);
    }
    return std::nullopt;
  }

 private:
  bool is_hopeless() const {
    return doubts_ >= kMaxDoubts || (!has_defined_run_ && tried_ >= 2 * kShortTrials);
  }

  Aim aim_of(size_t trial) const {
    const uint64_t seed = hash_words(trial);
    if (trial < kShortTrials) return {kFirstSizes[trial % kFirstSizes.size()], seed};
    const size_t round = (trial - kShortTrials) / kLongTrialPeriod;
    const std::span<const int64_t> constants = generator_.constants();
    const uint64_t constant = constants.empty() ? 0 : constants[seed % constants.size()];
    const uint64_t size = kLongSizes[round % kLongSizes.size()];
    switch (trial % kLongTrialPeriod) {
      case 0:
        // The longest runs would leave no time for others.
        if (size > kLongSizes[4] && round > 2 * kLongSizes.size()) break;
        return {size, seed, Aim::Kind::kLong};
      case 1: return {0, seed, Aim::Kind::kVast};
      case 2:
      case 3:
        if (constant > kLongestSize) break;
        return {constant + (seed >> 32) % (2 * kFirstSizes.size() + 1), seed,
                constant > kMiddleSize ? Aim::Kind::kLong : Aim::Kind::kMixed};
      case 4: return {kMiddleSize + seed % (3 * kMiddleSize), seed};
      default: break;
    }
    return {seed % (trial % 2 == 0 ? kMiddleSize : kMiddleSize / 6), seed};
  }

  Run run(Side side, Input& input, uint64_t max_steps, std::vector<Watcher*> watchers = {}) {
    Script script;
    return Runner(
               pair_, side, input, script,
               {.max_steps = max_steps, .is_strict = side == Side::kSource, .watchers = std::move(watchers)})
        .run();
  }

  uint64_t steps_for(Side side) const {
    return side == Side::kSource ? max_steps_ : kTargetSteps + kTargetFactor * source_steps_;
  }

  std::optional<Difference> compare(Input& input, std::array<Record, 2>& records,
                                    std::array<std::vector<Watcher*>, 2> watchers = {}) {
    records[0].run = run(Side::kSource, input, max_steps_, std::move(watchers[0]));
    if (!records[0].run.has_ended_well()) return std::nullopt;
    source_steps_ = records[0].run.steps;
    records[1].run = run(Side::kTarget, input, steps_for(Side::kTarget), std::move(watchers[1]));
    return first_difference(input, records[0].run, records[1].run, Rigor::kCautious);
  }

  bool shows_fault(Input& input) {
    std::array<Record, 2> records;
    const bool differs = compare(input, records).has_value();
    generator_.note_globals(input);
    if (!differs) return false;
    std::array<Audit, 2> audits;
    if (compare(input, records, {{{&audits[0]}, {&audits[1]}}}) && !audits[0].has_doubts() &&
        !audits[1].has_doubts())
      return true;
    ++doubts_;
    return false;
  }

  Draft smaller(Draft draft) {
    const smt::Solver clock(smt::Seconds(timeout_ * kShrinkingShare));
    const auto retry = [&](Draft changed) {
      std::optional<Draft> completed = generator_.complete(std::move(changed), max_steps_);
      return completed && shows_fault(completed->input) ? completed : std::nullopt;
    };
    return shrunk(std::move(draft), generator_, retry, [&] { return !clock.is_out_of_time(); });
  }

  std::vector<Binding> steps_of(const Trace& trace, const Run& own, Describer& describer) {
    std::vector<Binding> lines;
    lines.reserve(trace.entries.size());
    for (const auto& [site, value] : trace.entries) {
      const Function& fn = *site.fn;
      const bool passes_on = fn[site.inst].type == kVoid && !value.empty();
      const TypeId type = passes_on ? fn.type_of(fn.operand(site.inst, 0)) : fn[site.inst].type;
      lines.push_back({describer.printer(fn).bare_instruction(site.inst),
                       describer.text(value, fn.types()[type], allocations_of(own))});
    }
    return lines;
  }

  Verdict verdict_for(Input input) {
    std::array<Record, 2> records;
    const Difference difference =
        compare(input, records, {{{&records[0].stores}, {&records[1].stores}}}).value();
    Describer describer(input);
    Counterexample example{.is_replayed = true};
    for (uint32_t i = 0; i < pair_.source.argument_count(); ++i)
      example.inputs.push_back(describer.argument(pair_.source, i));
    // This numbers the objects in the order of a list.
    describer.memory();
    const Account account = account_of(difference, records, describer);
    for (const Side side : {Side::kSource, Side::kTarget}) {
      Trace trace(account.last_steps[index_of(side)]);
      const Run traced = run(side, input, steps_for(side), {&trace});
      (side == Side::kSource ? example.source : example.target) = steps_of(trace, traced, describer);
      example.earlier_steps[index_of(side)] = trace.earlier_entries;
      if (side == Side::kSource) example.calls = describer.calls(traced, allocations_of(traced));
    }
    const std::optional<Place> place = place_of(account.culprit, account.side);
    if (account.harm == Harm::kNewUndefinedBehavior && account.culprit.inst)
      example.target.push_back({place->text, "at fault"});
    example.memory = describer.memory();
    example.poison_origin = place_of(account.poison_origin, Side::kTarget);
    example.replay = account.seen;
    example.harm = account.harm;
    return {.kind = Verdict::Kind::kWrong,
            .detail = account.detail,
            .place = place,
            .counterexample = std::move(example)};
  }

  Pair pair_;
  double timeout_;
  Generator generator_;
  size_t tried_ = 0;
  size_t doubts_ = 0;
  bool has_defined_run_ = false;
  uint64_t scale_ = 1;
  uint64_t max_steps_ = 0;     // of the source, in this trial
  uint64_t source_steps_ = 0;  // in its latest run
};

// The interpreter follows the other definitions of poison only by making choices.
Trials::Trials(const Pair& pair, const Options& options)
    : search_(options.runs_trials && options.dialect.semantics.is_default() &&
                      !options.dialect.fresh_memory_is_poison
                  ? std::make_unique<Search>(pair, options)
                  : nullptr) {}

Trials::~Trials() = default;

std::optional<Verdict> Trials::refute(size_t count, smt::Seconds time) {
  return search_ ? search_->refute(count, time) : std::nullopt;
}

}  // namespace theriac::refine::concrete
