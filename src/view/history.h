// What the page shows, before it becomes JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/naming.h"

namespace theriac::view {

// A function at one moment, with all that the analyses say of it.
struct Snapshot {
  std::string json;
  std::vector<std::string> graphs;  // of its regions, in DOT; empty for one that is too dense to draw
};

// A remark. Instructions are given by their offsets in the input.
struct Note {
  bool is_missed = false;
  std::string pass;
  std::string message;
  SourcePlace place;
  uint32_t line = 0;  // in the function's own source
  uint32_t origin = 0;
  std::optional<uint32_t> culprit;
  std::string inlined_callee;
};

struct Judgement {
  std::string kind;  // as in `prove --json`
  std::string text;
};

struct Step {
  std::string pass;  // empty for the input
  uint32_t size = 0;
  bool deletes = false;
  std::optional<Snapshot> snapshot;  // none where the page had no room
  std::vector<Note> remarks;
  std::vector<std::pair<std::string, uint64_t>> counts;
  std::optional<Judgement> verdict;
};

struct Excerpt {
  std::string function;
  std::string file;
  std::string path;  // from the folder in which the file was compiled
  uint32_t first_line = 0;
  std::vector<std::string> lines;
};

// A line of a function that was inlined.
struct Frame {
  uint32_t excerpt = 0;
  uint32_t line = 0;
  std::optional<uint32_t> caller;  // the frame of the call, if that was inlined as well
};

struct History {
  enum class Role : uint8_t { kChosen, kFromHeader, kNotChosen };

  std::string name;
  Role role = Role::kChosen;
  Excerpt source;
  std::vector<Step> steps;  // none where the page had no room
  std::vector<std::string> inlined_into;
};

struct Recording {
  std::vector<History> functions;
  std::vector<Excerpt> inlined_sources;
  std::vector<Frame> frames;
  std::vector<std::pair<std::string, std::string>> demangled;  // for each symbol that is mangled
};

}  // namespace theriac::view
