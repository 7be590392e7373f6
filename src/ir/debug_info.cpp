#include "ir/debug_info.h"

#include "ir/debug_node.h"

namespace theriac {
namespace {

// Bounds on the erased instructions that one record sees through, and on its expression.
constexpr int kMaxSalvageSteps = 4;
constexpr size_t kMaxExpressionSize = 24;
// Typedefs and qualifiers between a variable and a type that has a size.
constexpr int kMaxTypeDepth = 16;
// Lexical blocks between a location and a scope that names its file.
constexpr int kMaxScopeDepth = 64;
// Inlined calls between a location and the function that holds it.
constexpr size_t kMaxInlinedFrames = 256;

using Elements = SmallVector<uint64_t, 16>;

// A DIExpression: what it computes, and which bits of the variable that is.
struct Expression {
  // In a fragment, after the operation.
  static constexpr size_t kFirstBit = 1, kBitCount = 2;

  explicit Expression(std::span<const uint64_t> elements)
      : operations(elements.first(dwarf::find_operation(elements, dwarf::kFragment))),
        fragment(elements.subspan(operations.size())) {}

  std::span<const uint64_t> operations;
  std::span<const uint64_t> fragment;  // empty for the whole variable
};

Elements adding(int64_t offset) {
  const auto bits = static_cast<uint64_t>(offset);
  if (offset >= 0) return {dwarf::kPlusUConst, bits};
  return {dwarf::kConstU, 0 - bits, dwarf::kMinus};
}

Elements converting(uint32_t from, uint32_t to, bool is_signed) {
  const uint64_t encoding = is_signed ? dwarf::kSigned : dwarf::kUnsigned;
  return {dwarf::kConvert, from, encoding, dwarf::kConvert, to, encoding};
}

// The operations that compute an instruction from its first operand.
std::optional<Elements> operations_of(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  const TypeTable& types = fn.types();
  if (!types[inst.type].is_integer() && !types[inst.type].is_pointer()) return std::nullopt;
  switch (inst.op) {
    case Opcode::kFreeze:
    case Opcode::kPtrToInt:
    case Opcode::kIntToPtr:
      if (types[inst.type].bits != types[fn.type_of(fn.operand(id, 0))].bits) return std::nullopt;
      return Elements();
    case Opcode::kZExt:
    case Opcode::kSExt:
    case Opcode::kTrunc:
      return converting(types.integer_width(fn.type_of(fn.operand(id, 0))), types.integer_width(inst.type),
                        inst.op == Opcode::kSExt);
    case Opcode::kGetElementPtr:
      if (inst.source_element_type() != kI8 || fn.operand_count(id) != 2) return std::nullopt;
      [[fallthrough]];
    case Opcode::kAdd:
      if (!fn.operand(id, 1).is_small()) return std::nullopt;
      return adding(fn.operand(id, 1).small_number());
    default: return std::nullopt;
  }
}

std::optional<uint64_t> variable_bits(const MetadataTable& metadata, MetadataId variable) {
  MetadataId type = node_field(metadata, variable, DebugKey::kType);
  for (int depth = 0; type && depth < kMaxTypeDepth; ++depth) {
    if (const std::optional<uint64_t> size = number_field(metadata, type, DebugKey::kSize)) return size;
    // The size is computed when the program runs.
    if (node_field(metadata, type, DebugKey::kSize)) break;
    type = node_field(metadata, type, DebugKey::kBaseType);
  }
  return std::nullopt;
}

// A location, and then the calls through which it was inlined.
SmallVector<Location> inlined_frames(const MetadataTable& metadata, MetadataId location) {
  SmallVector<Location> frames;
  for (; location && frames.size() < kMaxInlinedFrames; location = frames.back().inlined_at)
    frames.push_back(metadata.location(location));
  return frames;
}

// The place of both locations in the innermost frame that they share, or none if that is too far out.
MetadataId location_in_common_frame(MetadataTable& metadata, MetadataId a, MetadataId b) {
  const SmallVector<Location> left = inlined_frames(metadata, a);
  const SmallVector<Location> right = inlined_frames(metadata, b);
  for (size_t depth = std::min(left.size(), right.size()); depth > 0; --depth) {
    const Location& first = left[left.size() - depth];
    const Location& second = right[right.size() - depth];
    if (first.inlined_at != second.inlined_at) continue;
    const uint32_t line = first.line == second.line && first.scope == second.scope ? first.line : 0;
    return metadata.create_location({.line = line, .scope = first.scope, .inlined_at = first.inlined_at});
  }
  return {};
}

}  // namespace

MetadataId without_line(MetadataTable& metadata, MetadataId location) {
  const Location place = metadata.location(location);
  if (place.line == 0) return location;
  return metadata.create_location({.scope = place.scope, .inlined_at = place.inlined_at});
}

MetadataId merged_location(MetadataTable& metadata, MetadataId a, MetadataId b) {
  if (a == b || !a || !b) return a ? a : b;
  const Location first = metadata.location(a);
  const Location second = metadata.location(b);
  if (first.line == second.line && first.scope == second.scope && first.inlined_at == second.inlined_at)
    return a;
  // To keep the inlined calls of one would make a backtrace name a call that may not have been made.
  const MetadataId common =
      first.inlined_at != second.inlined_at ? location_in_common_frame(metadata, a, b) : MetadataId{};
  return common ? common : without_line(metadata, a);
}

std::string_view file_name_of(const MetadataTable& metadata, MetadataId scope) {
  for (int depth = 0; scope && depth < kMaxScopeDepth; ++depth) {
    const MetadataId file = node_field(metadata, scope, DebugKey::kFile);
    if (file) return string_field(metadata, file, DebugKey::kFilename);
    scope = node_field(metadata, scope, DebugKey::kScope);
  }
  return {};
}

PieceOverlap compare_pieces(const MetadataTable& metadata, MetadataId a, MetadataId b) {
  if (a == b) return PieceOverlap::kSame;
  const std::span<const uint64_t> first = Expression(metadata.elements(a)).fragment;
  const std::span<const uint64_t> second = Expression(metadata.elements(b)).fragment;
  if (std::ranges::equal(first, second)) return PieceOverlap::kSame;
  if (first.size() <= Expression::kBitCount || second.size() <= Expression::kBitCount)
    return PieceOverlap::kPartial;
  const auto ends_before = [](std::span<const uint64_t> low, std::span<const uint64_t> high) {
    return low[Expression::kFirstBit] + low[Expression::kBitCount] <= high[Expression::kFirstBit];
  };
  return ends_before(first, second) || ends_before(second, first) ? PieceOverlap::kNone
                                                                  : PieceOverlap::kPartial;
}

void salvage(const Function& fn, DebugRecord& record, std::span<Value> operands) {
  const auto is_erased = [&](Value value) { return value.is_local() && fn.is_erased(value.inst()); };
  MetadataTable& metadata = fn.module().metadata;
  const bool is_value = record.kind == DebugRecord::Kind::kValue;
  const bool is_salvageable =
      !record.is_list && operands.size() == 1 && (is_value || record.kind == DebugRecord::Kind::kDeclare);
  for (int step = 0; is_salvageable && step < kMaxSalvageSteps && is_erased(operands[0]); ++step) {
    std::optional<Elements> elements = operations_of(fn, operands[0].inst());
    const std::span<const uint64_t> old = metadata.elements(record.expression);
    if (!elements || old.size() > kMaxExpressionSize || dwarf::has_operation(old, dwarf::kEntryValue) ||
        dwarf::has_operation(old, dwarf::kArgument))
      break;
    operands[0] = fn.operand(operands[0].inst(), 0);
    if (elements->empty()) continue;
    // With operations but no stack value, an expression already computes the variable's address.
    if (is_value && Expression(old).operations.empty()) elements->push_back(dwarf::kStackValue);
    elements->insert(elements->end(), old.begin(), old.end());
    record.expression = metadata.expression(*elements);
  }
  for (Value& operand : operands) {
    if (is_erased(operand)) operand = fn.constants().poison(fn.type_of(operand));
  }
}

MetadataId expression_for_piece(MetadataTable& metadata, const DebugRecord& declare, uint64_t offset,
                                uint64_t size, uint64_t slot_size) {
  const Expression old(metadata.elements(declare.expression));
  // A slot that holds the variable's address: the value then serves as that address.
  if (size == slot_size &&
      (old.operations.empty() || std::ranges::equal(old.operations, std::array{dwarf::kDeref})))
    return declare.expression;
  if (!old.operations.empty()) return {};

  const bool is_fragment = old.fragment.size() > Expression::kBitCount;
  const uint64_t first_bit = is_fragment ? old.fragment[Expression::kFirstBit] : 0;
  const std::optional<uint64_t> limit =
      is_fragment ? old.fragment[Expression::kBitCount] : variable_bits(metadata, declare.variable);
  if (!limit || 8 * offset >= *limit) return {};
  const uint64_t bits = std::min(8 * size, *limit - 8 * offset);
  if (bits == *limit) return declare.expression;
  return metadata.expression(std::array{dwarf::kFragment, first_bit + 8 * offset, bits});
}

}  // namespace theriac
