#include "refine/concrete/difference.h"

#include <set>

#include "interp/cell.h"

namespace theriac::refine::concrete {
namespace {

enum class Match : uint8_t { kSame, kDiffers, kUnclear };

// The objects that the two runs allocate are paired as the outside meets them.
class RunComparison {
 public:
  RunComparison(const Input& input, const Run& source, const Run& target, Rigor rigor)
      : input_(input), runs_{&source, &target}, is_exact_(rigor == Rigor::kExact) {}

  std::optional<Difference> run() {
    const size_t count = std::min(runs_[0]->observations.size(), runs_[1]->observations.size());
    for (size_t i = 0; i < count; ++i) {
      found_ = {.observation = i};
      seen_ = {&runs_[0]->observations[i], &runs_[1]->observations[i]};
      if (const Match match = compare_observations(); match != Match::kSame)
        return match == Match::kDiffers ? std::optional(found_) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  Match suspect() const { return is_exact_ ? Match::kDiffers : Match::kUnclear; }

  Match compare_observations() {
    using enum Observation::Kind;
    const auto& [before, after] = seen_;
    if (before->kind >= kUndefined || after->kind >= kFailure) return Match::kUnclear;
    if (before->kind != after->kind) return Match::kDiffers;
    if (!std::ranges::equal(before->values, after->values, {}, &Datum::type, &Datum::type)) return suspect();
    if (before->kind == kAccess &&
        (*before->site.fn)[before->site.inst].op != (*after->site.fn)[after->site.inst].op)
      return suspect();
    open_.clear();
    for (const auto& [object, image] : before->memory) {
      if (!is_own(object) && (is_exact_ || !input_.block(object).is_understood))
        open_.push_back({object, object});
    }
    for (size_t i = 0; i < before->values.size(); ++i) {
      found_.kind = before->kind == kCall && i == 0 ? Difference::Kind::kDeed : Difference::Kind::kValue;
      found_.position = i;
      if (const Match match = compare(before->values[i], after->values[i]); match != Match::kSame)
        return before->hides_an_address && i != 0 && before->values[i].is_pointer() ? suspect() : match;
    }
    std::set<uint32_t> done;
    for (size_t i = 0; i < open_.size(); ++i) {
      found_.objects = open_[i];
      if (!done.insert(open_[i][0]).second) continue;
      if (const Match match = compare_objects(); match != Match::kSame) return match;
    }
    return Match::kSame;
  }

  bool is_alive(Side side, uint32_t object) const {
    const auto found = seen_[index_of(side)]->memory.find(object);
    return found == seen_[index_of(side)]->memory.end() || found->second.is_alive;
  }
  bool is_movable(uint32_t object) const {
    return object != 0 && (is_own(object) || input_.block(object).is_movable);
  }
  WideInt address_of(const Datum& datum) const {
    return datum.object == 0 ? datum.bits
                             : datum.bits + WideInt(datum.type.width, input_.block(datum.object).address);
  }

  Match compare(const Datum& before, const Datum& after) {
    if (!before.is_defined() && !is_exact_) return Match::kSame;
    if (!(after.poison & ~before.poison).is_zero()) return Match::kDiffers;
    const WideInt matters = ~(before.poison | before.undef);
    if (matters.is_zero()) return Match::kSame;
    if (!(after.undef & matters).is_zero()) return Match::kDiffers;
    if (is_own(before.object)) return compare_to_own(before, after);
    if (is_own(after.object)) return before.is_null() ? Match::kDiffers : suspect();
    if (((address_of(before) ^ address_of(after)) & matters).is_zero()) {
      const bool has_lost_provenance =
          before.object != after.object && before.object != 0 && !address_of(before).is_zero();
      return is_exact_ && has_lost_provenance ? Match::kDiffers : Match::kSame;
    }
    return before.object != after.object && (is_movable(before.object) || is_movable(after.object))
               ? suspect()
               : Match::kDiffers;
  }

  // An optimizer may put another object in the place of an allocation, but not null or a dead one.
  Match compare_to_own(const Datum& before, const Datum& after) {
    if (!is_alive(Side::kSource, before.object) && !is_exact_) return Match::kUnclear;
    if (!is_own(after.object))
      return after.is_null() || (after.object != 0 && !is_alive(Side::kTarget, after.object))
                 ? Match::kDiffers
                 : suspect();
    const bool is_heap = runs_[0]->own[before.object - kFirstOwn].is_heap;
    if (is_heap != runs_[1]->own[after.object - kFirstOwn].is_heap ||
        partners_[0].try_emplace(before.object, after.object).first->second != after.object ||
        partners_[1].try_emplace(after.object, before.object).first->second != before.object)
      return suspect();
    if (before.bits != after.bits) return is_heap ? Match::kDiffers : suspect();
    open_.push_back({before.object, after.object});
    return Match::kSame;
  }

  Match compare_objects() {
    const auto first = seen_[0]->memory.find(found_.objects[0]);
    const auto second = seen_[1]->memory.find(found_.objects[1]);
    if (first == seen_[0]->memory.end() || second == seen_[1]->memory.end()) return Match::kSame;
    const Image& before = first->second;
    const Image& after = second->second;
    if (!before.is_alive || before.bytes.empty()) return Match::kSame;
    const bool is_slot = is_own(first->first) && !runs_[0]->own[first->first - kFirstOwn].is_heap;
    found_.kind = Difference::Kind::kLifetime;
    if (!after.is_alive) return is_slot ? suspect() : Match::kDiffers;
    if (after.bytes.empty()) return Match::kSame;
    found_.kind = Difference::Kind::kSize;
    if (after.bytes.size() < before.bytes.size()) return is_slot ? suspect() : Match::kDiffers;
    found_.kind = Difference::Kind::kMemory;
    return compare_contents(before, after);
  }

  Match compare_contents(const Image& before, const Image& after) {
    if (before.pointers.empty() && after.pointers.empty() && before.bytes == after.bytes &&
        before.undef == after.undef && before.poison == after.poison)
      return Match::kSame;
    for (int64_t at = before.low; at < before.end();) {
      const bool is_word = before.pointers.contains(at) ||
                           (after.pointers.contains(at) && at + interp::kPointerBytes <= before.end());
      const LaneType type = is_word ? LaneType::pointer(interp::kCellBits) : LaneType::integer(8);
      found_.offset = at;
      if (const Match match = compare(before.read(at, type), after.read(at, type)); match != Match::kSame)
        return match;
      at += type.width / 8;
    }
    return Match::kSame;
  }

  const Input& input_;
  std::array<const Run*, 2> runs_;
  bool is_exact_;
  std::array<const Observation*, 2> seen_{};
  std::array<std::map<uint32_t, uint32_t>, 2> partners_;
  std::vector<std::array<uint32_t, 2>> open_;  // the objects to compare at this observation
  Difference found_;
};

}  // namespace

std::optional<Difference> first_difference(const Input& input, const Run& source, const Run& target,
                                           Rigor rigor) {
  return RunComparison(input, source, target, rigor).run();
}

}  // namespace theriac::refine::concrete
