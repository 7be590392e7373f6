#include "ir/record_pruner.h"

#include "ir/debug_info.h"

namespace theriac {
namespace {

// How many earlier records of a variable are looked at, most of which are about other fragments of it.
constexpr int kMaxLookBack = 8;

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
  for (const BlockId block : fn.blocks()) {
    add_records(block, {}, fn.leading_records(block));
    for (const InstId id : fn.insts(block)) add_records(block, id, fn.records_after(id));
  }
  for (const History& history : histories_) {
    if (!history.has_value) drop_records_without_values(history);
  }
  std::erase_if(entries_, [](const Entry& entry) { return !entry.is_kept; });
  return entries_;
}

void RecordPruner::find_live_scopes() {
  const MetadataTable& metadata = fn_->module().metadata;
  live_calls_.clear();
  shared_locations_.clear();
  for (const BlockId block : fn_->blocks()) {
    for (const InstId id : fn_->insts(block)) {
      if (!fn_->location(id)) continue;
      const Location place = metadata.location(fn_->location(id));
      if (!shared_locations_.insert({place.scope, place.inlined_at}, fn_->location(id)).second) continue;
      MetadataId call = place.inlined_at;
      while (call && live_calls_.insert(call, true).second) call = metadata.location(call).inlined_at;
    }
  }
}

void RecordPruner::add_records(BlockId block, InstId after, Function::RecordRange records) {
  for (const RecordId id : records) {
    Entry entry{block, after, (*fn_)[id], static_cast<uint32_t>(operands_.size())};
    DebugRecord& record = entry.record;
    const Location place = fn_->module().metadata.location(record.location);
    if (drops_ && place.inlined_at && !live_calls_.contains(place.inlined_at)) continue;

    for (const Value operand : fn_->operands(id)) operands_.push_back(operand);
    entry.operand_count = static_cast<uint32_t>(operands_.size()) - entry.first_operand;
    salvage(*fn_, record, std::span(operands_).subspan(entry.first_operand));
    if (drops_) {
      if (record.kind == DebugRecord::Kind::kDeclare && is_unavailable(entry)) continue;
      const auto [number, is_new] = history_numbers_.insert({record.variable, place.inlined_at},
                                                            static_cast<uint32_t>(histories_.size()));
      History& history = is_new ? histories_.emplace_back() : histories_[*number];
      entry.previous = history.last;
      if (!adds_information(entry)) continue;
      history.last = static_cast<uint32_t>(entries_.size()) + 1;
      history.has_value |= record.kind != DebugRecord::Kind::kValue || !is_unavailable(entry);
      record.location = *shared_locations_.insert({place.scope, place.inlined_at}, record.location).first;
    }
    entries_.push_back(entry);
  }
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
