// Whether a loop's accesses keep their meaning when each runs for several iterations before the next.
//
// Take two accesses with the same step, the second `d` steps ahead of the first. If d <= 0, whatever they
// share is touched by the first one first, in either order of execution. If d > 0, the second touches it
// first, which still holds only while no more than d iterations run at once. Strided accesses may also
// pass between each other without ever meeting.
#include "analysis/alias.h"
#include "analysis/dereferenceable.h"
#include "ir/views.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

constexpr size_t kMaxAccesses = 64;
constexpr int64_t kMaxInterleaving = 4;
constexpr int64_t kMaxStep = 1 << 20;
constexpr size_t kMaxChecks = 12;
// A vector load of parts of two recent stores waits for both to finish. So a loop is not vectorized if it
// loads fewer than this many bytes behind its stores.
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
    for (LoopAccess& access : plan_.accesses) find_interleaving(access);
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
    return is_safe_to_load_at(fn_, load, load) ||
           std::ranges::any_of(plan_.accesses, [&](const LoopAccess& other) {
             return AccessRef(fn_, other.id).address() == location.address &&
                    std::cmp_greater_equal(other.size, location.size) && always_runs(other.id) &&
                    fn_[other.id].access().align >= fn_[load].access().align;
           });
  }

  std::optional<LoopAccess> describe(InstId id) const {
    using enum LoopAccess::Shape;
    const bool is_load = fn_[id].op == Opcode::kLoad;
    const TypeId type = AccessRef(fn_, id).type();
    if (type == kI1) return std::nullopt;
    const auto size = static_cast<int64_t>(fn_.types()[type].store_size());
    const Value address = AccessRef(fn_, id).address();
    const std::optional<AddRecurrence> addresses =
        context_.analyses.inductions().recurrence(plan_.loop, address);
    if (!addresses) {
      const std::optional<GepRef> gep = as<GepRef>(fn_, address);
      if (!is_load || !gep || !gep->only_index() || !loops_.is_invariant(plan_.loop, gep->base()))
        return std::nullopt;
      return LoopAccess{id, kIndexed, {.base = gep->base()}, size};
    }
    const int64_t step = addresses->step.as_constant().value_or(INT64_MAX);
    if (step == 0 && is_load) return LoopAccess{id, kUniform, *addresses, size};
    if (step > kMaxStep || step < -kMaxStep || std::abs(step) < size) return std::nullopt;
    return LoopAccess{id, std::abs(step) == size ? kConsecutive : kStrided, *addresses, size, step};
  }

  std::optional<Refusal> add_access(InstId id) {
    std::optional<LoopAccess> access = describe(id);
    if (!access) return Refusal{"the addresses do not advance by a constant step in the", id};
    access->is_masked = !always_runs(id) && !(fn_[id].op == Opcode::kLoad && is_safe_to_read(id));
    if (access->is_masked && (!target_.has_masked_access || access->size < 4 || access->step != access->size))
      return Refusal{"only some iterations may run the", id};
    if (fn_.types()[AccessRef(fn_, id).type()].is_vector() &&
        (access->is_masked || access->shape != LoopAccess::Shape::kConsecutive))
      return Refusal{"consecutive iterations do not copy consecutive bytes in the", id};
    if (plan_.accesses.size() == kMaxAccesses) return Refusal{"it has too many accesses"};
    plan_.accesses.push_back(*access);
    return std::nullopt;
  }

  // How many bytes the second is ahead of the first in every iteration.
  static std::optional<int64_t> gap_between(const LoopAccess& first, const LoopAccess& second) {
    if (first.addresses.base != second.addresses.base || first.step != second.step) return std::nullopt;
    const std::optional<Affine> gap = second.addresses.start.minus(first.addresses.start);
    return gap ? gap->as_constant() : std::nullopt;
  }

  // A wide load of bytes that narrow stores have just written must wait for them to reach the cache.
  bool follows_store_to_group(const LoopAccess& load) const {
    return std::any_of(std::as_const(plan_.accesses).data(), &load, [&](const LoopAccess& earlier) {
      const std::optional<int64_t> gap = gap_between(earlier, load);
      return fn_[earlier.id].op == Opcode::kStore && gap && *gap > -load.step && *gap < load.step;
    });
  }

  // A wide load is safe if the loop reads all of its bytes anyway.
  void find_interleaving(LoopAccess& access) const {
    const int64_t factor = access.step / access.size;
    if (access.shape != LoopAccess::Shape::kStrided || fn_[access.id].op != Opcode::kLoad ||
        access.step % access.size != 0 || factor < 2 || factor > kMaxInterleaving ||
        follows_store_to_group(access))
      return;
    const auto is_read = [&](int64_t distance) {
      return std::ranges::any_of(plan_.accesses, [&](const LoopAccess& other) {
        return fn_[other.id].op == Opcode::kLoad && other.size == access.size && always_runs(other.id) &&
               gap_between(access, other) == distance * access.size;
      });
    };
    int64_t below = 0;
    int64_t above = 0;
    while (below + 1 < factor && is_read(-below - 1)) ++below;
    while (below + above + 1 < factor && is_read(above + 1)) ++above;
    if (below + above + 1 < factor) return;
    access.shape = LoopAccess::Shape::kInterleaved;
    access.member = below;
  }

  MemoryLocation all_of(const LoopAccess& access) const {
    return {access.addresses.base, MemoryLocation::kAnywhere, fn_.annotations(access.id).attachments};
  }

  bool may_reorder(const LoopAccess& first, const LoopAccess& second) {
    if (fn_[first.id].op == Opcode::kLoad && fn_[second.id].op == Opcode::kLoad) return true;
    const bool has_same_base = first.addresses.base == second.addresses.base;
    AliasAnalysis& alias = context_.analyses.alias();
    // In the vector loop, the first access of later iterations runs before the second. Types allow that
    // only for a load.
    const bool is_load = fn_[first.id].op == Opcode::kLoad;
    Footprint place = alias.footprint(is_load ? all_of(first) : all_of(first).without_type());
    place.repeats_from = loops_.header(plan_.loop);
    place.dominators = &context_.analyses.dominators();
    if (!has_same_base && alias.alias(place, all_of(second)) == AliasResult::kNo) return true;
    if (first.shape == LoopAccess::Shape::kIndexed || second.shape == LoopAccess::Shape::kIndexed)
      return false;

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
  const Value index = GepRef(fn, LoadRef(fn, load).address()).only_index();
  const bool is_extended = fn.op_of(index) == Opcode::kZExt || fn.op_of(index) == Opcode::kSExt;
  return is_extended ? UnaryRef(fn, index).source() : index;
}

std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan) {
  return DependenceChecker(context, target, plan).run();
}

}  // namespace theriac::vectorize
