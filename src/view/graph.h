// The layout of control-flow graphs, by Graphviz. It sees only numbered boxes of one size, so no text of the
// input reaches it, and graphs of one shape share a layout. The page draws the result.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "view/regions.h"

namespace theriac::view {

// Node i is `ni`, the edge from it to node j is `ei_j`, and each box is a cluster that is named after its
// first node. Empty if there are too many edges.
std::string graph_in_dot(const Region& region);

// Graphviz's JSON for each graph, or an empty string where it failed or took too long.
std::vector<std::string> lay_out(const std::string& dot_program, std::span<const std::string> graphs);

}  // namespace theriac::view
