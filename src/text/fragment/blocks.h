// Divides the statements of one function into blocks.
#pragma once

#include "base/hash_map.h"
#include "text/fragment/statements.h"

namespace theriac::fragment {

struct Body {
  bool has_gaps() const;

  Statement* define = nullptr;  // null if the text has none
  std::vector<Statement*> statements;
  Statement* close = nullptr;
};

struct Block {
  bool is_shown() const { return !statements.empty(); }

  std::string name;                    // empty until an unlabelled block gets one
  std::vector<Statement*> statements;  // with the label; none in a stub
  bool is_open = false;                // its terminator is not shown
  bool is_before_gap = false;          // omitted blocks, or the end of the text, come next
  bool is_pad = false;
  bool has_phis = false;
  std::vector<std::string_view> targets;  // of the terminator, as far as it is shown
  std::vector<Incoming> sources;          // by its first phi, or else by its comment

  // What `complete_flow` finds.
  std::vector<size_t> successors;
  size_t predecessor_count = 0;
  bool is_reached = false;
  bool is_needed = true;  // false for a stub that only a comment names, and nothing leads to
};

struct ShownCode {
  std::vector<Block> blocks;
  HashMap<std::string, bool> values;  // those that it defines, with the parameters
  std::string result_type = "void";
  bool needs_personality = false;
};

// The body must have a statement.
ShownCode find_blocks(const Body& body);

}  // namespace theriac::fragment
