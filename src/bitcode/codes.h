// The numbers of LLVM's bitcode, which the reader and the writer share. See LLVM's BitCodeFormat.
//
// A file is a tree of blocks, which hold records. A record is a code and a list of integers. The comments
// give those integers in order. In a function, a *value* is counted back from the current instruction, and a
// *typed* value is followed by its type if it is defined later. `[x]` may be left out.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compat/version.h"
#include "ir/global.h"
#include "ir/inst.h"

namespace theriac::bitcode {

inline constexpr std::string_view kMagic = "BC\xc0\xde";
// Older bitcode has records that the reader does not know.
inline constexpr LlvmVersion kOldestRead = 13;
// Until this version `getelementptr` had only `inbounds`.
inline constexpr LlvmVersion kAddressFlagsSince = 19;
// Until this version a location had no group and rank.
inline constexpr LlvmVersion kLocationGroupsSince = 21;
// The version of the module record since LLVM 5: relative operands, and names in a string table.
inline constexpr uint64_t kModuleVersion = 2;

// What begins each entry of a block. Higher numbers name the block's abbreviations.
enum EntryId : uint32_t { kEndBlock, kEnterBlock, kDefineAbbreviation, kPlainRecord, kFirstAbbreviation };
inline constexpr unsigned kTopLevelIdWidth = 2;
// How an abbreviation encodes an operand.
enum class Encoding : uint8_t { kLiteral, kFixed, kVariable, kArray, kChar6, kBlob };

enum class Block : uint32_t {
  kInfo = 0,
  kModule = 8,
  kAttributeLists = 9,
  kAttributeGroups = 10,
  kConstants = 11,
  kFunction = 12,
  kIdentification = 13,
  kNames = 14,
  kMetadata = 15,
  kAttachments = 16,
  kTypes = 17,
  kUseListOrder = 18,
  kSummaryPaths = 19,
  kThinSummary = 20,
  kBundleTags = 21,
  kAttachmentKinds = 22,
  kStringTable = 23,
  kFullSummary = 24,
  kLinkerSymbols = 25,
  kSyncScopes = 26,
};

// The records of the blocks that have only one or two kinds.
enum class MinorCode : uint32_t {
  kSetBlock = 1,        // block; the abbreviations that follow are for that one
  kProducer = 1,        // characters
  kEpoch = 2,           // zero, until LLVM breaks with its past
  kAttributeList = 2,   // groups
  kAttributeGroup = 3,  // id, position, attributes
  kValueName = 1,       // absolute value, characters
  kBlockName = 2,       // block, characters
  kText = 1,            // a bundle's tag, a scope's name, or the string table
};

enum class ModuleCode : uint32_t {
  kVersion = 1,
  kTriple = 2,
  kDataLayout = 3,
  kAssembly = 4,
  kSection = 5,
  kVariable = 7,  // see GlobalField, like kFunction, kAlias and kIFunc
  kFunction = 8,
  kCollector = 11,
  kComdat = 12,  // offset and size of the name, selection + 1
  kNamesOffset = 13,
  kAlias = 14,
  kSourceFilename = 16,
  kHash = 17,
  kIFunc = 18,
  kAssemblyProperty = 19,  // of the next assembly: key, zero, value
  kGlobalIds = 20,         // hashes of the names, for summaries
};

enum class TypeCode : uint32_t {
  kCount = 1,
  kVoid = 2,
  kFloat = 3,
  kDouble = 4,
  kLabel = 5,
  kOpaque = 6,
  kInteger = 7,       // width
  kTypedPointer = 8,  // pointee, address space
  kHalf = 10,
  kArray = 11,   // count, element
  kVector = 12,  // count, element, [is scalable]
  kX87 = 13,
  kQuad = 14,
  kDoubleDouble = 15,
  kMetadata = 16,
  kMmx = 17,
  kLiteralStruct = 18,     // is packed, members
  kName = 19,              // of the next struct or target type
  kIdentifiedStruct = 20,  // is packed, members
  kFunction = 21,          // is variadic, result, parameters
  kToken = 22,
  kBFloat = 23,
  kAmx = 24,
  kPointer = 25,  // address space
  kTarget = 26,   // number of types, types, integers
  kByte = 27,     // width
};

// Operands are absolute values here.
enum class ConstantCode : uint32_t {
  kSetType = 1,  // of the constants that follow
  kNull = 2,
  kUndef = 3,
  kInteger = 4,      // signed number
  kWideInteger = 5,  // signed words
  kFloat = 6,        // words
  kAggregate = 7,    // elements
  kString = 8,
  kTerminatedString = 9,
  kBinary = 10,            // opcode, left, right, [flags]
  kCast = 11,              // opcode, type, operand
  kPlainAddress = 12,      // element type, then a type and a value for each operand
  kSelect = 13,            // condition, if true, if false
  kExtractElement = 14,    // type, vector, type, index
  kInsertElement = 15,     // vector, element, type, index
  kShuffle = 16,           // first, second, mask
  kCompare = 17,           // type, left, right, predicate
  kResizingShuffle = 19,   // type, first, second, mask
  kInBoundsAddress = 20,   // as kPlainAddress
  kBlockAddress = 21,      // type, function, block
  kData = 22,              // the bits of each element
  kOldRangedAddress = 24,  // element type, index << 1 | is in bounds, operands
  kNegation = 25,          // zero, operand
  kPoison = 26,            //
  kLocalEquivalent = 27,   // type, global
  kUntypedAssembly = 28,   // as kAssembly without the type
  kNoCfi = 29,             // type, global
  kAssembly = 30,       // function type, flags, size and characters of the text, the same of the constraints
  kRangedAddress = 31,  // element type, flags, width, range, operands
  kAddress = 32,        // element type, flags, operands
  kPtrAuth = 33,        // pointer, key, discriminator, address
  kDeactivatedPtrAuth = 34,  // the same, and a symbol
  kByte = 35,                // as kInteger
  kWideByte = 36,            // as kWideInteger
};

// A *node* is one more than the index of some metadata, or zero for `null`. The codes of debug nodes are in
// debug_layouts.cpp.
enum class MetadataCode : uint32_t {
  kValue = 2,              // type, absolute value
  kTuple = 3,              // nodes
  kName = 4,               // of the list that follows
  kDistinctTuple = 5,      // nodes
  kAttachmentKind = 6,     // id, characters
  kLocation = 7,           // is distinct, line, column, index of the scope, node, is implicit, [group, rank]
  kNamedList = 10,         // indices
  kAttachment = 11,        // [instruction], pairs of a kind and an index
  kExpression = 29,        // kExpressionHeader, elements
  kStrings = 35,           // count, offset of the characters; a blob of the sizes and the characters
  kGlobalAttachment = 36,  // absolute value, pairs of a kind and an index
  kIndexOffset = 38,
  kIndex = 39,
  kArgumentList = 46,  // indices of values
};
inline constexpr uint64_t kExpressionHeader = 3 << 1;

// An *alignment* is one more than its logarithm.
enum class FunctionCode : uint32_t {
  kBlockCount = 1,
  kBinary = 2,          // typed, value, opcode, [flags]
  kCast = 3,            // typed, type, opcode, [flags]
  kExtractElement = 6,  // typed, typed
  kInsertElement = 7,   // typed, value, typed
  kShuffle = 8,         // typed, value, typed
  kRet = 10,            // [typed]
  kBr = 11,             // block, [block, value]
  kSwitch = 12,         // type, value, block, pairs of an absolute value and a block
  kInvoke = 13,         // attributes, convention, block, block, function type, typed, arguments
  kUnreachable = 15,
  kPhi = 16,           // type, pairs of a signed value and a block, [flags]
  kAlloca = 19,        // type, type and absolute value of the count, AllocaBits, [address space]
  kLoad = 20,          // typed, type, alignment, is volatile
  kVAArg = 23,         // type, value, type
  kExtractValue = 26,  // typed, indices
  kInsertValue = 27,   // typed, typed, indices
  kCompare = 28,       // typed, value, predicate, [flags]
  kSelect = 29,        // typed, value, typed condition, [flags]
  kIndirectBr = 31,    // type, value, blocks
  kSameLocation = 33,
  kCall = 34,         // attributes, CallBits, [flags], function type, typed, arguments
  kLocation = 35,     // of the last instruction: line, column, node, node, is implicit, [group, rank]
  kFence = 36,        // ordering, scope
  kResume = 39,       // typed
  kAtomicLoad = 41,   // as kLoad, then ordering, scope
  kAddress = 43,      // flags, element type, typed operands
  kStore = 44,        // typed address, typed, alignment, is volatile
  kAtomicStore = 45,  // as kStore, then ordering, scope
  kCmpXchg = 46,      // typed, typed, value, is volatile, ordering, scope, ordering, is weak, alignment
  kLandingPad = 47,   // type, is cleanup, count, pairs of "is filter" and a typed value
  kCleanupRet = 48,   // value, [block]
  kCatchRet = 49,     // value, block
  kCatchPad = 50,     // value, count, typed arguments
  kCleanupPad = 51,   // the same
  kCatchSwitch = 52,  // value, count, blocks, [block]
  kBundle = 55,       // of the next call: tag, typed operands
  kNegation = 56,     // typed, zero, [flags]
  kCallBr = 57,       // attributes, CallBits, block, count, blocks, function type, typed, arguments
  kFreeze = 58,       // typed
  kAtomicRmw = 59,    // typed, typed, operation, is volatile, ordering, scope, alignment
  kBlockAddressUsers = 60,
  // A debug record stands before the last instruction. Its operands are indices of metadata.
  kValueRecord = 61,         // location, variable, expression, value
  kDeclareRecord = 62,       // the same
  kAssignRecord = 63,        // the same, then id, expression, address
  kSimpleValueRecord = 64,   // location, variable, expression, an ordinary value
  kLabelRecord = 65,         // location, label
  kDeclareValueRecord = 66,  // as kValueRecord
};

struct CallBits {
  static constexpr uint64_t kTail = 1, kMustTail = 1 << 14, kHasType = 1 << 15, kNoTail = 1 << 16,
                            kHasFlags = 1 << 17;
  static constexpr unsigned kConventionShift = 1;
  static constexpr uint64_t kMaxConvention = 1023;
  // An invoke has its convention in the lowest bits, and only this flag.
  static constexpr uint64_t kInvokeHasType = 1 << 13;
};
// Among the operands of a bundle, this announces metadata.
inline constexpr uint64_t kMetadataOperand = 0x80000000;

// In the operation of an `atomicrmw`.
inline constexpr uint64_t kElementwise = 1 << 5;
inline constexpr std::string_view kFeaturesProperty = "target_features", kCpuProperty = "target_cpu";

struct AllocaBits {
  static constexpr uint64_t kInAlloca = 1 << 5, kHasType = 1 << 6, kSwiftError = 1 << 7;
  static constexpr uint64_t kFlags = kInAlloca | kHasType | kSwiftError;
  // The alignment lies on both sides of the flags.
  static constexpr uint64_t spread(uint64_t alignment) { return (alignment & 31) | alignment >> 5 << 8; }
  static constexpr uint64_t alignment(uint64_t bits) { return (bits & 31) | bits >> 8 << 5; }
};

// The sign goes in the lowest bit. A negative zero is the least number.
constexpr uint64_t encode_signed(int64_t number) {
  const auto bits = static_cast<uint64_t>(number);
  return number >= 0 ? bits << 1 : (0 - bits) << 1 | 1;
}
constexpr int64_t decode_signed(uint64_t code) {
  const auto magnitude = static_cast<int64_t>(code >> 1);
  return (code & 1) == 0 ? magnitude : code == 1 ? INT64_MIN : -magnitude;
}

// Lists in which the position of an item is its code.
// clang-format off
inline constexpr std::array kCasts = {
    Opcode::kTrunc, Opcode::kZExt, Opcode::kSExt, Opcode::kFPToUI, Opcode::kFPToSI, Opcode::kUIToFP, Opcode::kSIToFP,
    Opcode::kFPTrunc, Opcode::kFPExt, Opcode::kPtrToInt, Opcode::kIntToPtr, Opcode::kBitCast, Opcode::kAddrSpaceCast,
    Opcode::kPtrToAddr};
inline constexpr std::array kIntegerBinaries = {
    Opcode::kAdd, Opcode::kSub, Opcode::kMul, Opcode::kUDiv, Opcode::kSDiv, Opcode::kURem, Opcode::kSRem, Opcode::kShl,
    Opcode::kLShr, Opcode::kAShr, Opcode::kAnd, Opcode::kOr, Opcode::kXor};
inline constexpr std::array kFloatBinaries = {
    Opcode::kFAdd, Opcode::kFSub, Opcode::kFMul, Opcode::kNone, Opcode::kFDiv, Opcode::kNone, Opcode::kFRem};
inline constexpr std::array kRmwOperations = {
    RmwOperation::kXchg, RmwOperation::kAdd, RmwOperation::kSub, RmwOperation::kAnd, RmwOperation::kNand,
    RmwOperation::kOr, RmwOperation::kXor, RmwOperation::kMax, RmwOperation::kMin, RmwOperation::kUMax,
    RmwOperation::kUMin, RmwOperation::kFAdd, RmwOperation::kFSub, RmwOperation::kFMax, RmwOperation::kFMin,
    RmwOperation::kUIncWrap, RmwOperation::kUDecWrap, RmwOperation::kUSubCond, RmwOperation::kUSubSat,
    RmwOperation::kFMaximum, RmwOperation::kFMinimum, RmwOperation::kFMaximumNum, RmwOperation::kFMinimumNum};
inline constexpr std::array kUnnamedAddrs = {UnnamedAddr::kNone, UnnamedAddr::kGlobal, UnnamedAddr::kLocal};
inline constexpr auto kCodeModels = std::to_array<std::string_view>({"", "tiny", "small", "kernel", "medium", "large"});

// Lists in which the position of an item is its bit.
inline constexpr auto kAssemblyFlags = std::to_array<std::string_view>({"sideeffect", "alignstack", "inteldialect", "unwind"});
inline constexpr auto kSanitizerFlags = std::to_array<std::string_view>({
    "no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"});

// Indexed by Linkage.
inline constexpr std::array<uint64_t, 11> kLinkageCodes = {0, 9, 3, 12, 18, 19, 16, 17, 8, 2, 7};

// The types whose records have no operands.
struct PlainType {
  TypeCode code;
  TypeId type;
};
inline constexpr auto kPlainTypes = std::to_array<PlainType>({
    {TypeCode::kVoid, kVoid}, {TypeCode::kLabel, kLabelType}, {TypeCode::kMetadata, kMetadataType},
    {TypeCode::kToken, kTokenType}, {TypeCode::kAmx, kX86AmxType}, {TypeCode::kFloat, kFloat}, {TypeCode::kDouble, kDouble},
    {TypeCode::kHalf, float_type(FloatFormat::kHalf)}, {TypeCode::kBFloat, float_type(FloatFormat::kBFloat)},
    {TypeCode::kX87, float_type(FloatFormat::kX87)}, {TypeCode::kQuad, float_type(FloatFormat::kQuad)},
    {TypeCode::kDoubleDouble, float_type(FloatFormat::kPpcDoubleDouble)}});
// clang-format on

// The position of an item in such a list, or else the list's size.
template <typename List, typename Item>
constexpr uint64_t code_in(const List& list, const Item& item) {
  return static_cast<uint64_t>(std::ranges::find(list, item) - list.begin());
}
constexpr uint64_t code_of_binary(Opcode op) {
  return is_float_binary(op) ? code_in(kFloatBinaries, op) : code_in(kIntegerBinaries, op);
}
// kNone if there is no such operation.
constexpr Opcode binary_for_code(uint64_t code, bool is_float) {
  if (is_float) return code < kFloatBinaries.size() ? kFloatBinaries[code] : Opcode::kNone;
  return code < kIntegerBinaries.size() ? kIntegerBinaries[code] : Opcode::kNone;
}

uint64_t code_of_predicate(Predicate predicate);
std::optional<Predicate> predicate_for_code(uint64_t code);

uint64_t code_of_flags(Opcode op, Flags flags);
// Nothing if a bit has no meaning for the opcode.
std::optional<Flags> flags_for_code(Opcode op, uint64_t code);

// Calling conventions, by the names under which the IR keeps them.
std::optional<uint64_t> code_of_convention(std::string_view name);
std::string convention_for_code(uint64_t code);

// The two scopes that every file has, in the order of their codes.
inline constexpr auto kFixedSyncScopes = std::to_array<std::string_view>({"singlethread", ""});

// What the record of a global holds. Old files end early, and what they lack is zero.
enum class GlobalField : uint8_t {
  kNameOffset,  // in the string table, like kPartitionOffset
  kNameSize,
  kType,
  kVariableBits,
  kTarget,  // the absolute value that an alias or ifunc names
  kConvention,
  kIsDeclaration,
  kLinkage,
  kAlignment,
  kPreferredAlignment,
  kVisibility,
  kThreadLocal,
  kUnnamedAddr,
  kExternallyInitialized,
  kDllStorage,
  kDsoLocal,
  kAddressSpace,
  kPartitionOffset,
  kPartitionSize,
  kSanitizers,
  kCodeModel,
  // Each of the rest is one more than an index, or zero for none.
  kInitializer,
  kAttributes,
  kSection,
  kCollector,
  kComdat,
  kPrologue,
  kPrefix,
  kPersonality,
};

struct VariableBits {
  static constexpr uint64_t kConstant = 1, kHasType = 2;
  static constexpr unsigned kAddressSpaceShift = 2;
};

class GlobalFields {
 public:
  uint64_t& operator[](GlobalField field) { return values_[static_cast<size_t>(field)]; }
  uint64_t operator[](GlobalField field) const { return values_[static_cast<size_t>(field)]; }

 private:
  std::array<uint64_t, static_cast<size_t>(GlobalField::kPersonality) + 1> values_{};
};

struct GlobalLayout {
  ModuleCode code;
  std::span<const GlobalField> fields;
};
// Indexed by GlobalKind.
extern const std::array<GlobalLayout, 4> kGlobalLayouts;

}  // namespace theriac::bitcode
