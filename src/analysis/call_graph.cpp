// Strongly connected components by Tarjan's algorithm, with an explicit stack.
#include "analysis/call_graph.h"

#include "analysis/references.h"

namespace theriac {
namespace {

// In instructions: the size up to which a callee within a cycle is worth optimizing before its caller.
constexpr uint32_t kLikelyInlinedSize = 100;
constexpr size_t kMaxTableSize = 8;

struct Frame {
  GlobalId id;
  uint32_t next_successor = 0;
};

}  // namespace

CallGraph::CallGraph(const Module& module, BodyReferences& bodies)
    : module_(module), nodes_(module.global_id_limit()) {
  find_edges(bodies);
  find_components();
}

void CallGraph::find_edges(BodyReferences& bodies) {
  ReferenceFinder finder;
  std::vector<Reference> references;
  IdSet<GlobalId> seen;
  const auto add_edge = [&](GlobalId from, GlobalId to) {
    if (!module_[to].body || !seen.insert(to)) return;
    nodes_[from].successors.push_back(to);
    nodes_[from].is_in_cycle |= to == from;
  };
  // Tables come first. Who mentions a small private one may end up calling what is in it.
  for (const bool has_body : {false, true}) {
    for (const GlobalId id : module_.globals()) {
      if (static_cast<bool>(module_[id].body) != has_body) continue;
      references.clear();
      seen.clear();
      finder.scan_header(module_, id, references);
      if (has_body) std::ranges::copy(bodies[id].references, std::back_inserter(references));
      const bool is_table = module_[id].is_constant && module_[id].linkage == Linkage::kPrivate &&
                            references.size() <= kMaxTableSize;
      for (const auto [target, call] : references) {
        nodes_[target].call_count += call ? 1 : 0;
        nodes_[target].is_address_taken |= !call;
        if (call && is_always_inlined(target)) nodes_[id].forced_callees.push_back(target);
        if (has_body || is_table) add_edge(id, target);
        if (!has_body || module_[target].body) continue;
        for (const GlobalId entry : nodes_[target].successors) add_edge(id, entry);
      }
    }
  }
}

void CallGraph::find_components() {
  constexpr uint32_t kDone = ~0U;
  // One more than the position in `open`, and the least such number that is reachable.
  IdVector<GlobalId, uint32_t> number(nodes_.size());
  IdVector<GlobalId, uint32_t> low(nodes_.size());
  std::vector<GlobalId> open;
  std::vector<Frame> path;
  const auto enter = [&](GlobalId id) {
    open.push_back(id);
    number[id] = low[id] = static_cast<uint32_t>(open.size());
    path.push_back({id});
  };
  // An indirect call may turn out to go to any function whose address is taken, such as a virtual one. The
  // small ones come first, so that they can then be inlined.
  std::vector<GlobalId> roots(module_.globals().begin(), module_.globals().end());
  std::ranges::stable_partition(roots, [&](GlobalId id) {
    return module_[id].body && is_address_taken(id) && module_[id].body->inst_count() <= kLikelyInlinedSize;
  });
  for (const GlobalId root : roots) {
    if (module_[root].body && number[root] == 0) enter(root);
    while (!path.empty()) {
      const GlobalId id = path.back().id;
      if (path.back().next_successor < successors(id).size()) {
        const GlobalId next = successors(id)[path.back().next_successor++];
        if (number[next] == 0) enter(next);
        low[id] = std::min(low[id], number[next]);
        continue;
      }
      path.pop_back();
      if (!path.empty()) low[path.back().id] = std::min(low[path.back().id], low[id]);
      if (low[id] != number[id]) continue;
      const std::span<GlobalId> members = std::span(open).subspan(number[id] - 1);
      for (const GlobalId member : members) number[member] = kDone;
      order_component(members);
      open.resize(open.size() - members.size());
    }
  }
}

bool CallGraph::is_always_inlined(GlobalId id) const {
  return module_.attributes.function(module_[id].attributes).has(Attribute::kAlwaysInline);
}

// Orders the root, after the unordered functions that it reaches along edges whose target `follows` accepts.
void CallGraph::append_postorder(GlobalId root, std::vector<GlobalId> Node::* edges,
                                 FunctionRef<bool(GlobalId)> follows) {
  std::vector<Frame> path;
  const auto enter = [&](GlobalId id) {
    if (!unordered_.contains(id)) return;
    unordered_.erase(id);
    path.push_back({id});
  };
  enter(root);
  while (!path.empty()) {
    Frame& frame = path.back();
    const std::vector<GlobalId>& targets = nodes_[frame.id].*edges;
    if (frame.next_successor == targets.size()) {
      order_.push_back(frame.id);
      path.pop_back();
    } else if (const GlobalId next = targets[frame.next_successor++];
               unordered_.contains(next) && follows(next)) {
      enter(next);
    }
  }
}

// A function can be inlined only into those that come after it. So the `alwaysinline` members come first.
// The rest is a postorder from the largest member, along the edges that inlining is likely to use.
void CallGraph::order_component(std::span<GlobalId> members) {
  if (members.size() == 1) return order_.push_back(members[0]);
  const auto size_of = [&](GlobalId id) { return module_[id].body->inst_count(); };
  std::ranges::stable_sort(members, std::greater(), size_of);
  for (const GlobalId member : members) {
    unordered_.insert(member);
    nodes_[member].is_in_cycle = true;
  }
  for (const GlobalId root : members) {
    if (is_always_inlined(root)) append_postorder(root, &Node::forced_callees, [](GlobalId) { return true; });
  }
  const auto is_likely_inlined = [&](GlobalId id) {
    return size_of(id) <= kLikelyInlinedSize || has_only_one_caller(id);
  };
  for (const GlobalId root : members) {
    if (!is_likely_inlined(root)) append_postorder(root, &Node::successors, is_likely_inlined);
  }
  for (const GlobalId root : members) append_postorder(root, &Node::successors, is_likely_inlined);
}

}  // namespace theriac
