// What `theriac loops` says, as data. Blocks and values are spelled as in the IR.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/loop_shape.h"
#include "explain/naming.h"

namespace theriac {

using Names = std::vector<std::string>;

struct ExitReport {
  std::string from;
  std::string to;
  ExitKind kind;
  bool is_test;
};

struct CounterReport {
  std::string value;     // a phi, or the alloca that holds it
  std::string variable;  // its name in the source, if known
  std::string start;
  std::string step;
};

// How often the body runs each time the loop is entered.
struct TripReport {
  std::string formula;
  std::optional<uint64_t> constant;
  bool is_exact;  // else another exit may end the loop sooner
};

struct LoopReport {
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
  std::vector<CounterReport> counters;
  std::optional<TripReport> trips;
};

struct CycleReport {
  Names entries;
  Names blocks;
};

struct FunctionLoops {
  std::string name;
  std::string demangled;
  std::vector<LoopReport> loops;  // each before those inside it
  std::vector<CycleReport> irreducible_cycles;
};

FunctionLoops describe_loops(const Function& fn, const ShapeFinder& shapes, const SourceFile& source);
// Where the loop starts in the source.
SourcePlace source_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop);

std::string_view shape_name(LoopShape::Kind kind);
std::string_view exit_kind_name(ExitKind kind);

std::string loops_as_text(std::span<const FunctionLoops> functions);
std::string loops_as_json(std::span<const FunctionLoops> functions);

}  // namespace theriac
