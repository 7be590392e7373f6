#include "explain/hoist_advice.h"

#include <fmt/format.h>

#include "analysis/dereferenceable.h"
#include "explain/alias_wording.h"
#include "explain/forecast.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {

HoistAdviser::HoistAdviser(Analyses& analyses, ReportPrinter& printer, const Forecast* forecast)
    : fn_(analyses.function()),
      analyses_(analyses),
      loops_(analyses.loops()),
      printer_(printer),
      forecast_(forecast) {
  judge_loops();
}

void HoistAdviser::judge_loops() {
  const DominatorTree& dominators = analyses_.dominators();
  Hoisting hoisting;
  for (const LoopId loop : loops_.innermost_first()) {
    hoisting.enter(fn_, dominators, loops_, analyses_.alias(), loop);
    if (const std::span<const InstId> writers = hoisting.writers(); writers.size() <= Hoisting::kMaxWriters)
      writers_[loop].assign(writers.begin(), writers.end());
    const BlockId header = loops_.header(loop);
    const BlockId latch = loops_.latch(loop);
    BlockId& last = last_passed_[loop];
    for (const BlockId each : loops_.latches(loop))
      last = last ? dominators.nearest_common_ancestor(last, each) : each;
    bool is_behind_test_only =
        latch && latch != header && loops_.is_exiting(loop, header) && !loops_.is_exiting(loop, latch);
    for (const BlockId block : loops_.blocks(loop)) {
      is_behind_test_only &= loops_.loop_of(block) == loop;
      if (loops_.loop_of(block) != loop) continue;
      for (const InstId id : fn_.insts(block)) {
        const HoistVerdict verdict = verdicts_[id] = hoisting.judge(id);
        if (verdict.can_hoist()) hoisting.assume_hoisted(id);
        if (verdict.obstacle == Obstacle::kChangingOperand) find_root(id, loop);
        if (verdict.obstacle == Obstacle::kClobbered && !hoisting.runs_on_entry(id) &&
            !is_speculatable(fn_, id) &&
            !(fn_[id].op == Opcode::kLoad && is_safe_to_load_at(fn_, id, hoisting.destination())))
          may_trap_too_.insert(id);
        if (is_behind_test_only && dominators.dominates(block, latch)) behind_test_only_.insert(id);
        is_behind_test_only &= effects(fn_, id).falls_through();
      }
      is_behind_test_only &= block == header || !loops_.is_exiting(loop, block);
    }
  }
}

// An operand that really changes counts before one that only cannot be hoisted.
void HoistAdviser::find_root(InstId id, LoopId loop) {
  InstId root;
  for (const Value operand : fn_.operands(id)) {
    if (loops_.is_invariant(loop, operand)) continue;
    const bool is_own = loops_.loop_of(fn_.block_of(operand)) == loop;
    if (is_own && verdicts_.get(operand.inst()).can_hoist()) continue;
    const InstId deeper = is_own ? roots_.get(operand.inst()) : InstId{};
    const InstId found = deeper ? deeper : operand.inst();
    if (!root || !is_own || fn_[found].op == Opcode::kPhi) root = found;
    if (fn_[root].op == Opcode::kPhi) break;
  }
  roots_[id] = root;
}

HoistReport HoistAdviser::explain(InstId id, Mentioner mention) {
  Advice advice = advise(id);
  const bool can_hoist = verdicts_.get(id).can_hoist();
  const bool is_worth_asking = !can_hoist && advice.obstacle != "volatile" &&
                               advice.obstacle != "side-effects" && fn_[advice.culprit].op != Opcode::kPhi;
  const bool leaves_anyway = is_worth_asking && forecast_ != nullptr && forecast_->leaves_loop(fn_, id);
  return {.loop = printer_.block(loops_.header(loops_.loop_of(fn_[id].block))),
          .can_hoist = can_hoist,
          .obstacle = advice.obstacle,
          .explanation = std::move(advice.explanation),
          .culprit = advice.culprit ? std::optional(mention(advice.culprit)) : std::nullopt,
          .remedy = leaves_anyway ? "none is needed, since -O2 takes it out of the loop anyway"
                                  : std::move(advice.remedy),
          .leaves_under_o2 = leaves_anyway};
}

