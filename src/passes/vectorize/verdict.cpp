// A refusal names the check that failed. This finds the cause behind it, and a remedy where one is known to
// remove that cause.
#include "passes/vectorize/verdict.h"

#include "analysis/hoisting.h"
#include "analysis/library.h"
#include "ir/debug_info.h"
#include "ir/debug_node.h"
#include "ir/views.h"

namespace theriac::vectorize {
namespace {

constexpr size_t kMaxTracedValues = 32;
constexpr std::string_view kPragma = "`#pragma clang loop vectorize(enable)`";

class Diagnosis {
 public:
  Diagnosis(PassContext& context, const Target& target, const Plan& plan)
      : context_(context), fn_(context.fn), loops_(context.analyses.loops()), target_(target), plan_(plan) {}

  Verdict run(const Refusal& refusal) {
    std::optional<Verdict> found;
    switch (refusal.cause) {
      case Refusal::Cause::kCount: found = blame_count(refusal); break;
      case Refusal::Cause::kCarriedValue: found = blame_carried_value(refusal.culprit); break;
      case Refusal::Cause::kDependence: found = blame_dependence(refusal); break;
      case Refusal::Cause::kCost:
      case Refusal::Cause::kOther: break;
    }
    return found ? *found : blame(refusal.reason, refusal.culprit, plain_remedy(refusal));
  }

 private:
  Verdict blame(std::string_view reason, InstId culprit, std::string remedy = "") const {
    Verdict verdict{.reason = std::string(reason), .culprit = culprit, .remedy = std::move(remedy)};
    if (!culprit) return verdict;
    verdict.reason.append(" ").append(opcode_name(fn_[culprit].op));
    if (const GlobalId callee = is_call_like(fn_[culprit].op) ? CallRef(fn_, culprit).callee() : GlobalId{})
      verdict.reason.append(" of '").append(fn_.module()[callee].name) += "'";
    return verdict;
  }

  Plan forced_plan() const {
    Plan forced{plan_.loop, plan_.request};
    forced.request.is_forced = true;
    return forced;
  }

  std::string plain_remedy(const Refusal& refusal) {
    if (refusal.culprit && library_function(fn_, refusal.culprit) == Library::kSqrt)
      return "compile with -fno-math-errno, if the program does not read errno";
    if (refusal.cause != Refusal::Cause::kCost || plan_.request.is_forced) return "";
    Plan forced = forced_plan();
    return make_plan(context_, target_, forced) ? "" : std::string(kPragma) + " vectorizes it anyway";
  }

  // The instructions of the loop that the values are computed from, the nearest first.
  std::vector<InstId> sources_of(std::initializer_list<Value> values) const {
    std::vector<InstId> sources;
    const auto add = [&](Value value) {
      if (!loops_.is_invariant(plan_.loop, value) && sources.size() < kMaxTracedValues &&
          std::ranges::count(sources, value.inst()) == 0)
        sources.push_back(value.inst());
    };
    std::ranges::for_each(values, add);
    for (size_t i = 0; i < sources.size(); ++i) std::ranges::for_each(fn_.operands(sources[i]), add);
    return sources;
  }

  std::string place_in_source(InstId id) const {
    const MetadataTable& metadata = fn_.module().metadata;
    const Location place = metadata.location(fn_.location(id));
    if (place.line == 0) return "";
    return " at " + std::string(file_name_of(metadata, place.scope)) + ":" + std::to_string(place.line) +
           ":" + std::to_string(place.column);
  }

  // Looks for a load that is in the loop only because of a store that may overwrite its memory.
  std::optional<Verdict> blame_reload(std::string_view what, std::initializer_list<Value> values) {
    Hoisting hoisting;
    hoisting.enter(fn_, context_.analyses.dominators(), loops_, context_.analyses.alias(), plan_.loop);
    for (const InstId id : sources_of(values)) {
      const HoistVerdict verdict = fn_[id].op == Opcode::kLoad ? hoisting.judge(id) : HoistVerdict();
      if (verdict.obstacle != Obstacle::kClobbered || verdict.reason != AliasReason::kUnknownPointers)
        continue;
      const std::optional<StoreRef> store = as<StoreRef>(fn_, verdict.culprit);
      const bool is_char = store && store->type() == kI8 && fn_.attachment(id, AttachmentKind::kTbaa);
      return blame(std::string(what) + " is loaded anew in each iteration" + place_in_source(id) +
                       ", since " + (is_char ? "a char may alias anything, and so " : "") +
                       "it may be overwritten by the",
                   verdict.culprit,
                   std::string("if it is never overwritten, ") +
                       (hoisting.runs_on_entry(id) ? "" : "and its address is always valid, ") +
                       "read it into a local before the loop");
    }
    return std::nullopt;
  }

