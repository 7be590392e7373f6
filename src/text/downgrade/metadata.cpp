#include <array>

#include "ir/editor.h"
#include "text/debug_nodes.h"
#include "text/downgrade/steps.h"
#include "text/spellings.h"

namespace theriac {
namespace {

constexpr LlvmVersion kPoisonAttachmentsSince = 16;
constexpr LlvmVersion kKeyInstructionsSince = 21;

struct NewField {
  std::string_view kind;
  std::string_view name;
  LlvmVersion since;
};

struct NewWord {
  std::string_view word;
  LlvmVersion since;
  std::string_view older;
};

// clang-format off
// Debuggers do without these.
constexpr auto kNewFields = std::to_array<NewField>({
    {"DIDerivedType", "ptrAuthKey", 19}, {"DIDerivedType", "ptrAuthIsAddressDiscriminated", 19},
    {"DIDerivedType", "ptrAuthExtraDiscriminator", 19}, {"DIDerivedType", "ptrAuthIsaPointer", 19},
    {"DIDerivedType", "ptrAuthAuthenticatesNullValues", 19},
    {"DIBasicType", "num_extra_inhabitants", 20}, {"DIBasicType", "dataSize", 22},
    {"DICompositeType", "num_extra_inhabitants", 20}, {"DICompositeType", "specification", 20},
    {"DICompositeType", "enumKind", 21}, {"DICompositeType", "bitStride", 21},
    {"DISubprogram", "keyInstructions", kKeyInstructionsSince},
    {"DILabel", "column", 21}, {"DILabel", "isArtificial", 21}, {"DILabel", "coroSuspendIdx", 21},
    {"DICompileUnit", "sourceLanguageVersion", 22}});

// Values of `language`, `cc`, `tag` and `nameTableKind`, with the nearest that every version knows.
constexpr auto kNewWords = std::to_array<NewWord>({
    {"DW_LANG_C17", 16, "DW_LANG_C11"}, {"DW_LANG_C_plus_plus_17", 16, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_C_plus_plus_20", 16, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_Fortran18", 16, "DW_LANG_Fortran08"},
    {"DW_LANG_Ada2005", 16, "DW_LANG_Ada95"}, {"DW_LANG_Ada2012", 16, "DW_LANG_Ada95"},
    {"DW_LANG_Zig", 16, "DW_LANG_C99"}, {"DW_LANG_Kotlin", 16, "DW_LANG_C99"}, {"DW_LANG_Crystal", 16, "DW_LANG_C99"},
    {"DW_LANG_Mojo", 19, "DW_LANG_C99"}, {"DW_LANG_HIP", 19, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_HLSL", 19, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_SYCL", 19, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_CPP_for_OpenCL", 19, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_Metal", 20, "DW_LANG_C_plus_plus_14"},
    {"DW_CC_LLVM_SwiftTail", 19, "DW_CC_LLVM_Swift"}, {"DW_CC_LLVM_DeviceKernel", 21, "DW_CC_LLVM_OpenCLKernel"},
    {"DW_TAG_template_alias", 19, "DW_TAG_typedef"}, {"Apple", 17, "Default"}});
// clang-format on

void downgrade_words(DebugNodeEditor& node, std::string_view field, LlvmVersion version) {
  const auto* found = std::ranges::find(kNewWords, node[field], &NewWord::word);
  if (found != kNewWords.end() && version < found->since) node.set(field, found->older);
}

// A subprogram has come to list the imports and types inside it too.
void retain_only_variables(MetadataTable& metadata, MetadataId list, LlvmVersion version) {
  const std::span<const MetadataId> old = metadata.tuple_operands(list);
  std::vector<MetadataId> kept(old.begin(), old.end());
  const auto is_new = [&](MetadataId id) {
    const std::string_view kind = metadata.specialized_name(id);
    return kind == "DIImportedEntity" ? version < kRetainedImportsSince
                                      : kind != "DILocalVariable" && kind != "DILabel";
  };
  if (std::erase_if(kept, is_new) != 0)
    metadata.define(list, MetadataKind::kTuple, metadata[list].distinct, {.operands = kept});
}

bool downgrade_debug_node(Module& module, MetadataId id, LlvmVersion version) {
  const std::string_view kind = module.metadata.specialized_name(id);
  if (kind == "DISubrangeType" || kind == "DIFixedPointType") return version >= 21;
  if (kind == "DILocalVariable" || kind == "DILexicalBlock") return true;
  DebugNodeEditor node(module, id);
  for (const NewField& field : kNewFields) {
    if (version < field.since && field.kind == kind) node.remove(field.name);
  }
  for (const std::string_view field : {"language", "cc", "tag", "nameTableKind"})
    downgrade_words(node, field, version);
  node.replace_flag("flags", "DIFlagNameIsSimplified");
  if (const std::string_view language = node["sourceLanguageName"]; !language.empty()) {
    node.replace("sourceLanguageName", "language",
                 language == "DW_LNAME_C" ? "DW_LANG_C11" : "DW_LANG_C_plus_plus_14");
  }
  // DWARF 5 calls a static member a variable.
  if (version < 18 && kind == "DIDerivedType" && node["tag"] == "DW_TAG_variable")
    node.set("tag", "DW_TAG_member");
  if (kind == "DISubprogram")
    retain_only_variables(module.metadata, module.metadata.node_field(id, "retainedNodes"), version);
  node.commit();
  return version >= 21 || (!node["size"].starts_with('!') && !node["offset"].starts_with('!'));
}

// The weights of `__builtin_expect` have come to say so.
void downgrade_tuple(MetadataTable& metadata, MetadataId id, LlvmVersion version) {
  const std::span<const MetadataId> operands = metadata.tuple_operands(id);
  if (version >= 19 || operands.size() < 2 || metadata.text(operands[0]) != "branch_weights" ||
      metadata.text(operands[1]) != "expected")
    return;
  std::vector<MetadataId> kept(operands.begin() + 1, operands.end());
  kept[0] = operands[0];
  metadata.define(id, MetadataKind::kTuple, metadata[id].distinct, {.operands = kept});
}

void declare_debug_intrinsic(Module& module, DebugRecord::Kind kind) {
  const size_t count = kind == DebugRecord::Kind::kLabel ? 1 : kind == DebugRecord::Kind::kAssign ? 6 : 3;
  const std::string name = "llvm.dbg." + std::string(spelling(kRecordWords, kind));
  module.find_or_create({.name = name,
                         .kind = GlobalKind::kFunction,
                         .address_type = module.types.pointer(module.layout().program_address_space()),
                         .value_type = module.types.function(kVoid, std::vector(count, kMetadataType))});
}

}  // namespace

bool downgrade_nodes(Module& module, LlvmVersion version) {
  MetadataTable& metadata = module.metadata;
  bool is_expressible = true;
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    const MetadataId id(i);
    const MetadataNode& node = metadata[id];
    if (node.kind == MetadataKind::kTuple) downgrade_tuple(metadata, id, version);
    if (node.kind == MetadataKind::kSpecialized) is_expressible &= downgrade_debug_node(module, id, version);
    if (node.kind == MetadataKind::kExpression && version < 19)
      is_expressible &= metadata.text(id).find("DW_OP_LLVM_extract_bits") == std::string_view::npos;
    if (node.kind == MetadataKind::kLocation && version < kKeyInstructionsSince) {
      Location location = node.location;
      location.atom_group = location.atom_rank = 0;
      metadata.define(id, location, node.distinct);
    }
  }
  return is_expressible;
}

