// Whether a loop's accesses keep their meaning when each runs for several iterations before the next, and
// which of them can form interleaved groups.
//
// A forward dependence holds in the vector loop as it did. A backward one holds only while no more iterations
// run at once than its distance, and one of unknown distance is checked at run time. Two kinds of access also
// move, and so must mind forward dependences too: a uniform load is made before the loop, and the stores of a
// group are all made at the last of them.
#include "ir/views.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {
namespace {

using Shape = LoopAccess::Shape;

constexpr int64_t kMaxInterleaving = 8;
constexpr size_t kMaxChecks = 64;
constexpr size_t kMaxForcedChecks = 128;
// A vector load of parts of two recent stores waits for both to finish. So a loop is not vectorized if it
// loads fewer than this many bytes behind its stores.
constexpr uint64_t kStallDistance = 64;

bool is_same_stream(const Stream& a, const Stream& b) {
  return a.size == b.size && gap_between(a.addresses, b.addresses) == 0;
}

// Makes the stream cover another that touches it.
bool absorb(Stream& stream, const Stream& other) {
  const std::optional<int64_t> gap = gap_between(stream.addresses, other.addresses);
  if (!gap || *gap > stream.size || *gap < -other.size) return false;
  stream.size = std::max(stream.size, *gap + other.size) - std::min<int64_t>(*gap, 0);
  if (*gap < 0) stream.addresses = other.addresses;
  return true;
}

class DependenceChecker {
 public:
  DependenceChecker(PassContext& context, std::span<const AccessPattern> patterns, Plan& plan)
      : fn_(context.fn),
        loops_(context.analyses.loops()),
        dominators_(context.analyses.dominators()),
        plan_(plan),
        accesses_(plan.accesses),
        dependences_(find_dependences(context.analyses, plan.loop, patterns)) {}

  std::optional<Refusal> run() {
    for (const Dependence& dependence : dependences_) {
      const InstId culprit = accesses_[std::max(dependence.source, dependence.sink)].id;
      if (!can_keep(dependence)) {
        return Refusal{"another iteration may use the same memory as the", culprit,
                       Refusal::Cause::kDependence,
                       accesses_[std::min(dependence.source, dependence.sink)].id, dependence.distance == 1U};
      }
      if (stalls(dependence) && !plan_.request.is_forced)
        return Refusal{"the stores of the last iterations would hold up the", culprit, Refusal::Cause::kCost};
    }
    for (LoopAccess& access : accesses_) group_stores(access);
    for (LoopAccess& access : accesses_) group_load(access);
    return std::nullopt;
  }

 private:
  bool always_runs(InstId id) const { return dominators_.dominates(fn_[id].block, loops_.latch(plan_.loop)); }
  bool is_load(const LoopAccess& access) const { return fn_[access.id].op == Opcode::kLoad; }
  static std::optional<int64_t> gap(const LoopAccess& from, const LoopAccess& to) {
    return to.shape == Shape::kIndexed ? std::nullopt : gap_between(from.addresses, to.addresses);
  }

  bool can_check(const Dependence& dependence) const {
    return !dependence.distance && accesses_[dependence.source].shape != Shape::kIndexed &&
           accesses_[dependence.sink].shape != Shape::kIndexed;
  }

  // If all is constant, the dependence test has already made the check, and it has failed.
  bool is_foregone(const Dependence& dependence) const {
    const AddRecurrence& source = accesses_[dependence.source].addresses;
    const AddRecurrence& sink = accesses_[dependence.sink].addresses;
    return source.base == sink.base && source.start.as_constant() && sink.start.as_constant() &&
           std::ranges::all_of(plan_.exit_counts,
                               [](const ExitCount& exit) { return exit.as_constant().has_value(); });
  }

  void add_check(const Dependence& dependence) {
    const auto stream_of = [&](uint32_t position) {
      return Stream{accesses_[position].addresses, accesses_[position].size, accesses_[position].step};
    };
    const OverlapCheck added{stream_of(dependence.source), stream_of(dependence.sink),
                             dependence.is_backward() ? 1 : 0};
    for (OverlapCheck& check : plan_.checks) {
      const auto covers = [&](const Stream& source, const Stream& sink) {
        return (is_same_stream(check.source, source) && absorb(check.sink, sink)) ||
               (is_same_stream(check.sink, sink) && absorb(check.source, source));
      };
      if (added.compares_distance()
              ? check.least_distance == added.least_distance && covers(added.source, added.sink)
              : covers(added.source, added.sink) || covers(added.sink, added.source))
        return;
    }
    plan_.checks.push_back(added);
  }

