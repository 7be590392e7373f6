#include <array>

#include "compat/downgrade/steps.h"
#include "ir/debug_node.h"
#include "ir/editor.h"
#include "ir/spellings.h"

namespace theriac {
namespace {

constexpr LlvmVersion kPoisonAttachmentsSince = 16;
constexpr LlvmVersion kKeyInstructionsSince = 21;

struct NewWord {
  std::string_view word;
  LlvmVersion since;
  std::string_view older;
};

// clang-format off
// Values of fields such as `language`, `cc` and `tag`, with the nearest that every version knows.
constexpr auto kNewWords = std::to_array<NewWord>({
    {"DW_LANG_C17", 16, "DW_LANG_C11"}, {"DW_LANG_C_plus_plus_17", 16, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_C_plus_plus_20", 16, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_Fortran18", 16, "DW_LANG_Fortran08"},
    {"DW_LANG_Ada2005", 16, "DW_LANG_Ada95"}, {"DW_LANG_Ada2012", 16, "DW_LANG_Ada95"},
    {"DW_LANG_Zig", 16, "DW_LANG_C99"}, {"DW_LANG_Kotlin", 16, "DW_LANG_C99"}, {"DW_LANG_Crystal", 16, "DW_LANG_C99"},
    {"DW_LANG_Mojo", 19, "DW_LANG_C99"}, {"DW_LANG_HIP", 19, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_HLSL", 19, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_SYCL", 19, "DW_LANG_C_plus_plus_14"},
    {"DW_LANG_CPP_for_OpenCL", 19, "DW_LANG_C_plus_plus_14"}, {"DW_LANG_Metal", 20, "DW_LANG_C_plus_plus_14"},
    {"DW_CC_LLVM_SwiftTail", 19, "DW_CC_LLVM_Swift"}, {"DW_CC_LLVM_DeviceKernel", 21, "DW_CC_LLVM_OpenCLKernel"},
    {"DW_TAG_template_alias", 19, "DW_TAG_typedef"}, {"Apple", 17, "Default"},
    {"DW_LNAME_HIP", 23, "DW_LNAME_C_plus_plus"}});
// clang-format on

// A word that today's LLVM no longer has stays a literal.
DebugValue value_of_word(Vocabulary vocabulary, std::string_view word) {
  if (const std::optional<uint64_t> number = number_of_word(vocabulary, word)) return *number;
  return DebugLiteral{word};
}

void downgrade_word(DebugNode& node, DebugKey key, LlvmVersion version) {
  const std::optional<uint64_t> number = node.get<uint64_t>(key);
  if (!number) return;
  const Vocabulary vocabulary = schema_of(key).vocabulary;
  const auto* found = std::ranges::find(kNewWords, word_for_number(vocabulary, *number), &NewWord::word);
  if (found != kNewWords.end() && version < found->since)
    node.set(key, value_of_word(vocabulary, found->older));
}

// In newer versions a subprogram also retains the imports and types inside it.
void retain_only_variables(MetadataTable& metadata, DebugNode& subprogram, LlvmVersion version) {
  const std::span<const MetadataId> old =
      metadata.tuple_operands(subprogram.get<MetadataId>(DebugKey::kRetainedNodes).value_or(MetadataId{}));
  const auto is_new = [&](MetadataId id) {
    const DebugKind kind = metadata[id].debug_kind;
    return kind == DebugKind::kImportedEntity
               ? version < kRetainedImportsSince
               : kind != DebugKind::kLocalVariable && kind != DebugKind::kLabel;
  };
  if (std::ranges::none_of(old, is_new)) return;
  std::vector<MetadataId> kept(old.begin(), old.end());
  std::erase_if(kept, is_new);
  subprogram.set(DebugKey::kRetainedNodes, metadata.tuple(kept));
}

// The nodes of other kinds are the same in every version, and need not be decoded.
bool has_changed_over_time(DebugKind kind) {
  using enum DebugKind;
  return kind == kDerivedType || kind == kCompositeType || kind == kBasicType || kind == kSubroutineType ||
         kind == kSubprogram || kind == kLabel || kind == kCompileUnit || kind == kFixedPointType;
}

// Returns false if the version cannot express the node.
bool downgrade_debug_node(MetadataTable& metadata, MetadataId id, LlvmVersion version) {
  using enum DebugKey;
  const KindSchema& schema = schema_of(metadata[id].debug_kind);
  if (!has_changed_over_time(schema.kind) || version < schema.since) return version >= schema.since;
  std::optional<DebugNode> node = DebugNode::of(metadata, id);
  if (!node) return false;
  if (const std::optional<uint64_t> language = node->get<uint64_t>(kSourceLanguageName);
      language && version < 22) {
    const bool is_c = word_for_number(Vocabulary::kLanguageName, *language) == "DW_LNAME_C";
    node->rename(kSourceLanguageName, kLanguage);
    node->set(kLanguage,
              value_of_word(Vocabulary::kLanguage, is_c ? "DW_LANG_C11" : "DW_LANG_C_plus_plus_14"));
  }
  // Debuggers do without the newer fields.
  for (const FieldSchema& field : schema.fields) {
    if (version < field.since) node->remove(field.key);
  }
  for (const DebugKey key : {kLanguage, kSourceLanguageName, kCc, kTag, kNameTableKind})
    downgrade_word(*node, key, version);
  if (const std::optional<uint64_t> flags = node->get<uint64_t>(kFlags); flags && version < 22)
    node->set(kFlags, *flags & ~dwarf::kFlagNameIsSimplified);
  const std::optional<uint64_t> tag = node->get<uint64_t>(kTag);
  // DWARF 5 calls a static member a variable.
  if (version < 18 && schema.kind == DebugKind::kDerivedType && tag == dwarf::kTagVariable)
    node->set(kTag, dwarf::kTagMember);
  if (schema.kind == DebugKind::kSubprogram) retain_only_variables(metadata, *node, version);
  if (node->is_edited()) node->store(metadata, id, metadata[id].distinct);
  if (version < 19 && tag == dwarf::kTagPointerAuthentication) return false;
  return version >= 21 || (!node->get<MetadataId>(kSize) && !node->get<MetadataId>(kOffset));
}

bool extracts_bits(std::span<const uint64_t> expression) {
  return dwarf::has_operation(expression, dwarf::kExtractSigned) ||
         dwarf::has_operation(expression, dwarf::kExtractUnsigned);
}

// Since LLVM 19, branch weights that come from `__builtin_expect` are marked "expected".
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
    if (node.kind == MetadataKind::kDebugNode) is_expressible &= downgrade_debug_node(metadata, id, version);
    if (node.kind == MetadataKind::kExpression && version < 19)
      is_expressible &= !extracts_bits(metadata.elements(id));
    if (node.kind == MetadataKind::kLocation && version < kKeyInstructionsSince) {
      Location location = node.location;
      location.atom_group = location.atom_rank = 0;
      metadata.define(id, location, node.distinct);
    }
  }
  return is_expressible;
}

