#include "text/read/upgrade.h"

#include <algorithm>
#include <array>
#include <vector>

#include "text/characters.h"
#include "text/debug_nodes.h"
#include "text/spellings.h"

namespace theriac {
namespace {

// Until LLVM 5 `plus` and `minus` took their second operand from the expression itself.
void upgrade_expression(MetadataTable& metadata, MetadataId id) {
  std::string text(metadata.text(id));
  const auto replace = [&](std::string_view old, std::string_view before, std::string_view after) {
    for (size_t at = 0; (at = text.find(old, at)) != std::string::npos; ++at) {
      if (!is_digit(text[at + old.size()])) continue;
      text.insert(std::min(text.find(',', at + old.size()), text.size()), after);
      text.replace(at, old.size(), before);
    }
  };
  replace("DW_OP_plus, ", "DW_OP_plus_uconst, ", "");
  replace("DW_OP_minus, ", "DW_OP_constu, ", ", DW_OP_minus");
  replace("DW_OP_bit_piece, ", "DW_OP_LLVM_fragment, ", "");
  if (text != metadata.text(id)) metadata.define(id, MetadataKind::kExpression, false, {.text = text});
}

}  // namespace

Intrinsic intrinsic_once_named(std::string_view function_name) {
  constexpr auto kRenamed = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"llvm.experimental.vector.reduce.v2.fadd", "llvm.vector.reduce.fadd"},
      {"llvm.experimental.vector.reduce.v2.fmul", "llvm.vector.reduce.fmul"},
      {"llvm.invariant.group.barrier", "llvm.launder.invariant.group"},
  });
  constexpr std::string_view kReduction = "llvm.experimental.vector.reduce.";
  for (const auto& [old, current] : kRenamed) {
    if (function_name.starts_with(old)) return intrinsic_named(current);
  }
  // The first reductions of floats had another meaning.
  if (function_name.starts_with(kReduction) && !function_name.substr(kReduction.size()).starts_with('f'))
    return intrinsic_named("llvm.vector.reduce." + std::string(function_name.substr(kReduction.size())));
  return intrinsic_named(function_name);
}

bool upgrade_debug_node(Module& module, MetadataId id) {
  const MetadataNode& written = module.metadata[id];
  if (written.kind == MetadataKind::kExpression && written.number != MetadataNode::kNoNumber)
    upgrade_expression(module.metadata, id);
  if (written.kind != MetadataKind::kSpecialized) return true;
  DebugNodeEditor node(module, id);
  const auto has = [&](std::string_view field) { return !node[field].empty(); };
  // Until LLVM 4 the nodes pointed to functions and variables, and not the other way round.
  if (has("subprograms") || has("function") || has("variable")) return false;
  if (node.kind() == "DICompileUnit" && !written.distinct) return false;
  if (node.kind() == "DIGlobalVariable" && has("expr")) return false;
  if (node.kind() == "DILocalVariable" && has("tag")) return false;

  node.rename("variables", "retainedNodes");
  node.remove("gnuPubnames");
  node.remove("isysroot");
  if (node.kind() == "DIModule") node.remove("sysroot");
  if (node.kind() == "DINamespace") {
    node.remove("file");
    node.remove("line");
  }
  if (node["checksumkind"] == "CSK_None") {
    node.remove("checksumkind");
    node.remove("checksum");
  }
  if (node.kind() == "DIGlobalVariableExpression" && !has("expr"))
    node.set("var", module.keep(std::string(node["var"]) + ", expr: !DIExpression()"));
  node.replace_flag("flags", "DIFlagFixedEnum", "DIFlagEnumClass");
  for (const std::string_view flag :
       {"DIFlagTrivial", "DIFlagBlockByrefStruct", "DIFlagMainSubprogram", "DIFlagArgumentNotModified"})
    node.replace_flag("flags", flag);
  node.commit();
  return true;
}

SignatureChange signature_change(Intrinsic id, size_t parameter_count) {
  if ((id == Intrinsic::kMaskedLoad || id == Intrinsic::kMaskedStore) && parameter_count == 4)
    return SignatureChange::kDropAlignment;
  if (is_lifetime_marker(id) && parameter_count == 2) return SignatureChange::kDropSize;
  if (is_memory_intrinsic(id) && parameter_count == 5) return SignatureChange::kDropAlignment;
  if ((id == Intrinsic::kCtlz || id == Intrinsic::kCttz) && parameter_count == 1)
    return SignatureChange::kAppendFalse;
  if (id == Intrinsic::kObjectSize && (parameter_count == 2 || parameter_count == 3))
    return SignatureChange::kAppendFalse;
  return SignatureChange::kNone;
}

std::optional<DebugRecord::Kind> record_for_intrinsic(std::string_view name) {
  constexpr std::string_view kPrefix = "llvm.dbg.";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const auto* word = std::ranges::find(kRecordWords, name.substr(kPrefix.size()));
  if (word == kRecordWords.end()) return std::nullopt;
  return DebugRecord::Kind(word - kRecordWords.begin());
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

std::optional<size_t> element_type_position(std::string_view name) {
  // clang-format off
  constexpr auto kPositions = std::to_array<std::pair<std::string_view, size_t>>({
      {"llvm.aarch64.ldxr.", 0}, {"llvm.aarch64.ldaxr.", 0}, {"llvm.aarch64.stxr.", 1}, {"llvm.aarch64.stlxr.", 1},
      {"llvm.arm.ldrex.", 0}, {"llvm.arm.ldaex.", 0}, {"llvm.arm.strex.", 1}, {"llvm.arm.stlex.", 1},
      {"llvm.preserve.array.access.index.", 0}, {"llvm.preserve.struct.access.index.", 0},
      {"llvm.experimental.gc.statepoint.", 2}});
  // clang-format on
  for (const auto& [prefix, position] : kPositions) {
    if (name.starts_with(prefix)) return position;
  }
  return std::nullopt;
}

}  // namespace theriac
