#include "analysis/dependence.h"

#include <numeric>

#include "analysis/alias.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {
namespace {

// Within these limits the tests need not think of wrapping, neither of addresses nor of their own sums.
constexpr uint64_t kMaxTestedStep = uint64_t{1} << 28;
constexpr uint64_t kMaxTestedGap = uint64_t{1} << 60;
constexpr uint64_t kMaxTestedCount = uint64_t{1} << 32;

int64_t floor_quotient(int64_t dividend, int64_t positive) {
  return dividend / positive - (dividend % positive < 0 ? 1 : 0);
}

std::optional<int64_t> gap_between_starts(const AddRecurrence& first, const AddRecurrence& second) {
  if (first.base != second.base) return std::nullopt;
  const std::optional<Affine> difference = second.start.minus(first.start);
  const std::optional<int64_t> gap = difference ? difference->as_constant() : std::nullopt;
  return gap && magnitude(*gap) <= kMaxTestedGap ? gap : std::nullopt;
}

class DependenceFinder {
 public:
  DependenceFinder(Analyses& analyses, LoopId loop, std::span<const AccessPattern> patterns)
      : fn_(analyses.function()), analyses_(analyses), loop_(loop), patterns_(patterns) {
    const uint64_t count = analyses.inductions().max_back_edge_count(loop).value_or(UINT64_MAX);
    if (count <= kMaxTestedCount) max_distance_ = static_cast<int64_t>(count);
    const MetadataTable& metadata = fn_.module().metadata;
    parallel_groups_ =
        metadata.tuple_operands(analyses.loops().find_hint(loop, "llvm.loop.parallel_accesses"));
  }

  std::vector<Dependence> run() {
    for (uint32_t second = 0; second < patterns_.size(); ++second) {
      for (uint32_t first = 0; first <= second; ++first) {
        if (patterns_[first].is_store || patterns_[second].is_store) test_pair(first, second);
      }
    }
    return std::move(found_);
  }

 private:
  void add(uint32_t source, uint32_t sink, std::optional<uint64_t> distance) {
    using enum Dependence::Kind;
    const bool reads_first = !patterns_[source].is_store;
    found_.push_back({reads_first                ? kAnti
                      : patterns_[sink].is_store ? kOutput
                                                 : kFlow,
                      source, sink, distance});
  }

  void test_pair(uint32_t first, uint32_t second) {
    const AccessPattern& a = patterns_[first];
    const AccessPattern& b = patterns_[second];
    const std::optional<int64_t> a_step = a.constant_step();
    const std::optional<int64_t> b_step = b.constant_step();
    if (const std::optional<int64_t> gap =
            a_step && b_step ? gap_between_starts(*a.addresses, *b.addresses) : std::nullopt) {
      if (a_step == b_step) return solve_for_distances(first, second, *a_step, *gap);
      if (never_meet(a, *a_step, b, *b_step, *gap)) return;
    }
    const MemoryLocation a_place = whole_object(a);
    const MemoryLocation b_place = whole_object(b);
    if (are_apart(a_place.without_type(), b_place)) return;
    // Types only say that a load does not see a store, so they rule out only a flow dependence.
    const bool has_no_flow = a.is_store != b.is_store && are_apart(a_place, b_place);
    if (first != second && !(has_no_flow && a.is_store)) add(first, second, std::nullopt);
    if (!(has_no_flow && b.is_store) && !are_parallel(a, b)) add(second, first, std::nullopt);
  }

  // The second access meets that of the first from d iterations before if
  // -second.size < gap + step * d < first.size.
  void solve_for_distances(uint32_t first, uint32_t second, int64_t step, int64_t gap) {
    int64_t low = 1 - patterns_[second].size - gap;
    int64_t high = patterns_[first].size - 1 - gap;
    if (step < 0) std::tie(low, high) = std::pair(-high, -low);
    if (step == 0 && (low > 0 || high < 0)) return;
    const int64_t limit = max_distance_.value_or(INT64_MAX);
    const int64_t least = step == 0 ? -limit : std::max(-floor_quotient(-low, std::abs(step)), -limit);
    const int64_t most = step == 0 ? limit : std::min(floor_quotient(high, std::abs(step)), limit);
    if (least > most) return;
    if (most >= 0 && first != second) add(first, second, std::max<int64_t>(least, 0));
    if (least < 0) add(second, first, -std::min<int64_t>(most, -1));
  }

