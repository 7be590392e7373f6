// Creates, copies, retypes and erases globals. Only one thread may be working on the module meanwhile.
//
// The span from Module::globals does not survive the creation of a global. A table that is indexed by
// GlobalId must be read with `get` and written with `grow_to` afterwards; the tables that passes are given do
// that.
#pragma once

#include <string_view>

#include "ir/function.h"

namespace theriac {

class ModuleEditor {
 public:
  explicit ModuleEditor(Module& module) : module_(module) {}

  // Each of these three takes the name as a wish, and appends a number if it is taken.
  GlobalId add_variable(GlobalHeader header);
  // The body has its arguments and an empty entry block, for an Editor to fill.
  Function& add_function(GlobalHeader header);
  // An internal copy, with debug information of its own. Null if a `blockaddress` names a block of the
  // original, since the copy would jump into that.
  Function* clone_function(GlobalId original, std::string_view name);

  // Gives a function another signature. Its body and its calls must have been edited to match.
  void retype_function(GlobalId id, TypeId type, AttributeListId attributes);
  // Makes a variable a definition with this initializer, whose type it takes.
  void set_initializer(GlobalId id, Value initializer);
  // Nothing may refer to the global any more, except metadata.
  void erase(GlobalId id) { module_.erase_global(id); }

 private:
  GlobalId add(GlobalHeader header);

  Module& module_;
};

}  // namespace theriac
