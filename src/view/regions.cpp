#include "view/regions.h"

#include <algorithm>
#include <set>

#include "cfg/cycles.h"

namespace theriac::view {
namespace {

constexpr size_t kMaxNodes = 80;

// Without the irreducible cycles inside of other ones. A state machine has about one for each state, and they
// depend on the order of a search, so they would only bury its blocks.
std::vector<Cycle> drawn_cycles(const Function& fn) {
  std::vector<Cycle> drawn;
  uint32_t irreducible_depth = UINT32_MAX;  // of the outermost such cycle around the current one
  for (Cycle& cycle : find_cycles(fn)) {
    const bool is_inside = cycle.depth > irreducible_depth;
    if (!is_inside) irreducible_depth = cycle.is_reducible() ? UINT32_MAX : cycle.depth;
    if (!is_inside || cycle.is_reducible()) drawn.push_back(std::move(cycle));
  }
  return drawn;
}

class Divider {
 public:
  Divider(const Function& fn, const DominatorTree& dominators)
      : fn_(fn), dominators_(dominators), cycles_(drawn_cycles(fn)), contents_(cycles_.size() + 1) {
    IdVector<BlockId, uint32_t> innermost(fn.block_id_limit());
    for (uint32_t number = 1; number <= cycles_.size(); ++number) {
      const std::vector<BlockId>& blocks = cycles_[number - 1].blocks;
      contents_[innermost[blocks[0]]].push_back({blocks[0], number});
      for (const BlockId block : blocks) innermost[block] = number;
    }
    for (const BlockId block : fn.blocks()) contents_[innermost[block]].push_back({block});
    for (uint32_t number = 0; number < contents_.size(); ++number) {
      const BlockId header = number == 0 ? fn.entry() : cycles_[number - 1].blocks[0];
      std::ranges::stable_sort(contents_[number], {}, [&](const Unit& unit) {
        if (unit.first == header) return 0U;
        return dominators.is_reachable(unit.first) ? dominators.preorder_position(unit.first) + 1
                                                   : UINT32_MAX;
      });
    }
  }

  std::vector<Region> run() {
    add_region(Region::Kind::kFunction, 0, contents_[0]);
    for (Region& region : regions_) connect(region);
    return std::move(regions_);
  }

 private:
  // A block, or a cycle with its header.
  struct Unit {
    BlockId first;
    uint32_t cycle = 0;  // from one
  };
  using Units = std::span<const Unit>;

  std::span<const BlockId> blocks_of(const Unit& unit) const {
    return unit.cycle != 0 ? std::span<const BlockId>(cycles_[unit.cycle - 1].blocks)
                           : std::span(&unit.first, 1);
  }

  uint32_t add_region(Region::Kind kind, uint32_t parent, Units units) {
    const auto position = static_cast<uint32_t>(regions_.size());
    regions_.emplace_back();
    Region region{.kind = kind, .parent = parent};
    for (const Unit& unit : units)
      region.blocks.insert(region.blocks.end(), blocks_of(unit).begin(), blocks_of(unit).end());
    const bool is_cycle = kind == Region::Kind::kLoop || kind == Region::Kind::kCycle;
    if (is_cycle) region.boxes.push_back({kind == Region::Kind::kLoop});
    if (region.blocks.size() <= kMaxNodes) {
      add_open(region, units);
    } else {
      const size_t part_size = std::max(kMaxNodes, 4 * units.size() / kMaxNodes);
      // The first unit stays in sight, since it is the header or the entry.
      for (size_t at = 0, size = 1; at < units.size(); at += size) {
        if (at != 0 && units.size() > kMaxNodes) size = size_of_part(units.subspan(at), part_size);
        region.nodes.push_back(collapsed(position, units.subspan(at, size)));
      }
    }
    if (is_cycle) region.boxes[0].end_node = static_cast<uint32_t>(region.nodes.size());
    regions_[position] = std::move(region);
    return position;
  }

  void add_open(Region& region, Units units) const {
    for (const Unit& unit : units) {
      if (unit.cycle == 0) {
        region.nodes.push_back({.block = unit.first});
        continue;
      }
      const size_t box = region.boxes.size();
      region.boxes.push_back(
          {cycles_[unit.cycle - 1].is_reducible(), static_cast<uint32_t>(region.nodes.size())});
      add_open(region, contents_[unit.cycle]);
      region.boxes[box].end_node = static_cast<uint32_t>(region.nodes.size());
    }
  }

  // Between half of the limit and the limit, such that the next part begins as high in the dominator tree as
  // it can. Few edges cross such a cut.
  size_t size_of_part(Units rest, size_t limit) const {
    if (rest.size() <= limit) return rest.size();
    const auto depth_at = [&](size_t at) {
      return dominators_.is_reachable(rest[at].first) ? dominators_.depth(rest[at].first) : 0;
    };
    size_t best = limit;
    for (size_t size = limit; size >= limit / 2; --size) {
      if (depth_at(size) < depth_at(best)) best = size;
    }
    return best;
  }

  Region::Node collapsed(uint32_t parent, Units units) {
    const uint32_t cycle = units[0].cycle;
    if (units.size() > 1)
      return {.kind = Region::Node::Kind::kRegion, .region = add_region(Region::Kind::kPart, parent, units)};
    if (cycle == 0) return {.block = units[0].first};
    const Region::Kind kind = cycles_[cycle - 1].is_reducible() ? Region::Kind::kLoop : Region::Kind::kCycle;
    return {.kind = Region::Node::Kind::kRegion, .region = add_region(kind, parent, contents_[cycle])};
  }

  void connect(Region& region) const {
    using Kind = Region::Node::Kind;
    HashMap<BlockId, uint32_t> node_of;
    for (uint32_t i = 0; i < region.nodes.size(); ++i) {
      const Region::Node& node = region.nodes[i];
      if (node.kind == Kind::kBlock) {
        node_of[node.block] = i;
      } else {
        for (const BlockId block : regions_[node.region].blocks) node_of[block] = i;
      }
    }
    std::optional<uint32_t> before;
    std::optional<uint32_t> after;
    const auto outside = [&](std::optional<uint32_t>& node, Kind kind) {
      if (!node) {
        node = static_cast<uint32_t>(region.nodes.size());
        region.nodes.push_back({kind});
      }
      return *node;
    };
    std::set<std::pair<uint32_t, uint32_t>> known;
    const auto add_edge = [&](uint32_t from, uint32_t to) {
      const bool is_inner = from == to && region.nodes[from].kind == Kind::kRegion;
      if (!is_inner && known.emplace(from, to).second) region.edges.emplace_back(from, to);
    };
    for (const BlockId block : region.blocks) {
      const uint32_t node = node_of.get(block);
      for (const Edge edge : fn_.predecessors(block)) {
        if (!node_of.contains(edge.block)) add_edge(outside(before, Kind::kBefore), node);
      }
      for (const Edge edge : fn_.successors(block))
        add_edge(node, node_of.contains(edge.block) ? node_of.get(edge.block) : outside(after, Kind::kAfter));
    }
  }

  const Function& fn_;
  const DominatorTree& dominators_;
  std::vector<Cycle> cycles_;
  std::vector<std::vector<Unit>> contents_;  // of the function, and then of each cycle
  std::vector<Region> regions_;
};

}  // namespace

std::vector<Region> divide_into_regions(const Function& fn, const DominatorTree& dominators) {
  return Divider(fn, dominators).run();
}

}  // namespace theriac::view
