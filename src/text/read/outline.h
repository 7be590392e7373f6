// Finds where each top-level entity starts, without parsing any. Text may use a name before it
// defines it; with an outline, the reader can take the entities in an order that avoids that.
#pragma once

#include <cstdint>
#include <vector>

#include "base/source.h"

namespace theriac {

// Entities of each kind, in source order.
struct Outline {
  struct Entity {
    uint32_t start;
    uint32_t end;  // where the next one starts
  };

  std::vector<Entity> directives;  // target, source_filename, module asm
  std::vector<Entity> types;
  std::vector<Entity> comdats;
  std::vector<Entity> attribute_groups;
  std::vector<Entity> globals;  // variables, aliases, ifuncs and functions
  std::vector<Entity> metadata_nodes;
  std::vector<Entity> named_metadata;
  std::vector<Entity> ignored;  // use-list orders and link-time summaries, which describe no behavior
};

// Throws InputError for a string, comment or bracket that is never closed, and for text that is not IR.
Outline outline_module(const SourceFile& source);

}  // namespace theriac
