#include "ir/debug_schema.h"

#include <algorithm>
#include <array>

#include "base/hash_map.h"

namespace theriac {
namespace {

// clang-format off
namespace fields {

using enum DebugKey;
constexpr unsigned kObsolete = FieldSchema::kObsolete;

constexpr auto kOfDerivedType = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kScope}, {kFile}, {kLine}, {kBaseType}, {kSize}, {kAlign}, {kOffset}, {kFlags}, {kExtraData},
    {kDwarfAddressSpace}, {kAnnotations}, {kPtrAuthKey, 19}, {kPtrAuthIsAddressDiscriminated, 19},
    {kPtrAuthExtraDiscriminator, 19}, {kPtrAuthIsaPointer, 19}, {kPtrAuthAuthenticatesNullValues, 19}});
constexpr auto kOfLocalVariable = std::to_array<FieldSchema>({
    {kName}, {kArg}, {kScope}, {kFile}, {kLine}, {kType}, {kFlags}, {kAlign}, {kAnnotations}, {kTag, kObsolete}});
constexpr auto kOfSubprogram = std::to_array<FieldSchema>({
    {kName}, {kLinkageName}, {kScope}, {kFile}, {kLine}, {kType}, {kScopeLine}, {kContainingType}, {kVirtualIndex},
    {kThisAdjustment}, {kFlags}, {kSpFlags}, {kUnit}, {kTemplateParams}, {kDeclaration}, {kRetainedNodes},
    {kThrownTypes}, {kAnnotations}, {kTargetFuncName}, {kKeyInstructions, 21}, {kIsLocal}, {kIsDefinition},
    {kIsOptimized}, {kVirtuality}, {kVariables, kObsolete}, {kFunction, kObsolete}});
constexpr auto kOfSubroutineType = std::to_array<FieldSchema>({
    {kFlags}, {kCc}, {kTypes}});
constexpr auto kOfLexicalBlock = std::to_array<FieldSchema>({
    {kScope}, {kFile}, {kLine}, {kColumn}});
constexpr auto kOfCompositeType = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kScope}, {kFile}, {kLine}, {kBaseType}, {kSize}, {kAlign}, {kOffset}, {kFlags}, {kElements},
    {kRuntimeLang}, {kVtableHolder}, {kTemplateParams}, {kIdentifier}, {kDiscriminator}, {kDataLocation},
    {kAssociated}, {kAllocated}, {kRank}, {kAnnotations}, {kNumExtraInhabitants, 20}, {kSpecification, 20},
    {kEnumKind, 21}, {kBitStride, 21}});
constexpr auto kOfTemplateTypeParameter = std::to_array<FieldSchema>({
    {kName}, {kType}, {kDefaulted}});
constexpr auto kOfTemplateValueParameter = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kType}, {kDefaulted}, {kValue}});
constexpr auto kOfImportedEntity = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kScope}, {kEntity}, {kFile}, {kLine}, {kElements}});
constexpr auto kOfEnumerator = std::to_array<FieldSchema>({
    {kName}, {kValue}, {kIsUnsigned}});
constexpr auto kOfNamespace = std::to_array<FieldSchema>({
    {kName}, {kScope}, {kExportSymbols}, {kFile, kObsolete}, {kLine, kObsolete}});
constexpr auto kOfFile = std::to_array<FieldSchema>({
    {kFilename}, {kDirectory}, {kChecksumKind}, {kChecksum}, {kSource}});
constexpr auto kOfGlobalVariable = std::to_array<FieldSchema>({
    {kName}, {kLinkageName}, {kScope}, {kFile}, {kLine}, {kType}, {kIsLocal}, {kIsDefinition}, {kDeclaration},
    {kTemplateParams}, {kAlign}, {kAnnotations}, {kVariable, kObsolete}, {kExpr, kObsolete}});
constexpr auto kOfGlobalVariableExpression = std::to_array<FieldSchema>({
    {kVar}, {kExpr}});
constexpr auto kOfSubrange = std::to_array<FieldSchema>({
    {kCount}, {kLowerBound}, {kUpperBound}, {kStride}});
constexpr auto kOfBasicType = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kSize}, {kAlign}, {kEncoding}, {kFlags}, {kNumExtraInhabitants, 20}, {kDataSize, 22},
    {kScope, 23}, {kFile, 23}, {kLine, 23}});
constexpr auto kOfLexicalBlockFile = std::to_array<FieldSchema>({
    {kScope}, {kFile}, {kDiscriminator}});