  bool can_keep(const Dependence& dependence) {
    // The lanes of one store are written in their order.
    if (dependence.source == dependence.sink || accesses_[dependence.source].shape == Shape::kUniform)
      return true;
    const bool is_hoisted = accesses_[dependence.sink].shape == Shape::kUniform;
    if (!dependence.is_backward() && !is_hoisted) return true;
    if (dependence.distance && !is_hoisted) {
      plan_.max_width = static_cast<uint32_t>(std::min<uint64_t>(plan_.max_width, *dependence.distance));
      return plan_.max_width >= 2;
    }
    if (!can_check(dependence) || is_foregone(dependence)) return false;
    add_check(dependence);
    return plan_.checks.size() <= (plan_.request.is_forced ? kMaxForcedChecks : kMaxChecks);
  }

  bool stalls(const Dependence& dependence) const {
    const uint64_t distance = std::min(dependence.distance.value_or(0), kStallDistance);
    return dependence.kind == Dependence::Kind::kFlow && !dependence.is_backward() && distance != 0 &&
           distance * magnitude(accesses_[dependence.sink].step) < kStallDistance;
  }

  // The number of members that the access's group would have, or zero if it cannot be in one.
  static int64_t interleaving_of(const LoopAccess& access) {
    const int64_t factor = access.step / access.size;
    const bool fits = access.step % access.size == 0 && factor >= 2 && factor <= kMaxInterleaving;
    return fits && access.shape == Shape::kStrided && !access.is_masked ? factor : 0;
  }

  // Stores form a group only if they write all of its bytes. The given one is the lowest.
  void group_stores(const LoopAccess& lowest) {
    const int64_t factor = is_load(lowest) ? 0 : interleaving_of(lowest);
    SmallVector<uint32_t, kMaxInterleaving> members;
    for (int64_t member = 0; member < factor; ++member) {
      const auto found = std::ranges::find_if(accesses_, [&](const LoopAccess& other) {
        return !is_load(other) && other.shape == Shape::kStrided && always_runs(other.id) &&
               !other.written_by && gap(lowest, other) == member * lowest.size &&
               AccessRef(fn_, other.id).type() == AccessRef(fn_, lowest.id).type();
      });
      if (found == accesses_.end()) return;
      members.push_back(static_cast<uint32_t>(found - accesses_.begin()));
    }
    if (members.empty()) return;
    const uint32_t last = std::ranges::max(members);
    std::vector<Dependence> passed;
    std::ranges::copy_if(dependences_, std::back_inserter(passed), [&](const Dependence& dependence) {
      return std::ranges::count(members, dependence.source) != 0 && !dependence.is_backward() &&
             dependence.sink <= last;
    });
    if (plan_.checks.size() + passed.size() > kMaxChecks ||
        !std::ranges::all_of(passed, [&](const Dependence& dependence) { return can_check(dependence); }))
      return;
    for (const Dependence& dependence : passed) add_check(dependence);
    for (size_t member = 0; member < members.size(); ++member) {
      LoopAccess& store = accesses_[members[member]];
      store.shape = Shape::kInterleaved;
      store.member = static_cast<int64_t>(member);
      if (members[member] != last) store.written_by = accesses_[last].id;
    }
  }

  // A wide load of bytes that narrow stores have just written must wait for them to reach the cache.
  bool follows_store_to_group(const LoopAccess& load) const {
    return std::any_of(std::as_const(accesses_).data(), &load, [&](const LoopAccess& earlier) {
      return !is_load(earlier) && !earlier.written_by &&
             std::cmp_less(magnitude(gap(load, earlier).value_or(load.step)), load.step);
    });
  }

  // A wide load starts at the lowest member that every iteration reads. The bytes that no member reads lie
  // between that one and its address in the next iteration, so they exist if the scalar loop gets there.
  void group_load(LoopAccess& access) {
    const int64_t factor = is_load(access) ? interleaving_of(access) : 0;
    if (factor == 0 || follows_store_to_group(access)) return;
    const auto is_read = [&](int64_t distance) {
      return std::ranges::any_of(accesses_, [&](const LoopAccess& other) {
        return is_load(other) && other.size == access.size && always_runs(other.id) &&
               gap(access, other) == distance * access.size;
      });
    };
    int64_t below = factor - 1;
    while (below >= 0 && !is_read(-below)) --below;
    int64_t members = 0;
    for (int64_t member = 0; member < factor; ++member) members += is_read(member - below) ? 1 : 0;
    if (below < 0 || plan_.is_search() || 2 * members < factor) return;
    if (!is_read(factor - 1 - below)) {
      if (loops_.exiting_blocks(plan_.loop).front() != loops_.latch(plan_.loop) ||
          plan_.exit_counts.size() > 1)
        return;
      plan_.needs_scalar_end = true;
    }
    access.shape = Shape::kInterleaved;
    access.member = below;
  }

  const Function& fn_;
  const LoopInfo& loops_;
  const DominatorTree& dominators_;
  Plan& plan_;
  std::vector<LoopAccess>& accesses_;
  std::vector<Dependence> dependences_;
};

}  // namespace

std::optional<Refusal> check_dependences(PassContext& context, std::span<const AccessPattern> patterns,
                                         Plan& plan) {
  return DependenceChecker(context, patterns, plan).run();
}

}  // namespace theriac::vectorize
