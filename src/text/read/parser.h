// The parts of the grammar that occur both inside and outside of function bodies: types, constants,
// attributes and metadata. Syntax that LLVM has dropped is turned into today's form as it is met.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/small_vector.h"
#include "compat/denormal_modes.h"
#include "ir/debug_schema.h"
#include "ir/function.h"
#include "ir/limits.h"
#include "ir/spellings.h"
#include "text/read/scanner.h"
#include "text/read/symbols.h"

namespace theriac {

class Parser {
 protected:
  enum class AttributePlace : uint8_t { kValue, kFunction, kGroup };

  // Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    ~Nested() { --depth_; }

   private:
    unsigned& depth_;
  };

  explicit Parser(const ModuleSymbols& symbols)
      : symbols_(symbols),
        module_(symbols.module),
        types_(module_.types),
        constants_(module_.constants),
        in_(symbols.source) {}

  // Words: parse_words.cpp.
  template <typename Enum, size_t N>
  std::optional<Enum> eat_one_of(const Spellings<N>& words) {
    const std::optional<size_t> position = eat_one_of(words);
    return position ? std::optional(static_cast<Enum>(*position)) : std::nullopt;
  }
  std::optional<size_t> eat_one_of(std::span<const std::string_view> words);
  // The bits of the word at the cursor, if they are all among `allowed`; else zero.
  unsigned eat_mask_word(std::span<const MaskSpelling> words, unsigned allowed = ~0U);
  Flags parse_flags(Opcode op) { return is_letter(in_.peek()) ? parse_flag_words(op) : Flags::kNone; }
  static std::optional<Opcode> find_opcode(std::string_view word);
  Predicate parse_predicate(Opcode compare);
  Align parse_alignment();
  std::optional<uint32_t> parse_optional_address_space();
  StringId parse_calling_convention();
  // Calls `item` for each element of a list whose opening bracket has been read.
  template <typename Item>
  void parse_list(char closing, const Item& item) {
    if (in_.eat(closing)) return;
    do {
      item();
    } while (in_.eat(','));
    in_.expect(closing);
  }
  void check_annotation_count(size_t count) const;
  void note_syntax(LlvmVersion since) const { symbols_.findings.note_syntax(since); }
  // A view that lives as long as the module.
  std::string_view lasting(std::string_view text) const;

  // Types: parse_types.cpp.
  TypeId parse_type();
  // Refuses void, functions and the like.
  TypeId parse_value_type();
  bool at_type() const;
  // At `{` or `<{`. Returns whether the struct is packed.
  bool parse_struct_members(SmallVector<TypeId>& members);
  // Refuses what cannot be a parameter.
  TypeId parse_parameter_type();
  TypeId function_type(uint32_t offset, TypeId result, std::span<const TypeId> parameters, bool variadic);
  std::string quoted(TypeId type) const;

  // Constants: parse_constants.cpp.
  Value parse_constant(TypeId type);
  Value parse_typed_constant() { return parse_constant(parse_value_type()); }
  // At the opcode.
  Value parse_expression();
  // Fails if an expression that no longer exists has been read, and nobody has seen to it.
  void refuse_old_expression() const;
  GlobalId find_global(const Name& name) const {
    return name.is_numbered() ? symbols_.numbered_globals.get(name.number) : module_.find_global(name.text);
  }
  GlobalId parse_global_reference();
  // The handle that both a `blockaddress` and its block carry.
  StringId address_label(const Name& label);
  void check_type(uint32_t offset, std::string_view what, TypeId actual, TypeId expected) const {
    if (actual != expected) [[unlikely]]
      fail_type(offset, what, actual, expected);
  }
  [[noreturn]] void fail_type(uint32_t offset, std::string_view what, TypeId actual, TypeId expected) const;
  // The result type of a pure operation; fails if the operands do not fit.
  TypeId checked_type(uint32_t offset, const Function* fn, const Operation& operation,
                      std::span<const Value> operands);

  // Attributes: parse_attributes.cpp. Those of a value follow its type, which must be the last one parsed.
  AttributeSetId parse_attributes(AttributePlace place) {
    const char next = in_.peek();
    if (!is_letter(next) && next != '"' && next != '#') return {};
    return place == AttributePlace::kValue && !pointee_ ? parse_value_attributes()
                                                        : parse_attribute_words(place);
  }

