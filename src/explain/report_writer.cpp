// Whole reports as strings.
#include "explain/report_writer.h"

namespace theriac {
namespace {

void add_function(ReportWriter& writer, const FunctionLoops& function) { writer.add(function); }

void add_function(ReportWriter& writer, const FunctionMemory& function) {
  writer.start_function(function.name, function.demangled);
  for (const AccessReport& access : function.accesses) writer.add(access);
}

// As JSON unless there is a text for an empty report.
template <typename Report>
std::string written(std::span<const Report> functions, std::string_view if_empty = "") {
  std::string text;
  const auto sink = [&](std::string_view piece) { text += piece; };
  const std::unique_ptr<ReportWriter> writer =
      if_empty.empty() ? make_json_writer(sink) : make_text_writer(sink, if_empty);
  for (const Report& function : functions) add_function(*writer, function);
  writer->finish();
  return text;
}

}  // namespace

std::string loops_as_text(std::span<const FunctionLoops> functions) { return written(functions, kNoLoops); }

std::string loops_as_json(std::span<const FunctionLoops> functions) { return written(functions); }

std::string memory_as_text(std::span<const FunctionMemory> functions) {
  return written(functions, kNoAccesses);
}

std::string memory_as_json(std::span<const FunctionMemory> functions) { return written(functions); }

}  // namespace theriac
