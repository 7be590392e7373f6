// What `theriac memory` says, as data. Accesses have the names that `print<memoryssa>` gives them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "explain/iteration_report.h"
#include "explain/report_options.h"

namespace theriac {

// A def that the search from an access met.
struct WriterReport {
  Mention writer;
  std::string_view relation;  // "must", "partial", "may" or "no"
  std::string_view reason;    // a word, for programs
  std::string_view explanation;
};

struct HoistReport {
  std::string loop;  // the header of the innermost one
  bool can_hoist = false;
  std::string_view obstacle;  // a word, for programs
  std::string explanation;
  std::optional<Mention> culprit;
  std::string remedy;
  bool leaves_under_o2 = false;  // though it cannot as the function is; only with a forecast
};

struct AccessReport {
  Mention subject;
  bool is_def = false;
  Mention defining;
  Mention clobber;
  std::vector<WriterReport> reaching;
  std::vector<WriterReport> skipped;
  size_t more_reaching = 0;  // than are listed
  size_t more_skipped = 0;
  bool is_complete = true;  // else the search gave up, and more writers may reach it
  std::optional<HoistReport> hoisting;
  // If a writer in its innermost loop may have the same subscript: the dependences of that loop that lead
  // here.
  std::optional<DependencesReport> dependences;
};

struct FunctionMemory {
  std::string name;
  std::string demangled;
  std::vector<AccessReport> accesses;
};

// No other thread may use the module meanwhile.
void describe_accesses(const Function& fn, const ReportOptions& options,
                       FunctionRef<void(AccessReport&&)> take);
FunctionMemory describe_memory(const Function& fn, const SourceFile& source,
                               const ReportOptions& options = {});

inline constexpr std::string_view kNoAccesses = "no memory accesses\n";
std::string memory_as_text(std::span<const FunctionMemory> functions);
std::string memory_as_json(std::span<const FunctionMemory> functions);

}  // namespace theriac
