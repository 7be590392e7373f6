#include "ir/debug_info.h"

#include <charconv>
#include <string>

namespace theriac {
namespace {

constexpr std::string_view kFragment = "DW_OP_LLVM_fragment";
constexpr std::string_view kStackValue = "DW_OP_stack_value";
// Bounds on the erased instructions that one record sees through, and on its expression.
constexpr int kMaxSalvageSteps = 4;
constexpr size_t kMaxExpressionSize = 256;
// Typedefs and qualifiers between a variable and a type that has a size.
constexpr int kMaxTypeDepth = 16;

// Takes the next number out of the text.
std::optional<uint64_t> take_number(std::string_view& text) {
  const size_t start = text.find_first_of("0123456789");
  uint64_t number = 0;
  if (start == std::string_view::npos) return std::nullopt;
  const auto [end, error] = std::from_chars(text.data() + start, text.data() + text.size(), number);
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

// A DIExpression: what it computes, and which bits of the variable that is.
struct Expression {
  explicit Expression(std::string_view text) : operations(text.substr(0, text.find(kFragment))) {
    fragment = text.substr(operations.size());
    operations = operations.substr(0, operations.find_last_not_of(", ") + 1);
  }

  std::string_view operations;
  std::string_view fragment;
};

void append(std::string& list, std::string_view item) {
  if (!list.empty() && !item.empty()) list += ", ";
  list += item;
}

std::string adding(int64_t offset) {
  const auto bits = static_cast<uint64_t>(offset);
  return offset >= 0 ? "DW_OP_plus_uconst, " + std::to_string(bits)
                     : "DW_OP_constu, " + std::to_string(0 - bits) + ", DW_OP_minus";
}

std::string converting(uint32_t from, uint32_t to, bool is_signed) {
  const std::string encoding = is_signed ? ", DW_ATE_signed" : ", DW_ATE_unsigned";
  return "DW_OP_LLVM_convert, " + std::to_string(from) + encoding + ", DW_OP_LLVM_convert, " +
         std::to_string(to) + encoding;
}

// The operations that compute an instruction from its first operand.
std::optional<std::string> operations_of(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  const TypeTable& types = fn.types();
  if (!types[inst.type].is_integer() && !types[inst.type].is_pointer()) return std::nullopt;
  switch (inst.op) {
    case Opcode::kFreeze:
    case Opcode::kPtrToInt:
    case Opcode::kIntToPtr:
      if (types[inst.type].bits != types[fn.type_of(fn.operand(id, 0))].bits) return std::nullopt;
      return "";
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
  MetadataId type = metadata.node_field(variable, "type");
  for (int depth = 0; type && depth < kMaxTypeDepth; ++depth) {
    std::string_view size = metadata.field(type, "size");
    if (!size.empty()) return size.starts_with('!') ? std::nullopt : take_number(size);
    type = metadata.node_field(type, "baseType");
  }
  return std::nullopt;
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
  return without_line(metadata, a);
}

bool describes_same_piece(const MetadataTable& metadata, const DebugRecord& a, const DebugRecord& b) {
  return a.variable == b.variable && a.kind == DebugRecord::Kind::kValue && b.kind == a.kind &&
         metadata.location(a.location).inlined_at == metadata.location(b.location).inlined_at &&
         (a.expression == b.expression || Expression(metadata.text(a.expression)).fragment ==
                                              Expression(metadata.text(b.expression)).fragment);
}

void salvage(const Function& fn, DebugRecord& record, std::span<Value> operands) {
  const auto is_erased = [&](Value value) { return value.is_local() && fn.is_erased(value.inst()); };
  MetadataTable& metadata = fn.module().metadata;
  const bool is_value = record.kind == DebugRecord::Kind::kValue;
  const bool is_salvageable =
      !record.is_list && operands.size() == 1 && (is_value || record.kind == DebugRecord::Kind::kDeclare);
  for (int step = 0; is_salvageable && step < kMaxSalvageSteps && is_erased(operands[0]); ++step) {
    std::optional<std::string> text = operations_of(fn, operands[0].inst());
    const std::string_view old_text = metadata.text(record.expression);
    if (!text || old_text.size() > kMaxExpressionSize || old_text.find("DW_OP_LLVM_entry") != old_text.npos ||
        old_text.find("DW_OP_LLVM_arg") != old_text.npos)
      break;
    operands[0] = fn.operand(operands[0].inst(), 0);
    if (text->empty()) continue;
    // With operations but no stack value, an expression already computes the variable's address.
    const Expression old(old_text);
    append(*text, is_value && old.operations.empty() ? kStackValue : old.operations);
    append(*text, old.fragment);
    record.expression = metadata.expression(*text);
  }
  for (Value& operand : operands) {
    if (is_erased(operand)) operand = fn.constants().poison(fn.type_of(operand));
  }
}

MetadataId expression_for_piece(MetadataTable& metadata, const DebugRecord& declare, uint64_t offset,
                                uint64_t size, uint64_t slot_size) {
  const Expression old(metadata.text(declare.expression));
  // A slot that holds the variable's address: the value then serves as that address.
  if (size == slot_size && (old.operations.empty() || old.operations == "DW_OP_deref"))
    return declare.expression;
  if (!old.operations.empty()) return {};

  std::string_view fragment = old.fragment;
  const uint64_t first_bit = take_number(fragment).value_or(0);
  const std::optional<uint64_t> limit =
      old.fragment.empty() ? variable_bits(metadata, declare.variable) : take_number(fragment);
  if (!limit || 8 * offset >= *limit) return {};
  const uint64_t bits = std::min(8 * size, *limit - 8 * offset);
  if (bits == *limit) return declare.expression;
  return metadata.expression(std::string(kFragment) + ", " + std::to_string(first_bit + 8 * offset) + ", " +
                             std::to_string(bits));
}

}  // namespace theriac
