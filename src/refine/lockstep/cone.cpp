#include "refine/lockstep/cone.h"

#include <algorithm>
#include <bit>
#include <map>

namespace theriac::refine::lockstep {
namespace {

constexpr size_t kMaxConeSize = 80;
constexpr unsigned kFactDepth = 4;
// A value of an opaque type is only ever compared, so a few bits tell enough of them apart.
constexpr uint8_t kOpaqueWidth = 16;

class Cutter {
 public:
  Cutter(const Expressions& expressions, const Facts& facts, const Point* at, const Reach& reach)
      : expressions_(expressions), facts_(facts), at_(reach.uses_point ? at : facts.root()), reach_(reach) {}

  Lemma run(Ref source, Ref target) {
    enter(source, kInSource, reach_.depth);
    enter(target, kInTarget, reach_.depth);
    expand();
    std::vector<const Point*> taken;
    // The second round finds the facts about what the first has brought in.
    for (const unsigned limit : {reach_.fact_count * 2 / 3, reach_.fact_count}) {
      if (limit == 0) break;
      std::vector<const Point*> found;
      for (const auto& [id, member] : members_) facts_.find_mentions(member.node, at_, found);
      std::ranges::sort(found, std::greater(), &Point::depth);
      for (const Point* point : found) {
        if (taken.size() == limit || std::ranges::count(taken, point) != 0) continue;
        taken.push_back(point);
        enter(point->fact, 0, kFactDepth);
      }
      expand();
    }
    lemma_.target = emit(target);
    lemma_.source = emit(source);
    for (const Point* point : taken) lemma_.facts.push_back(emit(point->fact));
    return std::move(lemma_);
  }

 private:
  static constexpr uint8_t kInSource = 1;
  static constexpr uint8_t kInTarget = 2;

  struct Member {
    Ref node = nullptr;
    uint8_t sides = 0;
    unsigned fuel = 0;
    bool is_expanded = false;
    std::optional<uint16_t> position;
  };

  void enter(Ref node, uint8_t sides, unsigned fuel) {
    Member& member = members_[node->id];
    member.node = node;
    member.sides |= sides;
    member.fuel = std::max(member.fuel, fuel);
  }

  // Users come before their operands, so each node knows by then which sides have it.
  void expand() {
    for (auto& [id, member] : members_) {
      if (member.sides == (kInSource | kInTarget)) member.fuel = std::min(member.fuel, reach_.common_depth);
      // A negation is only the way in which a comparison is written.
      const bool is_free = member.node->is_negation() || member.node->kind == Kind::kIsDefined;
      if (member.is_expanded || member.node->operands.empty() || member.node->kind == Kind::kOpaque ||
          (!is_free && (member.fuel == 0 || members_.size() > kMaxConeSize)))
        continue;
      member.is_expanded = true;
      for (const Ref operand : member.node->operands)
        enter(operand, member.sides, member.fuel - (is_free ? 0 : 1));
    }
  }

  void describe_pointer(Ref node, Lemma::Node& result) const {
    result.traits |= Lemma::kPointer;
    if (!reach_.uses_point) return;
    if (node->kind == Kind::kVariable) {
      result.bytes = node->detail;
      result.align_log2 = static_cast<uint8_t>(std::countr_zero(node->limit));
      if (node->nature >= Nature::kInput) result.traits |= Lemma::kFromOutside;
      if (node->nature == Nature::kSlot && result.bytes != 0) result.traits |= Lemma::kWholeObject;
    }
    const Ref access = facts_.access_to(node, at_);
    if (access == nullptr || (result.traits & Lemma::kWholeObject) != 0) return;
    result.bytes = std::max(result.bytes, access->detail);
    result.align_log2 = std::max(result.align_log2, static_cast<uint8_t>(std::countr_zero(access->limit)));
  }

  uint16_t emit(Ref node) {
    Member& member = members_.at(node->id);
    if (member.position) return *member.position;
    const uint32_t width = expressions_.width(node->type);
    Lemma::Node result{.width = width != 0 ? static_cast<uint8_t>(width) : kOpaqueWidth};
    if (member.is_expanded || node->kind <= Kind::kPoison) {
      result.kind = node->kind;
      result.op = node->op;
      result.flags = node->flags;
      result.detail = node->kind == Kind::kFrozen ? 0 : node->detail;
      result.limit = node->limit;
      for (const Ref operand : node->operands) result.operands[result.operand_count++] = emit(operand);
    }
    if (node->type == kPtr) describe_pointer(node, result);
    if (node->kind != Kind::kIsDefined) {
      if (facts_.is_not_poison(node, at_)) result.traits |= Lemma::kNotPoison;
      if (facts_.is_stable(node, at_)) result.traits |= Lemma::kStable;
    }
    lemma_.nodes.push_back(result);
    return *(member.position = static_cast<uint16_t>(lemma_.nodes.size() - 1));
  }

  const Expressions& expressions_;
  const Facts& facts_;
  const Point* at_;
  const Reach& reach_;
  std::map<uint32_t, Member, std::greater<>> members_;
  Lemma lemma_;
};

}  // namespace

Lemma cut_lemma(const Expressions& expressions, const Facts& facts, Ref source, Ref target, const Point* at,
                const Reach& reach) {
  return Cutter(expressions, facts, at, reach).run(source, target);
}

std::vector<Ref> nodes_under(Ref root, size_t limit) {
  std::vector<Ref> found = {root};
  for (size_t next = 0; next < found.size() && found.size() < limit; ++next) {
    for (const Ref operand : found[next]->operands) {
      if (!operand->is_number() && std::ranges::count(found, operand) == 0) found.push_back(operand);
    }
  }
  return found;
}

}  // namespace theriac::refine::lockstep
