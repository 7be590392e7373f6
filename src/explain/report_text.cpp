// The reports, for people.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/loop_report.h"
#include "explain/memory_report.h"

namespace theriac {
namespace {

// Lines of a label and a text, in two columns.
class Table {
 public:
  Table(std::string& out, size_t indent) : out_(out), indent_(indent) {}

  void row(std::string_view label, std::string_view text) {
    if (!text.empty()) out_ += fmt::format("{:{}}{:<12}{}\n", "", indent_, label, text);
  }
  void rows(std::string_view label, const Names& lines) {
    for (const std::string& line : lines) row(std::exchange(label, ""), line);
  }

 private:
  std::string& out_;
  size_t indent_;
};

std::string joined(const Names& names) { return fmt::format("{}", fmt::join(names, ", ")); }

std::string heading(std::string_view name, std::string_view demangled) {
  return demangled == name ? fmt::format("function {}\n", name)
                           : fmt::format("function {} ({})\n", demangled, name);
}

std::string at(const SourcePlace& place) { return place.line == 0 ? "" : " at " + place.text(); }

std::string_view describe(const ExitReport& exit) {
  if (exit.is_test) return "the test fails";
  constexpr std::array<std::string_view, 4> kTexts = {"leaves early", "unwinds", "panics or aborts",
                                                      "cannot happen"};
  return kTexts[static_cast<size_t>(exit.kind)];
}

void write_loop(std::string& out, const LoopReport& loop) {
  const size_t indent = size_t{2} * loop.depth;
  out += fmt::format("{:{}}loop {}{}: {}{}\n", "", indent, loop.header, at(loop.place),
                     shape_name(loop.shape), loop.parent.empty() ? "" : ", inside " + loop.parent);
  Table table(out, indent + 2);
  table.row("guard", loop.guard);
  table.row("preheader", loop.preheader.empty() ? "none" : loop.preheader);
  table.row("header", loop.header);
  table.row("test", joined(loop.test_blocks));
  table.row(
      "body",
      loop.body + (loop.other_body.empty() ? "" : ", or " + loop.other_body + " if the code is optimized"));
  table.row("body blocks", joined(loop.body_blocks));
  Names lines;
  for (const std::string& latch : loop.latches) lines.push_back(latch + " -> " + loop.header);
  table.row("back edges", joined(std::exchange(lines, {})));
  for (const ExitReport& exit : loop.exits)
    lines.push_back(fmt::format("{} -> {} ({})", exit.from, exit.to, describe(exit)));
  table.rows("exits", std::exchange(lines, {}));
  for (const CounterReport& counter : loop.counters) {
    const bool is_news = !counter.variable.empty() && "%" + counter.variable != counter.value;
    lines.push_back(fmt::format("{}{} from {} in steps of {}", counter.value,
                                is_news ? " (" + counter.variable + ")" : "", counter.start, counter.step));
  }
  table.rows("counter", lines);
  table.row("trip count",
            loop.trips ? (loop.trips->is_exact ? "" : "at most ") + loop.trips->formula : "unknown");
  table.rows("control", loop.control);
  table.rows("work", loop.work);
}

std::string describe(const Mention& mention) {
  if (mention.instruction.empty())
    return mention.block.empty() ? mention.access
                                 : fmt::format("{}: the MemoryPhi of {}", mention.access, mention.block);
  return (mention.access.empty() ? "" : mention.access + ": ") + mention.instruction + at(mention.place);
}

void write_writers(Table& table, std::string_view label, std::span<const WriterReport> writers) {
  for (const WriterReport& writer : writers) {
    table.row(std::exchange(label, ""), describe(writer.writer));
    const bool has_relation = writer.relation != "no" && !writer.writer.instruction.empty();
    table.row("", has_relation ? fmt::format("  {} alias: {}", writer.relation, writer.explanation)
                               : fmt::format("  {}", writer.explanation));
  }
}

void write_access(std::string& out, const AccessReport& access) {
  out += fmt::format("  {}, in {}\n", describe(access.subject), access.subject.block);
  Table table(out, 4);
  table.row("defined by", describe(access.defining));
  table.row("clobber", describe(access.clobber));
  write_writers(table, "reached by", access.reaching);
  if (!access.is_complete)
    table.row(access.reaching.empty() ? "reached by" : "", "perhaps more: the search gave up");
  write_writers(table, "skips", access.skipped);
  if (!access.hoisting) return;
  const HoistReport& verdict = *access.hoisting;
  table.row("hoisting", fmt::format("{} leave loop {}: {}", verdict.can_hoist ? "can" : "cannot",
                                    verdict.loop, verdict.explanation));
  if (verdict.culprit) table.row("because of", describe(*verdict.culprit));
  table.row("remedy", verdict.remedy);
}

}  // namespace

std::string loops_as_text(std::span<const FunctionLoops> functions) {
  std::string out;
  for (const FunctionLoops& function : functions) {
    if (function.loops.empty() && function.irreducible_cycles.empty()) continue;
    out += (out.empty() ? "" : "\n") + heading(function.name, function.demangled);
    for (const LoopReport& loop : function.loops) write_loop(out, loop);
    for (const CycleReport& cycle : function.irreducible_cycles) {
      out += "  irreducible cycle: no one block leads into it, so it is no loop\n";
      Table table(out, 4);
      table.row("entries", joined(cycle.entries));
      table.row("blocks", joined(cycle.blocks));
    }
  }
  return out.empty() ? "no loops\n" : out;
}

std::string memory_as_text(std::span<const FunctionMemory> functions) {
  std::string out;
  for (const FunctionMemory& function : functions) {
    if (function.accesses.empty()) continue;
    out += (out.empty() ? "" : "\n") + heading(function.name, function.demangled);
    for (const AccessReport& access : function.accesses) write_access(out, access);
  }
  return out.empty() ? "no memory accesses\n" : out;
}

}  // namespace theriac
