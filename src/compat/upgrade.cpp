// The old forms that the readers accept, and what each becomes:
//
// - Typed pointers become `ptr`. Their types fill in those that a `load`, `getelementptr`, `call`, `alias`,
//   `byval`, `sret`, memory operand of assembly, or intrinsic such as `ldrex` did not state.
// - The `blockaddress` arguments of a `callbr` become `!i` constraints.
// - A constant `zext`, `icmp`, `select`, `mul` or the like becomes its value, or else instructions.
// - Intrinsics with former names or parameters, such as the alignment of `llvm.memcpy` and the size of
//   `llvm.lifetime.start`, become the current ones.
// - `readonly`, `argmemonly` and `nocapture` become `memory(...)` and `captures(none)`.
// - A `cmpxchg` with one ordering, a personality on each `landingpad`, `linker_private` and the module flag
//   `Linker Options` take their current forms. An empty `llvm.used` is dropped.
// - `metadata !{...}`, calls of `llvm.dbg.*`, and debug nodes from LLVM 4 on become nodes and records.
#include "compat/upgrade.h"

#include <algorithm>
#include <array>
#include <vector>

#include "ir/targets.h"

namespace theriac {

DataLayout assumed_layout(std::string_view triple) {
  // For an unknown target. An access without `align` is taken to be unaligned, and an `alloca` to be fully
  // aligned.
  constexpr std::string_view kCautiousLayout =
      "p:64:8:64-i16:8:16-i32:8:32-i64:8:64-i128:8:128-f16:8:16-f32:8:32-f64:8:64-f80:8:128-f128:8:128-a:0:"
      "128";
  DataLayout layout;
  layout.assume(layout_of_target(triple).value_or(kCautiousLayout));
  return layout;
}

void upgrade_structor_list(Module& module, Global& global) {
  if (global.name != "llvm.global_ctors" && global.name != "llvm.global_dtors") return;
  const Type& entry = module.types[module.types[global.value_type].element];
  if (!module.types[global.value_type].is_array() || !entry.is_struct() || entry.members.size() != 2) return;
  const TypeId wider = module.types.structure(std::array{entry.members[0], entry.members[1], kPtr});
  ConstantPool& constants = module.constants;
  global.value_type = module.types.array(wider, module.types[global.value_type].count);
  if (constants.kind(global.initializer) != ConstantKind::kAggregate) {
    if (global.initializer) global.initializer = constants.zero(global.value_type);
    return;
  }
  std::vector<Value> entries;
  for (const Value old : constants[global.initializer].operands)
    entries.push_back(constants.aggregate(
        wider, std::array{constants.element(old, 0), constants.element(old, 1), constants.zero(kPtr)}));
  global.initializer = constants.aggregate(global.value_type, entries);
}

void erase_empty_used_lists(Module& module) {
  for (const std::string_view name : {"llvm.used", "llvm.compiler.used"}) {
    const GlobalId list = module.find_global(name);
    if (list && module[list].initializer &&
        module.constants.kind(module[list].initializer) != ConstantKind::kAggregate)
      module.erase_global(list);
  }
  module.settle_globals();
}

void upgrade_linker_options(Module& module) {
  constexpr std::string_view kList = "llvm.linker.options";
  const MetadataTable& metadata = module.metadata;
  const MetadataId options = module.module_flag("Linker Options");
  std::vector<NamedMetadata>& lists = module.named_metadata;
  if (!options || std::ranges::count(lists, kList, &NamedMetadata::name) != 0) return;
  std::erase_if(std::ranges::find(lists, "llvm.module.flags", &NamedMetadata::name)->operands,
                [&](MetadataId flag) {
                  const std::span<const MetadataId> fields = metadata.tuple_operands(flag);
                  return fields.size() == 3 && metadata.text(fields[1]) == "Linker Options";
                });
  NamedMetadata& list = lists.emplace_back(NamedMetadata{std::string(kList)});
  for (const MetadataId option : metadata.tuple_operands(options)) {
    if (metadata.kind(option) == MetadataKind::kTuple) list.operands.push_back(option);
  }
}

}  // namespace theriac