HoistAdviser::Advice HoistAdviser::advise(InstId id) {
  const HoistVerdict verdict = verdicts_.get(id);
  const bool is_call = fn_[id].op != Opcode::kLoad;
  if (is_call && effects(fn_, id).writes)
    return {"side-effects", "it may write memory, so it must happen each time"};
  switch (verdict.obstacle) {
    case Obstacle::kNone:
      return {"", std::string("nothing in the loop writes ") + (is_call ? "what it reads" : "it") +
                      (verdict.is_speculative ? ", and it cannot trap"
                                              : ", and it runs whenever the loop is entered")};
    case Obstacle::kPinned:
      return {"side-effects", "it may unwind or never return, or may not be moved for another reason"};
    case Obstacle::kVolatile:
      return {"volatile", "it is volatile or an ordered atomic, so it must happen each time"};
    case Obstacle::kChangingOperand: return on_changing_operand(id);
    case Obstacle::kClobbered: return on_clobber(id, verdict);
    case Obstacle::kTooManyWriters:
      return {"too-many-writers", "the loop has too many stores and calls to check them all"};
    case Obstacle::kMayTrap: break;
  }
  return on_trap(id, verdict);
}

HoistAdviser::Advice HoistAdviser::on_changing_operand(InstId id) {
  const InstId root = roots_.get(id);
  const bool is_load = fn_[id].op == Opcode::kLoad;
  const std::string_view obstacle = is_load ? "changing-address" : "changing-argument";
  const std::string subject = is_load ? "its address" : "an argument";
  const Obstacle cause = loops_.loop_of(fn_[root].block) == loops_.loop_of(fn_[id].block)
                             ? verdicts_.get(root).obstacle
                             : Obstacle::kPinned;
  if (is_integer_division(fn_[root].op) && cause == Obstacle::kMayTrap) {
    return {"may-trap", subject + " never changes, but needs a division that may trap, and that may not run",
            root, "if the division is always defined, do it before the loop"};
  }
  if (cause == Obstacle::kClobbered || cause == Obstacle::kMayTrap || cause == Obstacle::kTooManyWriters) {
    const std::string noun(opcode_name(fn_[root].op));
    return {obstacle, subject + " depends on a " + noun + " that stays in the loop", root,
            advise(root).remedy.empty() ? "" : "remove that " + noun + "'s obstacle"};
  }
  return {obstacle, subject + " may change from one iteration to the next", root};
}

// `restrict` helps only on a parameter, and only if the other pointer cannot stem from that.
std::string HoistAdviser::restrict_remedy(InstId id, InstId writer) {
  const Value written = location_of(fn_, writer).address;
  if (fn_[id].op != Opcode::kLoad || !written) return "";
  if (!escapes_) escapes_.emplace().build(fn_);
  const Value first = underlying_object(fn_, written);
  const Value second = underlying_object(fn_, LoadRef(fn_, id).address());
  for (const auto& [parameter, other] : {std::pair(first, second), std::pair(second, first)}) {
    if (fn_.op_of(parameter) != Opcode::kArgument || parameter == other) continue;
    if (fn_.op_of(other) == Opcode::kArgument || is_identified_object(fn_, other) ||
        (!escapes_->escapes(parameter.inst()) && !escapes_->may_be_related(parameter.inst(), other)))
      return "; or declare " + printer_.value(parameter) +
             " `restrict` (noalias), if no other pointer reaches its memory";
  }
  return "";
}

// Nothing if the writer leaves alone what the load or call reads.
std::optional<AliasReason> HoistAdviser::clobbering_reason(InstId id, InstId writer) {
  AliasAnalysis& alias = analyses_.alias();
  if (fn_[id].op != Opcode::kLoad)
    return alias.may_clobber_call(writer, id) ? std::optional(alias.reason()) : std::nullopt;
  Footprint place = alias.footprint(location_of(fn_, id));
  place.repeats_from = loops_.header(loops_.loop_of(fn_[id].block));
  place.dominators = &analyses_.dominators();
  return may_write(alias.mod_ref(writer, place)) ? std::optional(alias.reason()) : std::nullopt;
}

