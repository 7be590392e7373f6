// Which writes a read may go past, though the terms of their addresses do not tell them apart: those that a
// promise keeps apart from it, and those that the facts do, as after a check for overlap.
#include "refine/simulation/session.h"

namespace theriac::refine {
namespace {

constexpr unsigned kMaxSkippedWrites = 128;

bool is_write_to_range(const Write& write) {
  return write.kind == Write::Kind::kStore || write.kind == Write::Kind::kFill ||
         write.kind == Write::Kind::kCopy;
}

// Whether the terms alone show where the write lies with respect to the bytes.
bool is_plainly_placed(const Write& write, const Bytes& bytes) {
  return equal(write.place.object, bytes.object).is_false() ||
         ((bytes.address - write.place.bits).is_constant() && write.length.is_constant());
}

// Neighbours are joined, since the solver has to tell each range from the bytes on its own.
Term overlap_of(std::span<const Write* const> writes, const Bytes& bytes) {
  std::vector<std::pair<Lane, Term>> ranges;  // with their lengths
  for (const Write* write : writes) {
    const Lane& start = write->place;
    const auto neighbour = std::ranges::find_if(ranges, [&](const std::pair<Lane, Term>& range) {
      const auto& [other, length] = range;
      return other.object == start.object && ule(length, length + write->length).is_true() &&
             (start.bits + write->length == other.bits || other.bits + length == start.bits);
    });
    if (neighbour == ranges.end()) {
      ranges.emplace_back(start, write->length);
      continue;
    }
    if (start.bits + write->length == neighbour->first.bits) neighbour->first = start;
    neighbour->second = neighbour->second + write->length;
  }
  Term overlaps = bytes.address->table->truth(false);
  for (const auto& [start, length] : ranges) {
    const Term offset = bytes.address - start.bits;
    overlaps =
        overlaps || (equal(start.object, bytes.object) &&
                     (ult(offset, length) || ult(offset.number(0) - offset, offset.number(bytes.size))));
  }
  return overlaps;
}

}  // namespace

void Session::note_unknown_word(Side side, const Write* write, const Bytes& bytes) {
  if (side == Side::kTarget && scene_.own != nullptr)
    unknown_words_.emplace(write->name->id, bytes.address->id);
}

// The target may have read these bytes before writes that only the solver can tell from them.
const Write* Session::skip_to_target(const Write* log, const Bytes& bytes) {
  const auto touched = touches_.find(bytes.address);
  if (touched == touches_.end() || touched->second.contains(log->name)) return log;
  std::vector<const Write*> skipped;
  const Write* write = log;
  for (; !touched->second.contains(write->name); write = write->older) {
    const bool is_cell = write->kind == Write::Kind::kKnown;
    if ((write->kind == Write::Kind::kStore || is_cell) && write->place.bits == bytes.address) break;
    if (is_cell) continue;
    if (!is_write_to_range(*write) || skipped.size() == kMaxSkippedWrites) return log;
    if (!ledger.is_promised_apart(subject_->side, subject_->site, subject_->place, *write))
      skipped.push_back(write);
  }
  const Term overlaps = overlap_of(skipped, bytes);
  if (overlaps.is_constant()) return log;
  return judge.rules_out(*scene_.knowledge, unless_undefined(subject_->when) && overlaps) ? write : log;
}

// One question settles all the writes of the log that have this one's base.
bool Session::is_proved_apart(const Write* log, const Bytes& bytes) {
  if (!judge.is_thorough || scene_.knowledge == nullptr || is_plainly_placed(*log, bytes)) return false;
  const auto key = [&](const Write* write) {
    return std::tuple(write, bytes.object->id, bytes.address->id, bytes.size);
  };
  if (const auto found = scene_.are_apart.find(key(log)); found != scene_.are_apart.end())
    return found->second;
  std::vector<const Write*> alike;
  const Write* write = log;
  for (unsigned count = 0; is_write_to_range(*write) && count < kMaxSkippedWrites;
       write = write->older, ++count) {
    if (Position(write->place.bits).base == Position(log->place.bits).base) alike.push_back(write);
  }
  const bool are_apart = judge.rules_out(*scene_.knowledge, overlap_of(alike, bytes), Stake::kGlance);
  for (const Write* one : alike) scene_.are_apart[key(one)] = are_apart;
  return are_apart;
}

const Write* Session::skip_unrelated(Side side, const Write* log, const Bytes& bytes) {
  const std::optional<WideInt> offset =
      subject_ ? judge.sums.difference(bytes.address, subject_->place.bits) : std::nullopt;
  const bool has_promises = offset && subject_->length.is_constant() &&
                            offset->ult(subject_->length->value) &&
                            subject_->length->value.low_word() - offset->low_word() >= bytes.size;
  const bool is_running = scene_.own != nullptr;
  if (is_running && !has_promises) return log;
  if (is_running && side == Side::kTarget) note_touch(log, bytes.address);
  // Where the target has got an unknown word, the source must get the same one.
  const auto is_as_in_target = [&] {
    return is_running && side == Side::kSource && unknown_words_.contains({log->name->id, bytes.address->id});
  };
  for (; is_write_to_range(*log) && !is_as_in_target(); log = log->older) {
    if (has_promises && ledger.is_promised_apart(subject_->side, subject_->site, subject_->place, *log))
      continue;
    // The target's own writes are no hindrance, since the source repeats them. That of a stale cell is.
    const bool is_stale =
        side == Side::kTarget && log->data.lane.poison.exists() && log->data.lane.poison.is_true();
    if ((is_running && !is_stale) || !is_proved_apart(log, bytes)) break;
    if (is_running) note_touch(log->older, bytes.address);
  }
  return is_running && side == Side::kSource && is_write_to_range(*log) && !is_as_in_target()
             ? skip_to_target(log, bytes)
             : log;
}

}  // namespace theriac::refine