constexpr auto kOfLabel = std::to_array<FieldSchema>({
    {kScope}, {kName}, {kFile}, {kLine}, {kColumn, 21}, {kIsArtificial, 21}, {kCoroSuspendIdx, 21}});
constexpr auto kOfCompileUnit = std::to_array<FieldSchema>({
    {kLanguage}, {kSourceLanguageName, 22}, {kSourceLanguageVersion, 22}, {kFile}, {kProducer}, {kIsOptimized},
    {kFlags}, {kRuntimeVersion}, {kSplitDebugFilename}, {kEmissionKind}, {kEnums}, {kRetainedTypes}, {kGlobals},
    {kImports}, {kMacros}, {kDwoId}, {kSplitDebugInlining}, {kDebugInfoForProfiling}, {kNameTableKind},
    {kRangesBaseAddress}, {kSysroot}, {kSdk}, {kDialect, 23}, {kGnuPubnames, kObsolete}, {kSubprograms, kObsolete}});
constexpr auto kOfMacro = std::to_array<FieldSchema>({
    {kType}, {kLine}, {kName}, {kValue}});
constexpr auto kOfMacroFile = std::to_array<FieldSchema>({
    {kType}, {kLine}, {kFile}, {kNodes}});
constexpr auto kOfModule = std::to_array<FieldSchema>({
    {kScope}, {kName}, {kConfigMacros}, {kIncludePath}, {kApinotes}, {kFile}, {kLine}, {kIsDecl},
    {kIsysroot, kObsolete}, {kSysroot, kObsolete}});
constexpr auto kOfCommonBlock = std::to_array<FieldSchema>({
    {kScope}, {kDeclaration}, {kName}, {kFile}, {kLine}});
constexpr auto kOfStringType = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kStringLength}, {kStringLengthExpression}, {kStringLocationExpression}, {kSize}, {kAlign},
    {kEncoding}});
constexpr auto kOfGenericSubrange = std::to_array<FieldSchema>({
    {kCount}, {kLowerBound}, {kUpperBound}, {kStride}});
constexpr auto kOfObjCProperty = std::to_array<FieldSchema>({
    {kName}, {kFile}, {kLine}, {kSetter}, {kGetter}, {kAttributes}, {kType}});
constexpr auto kOfSubrangeType = std::to_array<FieldSchema>({
    {kName}, {kFile}, {kLine}, {kScope}, {kBaseType}, {kSize}, {kAlign}, {kFlags}, {kLowerBound}, {kUpperBound},
    {kStride}, {kBias}});
constexpr auto kOfFixedPointType = std::to_array<FieldSchema>({
    {kTag}, {kName}, {kSize}, {kAlign}, {kEncoding}, {kFlags}, {kKind}, {kFactor}, {kNumerator}, {kDenominator},
    {kScope, 23}, {kFile, 23}, {kLine, 23}});
constexpr auto kOfGenericNode = std::to_array<FieldSchema>({
    {kTag}, {kHeader}, {kOperands}});

