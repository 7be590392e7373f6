// The schema of the nodes that describe the source program: their kinds, the fields of each, and the words
// that stand for numbers in them. Readers, writers, upgrades and passes all take it from here.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace theriac {

// clang-format off
// The most frequent come first.
enum class DebugKind : uint8_t {
  kNone, kDerivedType, kLocalVariable, kSubprogram, kSubroutineType, kLexicalBlock, kCompositeType,
  kTemplateTypeParameter, kTemplateValueParameter, kImportedEntity, kEnumerator, kNamespace, kFile, kGlobalVariable,
  kGlobalVariableExpression, kSubrange, kBasicType, kAssignID, kLexicalBlockFile, kLabel, kCompileUnit, kMacro,
  kMacroFile, kModule, kCommonBlock, kStringType, kGenericSubrange, kObjCProperty, kSubrangeType, kFixedPointType,
  kGenericNode,
};

enum class DebugKey : uint8_t {
  kAlign, kAllocated, kAnnotations, kApinotes, kArg, kAssociated, kAttributes, kBaseType, kBias, kBitStride, kCc,
  kChecksum, kChecksumKind, kColumn, kConfigMacros, kContainingType, kCoroSuspendIdx, kCount, kDataLocation,
  kDataSize, kDebugInfoForProfiling, kDeclaration, kDefaulted, kDenominator, kDialect, kDirectory, kDiscriminator,
  kDwarfAddressSpace, kDwoId, kElements, kEmissionKind, kEncoding, kEntity, kEnumKind, kEnums, kExportSymbols,
  kExpr, kExtraData, kFactor, kFile, kFilename, kFlags, kFunction, kGetter, kGlobals, kGnuPubnames, kHeader,
  kIdentifier, kImports, kIncludePath, kIsArtificial, kIsDecl, kIsDefinition, kIsLocal, kIsOptimized, kIsUnsigned,
  kIsysroot, kKeyInstructions, kKind, kLanguage, kLine, kLinkageName, kLowerBound, kMacros, kName, kNameTableKind,
  kNodes, kNumExtraInhabitants, kNumerator, kOffset, kOperands, kProducer, kPtrAuthAuthenticatesNullValues,
  kPtrAuthExtraDiscriminator, kPtrAuthIsAddressDiscriminated, kPtrAuthIsaPointer, kPtrAuthKey, kRangesBaseAddress,
  kRank, kRetainedNodes, kRetainedTypes, kRuntimeLang, kRuntimeVersion, kScope, kScopeLine, kSdk, kSetter, kSize,
  kSource, kSourceLanguageName, kSourceLanguageVersion, kSpecification, kSpFlags, kSplitDebugFilename,
  kSplitDebugInlining, kStride, kStringLength, kStringLengthExpression, kStringLocationExpression, kSubprograms,
  kSysroot, kTag, kTargetFuncName, kTemplateParams, kThisAdjustment, kThrownTypes, kType, kTypes, kUnit,
  kUpperBound, kValue, kVar, kVariable, kVariables, kVirtualIndex, kVirtuality, kVtableHolder,
};

// How the numbers of a field are written.
enum class Vocabulary : uint8_t {
  kTag, kLanguage, kLanguageName, kEncoding, kConvention, kVirtuality, kMacro, kEnumKind, kOperation,
  kFlags, kSubprogramFlags,  // several words may be joined by `|`
  kBoolean, kChecksum, kEmission, kNameTable, kFixedPoint, kDialect,
  kList,  // the field holds a tuple, which is written in braces
  kNone,
};
// clang-format on

struct FieldSchema {
  // For `since`: LLVM gave the field up before version 15, and only an upgrade meets it.
  static constexpr unsigned kObsolete = ~0U;

  DebugKey key;
  unsigned since = 0;  // the first version of LLVM that reads it, if that is later than 15
};

struct KindSchema {
  DebugKind kind;
  std::string_view name;  // "DISubprogram"
  std::span<const FieldSchema> fields;
  unsigned since = 0;
};

struct KeySchema {
  DebugKey key;
  std::string_view name;  // "linkageName"
  Vocabulary vocabulary = Vocabulary::kNone;
};

const KindSchema& schema_of(DebugKind kind);
const KeySchema& schema_of(DebugKey key);
// kNone if there is no such kind.
DebugKind debug_kind_named(std::string_view name);

// A name for a number, such as DW_TAG_member for 13.
struct DebugWord {
  Vocabulary vocabulary;
  uint32_t number;
  std::string_view name;
};

// In the order of their numbers.
std::span<const DebugWord> words_of(Vocabulary vocabulary);
std::optional<uint64_t> number_of_word(Vocabulary vocabulary, std::string_view name);
// Empty if the number has no name.
std::string_view word_for_number(Vocabulary vocabulary, uint64_t number);

// The numbers of DWARF and LLVM that code refers to.
namespace dwarf {

inline constexpr uint64_t kTagEnumerationType = 0x04, kTagMember = 0x0d, kTagVariable = 0x34,
                          kTagPointerAuthentication = 0x4300;
inline constexpr uint64_t kSigned = 0x05, kUnsigned = 0x07;
inline constexpr uint64_t kFlagEnumClass = 1U << 24, kFlagNameIsSimplified = 1U << 30;

// The operations of an expression. Each is followed by its operands.
inline constexpr uint64_t kDeref = 0x06, kConstU = 0x10, kConstS = 0x11, kMinus = 0x1c, kPlus = 0x22,
                          kPlusUConst = 0x23, kBReg0 = 0x70, kBReg31 = 0x8f, kRegX = 0x90, kBRegX = 0x92,
                          kDerefSize = 0x94, kBitPiece = 0x9d, kStackValue = 0x9f, kFragment = 0x1000,
                          kConvert = 0x1001, kTagOffset = 0x1002, kEntryValue = 0x1003, kArgument = 0x1005,
                          kExtractSigned = 0x1006, kExtractUnsigned = 0x1007;

unsigned operand_count(uint64_t operation);
// The position of the first such operation in an expression, or else the expression's size.
size_t find_operation(std::span<const uint64_t> expression, uint64_t operation);
inline bool has_operation(std::span<const uint64_t> expression, uint64_t operation) {
  return find_operation(expression, operation) != expression.size();
}

}  // namespace dwarf
}  // namespace theriac
