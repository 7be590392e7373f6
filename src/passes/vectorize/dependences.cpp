// Whether a loop's accesses keep their meaning when each runs for several iterations before the next.
//
// Take two accesses with the same step, the second `d` steps ahead of the first. If d <= 0, whatever they
// share is touched by the first one first, in either order of execution. If d > 0, the second touches it
// first, which still holds only while no more than d iterations run at once. Strided accesses may also
// pass between each other without ever meeting.
#include "analysis/alias.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr size_t kMaxAccesses = 64;
constexpr int64_t kMaxInterleaving = 4;
constexpr int64_t kMaxStep = 1 << 20;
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
    for (Access& access : plan_.accesses) find_interleaving(access);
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
                    std::cmp_greater_equal(other.size, location.size) && always_runs(other.id) &&
                    fn_[other.id].access().align >= fn_[load].access().align;
           });
  }

  std::optional<Access> describe(InstId id) const {
    using enum Access::Shape;
    const bool is_load = fn_[id].op == Opcode::kLoad;
    const TypeId type = is_load ? fn_[id].type : fn_.type_of(fn_.operand(id, 0));
    if (type == kI1) return std::nullopt;
    const auto size = static_cast<int64_t>(fn_.types()[type].store_size());
    const Value address = fn_.operands(id).back();
    const std::optional<Recurrence> addresses =
        context_.analyses.inductions().recurrence(plan_.loop, address);
    if (!addresses) {
      const InstId gep = fn_.as(Opcode::kGetElementPtr, address);
      if (!is_load || !gep || fn_.operand_count(gep) != 2 ||
          !loops_.is_invariant(plan_.loop, fn_.operand(gep, 0)))
        return std::nullopt;
      return Access{id, kIndexed, {.base = fn_.operand(gep, 0)}, size};
    }
    const int64_t step = addresses->step.as_constant().value_or(INT64_MAX);
    if (step == 0 && is_load) return Access{id, kUniform, *addresses, size};
    if (step > kMaxStep || step < -kMaxStep || std::abs(step) < size) return std::nullopt;
    return Access{id, std::abs(step) == size ? kConsecutive : kStrided, *addresses, size, step};
  }

  std::optional<Refusal> add_access(InstId id) {
    std::optional<Access> access = describe(id);
    if (!access) return Refusal{"the addresses do not advance by a constant step in the", id};
    access->is_masked = !always_runs(id) && !(fn_[id].op == Opcode::kLoad && is_safe_to_read(id));
    if (access->is_masked && (!target_.has_masked_access || access->size < 4 || access->step != access->size))
      return Refusal{"only some iterations may run the", id};
    const Value moved = fn_[id].op == Opcode::kLoad ? id : fn_.operand(id, 0);
    if (fn_.types()[fn_.type_of(moved)].is_vector() &&
        (access->is_masked || access->shape != Access::Shape::kConsecutive))
      return Refusal{"consecutive iterations do not copy consecutive bytes in the", id};
    if (plan_.accesses.size() == kMaxAccesses) return Refusal{"it has too many accesses"};
    plan_.accesses.push_back(*access);
    return std::nullopt;
  }

  // How many bytes the second is ahead of the first in every iteration.
  static std::optional<int64_t> gap_between(const Access& first, const Access& second) {
    if (first.addresses.base != second.addresses.base || first.step != second.step) return std::nullopt;
    const std::optional<Affine> gap = second.addresses.start.minus(first.addresses.start);
    return gap ? gap->as_constant() : std::nullopt;
  }

  // A wide load of bytes that narrow stores have just written must wait for them to reach the cache.
  bool follows_store_to_group(const Access& load) const {
    return std::any_of(std::as_const(plan_.accesses).data(), &load, [&](const Access& earlier) {
      const std::optional<int64_t> gap = gap_between(earlier, load);
      return fn_[earlier.id].op == Opcode::kStore && gap && *gap > -load.step && *gap < load.step;
    });
  }

  // A wide load is safe if the loop reads all of its bytes anyway.
  void find_interleaving(Access& access) const {
    const int64_t factor = access.step / access.size;
    if (access.shape != Access::Shape::kStrided || fn_[access.id].op != Opcode::kLoad ||
        access.step % access.size != 0 || factor < 2 || factor > kMaxInterleaving ||
        follows_store_to_group(access))
      return;
    const auto is_read = [&](int64_t distance) {
      return std::ranges::any_of(plan_.accesses, [&](const Access& other) {
        return fn_[other.id].op == Opcode::kLoad && other.size == access.size && always_runs(other.id) &&
               gap_between(access, other) == distance * access.size;
      });
    };
    int64_t below = 0;
    int64_t above = 0;
    while (below + 1 < factor && is_read(-below - 1)) ++below;
    while (below + above + 1 < factor && is_read(above + 1)) ++above;
    if (below + above + 1 < factor) return;
    access.shape = Access::Shape::kInterleaved;
    access.member = below;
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
    if (first.shape == Access::Shape::kIndexed || second.shape == Access::Shape::kIndexed) return false;

    const std::optional<int64_t> gap = gap_between(first, second);
    if (!gap) {
      plan_.checks.push_back({first, second});
      return plan_.checks.size() <= kMaxChecks;
    }
    const int64_t stride = std::abs(first.step);
    const int64_t size = std::max(first.size, second.size);
    const int64_t ahead = Affine(64, *gap).times(first.step > 0 ? 1 : -1).constant_part();
    if (ahead % size == 0 && stride % size == 0 && ahead % stride != 0) return true;
    if (ahead <= 0) return ahead == 0 || ahead <= -kStallDistance || fn_[second.id].op == Opcode::kStore;
    plan_.max_width = static_cast<uint32_t>(std::min<int64_t>(plan_.max_width, ahead / stride));
    return plan_.max_width >= 2;
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo& loops_;
  const Target& target_;
  Plan& plan_;
};

}  // namespace

Value subscript_of(const Function& fn, InstId load) {
  const Value index = fn.operand(fn.operand(load, 0).inst(), 1);
  const bool is_extended = fn.op_of(index) == Opcode::kZExt || fn.op_of(index) == Opcode::kSExt;
  return is_extended ? fn.operand(index.inst(), 0) : index;
}

std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan) {
  return DependenceChecker(context, target, plan).run();
}

}  // namespace theriac::vectorize