  // Metadata: parse_metadata.cpp.
  MetadataId parse_metadata();
  // Metadata only describes the program, so poison may stand in for a kind of expression that LLVM has
  // removed.
  Value parse_metadata_constant();
  // A reference to a node, or a node written in place.
  MetadataId parse_node();
  // After the `=`.
  void parse_node_definition(MetadataId id);
  Attachment parse_attachment();
  // At the opening parenthesis.
  void parse_debug_fields(DebugKind kind, DebugFields& fields);
  // Once `cut_reference_` is set, the caller must either drop what holds the reference and call the first of
  // these, or call the second.
  void forgive_cut_reference();
  [[noreturn]] void fail_cut_reference() const;

  const ModuleSymbols& symbols_;
  Module& module_;
  TypeTable& types_;
  ConstantPool& constants_;
  Scanner in_;
  // If the last type was written `T*`, as it was until LLVM 15, then T. Old instructions rely on it.
  TypeId pointee_;
  // The first reference to a node that is undefined or incomplete. What holds it is not to be used.
  std::optional<Name> cut_reference_;
  // While a debug node is decoded on demand: the nodes that its remaining references stand for, in order.
  std::span<const MetadataId> scanned_references_;
  // The offset of the first constant expression that must become an instruction.
  std::optional<uint32_t> old_expression_;
  bool saw_typed_pointer_ = false;
  bool saw_typed_metadata_ = false;
  bool saw_missing_group_ = false;

 private:
  struct AttributeDraft;
  struct KnownAttributes {
    AttributeSetId id;
    uint32_t length;
  };

  Flags parse_flag_words(Opcode op);

  TypeId parse_base_type();
  TypeId parse_type_suffixes(TypeId type, uint32_t start);
  uint32_t parse_type_width();
  TypeId parse_sequence_type(char closing);
  TypeId parse_target_type();
  TypeId parse_member_type();

  Value parse_integer(TypeId type);
  Value parse_wide_integer(TypeId type);
  Value parse_byte(TypeId type);
  Value parse_float(TypeId type);
  Value parse_aggregate(TypeId type);
  Value parse_word_constant(TypeId type);
  Value parse_special_constant();
  Value parse_inline_asm();
  Value parse_address_expression(uint32_t start, Flags flags);

  AttributeSetId parse_value_attributes();
  AttributeSetId parse_attribute_words(AttributePlace place);
  AttributeSetId parse_group_reference();
  bool parse_attribute(AttributeDraft& draft, AttributePlace place);
  void parse_known_attribute(AttributeDraft& draft, Attribute attribute, AttributePlace place);
  void parse_text_attribute(AttributeDraft& draft, std::string_view keyword);
  SizeArguments parse_size_arguments();
  void parse_range(AttributeSet& set);
  uint64_t parse_attribute_number();
  MemoryEffects parse_memory_effects();
  Captures parse_captures();
  DenormalModes parse_denormal_modes();
  DenormalEnvironment parse_denormal_environment();
  uint16_t parse_float_classes();

  MetadataId numbered_node(uint32_t offset, uint32_t number) {
    const MetadataId id = symbols_.metadata.get(number);
    if (id && !(symbols_.has_incomplete_nodes && symbols_.incomplete_nodes.contains(id))) [[likely]]
      return id;
    return unlisted_node(offset, number);
  }
  MetadataId unlisted_node(uint32_t offset, uint32_t number);
  void parse_tuple_operands(SmallVector<MetadataId>& operands);
  Location parse_location();

  // parse_debug_nodes.cpp
  SmallVector<uint64_t> parse_expression_elements(bool may_be_old);
  void parse_debug_node(MetadataId id, bool distinct);
  bool scan_debug_node(SmallVector<MetadataId, 16>& references);
  DebugValue parse_debug_value(Vocabulary vocabulary);
  DebugValue parse_debug_words(Vocabulary vocabulary);

  unsigned depth_ = 0;
  HashMap<std::string_view, KnownAttributes> known_attributes_;
};

// The MetadataTable::Decoder for nodes that were read from text.
void decode_debug_text(Module& module, const MetadataNode& node, DebugFields& fields);

}  // namespace theriac
