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
  std::string graph;  // in DOT; empty if it is too large to draw
};

struct Note {
  bool is_missed = false;
  std::string pass;
  std::string message;
  SourcePlace place;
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
  std::string file;
  uint32_t first_line = 0;
  std::vector<std::string> lines;
};

struct History {
  std::string name;
  std::string demangled;
  Excerpt source;
  std::vector<Step> steps;  // none where the page had no room
};

}  // namespace theriac::view