void downgrade_attachments(Function& fn, LlvmVersion version) {
  using enum AttachmentKind;
  const MetadataTable& metadata = fn.module().metadata;
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!fn.annotations(id).attachments) continue;
      const std::span<const MetadataId> profile = metadata.tuple_operands(fn.attachment(id, kProf));
      if (!profile.empty() && metadata.text(profile[0]) == "unknown") edit.set_attachment(id, kProf, {});
      if (version < kAssignmentTrackingSince) edit.set_attachment(id, kAssignId, {});
      if (version < 17 && fn.types()[fn[id].type].is_vector()) edit.set_attachment(id, kRange, {});
      // Breaking one of these was undefined behavior then. Today it gives poison, and passes rely on that.
      if (version < kPoisonAttachmentsSince && !fn.attachment(id, kNoUndef)) {
        for (const AttachmentKind kind : {kRange, kNonNull, kAlign}) edit.set_attachment(id, kind, {});
      }
    }
  }
}

void downgrade_records(Function& fn, LlvmVersion version) {
  using enum DebugRecord::Kind;
  Editor edit(fn);
  std::array<bool, kRecordWords.size()> is_declared{};
  const auto prepare = [&](Function::RecordRange records) {
    for (const RecordId id : records) {
      DebugRecord record = fn[id];
      if (record.kind == kDeclareValue || (record.kind == kAssign && version < kAssignmentTrackingSince)) {
        const std::span<const Value> operands = fn.operands(id);
        const std::vector values(operands.begin(), operands.end() - (record.kind == kAssign ? 1 : 0));
        record.kind = kValue;
        record.assign_id = record.address_expression = {};
        edit.set_record(id, record, values);
      }
      if (version < kDebugRecordsSince && !std::exchange(is_declared[static_cast<size_t>(record.kind)], true))
        declare_debug_intrinsic(fn.module(), record.kind);
    }
  };
  for (const BlockId block : fn.blocks()) {
    prepare(fn.leading_records(block));
    for (const InstId id : fn.insts(block)) {
      // No call may stand between this one and the `ret`.
      if (fn[id].op == Opcode::kCall && fn[id].call().tail == TailKind::kMustTail)
        edit.detach_records(block, id);
      prepare(fn.records_after(id));
    }
  }
}

}  // namespace theriac
