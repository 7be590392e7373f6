#include "text/fragment/flow.h"

#include <algorithm>

#include "text/characters.h"

namespace theriac::fragment {
namespace {

class FlowCompleter {
 public:
  FlowCompleter(std::vector<Block>& blocks, Draft& draft)
      : blocks_(blocks), shown_(blocks.size()), draft_(draft) {}

  size_t run(bool has_entry) {
    name_blocks();
    add_known_edges();
    entry_ = has_entry ? 0 : add_entry();
    reach(entry_);
    for (size_t at = 0; at < shown_; ++at) {
      if (!blocks_[at].is_reached) find_way_to(at, has_entry);
      note_stranded_latches(at);
      follow_loose_end(at);
    }
    report(has_entry);
    return entry_;
  }

 private:
  bool is_stub(size_t at) const { return at >= shown_; }
  bool is_exit(size_t at) const { return is_stub(at) && blocks_[at].successors.empty(); }
  std::string spelled(size_t at) const { return "%" + blocks_[at].name; }

  size_t position_of(std::string_view name) {
    const auto [position, is_new] = positions_.insert(std::string(name), blocks_.size());
    if (is_new) blocks_.push_back({.name = std::string(name)});
    return *position;
  }

  void name_blocks() {
    for (size_t at = 0; at < shown_; ++at) {
      if (!blocks_[at].name.empty()) positions_.insert(blocks_[at].name, at);
      for (const std::string_view target : blocks_[at].targets) ++branches_to_[target];
    }
    for (size_t at = 0; at < shown_; ++at) {
      Block& block = blocks_[at];
      if (!block.name.empty()) continue;
      block.name = name_by_predecessors(block);
      if (block.name.empty()) block.name = name_by_successors(at);
      if (block.name.empty()) block.name = draft_.fresh_name(at == 0 ? "start" : "unnamed");
      positions_.insert(block.name, at);
    }
  }

  bool is_shown(std::string_view name) const { return positions_.contains(std::string(name)); }
  static bool has_source(const Block& block, std::string_view name) {
    return std::ranges::count(block.sources, name, &Incoming::block) != 0;
  }

  // A block whose label is cut off is the unknown one to which the predecessors in its phis branch.
  std::string_view name_by_predecessors(const Block& block) const {
    for (const Incoming& source : block.sources) {
      if (!is_shown(source.block)) {
        const bool is_own_latch =
            std::ranges::count(block.targets, source.block) != 0 && branches_to_.get(source.block) == 1;
        if (!source.is_constant && is_own_latch) return source.block;
        continue;
      }
      for (const std::string_view target : blocks_[positions_.get(std::string(source.block))].targets) {
        if (!is_shown(target) && !has_source(block, target)) return target;
      }
    }
    return {};
  }

  // Or it is an unknown predecessor of its successor: rather one from before that, if it is the first block.
  std::string_view name_by_successors(size_t at) const {
    const bool is_first = at == 0;
    std::string_view name;
    int best = -1;
    for (const std::string_view target : blocks_[at].targets) {
      if (!is_shown(target)) continue;
      const size_t successor = positions_.get(std::string(target));
      for (const Incoming& source : blocks_[successor].sources) {
        const int fit = (branches_to_.contains(source.block) != is_first ? 2 : 0) +
                        (is_entrance(source, successor) == is_first ? 1 : 0);
        if (fit <= best || is_shown(source.block) || has_source(blocks_[at], source.block)) continue;
        best = fit;
        name = source.block;
      }
    }
    return name;
  }

  void add_known_edges() {
    for (size_t at = 0; at < shown_; ++at) {
      for (size_t i = 0; i < blocks_[at].targets.size(); ++i)
        add_edge(at, position_of(blocks_[at].targets[i]));
      if (!blocks_[at].is_open && blocks_[at].statements.back()->op == Opcode::kInvoke &&
          !blocks_[at].successors.empty())
        blocks_[blocks_[at].successors.back()].is_pad = true;
    }
    for (size_t at = 0; at < shown_; ++at) {
      for (size_t i = 0; !blocks_[at].is_pad && i < blocks_[at].sources.size(); ++i) {
        const size_t source = position_of(blocks_[at].sources[i].block);
        if (is_stub(source) ||
            (blocks_[source].is_open && std::ranges::count(blocks_[source].targets, blocks_[at].name) == 0))
          add_edge(source, at);
      }
    }
  }

  void add_edge(size_t from, size_t to) {
    blocks_[from].successors.push_back(to);
    ++blocks_[to].predecessor_count;
    if (blocks_[from].is_reached) reach(to);
  }

  void reach(size_t start) {
    for (std::vector<size_t> pending = {start}; !pending.empty();) {
      Block& block = blocks_[pending.back()];
      pending.pop_back();
      if (!std::exchange(block.is_reached, true))
        pending.insert(pending.end(), block.successors.begin(), block.successors.end());
    }
  }

  // Whether a predecessor seems to come before the block, and not to be the latch of its loop.
  bool is_entrance(const Incoming& source, size_t block) const {
    const std::string_view name = source.block;
    const std::string_view own = blocks_[block].name;
    if (is_digit(name[0]) && is_digit(own[0]))
      return std::pair(name.size(), name) < std::pair(own.size(), own);
    return source.is_constant || name == "entry" || name == "top" || name == "start" ||
           name.ends_with("ph") || name.ends_with("preheader");
  }

  // The predecessors of a block that are not shown, and that nothing leads to yet.
  struct Strays {
    std::vector<size_t> entrances;
    std::vector<size_t> others;
  };

