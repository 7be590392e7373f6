// Gives the debug information of LLVM 4 to 14 today's form.
#include <algorithm>

#include "base/strings.h"
#include "compat/upgrade.h"
#include "ir/debug_node.h"

namespace theriac {
namespace {

using enum DebugKey;

constexpr uint64_t kDebugInfoVersion = 3;

std::optional<uint64_t> flag_once_named(std::string_view name) {
  if (name == "DIFlagFixedEnum") return dwarf::kFlagEnumClass;
  for (const std::string_view gone :
       {"DIFlagTrivial", "DIFlagBlockByrefStruct", "DIFlagMainSubprogram", "DIFlagArgumentNotModified"}) {
    if (name == gone) return 0;
  }
  return number_of_word(Vocabulary::kFlags, name);
}

// Flags are a literal if one of them has a name that is unknown today.
void upgrade_flags(DebugNode& node) {
  const std::optional<DebugLiteral> literal = node.get<DebugLiteral>(kFlags);
  if (!literal) return;
  uint64_t flags = 0;
  for (std::string_view rest = literal->text; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find('|'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    const std::optional<uint64_t> flag = flag_once_named(trimmed(name));
    if (!flag) return;
    flags |= *flag;
  }
  node.set(kFlags, flags);
}

// Until LLVM 4 the nodes pointed to functions and variables, and not the other way round.
bool is_too_old(const DebugNode& node, bool distinct) {
  return node.has(kSubprograms) || node.has(kFunction) || node.has(kVariable) ||
         (node.kind() == DebugKind::kCompileUnit && !distinct) ||
         (node.kind() == DebugKind::kGlobalVariable && node.has(kExpr)) ||
         (node.kind() == DebugKind::kLocalVariable && node.has(kTag));
}

// Returns false if the node is too old for an upgrade.
bool upgrade_debug_node(MetadataTable& metadata, MetadataId id) {
  std::optional<DebugNode> node = DebugNode::of(metadata, id);
  if (!node) return true;
  if (is_too_old(*node, metadata[id].distinct)) return false;
  node->rename(kVariables, kRetainedNodes);
  for (const FieldSchema& field : schema_of(node->kind()).fields) {
    if (field.since == FieldSchema::kObsolete) node->remove(field.key);
  }
  if (node->get<DebugLiteral>(kChecksumKind) == DebugLiteral{"CSK_None"}) {
    node->remove(kChecksumKind);
    node->remove(kChecksum);
  }
  if (node->kind() == DebugKind::kGlobalVariableExpression && !node->has(kExpr))
    node->set(kExpr, metadata.expression({}));
  upgrade_flags(*node);
  if (node->is_edited()) node->store(metadata, id, metadata[id].distinct);
  return true;
}

}  // namespace

bool once_took_operand(uint64_t operation) {
  return operation == dwarf::kPlus || operation == dwarf::kMinus || operation == dwarf::kBitPiece;
}

void append_old_operation(SmallVector<uint64_t>& elements, uint64_t operation, uint64_t operand) {
  if (operation == dwarf::kPlus) elements.insert(elements.end(), {dwarf::kPlusUConst, operand});
  if (operation == dwarf::kMinus) elements.insert(elements.end(), {dwarf::kConstU, operand, dwarf::kMinus});
  if (operation == dwarf::kBitPiece) elements.insert(elements.end(), {dwarf::kFragment, operand});
}

// Linking modules lists the producer of each.
std::optional<LlvmVersion> find_producer(const Module& module) {
  const MetadataTable& metadata = module.metadata;
  std::optional<LlvmVersion> newest;
  for (const NamedMetadata& list : module.named_metadata) {
    if (list.name != "llvm.ident" && list.name != "llvm.dbg.cu") continue;
    for (const MetadataId node : list.operands) {
      const std::span<const MetadataId> operands = metadata.tuple_operands(node);
      newest = std::max(
          newest, version_of_producer(operands.empty() ? string_field(metadata, node, DebugKey::kProducer)
                                                       : metadata.text(operands[0])));
    }
  }
  return newest;
}

bool upgrade_debug_info(Module& module, std::optional<LlvmVersion> producer) {
  const MetadataTable& metadata = module.metadata;
  const Value version = metadata.value(module.module_flag("Debug Info Version"));
  if (module.constants.unsigned_value(version).value_or(kDebugInfoVersion) < kDebugInfoVersion) return false;
  // Until LLVM 3.7 all of it was tuples.
  const auto units = std::ranges::find(module.named_metadata, "llvm.dbg.cu", &NamedMetadata::name);
  if (units != module.named_metadata.end() && !units->operands.empty() &&
      metadata.kind(units->operands[0]) == MetadataKind::kTuple)
    return false;
  const bool may_be_old = producer < kOldestLlvm;
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    // Passes take for granted that a location is inlined at another.
    const MetadataId call = metadata.location(MetadataId(i)).inlined_at;
    if (call && metadata.kind(call) != MetadataKind::kLocation) return false;
    if (may_be_old && !upgrade_debug_node(module.metadata, MetadataId(i))) return false;
  }
  return true;
}

}  // namespace theriac
