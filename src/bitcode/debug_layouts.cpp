#include "bitcode/debug_layouts.h"

#include <algorithm>
#include <array>

namespace theriac::bitcode {
namespace {

namespace slots {
using enum DebugKey;
constexpr SlotForm kNumber = SlotForm::kNumber, kString = SlotForm::kString, kNode = SlotForm::kNode,
                   kBound = SlotForm::kBound, kMeasure = SlotForm::kSize;
constexpr bool kRequired = true;
constexpr uint64_t kTagBaseType = 0x24, kTagStringType = 0x12, kTagTemplateValue = 0x30, kStartOfFile = 3;

constexpr Slot number_or(DebugKey key, uint8_t position, uint64_t usual) {
  return {key, position, kNumber, false, usual};
}
constexpr Slot bits(DebugKey key, uint8_t position, uint8_t shift, uint8_t width) {
  return {key, position, kNumber, false, 0, shift, width};
}

// Each list is in the order in which LLVM prints the fields.
// clang-format off
constexpr auto kOfDerivedType = std::to_array<Slot>({
    {kTag, 1, kNumber, kRequired}, {kName, 2, kString}, {kScope, 5, kNode}, {kFile, 3, kNode}, {kLine, 4},
    {kBaseType, 6, kNode, kRequired}, {kSize, 7, kMeasure}, {kAlign, 8}, {kOffset, 9, kMeasure}, {kFlags, 10},
    {kExtraData, 11, kNode}, {kDwarfAddressSpace, 12, SlotForm::kPlusOne}, {kAnnotations, 13, kNode},
    bits(kPtrAuthKey, 14, 0, 4), bits(kPtrAuthIsAddressDiscriminated, 14, 4, 1),
    bits(kPtrAuthExtraDiscriminator, 14, 5, 16), bits(kPtrAuthIsaPointer, 14, 21, 1),
    bits(kPtrAuthAuthenticatesNullValues, 14, 22, 1)});
constexpr auto kOfLocalVariable = std::to_array<Slot>({
    {kName, 2, kString}, {kArg, 6}, {kScope, 1, kNode, kRequired}, {kFile, 3, kNode}, {kLine, 4}, {kType, 5, kNode},
    {kFlags, 7}, {kAlign, 8}, {kAnnotations, 9, kNode}});
constexpr auto kOfSubprogram = std::to_array<Slot>({
    {kName, 2, kString}, {kLinkageName, 3, kString}, {kScope, 1, kNode, kRequired}, {kFile, 4, kNode}, {kLine, 5},
    {kType, 6, kNode}, {kScopeLine, 7}, {kContainingType, 8, kNode}, {kVirtualIndex, 10},
    {kThisAdjustment, 16, SlotForm::kSigned}, {kFlags, 11}, {kSpFlags, 9, kNumber, kRequired}, {kUnit, 12, kNode},
    {kTemplateParams, 13, kNode}, {kDeclaration, 14, kNode}, {kRetainedNodes, 15, kNode}, {kThrownTypes, 17, kNode},
    {kAnnotations, 18, kNode}, {kTargetFuncName, 19, kString}, {kKeyInstructions, 20}});
constexpr auto kOfSubroutineType = std::to_array<Slot>({
    {kFlags, 1}, {kCc, 3}, {kTypes, 2, kNode, kRequired}});
constexpr auto kOfLexicalBlock = std::to_array<Slot>({
    {kScope, 1, kNode, kRequired}, {kFile, 2, kNode}, {kLine, 3}, {kColumn, 4}});
constexpr auto kOfCompositeType = std::to_array<Slot>({
    {kTag, 1, kNumber, kRequired}, {kName, 2, kString}, {kScope, 5, kNode}, {kFile, 3, kNode}, {kLine, 4},
    {kBaseType, 6, kNode}, {kSize, 7, kMeasure}, {kAlign, 8}, {kOffset, 9, kMeasure}, {kNumExtraInhabitants, 22},
    {kFlags, 10}, {kElements, 11, kNode}, {kRuntimeLang, 12}, {kVtableHolder, 13, kNode}, {kTemplateParams, 14, kNode},
    {kIdentifier, 15, kString}, {kDiscriminator, 16, kNode}, {kDataLocation, 17, kNode}, {kAssociated, 18, kNode},
    {kAllocated, 19, kNode}, {kRank, 20, kBound}, {kAnnotations, 21, kNode}, {kSpecification, 23, kNode},
    number_or(kEnumKind, 24, UINT32_MAX), {kBitStride, 25, kNode}});
constexpr auto kOfTemplateTypeParameter = std::to_array<Slot>({
    {kName, 1, kString}, {kType, 2, kNode, kRequired}, {kDefaulted, 3}});
constexpr auto kOfTemplateValueParameter = std::to_array<Slot>({
    number_or(kTag, 1, kTagTemplateValue), {kName, 2, kString}, {kType, 3, kNode}, {kDefaulted, 4},
    {kValue, 5, kNode, kRequired}});
constexpr auto kOfImportedEntity = std::to_array<Slot>({
    {kTag, 1, kNumber, kRequired}, {kName, 5, kString}, {kScope, 2, kNode, kRequired}, {kEntity, 3, kNode},
    {kFile, 6, kNode}, {kLine, 4}, {kElements, 7, kNode}});
constexpr auto kOfEnumerator = std::to_array<Slot>({
    {kName, 2, kString, kRequired}, bits(kIsUnsigned, 0, 1, 1)});
constexpr auto kOfNamespace = std::to_array<Slot>({
    {kName, 2, kString}, {kScope, 1, kNode, kRequired}, bits(kExportSymbols, 0, 1, 1)});
constexpr auto kOfFile = std::to_array<Slot>({
    {kFilename, 1, kString, kRequired}, {kDirectory, 2, kString, kRequired}, {kChecksumKind, 3}, {kChecksum, 4, kString},
    {kSource, kFileSourcePosition, kString}});
constexpr auto kOfGlobalVariable = std::to_array<Slot>({
    {kName, 2, kString}, {kLinkageName, 3, kString}, {kScope, 1, kNode, kRequired}, {kFile, 4, kNode}, {kLine, 5},
    {kType, 6, kNode}, {kIsLocal, 7, kNumber, kRequired}, {kIsDefinition, 8, kNumber, kRequired, 1},
    {kDeclaration, 9, kNode}, {kTemplateParams, 10, kNode}, {kAlign, 11}, {kAnnotations, 12, kNode}});
constexpr auto kOfGlobalVariableExpression = std::to_array<Slot>({
    {kVar, 1, kNode, kRequired}, {kExpr, 2, kNode, kRequired}});
constexpr auto kOfSubrange = std::to_array<Slot>({
    {kCount, 1, kBound}, {kLowerBound, 2, kBound}, {kUpperBound, 3, kBound}, {kStride, 4, kBound}});
constexpr auto kOfBasicType = std::to_array<Slot>({
    number_or(kTag, 1, kTagBaseType), {kName, 2, kString}, {kSize, 3, kMeasure}, {kAlign, 4}, {kDataSize, 8},
    {kEncoding, 5}, {kNumExtraInhabitants, 7}, {kFlags, 6}, {kScope, 11, kNode}, {kFile, 9, kNode}, {kLine, 10}});
constexpr auto kOfLexicalBlockFile = std::to_array<Slot>({
    {kScope, 1, kNode, kRequired}, {kFile, 2, kNode}, {kDiscriminator, 3, kNumber, kRequired}});
constexpr auto kOfLabel = std::to_array<Slot>({
    {kScope, 1, kNode, kRequired}, {kName, 2, kString, kRequired}, {kFile, 3, kNode, kRequired},
    {kLine, 4, kNumber, kRequired}, {kColumn, 5}, bits(kIsArtificial, 0, 1, 1), number_or(kCoroSuspendIdx, 6, UINT64_MAX)});
constexpr auto kOfCompileUnit = std::to_array<Slot>({
    {kLanguage, kLanguagePosition, kNumber, kRequired, 0, 0, 63}, {kSourceLanguageVersion, 22},
    {kFile, 2, kNode, kRequired}, {kProducer, 3, kString}, {kIsOptimized, 4, kNumber, kRequired}, {kFlags, 5, kString},
    {kRuntimeVersion, 6, kNumber, kRequired}, {kSplitDebugFilename, 7, kString}, {kEmissionKind, 8, kNumber, kRequired},
    {kEnums, 9, kNode}, {kRetainedTypes, 10, kNode}, {kGlobals, 12, kNode}, {kImports, 13, kNode}, {kMacros, 15, kNode},
    {kDwoId, 14}, number_or(kSplitDebugInlining, 16, 1), {kDebugInfoForProfiling, 17}, {kNameTableKind, 18},
    {kRangesBaseAddress, 19}, {kSysroot, 20, kString}, {kSdk, 21, kString}, {kDialect, 23}});
constexpr auto kOfMacro = std::to_array<Slot>({
    {kType, 1, kNumber, kRequired}, {kLine, 2}, {kName, 3, kString, kRequired}, {kValue, 4, kString}});
constexpr auto kOfMacroFile = std::to_array<Slot>({
    number_or(kType, 1, kStartOfFile), {kLine, 2}, {kFile, 3, kNode, kRequired}, {kNodes, 4, kNode}});
constexpr auto kOfModule = std::to_array<Slot>({
    {kScope, 2, kNode, kRequired}, {kName, 3, kString, kRequired}, {kConfigMacros, 4, kString}, {kIncludePath, 5, kString},
    {kApinotes, 6, kString}, {kFile, 1, kNode}, {kLine, 7}, {kIsDecl, 8}});
constexpr auto kOfCommonBlock = std::to_array<Slot>({
    {kScope, 1, kNode, kRequired}, {kDeclaration, 2, kNode}, {kName, 3, kString}, {kFile, 4, kNode}, {kLine, 5}});
constexpr auto kOfStringType = std::to_array<Slot>({
    number_or(kTag, 1, kTagStringType), {kName, 2, kString}, {kStringLength, 3, kNode},
    {kStringLengthExpression, 4, kNode}, {kStringLocationExpression, 5, kNode}, {kSize, 6, kMeasure}, {kAlign, 7},
    {kEncoding, 8}});
constexpr auto kOfGenericSubrange = std::to_array<Slot>({
    {kCount, 1, SlotForm::kOperation}, {kLowerBound, 2, SlotForm::kOperation}, {kUpperBound, 3, SlotForm::kOperation},
    {kStride, 4, SlotForm::kOperation}});
constexpr auto kOfObjCProperty = std::to_array<Slot>({
    {kName, 1, kString}, {kFile, 2, kNode}, {kLine, 3}, {kSetter, 4, kString}, {kGetter, 5, kString}, {kAttributes, 6},
    {kType, 7, kNode}});
constexpr auto kOfSubrangeType = std::to_array<Slot>({
    {kName, 1, kString}, {kScope, 4, kNode}, {kFile, 2, kNode}, {kLine, 3}, {kSize, 5, kMeasure}, {kAlign, 6}, {kFlags, 7},
    {kBaseType, 8, kNode}, {kLowerBound, 9, kBound}, {kUpperBound, 10, kBound}, {kStride, 11, kBound},
    {kBias, 12, kBound}});
constexpr auto kOfFixedPointType = std::to_array<Slot>({
    number_or(kTag, 1, kTagBaseType), {kName, 2, kString}, {kSize, 3, kMeasure}, {kAlign, 4}, {kEncoding, 5}, {kFlags, 6},
    {kKind, 7, kNumber, kRequired}, {kFactor, 8, SlotForm::kSigned}});
constexpr auto kOfGenericNode = std::to_array<Slot>({
    {kTag, 1, kNumber, kRequired}, {kHeader, 3, kString}});
// clang-format on
}  // namespace slots

constexpr auto kLayouts = [] {
  using enum DebugKind;
  auto layouts = std::to_array<DebugLayout>({
      {kNone, 0, {}},
      {kDerivedType, 17, slots::kOfDerivedType, 0, 2},
      {kLocalVariable, 28, slots::kOfLocalVariable, 2},
      {kSubprogram, 21, slots::kOfSubprogram, 6},
      {kSubroutineType, 19, slots::kOfSubroutineType, 2},
      {kLexicalBlock, 22, slots::kOfLexicalBlock},
      {kCompositeType, 18, slots::kOfCompositeType, 2, 4},
      {kTemplateTypeParameter, 25, slots::kOfTemplateTypeParameter},
      {kTemplateValueParameter, 26, slots::kOfTemplateValueParameter},
      {kImportedEntity, 31, slots::kOfImportedEntity},
      {kEnumerator, 14, slots::kOfEnumerator, 4},
      {kNamespace, 24, slots::kOfNamespace},
      {kFile, 16, slots::kOfFile},
      {kGlobalVariable, 27, slots::kOfGlobalVariable, 4},
      {kGlobalVariableExpression, 37, slots::kOfGlobalVariableExpression},
      {kSubrange, 13, slots::kOfSubrange, 4},
      {kBasicType, 15, slots::kOfBasicType, 0, 2},
      {kAssignID, 47, {}},
      {kLexicalBlockFile, 23, slots::kOfLexicalBlockFile},
      {kLabel, 40, slots::kOfLabel},
      {kCompileUnit, 20, slots::kOfCompileUnit},
      {kMacro, 33, slots::kOfMacro},
      {kMacroFile, 34, slots::kOfMacroFile},
      {kModule, 32, slots::kOfModule},
      {kCommonBlock, 44, slots::kOfCommonBlock},
      {kStringType, 41, slots::kOfStringType, 0, 2},
      {kGenericSubrange, 45, slots::kOfGenericSubrange},
      {kObjCProperty, 30, slots::kOfObjCProperty},
      {kSubrangeType, 48, slots::kOfSubrangeType, 0, 2},
      {kFixedPointType, 49, slots::kOfFixedPointType, 0, 2},
      {kGenericNode, 12, slots::kOfGenericNode},
  });
  for (DebugLayout& layout : layouts) {
    for (const Slot& slot : layout.slots) {
      using enum SlotForm;
      const uint32_t bit = 1U << slot.position;
      layout.size = std::max<uint32_t>(layout.size, slot.position + 1);
      if (slot.form == kString) layout.string_positions |= bit;
      if (slot.form == kNode || slot.form == kBound || slot.form == kOperation) layout.node_positions |= bit;
      if (slot.form == kSize) layout.size_positions |= bit;
    }
  }
  return layouts;
}();
static_assert(std::ranges::all_of(kLayouts, [](const DebugLayout& layout) {
  return &kLayouts[static_cast<size_t>(layout.kind)] == &layout;
}));

constexpr auto kKindOfCode = [] {
  std::array<DebugKind, 64> kinds{};
  for (const DebugLayout& layout : kLayouts) kinds[layout.code] = layout.kind;
  return kinds;
}();

}  // namespace

const DebugLayout& layout_of(DebugKind kind) { return kLayouts.at(static_cast<size_t>(kind)); }

const DebugLayout* layout_for_code(uint32_t code) {
  if (code >= kKindOfCode.size() || kKindOfCode[code] == DebugKind::kNone) return nullptr;
  return &layout_of(kKindOfCode[code]);
}

uint32_t record_size(const DebugLayout& layout, LlvmVersion version) {
  const std::span<const FieldSchema> fields = schema_of(layout.kind).fields;
  uint32_t size = 1;
  for (const Slot& slot : layout.slots) {
    if (std::ranges::find(fields, slot.key, &FieldSchema::key)->since <= version)
      size = std::max<uint32_t>(size, slot.position + 1);
  }
  return size;
}

}  // namespace theriac::bitcode
