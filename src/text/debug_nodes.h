// Edits to the nodes of debug information, which are kept as text.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "ir/function.h"

namespace theriac {

// The fields of one specialized node, such as `!DIFile(filename: "a.c", directory: "")`.
class DebugNodeEditor {
 public:
  DebugNodeEditor(Module& module, MetadataId id);

  std::string_view kind() const { return kind_; }
  // As it was before any edit. Empty if the node has no such field.
  std::string_view operator[](std::string_view name) const;

  // These do nothing if the field is absent.
  void remove(std::string_view name) { replace(name, {}, {}); }
  void set(std::string_view name, std::string_view value) { replace(name, name, value); }
  void rename(std::string_view name, std::string_view new_name) { replace(name, new_name, (*this)[name]); }
  void replace(std::string_view name, std::string_view new_name, std::string_view value);
  // Takes a word out of a field such as `flags: DIFlagPublic | DIFlagTrivial`, or puts another in its place.
  void replace_flag(std::string_view name, std::string_view flag, std::string_view replacement = "0");

  // Gives the node its new text, if there was an edit.
  void commit();

 private:
  struct Field {
    std::string_view name;
    std::string_view value;
    std::string_view new_name;  // empty once removed
    std::string_view new_value;
  };

  Field* find(std::string_view name);

  Module& module_;
  MetadataId id_;
  std::string_view kind_;
  SmallVector<Field, 24> fields_;
  bool changed_ = false;
};

// Takes debug information out of everything but the bodies. What still refers to it gets an empty tuple.
void erase_debug_nodes(Module& module);
// Takes the locations and records out of a body, and the function's own `!dbg`.
void erase_debug_info(Function& fn);

}  // namespace theriac