  Strays strays_of(size_t at) {
    Strays strays;
    for (size_t i = 0; !blocks_[at].is_pad && i < blocks_[at].sources.size(); ++i) {
      const size_t source = position_of(blocks_[at].sources[i].block);
      if (!is_stub(source) || blocks_[source].predecessor_count != 0 || blocks_[source].is_reached) continue;
      std::vector<size_t>& list = is_entrance(blocks_[at].sources[i], at) ? strays.entrances : strays.others;
      if (list.empty() || list.back() != source) list.push_back(source);
    }
    return strays;
  }

  // The blocks to which new edges must go, so that they lead to this one. A phi allows no new edge of its
  // own.
  std::vector<size_t> ways_into(size_t at) {
    const Strays strays = strays_of(at);
    std::vector<size_t> ways = strays.entrances.empty() ? strays.others : strays.entrances;
    if (blocks_[at].has_phis || blocks_[at].is_pad) return ways;
    // LLVM's comment lists the latest predecessor first.
    return {ways.empty() ? at : ways.back()};
  }

  size_t add_entry() {
    size_t first = 0;
    // The text may begin in the middle of a loop, whose header then names the way in.
    for (size_t at = 0; blocks_[0].predecessor_count != 0 && at < shown_; ++at) {
      const Strays strays = strays_of(at);
      if (strays.entrances.empty() && (at != 0 || strays.others.empty())) continue;
      first = at;
      break;
    }
    draft_.assume(Assumption::kEntrances, spelled(first));
    const std::vector<size_t> ways = ways_into(first);
    if (ways.size() == 1 && blocks_[ways[0]].predecessor_count == 0) return ways[0];
    const size_t entry = position_of(draft_.fresh_name("entry"));
    for (const size_t way : ways) add_edge(entry, way);
    return entry;
  }

  bool lead(size_t from, size_t to) {
    const std::vector<size_t> ways = ways_into(to);
    for (const size_t way : ways) add_edge(from, way);
    return !ways.empty();
  }

  // For a block that the one before it does not lead to.
  void find_way_to(size_t at, bool has_entry) {
    // Without omitted code, a block that nothing leads to is simply dead.
    if (has_entry && blocks_.size() == shown_) return;
    while (!exits_.empty() && !is_exit(exits_.back())) exits_.pop_back();
    if (!exits_.empty()) return void(lead(exits_.back(), at));
    if (has_entry || blocks_[at].is_pad) return;
    if (!is_stub(entry_)) {
      const size_t first = std::exchange(entry_, position_of(draft_.fresh_name("entry")));
      add_edge(entry_, first);
      reach(entry_);
    }
    if (lead(entry_, at)) draft_.assume(Assumption::kEntrances, spelled(at));
  }

  void note_stranded_latches(size_t at) {
    const std::vector<size_t> others = strays_of(at).others;
    if (!others.empty()) latches_.push_back(others);
  }

  // Where a block's code breaks off, it goes on in the next block if that lacks a way in, or else in the
  // omitted latch of the nearest loop.
  void follow_loose_end(size_t at) {
    const bool has_next = at + 1 < shown_;
    const bool is_next_stranded = has_next && !blocks_[at + 1].is_reached && !blocks_[at + 1].is_pad;
    std::optional<size_t> end;
    if (blocks_[at].is_open &&
        (blocks_[at].successors.empty() || (blocks_[at].is_before_gap && is_next_stranded)))
      end = at;
    for (const size_t successor : blocks_[at].successors) {
      if (!is_exit(successor) || blocks_[successor].is_pad) continue;
      exits_.push_back(successor);
      if (!end && (blocks_[at].is_before_gap || is_next_stranded)) end = successor;
    }
    if (!end || (is_next_stranded && lead(*end, at + 1))) return;
    if (!latches_.empty()) {
      for (const size_t latch : latches_.back()) add_edge(*end, latch);
      latches_.pop_back();
    } else if (*end == at && blocks_[at].successors.empty() && has_next && blocks_[at + 1].sources.empty() &&
               !blocks_[at + 1].is_pad) {
      add_edge(at, at + 1);
    }
  }

  void report(bool has_entry) {
    for (size_t at = 0; at < blocks_.size(); ++at) {
      Block& block = blocks_[at];
      if (is_stub(at) && !block.is_reached && block.predecessor_count == 0)
        block.is_needed =
            std::ranges::any_of(block.successors, [&](size_t next) { return blocks_[next].has_phis; });
      if (!block.is_needed || (at == entry_ && !has_entry && is_stub(at))) continue;
      if (!block.is_reached && (is_stub(at) || draft_.assumes(Assumption::kOmittedLines) || !has_entry)) {
        draft_.assume(Assumption::kUnreached, spelled(at));
      } else if (is_exit(at)) {
        draft_.assume(Assumption::kExits, spelled(at));
      } else if (is_stub(at) || block.is_open) {
        for (const size_t next : block.successors)
          draft_.assume(Assumption::kPaths, "from " + spelled(at) + " to " + spelled(next));
        if (block.successors.empty())
          draft_.assume(Assumption::kPaths, "from " + spelled(at) + " out of the function");
      }
    }
  }

  std::vector<Block>& blocks_;
  size_t shown_;
  Draft& draft_;
  HashMap<std::string, size_t> positions_;
  HashMap<std::string_view, size_t> branches_to_;  // how many of the shown ones name each label
  size_t entry_ = 0;
  std::vector<size_t> exits_;                 // those that the blocks so far lead to
  std::vector<std::vector<size_t>> latches_;  // for each header so far, those that nothing leads to
};

}  // namespace

size_t complete_flow(std::vector<Block>& blocks, bool has_entry, Draft& draft) {
  return FlowCompleter(blocks, draft).run(has_entry);
}

}  // namespace theriac::fragment