// The verdict names only the first obstacle, but the remedy must be right in spite of all the others.
std::string HoistAdviser::clobber_remedy(InstId id, const HoistVerdict& verdict) {
  const std::vector<InstId>* writers = writers_.find(loops_.loop_of(fn_[id].block));
  if (writers == nullptr) return "";
  const InstId culprit = verdict.culprit;
  const auto target_of = [&](InstId writer) {
    const Value address = location_of(fn_, writer).address;
    return address                        ? underlying_object(fn_, address)
           : is_call_like(fn_[writer].op) ? fn_.operand(writer, 0)
                                          : Value(writer);
  };
  bool is_stored = false;
  bool has_others = false;
  for (const InstId writer : *writers) {
    const std::optional<AliasReason> reason = clobbering_reason(id, writer);
    if (!reason) continue;
    // Keeping a copy across a lock or an atomic would hide what other threads write.
    if (synchronizes(fn_, writer) || reason == AliasReason::kOrdering || reason == AliasReason::kOverlap)
      return "";
    is_stored |= reason == AliasReason::kSameAddress;
    has_others |= reason != verdict.reason || target_of(writer) != target_of(culprit);
  }
  if (writes_only_errno(fn_, culprit) && fn_.types()[fn_[culprit].type].is_float())
    return "compile with -fno-math-errno, if the program does not read errno";

  const bool is_load = fn_[id].op == Opcode::kLoad;
  const auto provided = [&](std::string_view fact, std::string_view action) {
    const std::string_view validity =
        is_load ? ", and the address is always valid" : ", and its arguments are always valid";
    return fmt::format("if {}{}, {}", fact, may_trap_too_.contains(id) ? validity : "", action);
  };
  constexpr std::string_view kReadFirst = "read it into a local before the loop";
  if (!is_load) return provided("the loop never changes its result", "call it once before the loop");
  if (is_stored)
    return provided("nothing else uses it meanwhile",
                    "keep the value in a local during the loop, and store it afterwards");
  if (has_others) return provided("no store, callee or other thread ever changes it", kReadFirst);
  switch (verdict.reason) {
    case AliasReason::kUnknownPointers:
      return provided("they never overlap", kReadFirst) + restrict_remedy(id, culprit);
    case AliasReason::kUnknownCall:
      return provided("neither the callee nor another thread ever changes it", kReadFirst);
    case AliasReason::kUnknownOffset: return provided("the loop never writes this element", kReadFirst);
    default: return "";
  }
}

HoistAdviser::Advice HoistAdviser::on_clobber(InstId id, const HoistVerdict& verdict) {
  const InstId writer = verdict.culprit;
  const bool is_load = fn_[id].op == Opcode::kLoad;
  const std::string_view sentence = wording_for(fn_, id, writer, verdict.reason, true).sentence;
  return {
      "clobbered",
      (is_load ? "the loop may write it: " : "the loop may write what it reads: ") + std::string(sentence),
      writer, clobber_remedy(id, verdict)};
}

HoistAdviser::Advice HoistAdviser::on_trap(InstId id, const HoistVerdict& verdict) {
  const bool is_load = fn_[id].op == Opcode::kLoad;
  const BlockId block = fn_[id].block;
  const LoopId loop = loops_.loop_of(block);
  const DominatorTree& dominators = analyses_.dominators();
  const std::string risk =
      is_load ? "loading from its address anyway might trap" : "calling it anyway might trap";
  if (behind_test_only_.contains(id)) {
    return {"may-trap", "the loop may end before it runs, and " + risk, verdict.culprit,
            "rotate the loop, so that its body comes before the test"};
  }
  const std::string remedy =
      is_load ? "if the address is always valid, read the value into a local before the loop"
              : "if its arguments are always valid, call it once before the loop";
  if (dominators.dominates(block, last_passed_.get(loop)))
    return {"may-trap", "the loop may end or hang before it runs, and " + risk, verdict.culprit, remedy};
  return {"may-trap", "only some iterations run it, and " + risk, fn_.terminator(dominators.parent(block)),
          remedy};
}

}  // namespace theriac
