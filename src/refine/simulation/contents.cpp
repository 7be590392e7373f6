#include "refine/simulation/contents.h"

#include <set>

namespace theriac::refine {
namespace {

constexpr int64_t kMaxPieceSize = 64;
constexpr int64_t kMaxComparedLength = 1024;

// The writes of each log since the last state that all their paths share.
struct Divergence {
  std::array<std::vector<const Write*>, 2> writes;
  bool is_comparable = true;  // they have such a state, and each write since is to a known range
};

const Write* without_knowledge(const Write* log) {
  while (log->kind == Write::Kind::kKnown) log = log->older;
  return log;
}

// A name is made after those that it mentions, so taking the latest first finds the state at which paths
// meet.
Divergence divergence(const Write* source, const Write* target) {
  Divergence found;
  std::map<uint32_t, std::array<const Write*, 2>> open;
  const auto visit = [&](const Write* log, size_t side) {
    open[log->name->id][side] = without_knowledge(log);
  };
  visit(source, 0);
  visit(target, 1);
  while (open.size() > 1) {
    const std::array<const Write*, 2> latest = open.extract(std::prev(open.end())).mapped();
    for (size_t side = 0; side < 2; ++side) {
      const Write* write = latest[side];
      if (write == nullptr) continue;
      if (write->kind == Write::Kind::kUnknown || write->kind == Write::Kind::kUninitialized) {
        found.is_comparable = false;
        continue;
      }
      write->kind == Write::Kind::kEither ? visit(write->chosen, side) : found.writes[side].push_back(write);
      visit(write->older, side);
    }
  }
  return found;
}

int64_t length_of(const Write& write) {
  return write.length.is_constant() ? write.length->value.clamped(kMaxComparedLength + 1)
                                    : kMaxComparedLength + 1;
}

bool touch(const Write& a, const Write& b) {
  const Position first(a.place.bits);
  const Position second(b.place.bits);
  return first.base == second.base && first.offset < second.offset + length_of(b) &&
         second.offset < first.offset + length_of(a);
}

size_t log_imbalance(const Write* source, const Write* target) {
  const Divergence found = divergence(source, target);
  size_t count = 0;
  for (size_t side = 0; side < 2; ++side) {
    smt::TermSet places;
    for (const Write* write : found.writes[side]) {
      const auto touches = [&](const Write* other) { return touch(*write, *other); };
      if (std::ranges::none_of(found.writes[1 - side], touches)) places.insert(write->place.bits);
    }
    count += places.size();
  }
  return count;
}

Term holds_undef(const Chunk& chunk) {
  return !is_zero(chunk.uninitialized) || map_arms(chunk.lane.bits, [](Term arm) {
    return arm->table->truth(arm->table->role(arm) == Role::kUndefConstant && arm.has(smt::kUndef));
  });
}

Term bytes_differ(Session& session, const Knowledge& knowledge, const Write* source, const Write* target,
                  const Bytes& bytes) {
  const Chunk before = session.read_raw(Side::kSource, source, bytes);
  const Chunk after = session.read_raw(Side::kTarget, target, bytes);
  const Term differs = chunk_differs(session, knowledge, before, after);
  // Any bits refine undef, but poison does not.
  const Term is_undef = !before.lane.poison && holds_undef(before);
  return is_undef.is_false() ? differs : differs || (is_undef && session.is_unwritten(after));
}

// The ranges are cut at each end of a write, so that poison in one part cannot excuse a difference in
// another.
Term written_bytes_differ(Session& session, const Knowledge& knowledge, const Write* source,
                          const Write* target, const Footprint& observed) {
  Divergence found = divergence(source, target);
  if (!found.is_comparable) return !session.never();
  std::vector<const Write*>& writes = found.writes[0];
  writes.insert(writes.end(), found.writes[1].begin(), found.writes[1].end());
  Term differs = session.never();
  for (const Write* write : writes) {
    if (length_of(*write) > kMaxComparedLength) return !session.never();
    const Position start(write->place.bits);
    const int64_t end = start.offset + length_of(*write);
    std::set<int64_t> cuts = {end};
    for (int64_t cut = start.offset; cut < end; cut += kMaxPieceSize) cuts.insert(cut);
    for (const Write* other : writes) {
      const int64_t begin = Position(other->place.bits).offset;
      if (touch(*write, *other))
        cuts.insert({std::max(begin, start.offset), std::min(begin + length_of(*other), end)});
    }
    // The promises of a write hold only in the runs that make it, which the ledger must know.
    const Focus focus(session, knowledge, write->site, write->place, write->length);
    for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut) {
      const Term address = write->place.bits + write->place.bits.number(*cut - start.offset);
      const int64_t size = *std::next(cut) - *cut;
      differs = differs || map_arms(write->place.object, [&](Term object) {
                  const Bytes bytes{object, address, static_cast<uint32_t>(size)};
                  return observed.covers(object, !session.never()) &&
                         bytes_differ(session, knowledge, source, target, bytes);
                });
    }
  }
  return differs;
}

bool are_same_stores(const Write& a, const Write& b) {
  return a.kind == Write::Kind::kStore && b.kind == Write::Kind::kStore && a.place.bits == b.place.bits &&
         a.place.object == b.place.object && a.data.lane == b.data.lane &&
         a.data.uninitialized == b.data.uninitialized;
}

}  // namespace

