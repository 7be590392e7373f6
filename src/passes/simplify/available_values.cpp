#include "passes/simplify/available_values.h"

#include "analysis/alias.h"
#include "ir/effects.h"

namespace theriac::simplify {
namespace {

// A value counts as overwritten if more writes or blocks than these lie in between.
constexpr unsigned kMaxWritesPerQuery = 96;
constexpr size_t kMaxRegionBlocks = 64;

}  // namespace

void AvailableValues::start(const DominatorTree& dominators) {
  dominators_ = &dominators;
  alias_ = &context_.analyses.alias();
  events_.resize(1);
  accesses_.resize(1);
  state_at_exit_.assign(fn_.block_id_limit());
  local_tops_.clear();
  constant_tops_.clear();
  regions_.clear();
  region_writes_.clear();
}

void AvailableValues::push_event(Event event) {
  event.previous = std::exchange(state_, static_cast<uint32_t>(events_.size()));
  events_.push_back(event);
}

void AvailableValues::enter(BlockId block) {
  block_ = block;
  const BlockId parent = dominators_->parent(block);
  state_ = state_at_exit_[parent];
  if (fn_.single_predecessor(block) != parent) push_event({.join = block});
}

void AvailableValues::note_write(InstId id) { push_event({.write = id}); }

uint32_t& AvailableValues::top(Value address) {
  uint32_t& index = address.is_local() ? local_tops_[address.inst()] : constant_tops_[address];
  for (; index != 0; index = accesses_[index].next) {
    const BlockId home = fn_[accesses_[index].id].block;
    if (home && dominators_->dominates(home, block_)) break;
  }
  return index;
}

void AvailableValues::note_access(InstId access) {
  uint32_t& index = top(address_of(access));
  accesses_.push_back({access, state_, index});
  index = static_cast<uint32_t>(accesses_.size() - 1);
}

AvailableValues::Region AvailableValues::find_region(BlockId join) {
  Region region{.begin = static_cast<uint32_t>(region_writes_.size())};
  seen_.clear();
  seen_.insert(dominators_->parent(join));
  region_blocks_.assign(1, join);
  for (size_t i = 0; i < region_blocks_.size(); ++i) {
    for (const Edge edge : fn_.predecessors(region_blocks_[i])) {
      if (seen_.insert(edge.block)) region_blocks_.push_back(edge.block);
      if (region_blocks_.size() > kMaxRegionBlocks) return region;
    }
  }
  // The join itself comes up a second time if it lies on a cycle.
  for (const BlockId block : std::span(region_blocks_).subspan(1)) {
    for (const InstId id : fn_.insts(block)) {
      if (effects(fn_, id).writes) region_writes_.push_back(id);
      if (region_writes_.size() - region.begin > kMaxWritesPerQuery) return region;
    }
  }
  return {region.begin, static_cast<uint32_t>(region_writes_.size()), true};
}

bool AvailableValues::survives(InstId access, uint32_t since) {
  if (state_ == since ||
      (fn_[access].op == Opcode::kLoad && fn_.attachment(access, AttachmentKind::kInvariantLoad)))
    return true;
  unsigned budget = kMaxWritesPerQuery;
  Footprint place = alias_->footprint(location_of(fn_, access));
  // Types only forbid reading what was stored as something else. Storing again is how it becomes readable.
  if (fn_[access].op == Opcode::kStore) place.tags = {};
  const auto overwrites = [&](InstId write) {
    return budget-- == 0 || may_write(alias_->mod_ref(write, place));
  };
  for (uint32_t index = state_; index > since; index = events_[index].previous) {
    Event& event = events_[index];
    if (event.write) {
      if (!fn_.is_erased(event.write) && overwrites(event.write)) return false;
      continue;
    }
    const auto writes = [&] {
      const Region& region = regions_[event.region - 1];
      return std::span(region_writes_)
          .subspan(region.begin, region.is_complete ? region.end - region.begin : 0);
    };
    // The region may hold a loop, and the access may lie in that loop's next iteration.
    place.repeats_from = event.join;
    place.dominators = dominators_;
    // A write that has been erased since may have left others in its place.
    if (event.region == 0 || std::ranges::any_of(writes(), [&](InstId id) { return fn_.is_erased(id); })) {
      regions_.push_back(find_region(event.join));
      event.region = static_cast<uint32_t>(regions_.size());
    }
    if (budget-- == 0 || !regions_[event.region - 1].is_complete || std::ranges::any_of(writes(), overwrites))
      return false;
  }
  return true;
}

InstId AvailableValues::find(InstId access) {
  const Access& earlier = accesses_[top(address_of(access))];
  return earlier.id && survives(access, earlier.state) ? earlier.id : InstId{};
}

}  // namespace theriac::simplify
