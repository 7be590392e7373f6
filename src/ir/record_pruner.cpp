#include "ir/record_pruner.h"

#include "ir/debug_info.h"
#include "ir/records.h"

namespace theriac {
namespace {

// How many earlier records of a variable are looked at, most of which are about other fragments of it.
constexpr int kMaxLookBack = 8;

uint64_t instance_of(MetadataId node, const Location& place) {
  return uint64_t{node.index()} << 32 | place.inlined_at.index();
}

}  // namespace

std::span<const RecordPruner::Entry> RecordPruner::prune(const Function& fn, RedundantRecords redundant) {
  entries_.clear();
  if (!fn.has_records()) return entries_;
  fn_ = &fn;
  drops_ = redundant == RedundantRecords::kDrop;
  operands_.clear();
  history_numbers_.clear();
  histories_.clear();
  if (drops_) find_live_scopes();
  for (const BlockId block : fn.blocks())
    for_each_record(fn, block, [&](InstId after, RecordId id) { add_record(block, after, id); });
  for (const History& history : histories_) {
    if (!history.has_value) drop_records_without_values(history);
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.is_kept; });
  return entries_;
}

// The first location with this one's scope and inlined call.
MetadataId RecordPruner::shared_location(MetadataId location, const Location& place) {
  const Instance scope = instance_of(place.scope, place);
  if (scope != last_shared_.first || !last_shared_.second)
    last_shared_ = {scope, *shared_locations_.insert(scope, location).first};
  return last_shared_.second;
}

void RecordPruner::find_live_scopes() {
  const MetadataTable& metadata = fn_->module().metadata;
  live_calls_.clear();
  shared_locations_.clear();
  last_shared_ = {};
  MetadataId last;
  for (const BlockId block : fn_->blocks()) {
    for (InstId id = fn_->first(block); id; id = fn_->next(id)) {
      const MetadataId location = fn_->location(id);
      if (!location || location == std::exchange(last, location)) continue;
      const Location place = metadata.location(location);
      if (shared_location(location, place) != location) continue;
      MetadataId call = place.inlined_at;
      while (call && live_calls_.insert(call)) call = metadata.location(call).inlined_at;
    }
  }
}

void RecordPruner::add_record(BlockId block, InstId after, RecordId id) {
  const Location place = drops_ ? fn_->module().metadata.location((*fn_)[id].location) : Location{};
  if (place.inlined_at && !live_calls_.contains(place.inlined_at)) return;

  const std::span<const Value> operands = fn_->operands(id);
  Entry entry{block, after, (*fn_)[id], static_cast<uint32_t>(operands_.size()),
              static_cast<uint32_t>(operands.size())};
  DebugRecord& record = entry.record;
  bool has_erased_operand = false;
  for (const Value operand : operands) {
    operands_.push_back(operand);
    has_erased_operand |= operand.is_local() && fn_->is_erased(operand.inst());
  }
  if (has_erased_operand) salvage(*fn_, record, std::span(operands_).subspan(entry.first_operand));
  if (drops_) {
    if (record.kind == DebugRecord::Kind::kDeclare && is_unavailable(entry)) return;
    const auto [number, is_new] = history_numbers_.insert(instance_of(record.variable, place),
                                                          static_cast<uint32_t>(histories_.size()));
    History& history = is_new ? histories_.emplace_back() : histories_[*number];
    entry.previous = history.last;
    if (!adds_information(entry)) return;
    history.last = static_cast<uint32_t>(entries_.size()) + 1;
    history.has_value =
        history.has_value || record.kind != DebugRecord::Kind::kValue || !is_unavailable(entry);
    record.location = shared_location(record.location, place);
  }
  entries_.push_back(entry);
}

// Also drops the earlier entries that this one overwrites before any instruction has run.
bool RecordPruner::adds_information(const Entry& entry) {
  if (entry.record.kind != DebugRecord::Kind::kValue) return true;
  const MetadataTable& metadata = fn_->module().metadata;
  uint32_t number = entry.previous;
  for (int step = 0; number != 0 && step < kMaxLookBack; ++step, number = entries_[number - 1].previous) {
    Entry& earlier = entries_[number - 1];
    if (earlier.block != entry.block || earlier.record.kind != DebugRecord::Kind::kValue) break;
    if (!earlier.is_kept) continue;
    const PieceOverlap overlap = compare_pieces(metadata, entry.record.expression, earlier.record.expression);
    if (overlap == PieceOverlap::kNone) continue;
    if (earlier.record.expression == entry.record.expression &&
        earlier.record.is_list == entry.record.is_list &&
        std::ranges::equal(operands(earlier), operands(entry)))
      return false;
    if (overlap != PieceOverlap::kSame || earlier.after != entry.after) break;
    earlier.is_kept = false;
  }
  return true;
}

bool RecordPruner::is_unavailable(const Entry& entry) const {
  return std::ranges::any_of(operands(entry), [&](Value value) { return fn_->constants().is_poison(value); });
}

void RecordPruner::drop_records_without_values(const History& history) {
  bool has_kept_one = false;
  for (uint32_t number = history.last; number != 0; number = entries_[number - 1].previous) {
    Entry& entry = entries_[number - 1];
    entry.is_kept &= !has_kept_one;
    has_kept_one |= entry.is_kept;
  }
}

}  // namespace theriac
