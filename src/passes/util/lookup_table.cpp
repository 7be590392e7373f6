#include "passes/util/lookup_table.h"

namespace theriac {

Value load_from_table(const Function& fn, Builder& builder, std::string_view prefix,
                      std::span<const Value> entries, Value index) {
  Module& module = fn.module();
  const TypeId element = fn.type_of(entries[0]);
  const TypeId type = module.types.array(element, entries.size());
  const TypeId pointer = module.types.pointer(module.layout().globals_address_space());
  const std::string stem = std::string(prefix).append(fn.global().name);
  std::string name = stem;
  for (unsigned suffix = 1; module.find_global(name); ++suffix) name = stem + "#" + std::to_string(suffix);
  const GlobalId table = module.find_or_create({.name = name,
                                                .linkage = Linkage::kPrivate,
                                                .unnamed_addr = UnnamedAddr::kGlobal,
                                                .is_definition = true,
                                                .is_constant = true,
                                                .align = module.types[type].abi_align,
                                                .address_type = pointer,
                                                .value_type = type,
                                                .initializer = module.constants.aggregate(type, entries)});
  index = builder.resize(index, module.types.integer(module.types.index_width(pointer)), false);
  const Value address = builder.insert(
      {Opcode::kGetElementPtr, pointer, Flags::kInBounds | Flags::kNusw | Flags::kNuw, element.index()},
      {table, index});
  return builder.load(element, address, module.types[element].abi_align);
}

}  // namespace theriac
