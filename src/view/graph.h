// The layout of control-flow graphs, by Graphviz. It sees only numbered boxes of one size, so no text of the
// input reaches it, and graphs of one shape share a layout. The page draws the result.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ir/function.h"

namespace theriac::view {

// Block i is the node `bi`, its successor j is reached by the edge `ei_j`, and each cycle is a cluster
// named after its header. Empty if there are too many edges.
std::string graph_in_dot(const Function& fn);

// Graphviz's JSON for each graph, or an empty string where it failed or took too long.
std::vector<std::string> lay_out(const std::string& dot_program, std::span<const std::string> graphs);

}  // namespace theriac::view
