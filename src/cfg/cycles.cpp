#include "cfg/cycles.h"

#include <algorithm>

namespace theriac {
namespace {

class CycleFinder {
 public:
  explicit CycleFinder(const Function& fn) : fn_(fn), spans_(fn.block_id_limit()) {}

  std::vector<Cycle> run() {
    search();
    std::vector<Cycle> cycles;
    IdVector<BlockId, uint32_t> depths(fn_.block_id_limit());
    for (const BlockId header : preorder_) {
      Cycle cycle = cycle_of(header);
      if (cycle.blocks.empty()) continue;
      cycle.depth = depths[header] + 1;
      for (const BlockId block : cycle.blocks) depths[block] = cycle.depth;
      cycles.push_back(std::move(cycle));
    }
    // By the header of the outermost cycle, then of the next, and so on.
    IdVector<BlockId, std::vector<uint32_t>> paths(fn_.block_id_limit());
    IdSet<BlockId> headers;
    for (const Cycle& cycle : cycles) headers.insert(cycle.blocks[0]);
    for (const Cycle& cycle : cycles) {
      for (const BlockId block : cycle.blocks) {
        if (headers.contains(block)) paths[block].push_back(spans_[cycle.blocks[0]].first);
      }
    }
    std::ranges::sort(
        cycles, [&](const Cycle& a, const Cycle& b) { return paths[a.blocks[0]] < paths[b.blocks[0]]; });
    return cycles;
  }

 private:
  // The preorder numbers, from one, of a block and its last descendant in the search.
  struct Span {
    uint32_t first = 0;
    uint32_t last = 0;
  };

  void search() {
    std::vector<Edge> stack;  // each block with the number of successors left
    const auto discover = [&](BlockId block) {
      preorder_.push_back(block);
      spans_[block].first = static_cast<uint32_t>(preorder_.size());
      stack.push_back({block, static_cast<uint32_t>(fn_.successors(block).size())});
    };
    for (discover(fn_.entry()); !stack.empty();) {
      Edge& top = stack.back();
      if (top.index == 0) {
        spans_[top.block].last = static_cast<uint32_t>(preorder_.size());
        stack.pop_back();
      } else if (const BlockId next = fn_.successor(top.block, --top.index); spans_[next].first == 0) {
        discover(next);
      }
    }
  }

  bool descends_from(BlockId block, BlockId ancestor) const {
    return spans_[block].first >= spans_[ancestor].first && spans_[block].first <= spans_[ancestor].last;
  }

  // The descendants of the header that reach it through descendants. Empty if it is no header.
  Cycle cycle_of(BlockId header) {
    Cycle cycle{.blocks = {header}};
    members_.clear();
    members_.insert(header);
    bool is_closed = false;
    for (size_t i = 0; i < cycle.blocks.size(); ++i) {
      const BlockId block = cycle.blocks[i];
      bool is_entry = block == header;
      for (const Edge edge : fn_.predecessors(block)) {
        if (!descends_from(edge.block, header)) {
          is_entry |= spans_[edge.block].first != 0;
          continue;
        }
        is_closed = true;
        if (members_.insert(edge.block)) cycle.blocks.push_back(edge.block);
      }
      if (is_entry) cycle.entries.push_back(block);
    }
    return is_closed ? cycle : Cycle{};
  }

  const Function& fn_;
  IdVector<BlockId, Span> spans_;
  std::vector<BlockId> preorder_;
  IdSet<BlockId> members_;
};

}  // namespace

std::vector<Cycle> find_cycles(const Function& fn) { return CycleFinder(fn).run(); }

bool may_have_cycles(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    const auto leads_back = [&](Edge edge) { return edge.block.index() <= block.index(); };
    if (std::ranges::any_of(fn.successors(block), leads_back)) return true;
  }
  return false;
}

}  // namespace theriac