constexpr auto kKeys = std::to_array<KeySchema>({
    {kAlign, "align"}, {kAllocated, "allocated"}, {kAnnotations, "annotations"}, {kApinotes, "apinotes"},
    {kArg, "arg"}, {kAssociated, "associated"}, {kAttributes, "attributes"}, {kBaseType, "baseType"},
    {kBias, "bias"}, {kBitStride, "bitStride"}, {kCc, "cc", Vocabulary::kConvention}, {kChecksum, "checksum"},
    {kChecksumKind, "checksumkind", Vocabulary::kChecksum}, {kColumn, "column"}, {kConfigMacros, "configMacros"},
    {kContainingType, "containingType"}, {kCoroSuspendIdx, "coroSuspendIdx"}, {kCount, "count"},
    {kDataLocation, "dataLocation"}, {kDataSize, "dataSize"},
    {kDebugInfoForProfiling, "debugInfoForProfiling", Vocabulary::kBoolean}, {kDeclaration, "declaration"},
    {kDefaulted, "defaulted", Vocabulary::kBoolean}, {kDenominator, "denominator"},
    {kDialect, "dialect", Vocabulary::kDialect}, {kDirectory, "directory"},
    {kDiscriminator, "discriminator"}, {kDwarfAddressSpace, "dwarfAddressSpace"}, {kDwoId, "dwoId"},
    {kElements, "elements"}, {kEmissionKind, "emissionKind", Vocabulary::kEmission},
    {kEncoding, "encoding", Vocabulary::kEncoding}, {kEntity, "entity"},
    {kEnumKind, "enumKind", Vocabulary::kEnumKind}, {kEnums, "enums"},
    {kExportSymbols, "exportSymbols", Vocabulary::kBoolean}, {kExpr, "expr"}, {kExtraData, "extraData"},
    {kFactor, "factor"}, {kFile, "file"}, {kFilename, "filename"}, {kFlags, "flags", Vocabulary::kFlags},
    {kFunction, "function"}, {kGetter, "getter"}, {kGlobals, "globals"},
    {kGnuPubnames, "gnuPubnames", Vocabulary::kBoolean}, {kHeader, "header"}, {kIdentifier, "identifier"},
    {kImports, "imports"}, {kIncludePath, "includePath"}, {kIsArtificial, "isArtificial", Vocabulary::kBoolean},
    {kIsDecl, "isDecl", Vocabulary::kBoolean}, {kIsDefinition, "isDefinition", Vocabulary::kBoolean},
    {kIsLocal, "isLocal", Vocabulary::kBoolean}, {kIsOptimized, "isOptimized", Vocabulary::kBoolean},
    {kIsUnsigned, "isUnsigned", Vocabulary::kBoolean}, {kIsysroot, "isysroot"},
    {kKeyInstructions, "keyInstructions", Vocabulary::kBoolean}, {kKind, "kind", Vocabulary::kFixedPoint},
    {kLanguage, "language", Vocabulary::kLanguage}, {kLine, "line"}, {kLinkageName, "linkageName"},
    {kLowerBound, "lowerBound"}, {kMacros, "macros"}, {kName, "name"},
    {kNameTableKind, "nameTableKind", Vocabulary::kNameTable}, {kNodes, "nodes"},
    {kNumExtraInhabitants, "num_extra_inhabitants"}, {kNumerator, "numerator"}, {kOffset, "offset"},
    {kOperands, "operands", Vocabulary::kList}, {kProducer, "producer"},
    {kPtrAuthAuthenticatesNullValues, "ptrAuthAuthenticatesNullValues", Vocabulary::kBoolean},
    {kPtrAuthExtraDiscriminator, "ptrAuthExtraDiscriminator"},
    {kPtrAuthIsAddressDiscriminated, "ptrAuthIsAddressDiscriminated", Vocabulary::kBoolean},
    {kPtrAuthIsaPointer, "ptrAuthIsaPointer", Vocabulary::kBoolean}, {kPtrAuthKey, "ptrAuthKey"},
    {kRangesBaseAddress, "rangesBaseAddress", Vocabulary::kBoolean}, {kRank, "rank"},
    {kRetainedNodes, "retainedNodes"}, {kRetainedTypes, "retainedTypes"},
    {kRuntimeLang, "runtimeLang", Vocabulary::kLanguage}, {kRuntimeVersion, "runtimeVersion"}, {kScope, "scope"},
    {kScopeLine, "scopeLine"}, {kSdk, "sdk"}, {kSetter, "setter"}, {kSize, "size"}, {kSource, "source"},
    {kSourceLanguageName, "sourceLanguageName", Vocabulary::kLanguageName},
    {kSourceLanguageVersion, "sourceLanguageVersion"}, {kSpecification, "specification"},
    {kSpFlags, "spFlags", Vocabulary::kSubprogramFlags}, {kSplitDebugFilename, "splitDebugFilename"},
    {kSplitDebugInlining, "splitDebugInlining", Vocabulary::kBoolean}, {kStride, "stride"},
    {kStringLength, "stringLength"}, {kStringLengthExpression, "stringLengthExpression"},
    {kStringLocationExpression, "stringLocationExpression"}, {kSubprograms, "subprograms"}, {kSysroot, "sysroot"},
    {kTag, "tag", Vocabulary::kTag}, {kTargetFuncName, "targetFuncName"}, {kTemplateParams, "templateParams"},
    {kThisAdjustment, "thisAdjustment"}, {kThrownTypes, "thrownTypes"}, {kType, "type", Vocabulary::kMacro},
    {kTypes, "types"}, {kUnit, "unit"}, {kUpperBound, "upperBound"}, {kValue, "value"}, {kVar, "var"},
    {kVariable, "variable"}, {kVariables, "variables"}, {kVirtualIndex, "virtualIndex"},
    {kVirtuality, "virtuality", Vocabulary::kVirtuality}, {kVtableHolder, "vtableHolder"}});

}  // namespace fields