void respell_conventions(Module& module, LlvmVersion version) {
  MetadataTable& metadata = module.metadata;
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    const MetadataId id(i);
    std::optional<DebugNode> node =
        metadata[id].debug_kind == DebugKind::kSubroutineType ? DebugNode::of(metadata, id) : std::nullopt;
    if (node) downgrade_word(*node, DebugKey::kCc, version);
    if (node && node->is_edited()) node->store(metadata, id, metadata[id].distinct);
  }
}

void downgrade_attachments(Function& fn, LlvmVersion version) {
  using enum AttachmentKind;
  const MetadataTable& metadata = fn.module().metadata;
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!fn.annotations(id).attachments) continue;
      const std::span<const MetadataId> profile = metadata.tuple_operands(fn.attachment(id, kProf));
      if (version < 22 && !profile.empty() && metadata.text(profile[0]) == "unknown")
        edit.set_attachment(id, kProf, {});
      if (version < kAssignmentTrackingSince) edit.set_attachment(id, kAssignId, {});
      if (version < 17 && fn.types()[fn[id].type].is_vector()) edit.set_attachment(id, kRange, {});
      // Violating one of these attachments was undefined behavior in that version. Today it gives poison, and
      // passes rely on that.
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
      if ((record.kind == kDeclareValue && version < kDeclareValueSince) ||
          (record.kind == kAssign && version < kAssignmentTrackingSince)) {
        const std::span<const Value> operands = fn.operands(id);
        const std::vector values(operands.begin(), operands.end() - (record.kind == kAssign ? 1 : 0));
        record.kind = kValue;
        record.assign_id = record.address_expression = {};
        edit.set_record(id, record, values);
      }
      bool& is_done = is_declared[static_cast<size_t>(record.kind)];
      if (version < kDebugRecordsSince && !is_done) declare_debug_intrinsic(fn.module(), record.kind);
      is_done = true;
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
