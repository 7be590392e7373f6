// The printers of control flow.
#include <fmt/format.h>

#include "cfg/cycles.h"
#include "cfg/frontiers.h"
#include "cfg/loops.h"
#include "cfg/post_dominators.h"
#include "explain/naming.h"
#include "explain/printers.h"
#include "passes/pass.h"

namespace theriac {
namespace {

std::string& start_report(PassContext& context, std::string_view title) {
  return context.report.text.append(title).append(" for function: ").append(context.fn.global().name) += '\n';
}

// Deeper nodes show their depth only as a number, or the output would grow with its square.
constexpr uint32_t kMaxIndentedDepth = 200;

void print_tree(PassContext& context, std::string_view title, const BlockTree& tree,
                std::span<const BlockId> roots) {
  const FunctionPrinter printer(context.fn);
  std::string& out = start_report(context, std::string(title) + "Tree");
  out += fmt::format("=============================--------------------------------\nInorder {} Tree: \n",
                     title);
  for (const BlockId block : tree.preorder()) {
    // When a walk of the tree enters the node and when it leaves.
    const uint32_t depth = tree.depth(block);
    const size_t entered = 2 * tree.preorder_position(block) - depth;
    out += fmt::format("{:{}}[{}] {} {{{},{}}} [{}]\n", "", 2 * std::min(depth, kMaxIndentedDepth) + 2,
                       depth + 1, block ? printer.block(block) : " <<exit node>>", entered,
                       entered + 2 * tree.subtree(block).size() - 1, depth);
  }
  out += "Roots: ";
  for (const BlockId root : roots) out.append(printer.block(root)) += ' ';
  out += '\n';
}

// What makes the block take this edge; empty for a jump.
std::string edge_label(const Function& fn, FunctionPrinter& printer, Edge edge) {
  const InstId last = fn.terminator(edge.block);
  switch (fn[last].op) {
    case Opcode::kBr: return fn.operand_count(last) == 0 ? "" : edge.index == 0 ? "true" : "false";
    case Opcode::kSwitch: return edge.index == 0 ? "default" : printer.value(fn.operand(last, edge.index));
    case Opcode::kInvoke: return edge.index == 0 ? "normal" : "unwind";
    default: return std::to_string(edge.index);
  }
}

std::string dot_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') escaped += '\\';
    escaped += c == '\n' ? 'l' : c;
  }
  return escaped;
}

std::string cfg_graph(const Function& fn) {
  FunctionPrinter printer(fn);
  std::string out =
      fmt::format("digraph \"{0}\" {{\n  label=\"{0}\";\n  node [shape=box, fontname=\"Courier\"];\n",
                  dot_escaped(fmt::format("CFG for '{}' function", fn.global().name)));
  for (const BlockId block : fn.blocks()) {
    std::string lines = fmt::format("{}:\n", printer.block(block).substr(1));
    for (const InstId id : fn.insts(block)) lines += "  " + printer.bare_instruction(id) + "\n";
    out += fmt::format("  b{} [label=\"{}\"];\n", block.index(), dot_escaped(lines));
    for (uint32_t i = 0; i < fn.successors(block).size(); ++i) {
      out += fmt::format("  b{} -> b{} [label=\"{}\"];\n", block.index(), fn.successor(block, i).index(),
                         edge_label(fn, printer, {block, i}));
    }
  }
  return out + "}\n";
}

}  // namespace

void print_loops(PassContext& context) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  std::string& out = context.report.text += fmt::format("Loop info for function '{}':\n", fn.global().name);
  if (loops.empty()) return;
  const FunctionPrinter printer(fn);
  for (const LoopId loop : loops.outermost_first()) {
    out +=
        fmt::format("{:{}}Loop at depth {} containing: ", "", 4 * (loops.depth(loop) - 1), loops.depth(loop));
    for (const BlockId block : loops.blocks(loop)) {
      const bool is_header = block == loops.header(loop);
      out.append(is_header ? "" : ",").append(printer.block(block)).append(is_header ? "<header>" : "");
      if (std::ranges::count(fn.successors(block), loops.header(loop), &Edge::block) != 0) out += "<latch>";
      if (loops.is_exiting(loop, block)) out += "<exiting>";
    }
    out += '\n';
  }
}

void print_cycles(PassContext& context) {
  const FunctionPrinter printer(context.fn);
  const auto name = [&](BlockId block) {
    return context.fn.name(block).empty() ? printer.block(block).substr(1) : context.fn.name(block);
  };
  std::string& out = start_report(context, "CycleInfo");
  for (const Cycle& cycle : find_cycles(context.fn)) {
    out += fmt::format("{:{}}depth={}: entries(", "", 4 * cycle.depth, cycle.depth);
    IdSet<BlockId> entries;
    for (const BlockId entry : cycle.entries) {
      entries.insert(entry);
      out.append(entry == cycle.entries[0] ? "" : " ").append(name(entry));
    }
    out += ')';
    for (const BlockId block : cycle.blocks) {
      if (!entries.contains(block)) out.append(" ").append(name(block));
    }
    out += '\n';
  }
}

void print_dominators(PassContext& context) {
  print_tree(context, "Dominator", context.analyses.dominators(), std::array{context.fn.entry()});
}

void print_post_dominators(PassContext& context) {
  const PostDominatorTree& tree = context.analyses.post_dominators();
  print_tree(context, "PostDominator", tree, tree.roots());
}

void print_dominance_frontiers(PassContext& context) {
  const DominatorTree& dominators = context.analyses.dominators();
  const DominanceFrontiers& frontiers = context.analyses.frontiers();
  const FunctionPrinter printer(context.fn);
  std::string& out = start_report(context, "DominanceFrontier");
  for (const BlockId block : context.fn.blocks()) {
    if (!dominators.is_reachable(block)) continue;
    out.append("  DomFrontier for BB ").append(printer.block(block)) += " is:\t";
    for (const BlockId join : frontiers[block]) out.append(" ").append(printer.block(join));
    out += '\n';
  }
}

void print_control_dependence(PassContext& context) {
  const ControlDependence& dependence = context.analyses.control_dependence();
  FunctionPrinter printer(context.fn);
  std::string& out = start_report(context, "ControlDependence");
  for (const BlockId block : context.fn.blocks()) {
    out.append("  ").append(printer.block(block)) += " depends on:";
    for (const Edge edge : dependence.controllers(block)) {
      const std::string label = edge_label(context.fn, printer, edge);
      out.append(" ").append(printer.block(edge.block)).append(label.empty() ? "" : "(" + label + ")");
    }
    out += dependence.controllers(block).empty() ? " nothing\n" : "\n";
  }
}

void write_cfg_graphs(ModuleContext& context, const FileWriter& write) {
  constexpr size_t kMaxNameLength = 200;
  for (const GlobalId id : context.module.globals()) {
    const Global& global = context.module[id];
    if (!global.body) continue;
    std::string name(global.name.substr(0, kMaxNameLength));
    std::ranges::replace(name, '/', '_');
    if (name != global.name || name.empty()) name += "." + std::to_string(id.index());
    const std::string path = "." + name + ".dot";
    context.report.text += "Writing '" + path + "'...\n";
    write(path, cfg_graph(*global.body));
  }
}

}  // namespace theriac
