#include "ir/module_editor.h"

#include "base/check.h"
#include "ir/cloned_metadata.h"
#include "ir/compact.h"
#include "ir/editor.h"

namespace theriac {

GlobalId ModuleEditor::add(GlobalHeader header) {
  std::string name(header.name);
  // Starting from the number of globals finds a free name at once, however many share the wish.
  for (uint32_t number = module_.global_id_limit(); module_.find_global(name); ++number)
    name = std::string(header.name) + "." + std::to_string(number);
  header.name = module_.keep(name);
  return module_.add_global(header);
}

GlobalId ModuleEditor::add_variable(GlobalHeader header) {
  header.kind = GlobalKind::kVariable;
  const GlobalId id = add(header);
  if (header.initializer) set_initializer(id, header.initializer);
  return id;
}

Function& ModuleEditor::add_function(GlobalHeader header) {
  header.kind = GlobalKind::kFunction;
  header.is_definition = true;
  header.address_type = module_.types.pointer(module_.layout().program_address_space());
  const GlobalId id = add(header);
  module_[id].body = std::make_unique<Function>();
  Editor edit(*module_[id].body);
  edit.start(module_, id);
  edit.create_block_after({});
  return *module_[id].body;
}

Function* ModuleEditor::clone_function(GlobalId original, std::string_view name) {
  check(module_[original].body != nullptr, "only a function with a body is cloned");
  const Function& body = *module_[original].body;
  for (const BlockId block : body.blocks()) {
    if (body.address_label(block)) return nullptr;
  }
  GlobalHeader header = static_cast<const GlobalHeader&>(module_[original]);
  header.name = name;
  header.linkage = Linkage::kInternal;
  header.visibility = Visibility::kDefault;
  header.dll_storage = DllStorage::kDefault;
  header.comdat = {};
  header.attributes = body.attribute_list();
  const GlobalId id = add(header);
  Function& copy = *(module_[id].body = std::make_unique<Function>());
  Compactor().copy(body, copy);
  copy.id_ = id;
  separate_metadata_of_clone(copy);
  return &copy;
}

void ModuleEditor::retype_function(GlobalId id, TypeId type, AttributeListId attributes) {
  Global& global = module_[id];
  const std::span<const TypeId> parameters = module_.types[type].members;
  if (Function* body = global.body.get()) {
    check(body->argument_count() == parameters.size(), "a body has one argument for each parameter");
    for (uint32_t i = 0; i < parameters.size(); ++i)
      check((*body)[Function::argument(i)].type == parameters[i], "an argument has its parameter's type");
    body->new_attributes_.reset();
  }
  global.value_type = type;
  global.attributes = attributes;
}

void ModuleEditor::set_initializer(GlobalId id, Value initializer) {
  Global& global = module_[id];
  check(global.is_variable() && initializer.is_constant(), "a variable is initialized with a constant");
  global.initializer = initializer;
  global.value_type = module_.type_of_constant(initializer);
  global.is_definition = true;
}

}  // namespace theriac
