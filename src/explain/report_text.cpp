// The reports, for people.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/report_writer.h"

namespace theriac {
namespace {

// Lines of a label and a text, in two columns.
class Table {
 public:
  Table(std::string& out, size_t indent, size_t max_listed = SIZE_MAX)
      : out_(out), indent_(indent), max_listed_(max_listed) {}

  void row(std::string_view label, std::string_view text) {
    if (!text.empty()) fmt::format_to(std::back_inserter(out_), "{:{}}{:<12}{}\n", "", indent_, label, text);
  }
  void rows(std::string_view label, const Names& lines) {
    for (const std::string& line : listed(lines)) row(std::exchange(label, ""), line);
    more(lines.size() - listed(lines).size());
  }
  // On one line.
  void list(std::string_view label, const Names& names) {
    const size_t left_out = names.size() - listed(names).size();
    row(label, fmt::format("{}{}", fmt::join(listed(names), ", "),
                           left_out == 0 ? "" : fmt::format(" and {} more", left_out)));
  }
  void more(size_t left_out) {
    if (left_out != 0) row("", fmt::format("and {} more", left_out));
  }

 private:
  std::span<const std::string> listed(const Names& all) const {
    return std::span(all).first(std::min(all.size(), max_listed_));
  }

  std::string& out_;
  size_t indent_;
  size_t max_listed_;
};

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

std::string describe(const Mention& mention) {
  if (mention.instruction.empty())
    return mention.block.empty() ? mention.access
                                 : fmt::format("{}: the MemoryPhi of {}", mention.access, mention.block);
  return (mention.access.empty() ? "" : mention.access + ": ") + mention.instruction + at(mention.place);
}

void write_reason(Table& table, std::string_view label, const Reason& reason) {
  table.row(label, reason.text);
  if (reason.culprit) table.row("", "  " + describe(*reason.culprit));
}

void write_trips(Table& table, const LoopReport& loop) {
  if (const std::optional<TripReport>& trips = loop.trips) {
    table.row("trip count",
              (trips->is_exact ? "" : "at most ") + trips->formula +
                  (trips->maximum ? fmt::format(" (never more than {})", *trips->maximum) : ""));
    table.rows("where", trips->legend);
    std::string_view last;
    for (const CountCondition& condition : trips->conditions) {
      if (std::exchange(last, condition.reason.text) != condition.reason.text)
        write_reason(table, "because", condition.reason);
    }
  } else {
    table.row("trip count", "unknown");
  }
  if (loop.why_not_exact) write_reason(table, "because", *loop.why_not_exact);
}

void write_dependences(Table& table, const DependencesReport& dependences) {
  table.row("iterations", dependences.explanation);
  for (const DependenceReport& each : dependences.listed) {
    table.row("dependence",
              each.kind == "unknown" ? each.explanation : fmt::format("{}: {}", each.kind, each.explanation));
    const std::string source = each.source ? describe(*each.source) : "";
    const std::string sink = each.sink ? describe(*each.sink) : "";
    if (!source.empty() && source != sink) table.row("", "  from " + source);
    if (!sink.empty()) table.row("", (source.empty() || source == sink ? "  " : "  to   ") + sink);
  }
  table.more(dependences.left_out);
}

void write_loop(std::string& out, const LoopReport& loop, size_t max_listed) {
  const size_t indent = size_t{2} * loop.depth;
  out += fmt::format("{:{}}loop {}{}: {}{}\n", "", indent, loop.header, at(loop.place),
                     shape_name(loop.shape), loop.parent.empty() ? "" : ", inside " + loop.parent);
  Table table(out, indent + 2, max_listed);
  table.row("guard", loop.guard);
  table.row("preheader", loop.preheader.empty() ? "none" : loop.preheader);
  table.row("header", loop.header);
  table.list("test", loop.test_blocks);
  table.row(
      "body",
      loop.body + (loop.other_body.empty() ? "" : ", or " + loop.other_body + " if the code is optimized"));
  table.list("body blocks", loop.body_blocks);
  Names lines;
  for (const std::string& latch : loop.latches) lines.push_back(latch + " -> " + loop.header);
  table.list("back edges", std::exchange(lines, {}));
  for (const ExitReport& exit : loop.exits)
    lines.push_back(fmt::format("{} -> {} ({})", exit.from, exit.to, describe(exit)));
  table.rows("exits", std::exchange(lines, {}));
  for (const CounterReport& counter : loop.counters) {
    const bool is_news = !counter.variable.empty() && counter.variable != counter.value &&
                         "%" + counter.variable != counter.value;
    lines.push_back(fmt::format("{}{} from {} in steps of {}", counter.value,
                                is_news ? " (" + counter.variable + ")" : "", counter.start, counter.step));
  }
  table.rows("counter", lines);
  write_trips(table, loop);
  write_dependences(table, loop.dependences);
  if (loop.vectorizer) {
    write_reason(table, "vectorizer", {loop.vectorizer->explanation, loop.vectorizer->culprit});
    table.row("remedy", loop.vectorizer->remedy);
  }
  table.rows("control", loop.control);
  table.rows("work", loop.work);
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
  table.more(access.more_reaching);
  if (!access.is_complete)
    table.row(access.reaching.empty() ? "reached by" : "", "perhaps more: the search gave up");
  write_writers(table, "skips", access.skipped);
  table.more(access.more_skipped);
  if (access.dependences) write_dependences(table, *access.dependences);
  if (!access.hoisting) return;
  const HoistReport& verdict = *access.hoisting;
  table.row("hoisting", fmt::format("{} leave loop {}: {}", verdict.can_hoist ? "can" : "cannot",
                                    verdict.loop, verdict.explanation));
  if (verdict.culprit) table.row("because of", describe(*verdict.culprit));
  table.row("remedy", verdict.remedy);
}

class TextWriter : public ReportWriter {
 public:
  TextWriter(Sink sink, std::string_view if_empty, size_t max_listed)
      : ReportWriter(std::move(sink)), if_empty_(if_empty), max_listed_(max_listed) {}

  void add(const FunctionLoops& function) override {
    start_function(function.name, function.demangled);
    for (const LoopReport& loop : function.loops) {
      start_item();
      write_loop(out_, loop, max_listed_);
    }
    for (const CycleReport& cycle : function.irreducible_cycles) {
      start_item();
      out_ += "  irreducible cycle: no one block leads into it, so it is no loop\n";
      Table table(out_, 4, max_listed_);
      table.list("entries", cycle.entries);
      table.list("blocks", cycle.blocks);
    }
  }

  void start_function(const std::string& name, const std::string& demangled) override {
    heading_ = heading(name, demangled);
  }

  void add(const AccessReport& access) override {
    start_item();
    write_access(out_, access);
  }

  void finish() override {
    if (is_empty_) out_ = if_empty_;
    flush(true);
  }

 private:
  // A function about which there is nothing to say gets no heading.
  void start_item() {
    flush();
    if (!heading_.empty())
      out_ += (std::exchange(is_empty_, false) ? "" : "\n") + std::exchange(heading_, "");
  }

  std::string if_empty_;
  size_t max_listed_;
  std::string heading_;  // that is still to be written
  bool is_empty_ = true;
};

}  // namespace

std::unique_ptr<ReportWriter> make_text_writer(ReportWriter::Sink sink, std::string_view if_empty,
                                               size_t max_listed) {
  return std::make_unique<TextWriter>(std::move(sink), if_empty, max_listed);
}

}  // namespace theriac