constexpr auto kKinds = std::to_array<KindSchema>({
    {DebugKind::kNone, "", {}},
    {DebugKind::kDerivedType, "DIDerivedType", fields::kOfDerivedType},
    {DebugKind::kLocalVariable, "DILocalVariable", fields::kOfLocalVariable},
    {DebugKind::kSubprogram, "DISubprogram", fields::kOfSubprogram},
    {DebugKind::kSubroutineType, "DISubroutineType", fields::kOfSubroutineType},
    {DebugKind::kLexicalBlock, "DILexicalBlock", fields::kOfLexicalBlock},
    {DebugKind::kCompositeType, "DICompositeType", fields::kOfCompositeType},
    {DebugKind::kTemplateTypeParameter, "DITemplateTypeParameter", fields::kOfTemplateTypeParameter},
    {DebugKind::kTemplateValueParameter, "DITemplateValueParameter", fields::kOfTemplateValueParameter},
    {DebugKind::kImportedEntity, "DIImportedEntity", fields::kOfImportedEntity},
    {DebugKind::kEnumerator, "DIEnumerator", fields::kOfEnumerator},
    {DebugKind::kNamespace, "DINamespace", fields::kOfNamespace},
    {DebugKind::kFile, "DIFile", fields::kOfFile},
    {DebugKind::kGlobalVariable, "DIGlobalVariable", fields::kOfGlobalVariable},
    {DebugKind::kGlobalVariableExpression, "DIGlobalVariableExpression", fields::kOfGlobalVariableExpression},
    {DebugKind::kSubrange, "DISubrange", fields::kOfSubrange},
    {DebugKind::kBasicType, "DIBasicType", fields::kOfBasicType},
    {DebugKind::kAssignID, "DIAssignID", {}},
    {DebugKind::kLexicalBlockFile, "DILexicalBlockFile", fields::kOfLexicalBlockFile},
    {DebugKind::kLabel, "DILabel", fields::kOfLabel},
    {DebugKind::kCompileUnit, "DICompileUnit", fields::kOfCompileUnit},
    {DebugKind::kMacro, "DIMacro", fields::kOfMacro},
    {DebugKind::kMacroFile, "DIMacroFile", fields::kOfMacroFile},
    {DebugKind::kModule, "DIModule", fields::kOfModule},
    {DebugKind::kCommonBlock, "DICommonBlock", fields::kOfCommonBlock},
    {DebugKind::kStringType, "DIStringType", fields::kOfStringType},
    {DebugKind::kGenericSubrange, "DIGenericSubrange", fields::kOfGenericSubrange},
    {DebugKind::kObjCProperty, "DIObjCProperty", fields::kOfObjCProperty},
    {DebugKind::kSubrangeType, "DISubrangeType", fields::kOfSubrangeType, 21},
    {DebugKind::kFixedPointType, "DIFixedPointType", fields::kOfFixedPointType, 21},
    {DebugKind::kGenericNode, "GenericDINode", fields::kOfGenericNode}});

using enum Vocabulary;

constexpr auto kWords = std::to_array<DebugWord>({
#include "ir/debug_words.inc"
    {kBoolean, 0, "false"}, {kBoolean, 1, "true"},
    {kChecksum, 1, "CSK_MD5"}, {kChecksum, 2, "CSK_SHA1"}, {kChecksum, 3, "CSK_SHA256"},
    {kEmission, 0, "NoDebug"}, {kEmission, 1, "FullDebug"}, {kEmission, 2, "LineTablesOnly"},
    {kEmission, 3, "DebugDirectivesOnly"},
    {kNameTable, 0, "Default"}, {kNameTable, 1, "GNU"}, {kNameTable, 2, "None"}, {kNameTable, 3, "Apple"},
    {kFixedPoint, 0, "Binary"}, {kFixedPoint, 1, "Decimal"}, {kFixedPoint, 2, "Rational"},
    {kDialect, 1, "DW_LLVM_LANG_DIALECT_simt"}, {kDialect, 2, "DW_LLVM_LANG_DIALECT_tile"}});
// clang-format on

constexpr uint64_t order_of(Vocabulary vocabulary, uint64_t number) {
  return uint64_t{static_cast<uint8_t>(vocabulary)} << 32 | number;
}
constexpr auto kOrderOfWord = [](const DebugWord& word) { return order_of(word.vocabulary, word.number); };

template <typename Rows, typename Member>
constexpr bool is_indexed_by(const Rows& rows, Member member) {
  for (size_t i = 0; i < rows.size(); ++i) {
    if (static_cast<size_t>(rows[i].*member) != i) return false;
  }
  return true;
}

static_assert(is_indexed_by(kKinds, &KindSchema::kind) && is_indexed_by(fields::kKeys, &KeySchema::key));
static_assert(std::ranges::is_sorted(kWords, {}, kOrderOfWord));

}  // namespace

