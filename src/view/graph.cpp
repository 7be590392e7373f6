#include "view/graph.h"

#include <fmt/format.h>

#include "base/subprocess.h"
#include "cfg/cycles.h"

namespace theriac::view {
namespace {

constexpr size_t kMaxEdges = 700;
// With more edges, Graphviz is told to hurry.
constexpr size_t kMaxPolishedEdges = 120;
constexpr size_t kGraphsPerRun = 24;
// The processor time that one run of Graphviz may take.
constexpr int kMaxSeconds = 2;
constexpr int kMaxFailures = 3;

using Positions = IdVector<BlockId, uint32_t>;

// A block is declared in the innermost cluster around it.
void write_nodes(std::string& dot, const Function& fn, std::span<const Cycle> cycles,
                 const Positions& positions) {
  IdVector<BlockId, const Cycle*> innermost(fn.block_id_limit());
  for (const Cycle& cycle : cycles) {
    for (const BlockId block : cycle.blocks) innermost[block] = &cycle;
  }
  const auto declare = [&](BlockId block, const Cycle* cycle) {
    if (innermost[block] == cycle) dot += fmt::format("b{};", positions[block]);
  };
  for (const BlockId block : fn.blocks()) declare(block, nullptr);
  uint32_t depth = 0;
  for (const Cycle& cycle : cycles) {
    dot.append(depth + 1 - cycle.depth, '}');
    depth = cycle.depth;
    // The label reserves room for the one that the page writes.
    dot += fmt::format("\nsubgraph cluster_{}{}{{label=loop;margin=12;",
                       cycle.is_reducible() ? "loop" : "cycle", positions[cycle.blocks[0]]);
    for (const BlockId block : cycle.blocks) declare(block, &cycle);
  }
  dot.append(depth, '}');
}

}  // namespace

std::string graph_in_dot(const Function& fn) {
  Positions positions(fn.block_id_limit());
  size_t edges = 0;
  uint32_t next = 0;
  for (const BlockId block : fn.blocks()) {
    positions[block] = next++;
    edges += fn.successors(block).size();
  }
  if (edges > kMaxEdges) return "";
  std::string dot = fmt::format(
      "digraph{{nodesep=0.5;ranksep=0.55;{}node[shape=box,fixedsize=true,width=2.1,height=0.8,label=\"\"];"
      "\n",
      edges > kMaxPolishedEdges ? "nslimit=1;mclimit=0.2;splines=polyline;" : "");
  write_nodes(dot, fn, find_cycles(fn), positions);
  for (const BlockId block : fn.blocks()) {
    for (uint32_t i = 0; i < fn.successors(block).size(); ++i)
      dot +=
          fmt::format("\nb{0}->b{1}[id=e{0}_{2}];", positions[block], positions[fn.successor(block, i)], i);
  }
  return dot + "}\n";
}

std::vector<std::string> lay_out(const std::string& dot_program, std::span<const std::string> graphs) {
  constexpr std::string_view kEnd = "\n}\n";
  const std::string script = fmt::format("ulimit -c 0; ulimit -t {}; exec \"$0\" -Tjson0", kMaxSeconds);
  std::vector<std::string> layouts;
  for (int failures = 0; layouts.size() < graphs.size() && failures < kMaxFailures;) {
    const size_t start = layouts.size();
    std::string input;
    for (size_t i = start; i < std::min(start + kGraphsPerRun, graphs.size()); ++i) input += graphs[i];
    const std::string output = run_process({"/bin/sh", "-c", script, dot_program}, input).output;
    for (size_t at = 0, end = 0; (end = output.find(kEnd, at)) != std::string::npos; at = end + kEnd.size())
      layouts.push_back(output.substr(at, end + kEnd.size() - at));
    // If the run laid out some graphs, the next one may just have lacked time, and gets a run of its own.
    if (layouts.size() != start) continue;
    layouts.emplace_back();
    ++failures;
  }
  layouts.resize(graphs.size());
  return layouts;
}

}  // namespace theriac::view