  std::optional<Verdict> blame_count(const Refusal& refusal) {
    const std::optional<BranchRef> branch = as<BranchRef>(fn_, refusal.culprit);
    if (!branch) return std::nullopt;
    if (std::optional<Verdict> reload = blame_reload("its bound", {branch->condition()})) return reload;
    for (const InstId id : sources_of({branch->condition()})) {
      if (fn_[id].op == Opcode::kLoad) return blame("it may end in any iteration, depending on the", id);
    }
    if (!branch->condition().is_local() || loops_.is_invariant(plan_.loop, branch->condition()))
      return std::nullopt;
    return blame("its count is not known beforehand, for want of a plain counter and a fixed bound in the",
                 branch->condition().inst());
  }

  // Empty if neither a debug record nor the front end has named it.
  std::string variable_of(InstId phi) const {
    std::string_view name = fn_.name(phi).substr(0, fn_.name(phi).find('.'));
    const auto look_at = [&](Function::RecordRange records) {
      for (const RecordId id : records) {
        if (fn_.operands(id).size() == 1 && fn_.operands(id)[0] == Value(phi))
          name = string_field(fn_.module().metadata, fn_[id].variable, DebugKey::kName);
      }
    };
    look_at(fn_.leading_records(fn_[phi].block));
    for (const InstId id : fn_.phis(fn_[phi].block)) look_at(fn_.records_after(id));
    return std::string(name);
  }

  Verdict blame_carried_value(InstId phi) {
    // A phi has no line in the source, so the instruction that sets the variable stands for it.
    const std::vector<InstId> sources = sources_of({phi});
    const auto update = std::ranges::find_if(sources, [&](InstId id) { return fn_[id].op != Opcode::kPhi; });
    const InstId culprit = update != sources.end() ? *update : phi;
    const std::string variable = variable_of(phi);
    const std::string name = variable.empty() ? "" : " of '" + variable + "'";
    if (!find_reduction(context_, forced_plan(), phi))
      return blame("each iteration needs the value" + name + " that the last one left, in the", culprit);
    return blame("the result" + name + " may change if the floats are taken in another order by the", culprit,
                 "allow that with -ffast-math or " + std::string(kPragma));
  }

  std::optional<Verdict> blame_dependence(const Refusal& refusal) {
    if (refusal.is_certain) return blame("the next iteration uses the same memory as the", refusal.culprit);
    const Value first = AccessRef(fn_, refusal.culprit).address();
    const Value second = AccessRef(fn_, refusal.partner).address();
    if (std::optional<Verdict> reload = blame_reload("a pointer", {first, second})) return reload;
    const Value a = underlying_object(fn_, first);
    const Value b = underlying_object(fn_, second);
    const auto can_part = [&](Value parameter, Value other) {
      return fn_.op_of(parameter) == Opcode::kArgument && parameter != other &&
             (fn_.op_of(other) == Opcode::kArgument || is_identified_object(fn_, other));
    };
    if (!can_part(a, b) && !can_part(b, a)) return std::nullopt;
    return blame("the " + std::string(opcode_name(fn_[refusal.partner].op)) +
                     place_in_source(refusal.partner) + " may use the same array as the",
                 refusal.culprit,
                 "if no other pointer reaches either array, declare their pointers `restrict`");
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo& loops_;
  const Target& target_;
  const Plan& plan_;
};

}  // namespace

Verdict verdict_on(PassContext& context, const Target& target, const Plan& plan,
                   const std::optional<Refusal>& refusal) {
  if (refusal) return Diagnosis(context, target, plan).run(*refusal);
  return {.lanes = plan.lanes, .parts = plan.parts, .checks_overlap = !plan.checks.empty()};
}

}  // namespace theriac::vectorize