const KindSchema& schema_of(DebugKind kind) { return kKinds[static_cast<size_t>(kind)]; }

const KeySchema& schema_of(DebugKey key) { return fields::kKeys[static_cast<size_t>(key)]; }

DebugKind debug_kind_named(std::string_view name) {
  const auto* found = std::ranges::find(kKinds, name, &KindSchema::name);
  return found != kKinds.end() ? found->kind : DebugKind::kNone;
}

std::span<const DebugWord> words_of(Vocabulary vocabulary) {
  const auto range = std::ranges::equal_range(kWords, vocabulary, {}, &DebugWord::vocabulary);
  return {range.begin(), range.end()};
}

std::optional<uint64_t> number_of_word(Vocabulary vocabulary, std::string_view name) {
  static const auto index = [] {
    HashMap<std::string_view, const DebugWord*> by_name;
    by_name.reserve(kWords.size());
    for (const DebugWord& word : kWords) by_name[word.name] = &word;
    return by_name;
  }();
  const DebugWord* word = index.get(name);
  if (word == nullptr || word->vocabulary != vocabulary) return std::nullopt;
  return word->number;
}

std::string_view word_for_number(Vocabulary vocabulary, uint64_t number) {
  const auto* word = std::ranges::lower_bound(kWords, order_of(vocabulary, number), {}, kOrderOfWord);
  return word != kWords.end() && word->vocabulary == vocabulary && word->number == number ? word->name : "";
}

namespace dwarf {

consteval uint64_t number_named(std::string_view name) {
  return std::ranges::find(kWords, name, &DebugWord::name)->number;
}

// clang-format off
static_assert(kTagEnumerationType == number_named("DW_TAG_enumeration_type"));
static_assert(kTagMember == number_named("DW_TAG_member"));
static_assert(kTagVariable == number_named("DW_TAG_variable"));
static_assert(kTagPointerAuthentication == number_named("DW_TAG_LLVM_ptrauth_type"));
static_assert(kSigned == number_named("DW_ATE_signed"));
static_assert(kUnsigned == number_named("DW_ATE_unsigned"));
static_assert(kFlagEnumClass == number_named("DIFlagEnumClass"));
static_assert(kFlagNameIsSimplified == number_named("DIFlagNameIsSimplified"));
static_assert(kDeref == number_named("DW_OP_deref"));
static_assert(kConstU == number_named("DW_OP_constu"));
static_assert(kConstS == number_named("DW_OP_consts"));
static_assert(kMinus == number_named("DW_OP_minus"));
static_assert(kPlus == number_named("DW_OP_plus"));
static_assert(kPlusUConst == number_named("DW_OP_plus_uconst"));
static_assert(kBReg0 == number_named("DW_OP_breg0"));
static_assert(kBReg31 == number_named("DW_OP_breg31"));
static_assert(kRegX == number_named("DW_OP_regx"));
static_assert(kBRegX == number_named("DW_OP_bregx"));
static_assert(kDerefSize == number_named("DW_OP_deref_size"));
static_assert(kBitPiece == number_named("DW_OP_bit_piece"));
static_assert(kStackValue == number_named("DW_OP_stack_value"));
static_assert(kFragment == number_named("DW_OP_LLVM_fragment"));
static_assert(kConvert == number_named("DW_OP_LLVM_convert"));
static_assert(kTagOffset == number_named("DW_OP_LLVM_tag_offset"));
static_assert(kEntryValue == number_named("DW_OP_LLVM_entry_value"));
static_assert(kArgument == number_named("DW_OP_LLVM_arg"));
static_assert(kExtractSigned == number_named("DW_OP_LLVM_extract_bits_sext"));
static_assert(kExtractUnsigned == number_named("DW_OP_LLVM_extract_bits_zext"));
// clang-format on

unsigned operand_count(uint64_t operation) {
  switch (operation) {
    case kBRegX:
    case kBitPiece:
    case kFragment:
    case kConvert:
    case kExtractSigned:
    case kExtractUnsigned: return 2;
    case kConstU:
    case kConstS:
    case kPlusUConst:
    case kRegX:
    case kDerefSize:
    case kTagOffset:
    case kEntryValue:
    case kArgument: return 1;
    default: return operation >= kBReg0 && operation <= kBReg31 ? 1 : 0;
  }
}

size_t find_operation(std::span<const uint64_t> expression, uint64_t operation) {
  size_t at = 0;
  while (at < expression.size() && expression[at] != operation) at += 1 + operand_count(expression[at]);
  return std::min(at, expression.size());
}

}  // namespace dwarf
}  // namespace theriac
