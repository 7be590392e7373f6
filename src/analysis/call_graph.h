#pragma once

#include <span>
#include <vector>

#include "base/function_ref.h"
#include "ir/function.h"

namespace theriac {

class BodyReferences;

// The defined functions, with an edge wherever a body calls one or takes its address.
class CallGraph {
 public:
  CallGraph(const Module& module, BodyReferences& bodies);

  // Without repeats.
  std::span<const GlobalId> successors(GlobalId id) const { return nodes_[id].successors; }
  uint32_t call_count(GlobalId id) const { return nodes_.contains(id) ? nodes_[id].call_count : 0; }
  bool is_address_taken(GlobalId id) const { return !nodes_.contains(id) || nodes_[id].is_address_taken; }
  // Whether inlining one call leaves the function unused.
  bool has_only_one_caller(GlobalId id) const {
    return module_[id].has_local_linkage() && call_count(id) == 1 && !is_address_taken(id);
  }
  // Whether a cycle of edges passes through the function.
  bool is_in_cycle(GlobalId id) const { return nodes_[id].is_in_cycle; }

  // Callees before callers. Within a cycle, those that must be inlined come first, and then those
  // that are likely to be.
  std::span<const GlobalId> bottom_up_order() const { return order_; }

 private:
  struct Node {
    std::vector<GlobalId> successors;
    std::vector<GlobalId> forced_callees;  // the `alwaysinline` functions that it calls directly
    uint32_t call_count = 0;
    bool is_address_taken = false;
    bool is_in_cycle = false;
  };

  void find_edges(BodyReferences& bodies);
  void find_components();
  void order_component(std::span<GlobalId> members);
  void append_postorder(GlobalId root, std::vector<GlobalId> Node::* edges,
                        FunctionRef<bool(GlobalId)> follows);
  bool is_always_inlined(GlobalId id) const;

  const Module& module_;
  IdVector<GlobalId, Node> nodes_;
  std::vector<GlobalId> order_;
  IdSet<GlobalId> unordered_;
};

}  // namespace theriac
