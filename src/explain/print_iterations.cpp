// `print<scalar-evolution>`, `print<da>` and `print<access-info>`. They keep to the headings and key words of
// LLVM's printers, for those who search for them, and otherwise say what `theriac loops` says.
#include <fmt/format.h>

#include "explain/iterations/iterations.h"
#include "explain/printers.h"
#include "passes/pass.h"

namespace theriac {
namespace {

struct LoopAtHand {
  IterationFinder& finder;
  ReportPrinter& printer;
  LoopId loop;
  LoopShape shape;
  std::string header;
};

// These are module passes, since the finder reads the bodies of callees.
void print_each_loop(ModuleContext& context, std::string_view analysis,
                     FunctionRef<std::string(const LoopAtHand&)> describe) {
  const ShapeFinder shapes(context.module);
  for (const GlobalId id : context.module.globals()) {
    const Function* fn = context.module[id].body.get();
    if (fn == nullptr) continue;
    context.report.text +=
        fmt::format("Printing analysis '{}' for function '{}':\n", analysis, fn->global().name);
    const DominatorTree dominators(*fn);
    LoopInfo loops;
    loops.build(*fn, dominators);
    if (loops.empty()) continue;
    ReportPrinter printer(*fn, LocalNumbers::kRenumbered);
    IterationFinder finder(*fn, dominators, loops, printer);
    for (const LoopId loop : loops.outermost_first()) {
      context.report.text += describe({finder, printer, loop, shapes.shape_of(*fn, dominators, loops, loop),
                                       printer.block(loops.header(loop))});
    }
  }
}

std::string evolution_text(const LoopAtHand& at) {
  const IterationFinder::Evolution evolution = at.finder.evolution_of(at.loop, at.shape);
  std::string text;
  for (const auto& [id, recurrence] : evolution.values)
    text += fmt::format("  {}\n  -->  {}<{}>\n", at.printer.instruction(id), recurrence, at.header);
  const std::optional<TripReport>& count = evolution.back_edges;
  if (!count || !count->is_exact)
    text += fmt::format("Loop {}: Unpredictable backedge-taken count.\n", at.header);
  if (count) {
    text += fmt::format("Loop {}: {}backedge-taken count is {}\n", at.header,
                        count->is_exact ? "" : "symbolic max ", count->formula);
  }
  return text;
}

std::string dependences_text(const LoopAtHand& at) {
  const DependencesReport report = at.finder.dependences_of(at.loop);
  std::string text = fmt::format("Loop {}, iterations: {}\n", at.header, report.explanation);
  for (const DependenceReport& each : report.listed) {
    const auto end = [&](const std::optional<Mention>& mention) {
      return mention ? mention->instruction : each.variable;
    };
    const std::string distance = each.distance ? std::to_string(*each.distance) : "*";
    text += fmt::format("Src:  {} --> Dst:  {}\n  da analyze - {}! {}\n", end(each.source), end(each.sink),
                        each.kind == "unknown" ? "confused" : fmt::format("{} [{}]", each.kind, distance),
                        each.explanation);
  }
  return text;
}

}  // namespace

void print_scalar_evolution(ModuleContext& context) {
  print_each_loop(context, "Scalar Evolution Analysis",
                  [](const LoopAtHand& at) { return evolution_text(at); });
}

void print_dependences(ModuleContext& context) {
  print_each_loop(context, "Dependence Analysis", [](const LoopAtHand& at) { return dependences_text(at); });
}

}  // namespace theriac