  bool never_meet(const AccessPattern& a, int64_t a_step, const AccessPattern& b, int64_t b_step,
                  int64_t gap) const {
    // An address that may wrap around keeps only its remainder by a power of two.
    int64_t modulus = std::gcd(a_step, b_step);
    if (!max_distance_) modulus &= -modulus;
    const int64_t remainder = gap - floor_quotient(gap, modulus) * modulus;
    if (remainder >= a.size && remainder + b.size <= modulus) return true;
    if (!max_distance_) return false;
    const auto lowest = [&](int64_t step) { return std::min<int64_t>(step * *max_distance_, 0); };
    const auto highest = [&](int64_t step) { return std::max<int64_t>(step * *max_distance_, 0); };
    return gap + lowest(b_step) >= highest(a_step) + a.size ||
           gap + highest(b_step) + b.size <= lowest(a_step);
  }

  MemoryLocation whole_object(const AccessPattern& access) const {
    const Value pointer = access.addresses ? access.addresses->base
                                           : underlying_object(fn_, AccessRef(fn_, access.id).address());
    return {pointer, MemoryLocation::kAnywhere, fn_.annotations(access.id).attachments};
  }

  bool are_apart(const MemoryLocation& a, const MemoryLocation& b) const {
    if (a.address == b.address) return false;
    AliasAnalysis& alias = analyses_.alias();
    Footprint place = alias.footprint(a);
    place.repeats_from = analyses_.loops().header(loop_);
    place.dominators = &analyses_.dominators();
    return alias.alias(place, b) == AliasResult::kNo;
  }

  bool is_parallel(const AccessPattern& access) const {
    const MetadataId groups = fn_.attachment(access.id, AttachmentKind::kAccessGroup);
    return groups && std::ranges::any_of(parallel_groups_, [&](MetadataId group) {
             return group == groups ||
                    std::ranges::count(fn_.module().metadata.tuple_operands(groups), group) != 0;
           });
  }

  // Clang also marks the accesses to a variable of the loop's body, though all iterations share its alloca.
  bool are_parallel(const AccessPattern& a, const AccessPattern& b) const {
    if (!is_parallel(a) || !is_parallel(b)) return false;
    const Value object = underlying_object(fn_, whole_object(a).address);
    return fn_.op_of(object) != Opcode::kAlloca || object != underlying_object(fn_, whole_object(b).address);
  }

  const Function& fn_;
  Analyses& analyses_;
  LoopId loop_;
  std::span<const AccessPattern> patterns_;
  std::optional<int64_t> max_distance_;
  std::span<const MetadataId> parallel_groups_;
  std::vector<Dependence> found_;
};

}  // namespace

std::optional<int64_t> AccessPattern::constant_step() const {
  const std::optional<int64_t> step = addresses ? addresses->step.as_constant() : std::nullopt;
  return step && magnitude(*step) <= kMaxTestedStep && addresses->step.width() == 64 ? step : std::nullopt;
}

std::optional<int64_t> gap_between(const AddRecurrence& first, const AddRecurrence& second) {
  return first.step == second.step ? gap_between_starts(first, second) : std::nullopt;
}

LoopAccesses accesses_of_loop(Analyses& analyses, LoopId loop) {
  const Function& fn = analyses.function();
  LoopAccesses accesses;
  for (const BlockId block : analyses.loops().blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      const MemoryLocation location = is_simple_access(fn, id) ? location_of(fn, id) : MemoryLocation{};
      if (!location.has_size() || location.size > kMaxTestedStep) {
        if (!accesses.unexplained && effects(fn, id).touches_memory()) accesses.unexplained = id;
        continue;
      }
      std::optional<AddRecurrence> addresses = analyses.inductions().recurrence(loop, location.address);
      // The members of one global are constants of their own, and should have one base.
      if (addresses && addresses->base.is_constant()) {
        if (const Address inner = decompose(fn, addresses->base); inner.has_constant_offset()) {
          addresses->base = inner.base;
          addresses->start = addresses->start.plus(inner.offset);
        }
      }
      accesses.patterns.push_back(
          {id, fn[id].op == Opcode::kStore, static_cast<int64_t>(location.size), addresses});
    }
  }
  return accesses;
}

std::vector<Dependence> find_dependences(Analyses& analyses, LoopId loop,
                                         std::span<const AccessPattern> patterns) {
  return DependenceFinder(analyses, loop, patterns).run();
}

}  // namespace theriac
