// Whether a loop's accesses keep their meaning when each runs for several iterations before the next.
//
// Take two accesses with the same step, the second `d` steps ahead of the first. If d <= 0, whatever they
// share is touched by the first one first, in either order of execution. If d > 0, the second touches it
// first, which still holds only while no more than d iterations run at once.
#include "analysis/alias.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr size_t kMaxAccesses = 64;
constexpr size_t kMaxChecks = 12;
// In bytes. A vector load of parts of two recent stores waits for both to finish.
constexpr int64_t kStallDistance = 64;

class DependenceChecker {
 public:
  DependenceChecker(PassContext& context, const Target& target, Plan& plan)
      : context_(context), fn_(context.fn), loops_(context.analyses.loops()), target_(target), plan_(plan) {}

  std::optional<Refusal> run() {
    for (const BlockId block : loops_.blocks(plan_.loop)) {
      for (const InstId id : fn_.insts(block)) {
        if (fn_[id].op != Opcode::kLoad && fn_[id].op != Opcode::kStore) continue;
        if (const std::optional<Refusal> refusal = add_access(id)) return refusal;
      }
    }
    for (size_t second = 0; second < plan_.accesses.size(); ++second) {
      for (size_t first = 0; first < second; ++first) {
        if (!may_reorder(plan_.accesses[first], plan_.accesses[second]))
          return Refusal{"another iteration may use the same memory as the", plan_.accesses[second].id};
      }
    }
    return std::nullopt;
  }

 private:
  bool always_runs(InstId id) const {
    return context_.analyses.dominators().dominates(fn_[id].block, loops_.latch(plan_.loop));
  }

  bool is_safe_to_read(InstId load) const {
    const MemoryLocation location = location_of(fn_, load);
    return is_dereferenceable(fn_, location.address, location.size, fn_[load].access().align) ||
           std::ranges::any_of(plan_.accesses, [&](const Access& other) {
             return fn_.operands(other.id).back() == location.address &&
                    std::cmp_greater_equal(other.size, location.size) && always_runs(other.id);
           });
  }

  std::optional<Refusal> add_access(InstId id) {
    const bool is_load = fn_[id].op == Opcode::kLoad;
    const TypeId type = is_load ? fn_[id].type : fn_.type_of(fn_.operand(id, 0));
    const std::optional<Recurrence> addresses =
        context_.analyses.inductions().recurrence(plan_.loop, fn_.operands(id).back());
    const auto size = static_cast<int64_t>(fn_.types()[type].store_size());
    const int64_t step = addresses ? addresses->step.as_constant().value_or(INT64_MAX) : INT64_MAX;
    if (type == kI1 || (step != size && step != -size && (step != 0 || !is_load)))
      return Refusal{"consecutive iterations do not use consecutive addresses in the", id};
    const bool is_masked = !always_runs(id) && !(is_load && is_safe_to_read(id));
    if (is_masked && (!target_.has_masked_access || size < 4 || step != size))
      return Refusal{"only some iterations may run the", id};
    if (plan_.accesses.size() == kMaxAccesses) return Refusal{"it has too many accesses"};
    plan_.accesses.push_back({id, *addresses, size, step, is_masked});
    return std::nullopt;
  }

  MemoryLocation all_of(const Access& access) const {
    return {access.addresses.base, MemoryLocation::kAnywhere, fn_.annotations(access.id).attachments};
  }

  bool may_reorder(const Access& first, const Access& second) {
    if (fn_[first.id].op == Opcode::kLoad && fn_[second.id].op == Opcode::kLoad) return true;
    const bool has_same_base = first.addresses.base == second.addresses.base;
    AliasAnalysis& alias = context_.analyses.alias();
    Footprint place = alias.footprint(all_of(first));
    place.repeats_from = loops_.header(plan_.loop);
    place.dominators = &context_.analyses.dominators();
    if (!has_same_base && alias.alias(place, all_of(second)) == AliasResult::kNo) return true;

    const std::optional<Affine> gap =
        has_same_base ? second.addresses.start.minus(first.addresses.start) : std::nullopt;
    if (!gap || !gap->as_constant() || first.step != second.step) {
      plan_.checks.push_back({first, second});
      return plan_.checks.size() <= kMaxChecks;
    }
    const int64_t ahead = first.step > 0 ? gap->constant_part() : gap->times(-1).constant_part();
    if (ahead <= 0) return ahead == 0 || ahead <= -kStallDistance || fn_[second.id].op == Opcode::kStore;
    plan_.max_width = static_cast<uint32_t>(std::min<int64_t>(plan_.max_width, ahead / first.size));
    return plan_.max_width >= 2;
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo& loops_;
  const Target& target_;
  Plan& plan_;
};

}  // namespace

std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan) {
  return DependenceChecker(context, target, plan).run();
}

}  // namespace theriac::vectorize
