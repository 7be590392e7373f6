// What `theriac memory` says, as data. Accesses have the names that `print<memoryssa>` gives them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "explain/naming.h"

namespace theriac {

// An instruction, or a MemoryPhi or liveOnEntry, which have none.
struct Mention {
  std::string access;  // empty if it writes no memory
  std::string instruction;
  std::string block;
  SourcePlace place;
};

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
};

struct AccessReport {
  Mention subject;
  bool is_def = false;
  Mention defining;
  Mention clobber;
  std::vector<WriterReport> reaching;
  std::vector<WriterReport> skipped;
  bool is_complete = true;  // else the search gave up, and more writers may reach it
  std::optional<HoistReport> hoisting;
};

struct FunctionMemory {
  std::string name;
  std::string demangled;
  std::vector<AccessReport> accesses;
};

FunctionMemory describe_memory(const Function& fn, const SourceFile& source);

std::string memory_as_text(std::span<const FunctionMemory> functions);
std::string memory_as_json(std::span<const FunctionMemory> functions);

}  // namespace theriac
