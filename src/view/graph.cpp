#include "view/graph.h"

#include <fmt/format.h>

#include "base/subprocess.h"

namespace theriac::view {
namespace {

constexpr size_t kMaxEdges = 700;
// With more edges, Graphviz is told to hurry.
constexpr size_t kMaxPolishedEdges = 120;
constexpr size_t kGraphsPerRun = 24;
// The processor time that one run of Graphviz may take.
constexpr int kMaxSeconds = 2;
constexpr int kMaxFailures = 3;

void write_nodes(std::string& dot, const Region& region) {
  auto next_box = region.boxes.begin();
  std::vector<uint32_t> open_ends;
  for (uint32_t i = 0; i < region.nodes.size(); ++i) {
    for (; next_box != region.boxes.end() && next_box->first_node == i; ++next_box) {
      // The label reserves room for the one that the page writes.
      dot += fmt::format("\nsubgraph cluster_{}{}{{label=loop;margin=12;",
                         next_box->is_loop ? "loop" : "cycle", i);
      open_ends.push_back(next_box->end_node);
    }
    dot += fmt::format("n{};", i);
    for (; !open_ends.empty() && open_ends.back() == i + 1; open_ends.pop_back()) dot += '}';
  }
}

}  // namespace

std::string graph_in_dot(const Region& region) {
  if (region.edges.size() > kMaxEdges) return "";
  std::string dot = fmt::format(
      "digraph{{nodesep=0.5;ranksep=0.55;{}node[shape=box,fixedsize=true,width=2.1,height=0.8,label=\"\"];"
      "\n",
      region.edges.size() > kMaxPolishedEdges ? "nslimit=1;mclimit=0.2;splines=polyline;" : "");
  write_nodes(dot, region);
  for (const auto& [from, to] : region.edges) dot += fmt::format("\nn{0}->n{1}[id=e{0}_{1}];", from, to);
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
