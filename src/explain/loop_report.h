// What `theriac loops` says, as data. Blocks and values are spelled as in the IR.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/loop_shape.h"
#include "explain/iteration_report.h"
#include "explain/report_options.h"

namespace theriac {

struct ExitReport {
  std::string from;
  std::string to;
  ExitKind kind;
  bool is_test;
};

// What -O2 would do with the loop.
struct VectorReport {
  bool is_vectorized = false;
  std::string explanation;
  std::optional<Mention> culprit;
  std::string remedy;
  uint32_t lanes = 0;
  uint32_t interleaved = 0;
};

struct LoopReport : IterationReport {
  uint32_t depth = 0;
  std::string parent;  // its header
  SourcePlace place;
  LoopShape::Kind shape{};
  std::string header;
  std::string preheader;
  std::string guard;
  std::string body;
  std::string other_body;
  Names blocks;
  Names latches;
  Names test_blocks;
  Names body_blocks;
  std::vector<ExitReport> exits;
  // The instructions outside of inner loops, apart from jumps and lifetime markers.
  Names control;
  Names work;
  std::optional<VectorReport> vectorizer;  // only with a forecast
};

struct CycleReport {
  Names entries;
  Names blocks;
};

struct FunctionLoops {
  std::string name;
  std::string demangled;
  std::vector<LoopReport> loops;                // each before those inside it
  std::vector<CycleReport> irreducible_cycles;  // those that lie in no other
};

// No other thread may use the module meanwhile.
FunctionLoops describe_loops(const Function& fn, const ShapeFinder& shapes, const SourceFile& source,
                             const ReportOptions& options = {});
// Where the loop starts in the source.
SourcePlace source_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop);

std::string_view shape_name(LoopShape::Kind kind);
std::string_view exit_kind_name(ExitKind kind);

inline constexpr std::string_view kNoLoops = "no loops\n";
std::string loops_as_text(std::span<const FunctionLoops> functions);
std::string loops_as_json(std::span<const FunctionLoops> functions);

}  // namespace theriac