bool is_written_only_by_source(const Write* source, const Write* target, const Lane& place) {
  const Divergence found = divergence(source, target);
  const auto is_there = [&](const Write* write) { return write->place.bits == place.bits; };
  return std::ranges::any_of(found.writes[0], is_there) && std::ranges::none_of(found.writes[1], is_there);
}

size_t imbalance(const MemoryState& source, const MemoryState& target) {
  size_t count = log_imbalance(source.shared, target.shared);
  for (const auto& [number, local] : source.locals) {
    const auto twin = target.locals.find(number);
    if (twin == target.locals.end()) continue;
    count += local.is_alive != twin->second.is_alive ? 1
             : local.is_alive.is_false()             ? 0
                                                     : log_imbalance(local.log, twin->second.log);
  }
  return count;
}

Term chunk_differs(Session& session, const Knowledge& knowledge, const Chunk& source, const Chunk& target) {
  if (source.lane == target.lane && source.uninitialized == target.uninitialized) return session.never();
  const auto defined_part = [&](const Lane& lane) {
    return Lane{lane.bits & ~source.uninitialized, lane.poison};
  };
  const Term is_less_defined = !is_zero(target.uninitialized & ~source.uninitialized);
  // Provenance matters even at address zero, since an offset can lead back into the object.
  const Term is_other_pointer = !keeps_provenance(source.lane, target.lane) ||
                                (!is_zero(source.lane.bits) && !equal(source.lane.basis, target.lane.basis));
  return !session.judge.refines(knowledge, defined_part(source.lane), defined_part(target.lane)) ||
         (!source.lane.poison && (is_less_defined || is_other_pointer));
}

// A store to another base hides all that is below it. If both sides end with the same, it is enough that they
// were alike before.
Term log_differs(Session& session, const Knowledge& knowledge, const Write* source, const Write* target,
                 const Footprint& observed) {
  const Term differs = written_bytes_differ(session, knowledge, source, target, observed);
  const Write* const last = source;
  while (source->name != target->name && are_same_stores(*source, *target)) {
    source = source->older;
    target = target->older;
  }
  if (source == last || differs.is_false()) return differs;
  return differs && written_bytes_differ(session, knowledge, source, target, observed);
}

Term memory_differs(Session& session, const Knowledge& knowledge, const MemoryState& source,
                    const MemoryState& target, const Footprint& observed) {
  if (observed.is_empty()) return session.never();
  Term differs = log_differs(session, knowledge, source.shared, target.shared, observed);
  for (const auto& [number, local] : source.locals) {
    const Term is_observed =
        local.is_alive && observed.covers(session.world.object_number(number), local.has_escaped);
    if (is_observed.is_false()) continue;
    const auto twin = target.locals.find(number);
    const Term is_wrong =
        twin == target.locals.end()
            ? !session.never()
            : !twin->second.is_alive || log_differs(session, knowledge, local.log, twin->second.log);
    differs = differs || (is_observed && is_wrong);
  }
  return differs;
}

void adopt_logs(Session& session, const Knowledge& knowledge, MemoryState& source,
                const MemoryState& target) {
  const auto adopt = [&](const Write*& log, const Write* other) {
    if (log->name == other->name) return;
    const Term differs = log_differs(session, knowledge, log, other);
    if (!differs.is_true() && session.judge.rules_out(knowledge, differs)) log = other;
  };
  adopt(source.shared, target.shared);
  for (auto& [number, local] : source.locals) {
    const auto twin = target.locals.find(number);
    if (twin != target.locals.end() && !local.is_alive.is_false()) adopt(local.log, twin->second.log);
  }
}

}  // namespace theriac::refine
