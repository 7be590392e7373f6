// Writes what occurs both inside and outside of function bodies: types, constants, attributes, metadata
// and the first lines of globals. One thread uses one writer, which remembers what it has spelled before.
#pragma once

#include <memory>
#include <span>

#include "base/hash_map.h"
#include "compat/version.h"
#include "ir/debug_schema.h"
#include "ir/function.h"
#include "ir/spellings.h"
#include "text/print/local_names.h"
#include "text/print/numbering.h"
#include "text/print/text_buffer.h"

namespace theriac {

class Writer {
 public:
  // Outside of `print_module`, other threads may be changing the bodies of other functions.
  enum class Scope : uint8_t { kModule, kFragment };

  Writer(const Module& module, const Numbering& numbering, Scope scope, LlvmVersion version = kDefaultLlvm)
      : module_(module),
        types_(module.types),
        constants_(module.constants),
        version_(version),
        numbering_(numbering),
        scope_(scope) {}

  TextBuffer& out() { return out_; }

  // write_constants.cpp
  void write_type(TypeId type) {
    if (type == kPtr) {
      out_ << "ptr";
    } else {
      write_cached(type_texts_, type, [&] { spell_type(type); });
    }
  }
  void write_struct_body(const Type& type);
  void write_constant(Value value);
  void write_typed_constant(Value value);

  // write_attributes.cpp. Each attribute has a space before it.
  void write_attributes(AttributeSetId id) {
    if (id) write_cached(attribute_texts_, id, [&] { spell_attributes(module_.attributes[id], false); });
  }
  void write_group_definition(AttributeSetId id);

  // write_metadata.cpp
  void write_metadata(MetadataId id);
  void write_node_definition(MetadataId id);

  // write_globals.cpp
  void write_variable_or_alias(GlobalId id);
  // Without the final newline or brace. A definition passes the names of its arguments.
  void write_function_header(GlobalId id, const LocalNames* names);

 protected:
  void write_global_name(GlobalId id) {
    write_cached(global_texts_, id, [&] { spell_global_name(id); });
  }
  // Writes each flag with a space before it.
  void write_flags(Flags flags) {
    if (flags != Flags::kNone) write_mask(kFlagWords, static_cast<unsigned>(flags), " ", " ");
  }
  void write_group_reference(AttributeListId list);
  void write_attachments(AttachmentsId attachments, std::string_view separator);
  // Writes nothing if neither the pointer nor the default is in another address space than 0.
  void write_address_space(TypeId pointer, uint32_t default_space = 0);
  bool mentions_erased_global(Value value) const;
  template <typename Range, typename Item>
  void write_list(const Range& items, const Item& write_item) {
    bool is_first = true;
    for (const auto& item : items) {
      if (!is_first) out_ << ", ";
      is_first = false;
      write_item(item);
    }
  }

  const Module& module_;
  const TypeTable& types_;
  const ConstantPool& constants_;
  const LlvmVersion version_;
  TextBuffer out_;
  // The function being written, if any.
  const Function* fn_ = nullptr;
  LocalNames names_;

 private:
  using LabelNames = HashMap<StringId, std::string>;

  template <typename Key, typename Spell>
  void write_cached(IdVector<Key, TextRange>& texts, Key key, const Spell& spell) {
    if (const TextRange text = texts.get(key); text.size != 0) {
      out_ << text.in(cache_);
      return;
    }
    const size_t start = out_.size();
    spell();
    texts.grow_to(key) = {static_cast<uint32_t>(cache_.size()), static_cast<uint32_t>(out_.size() - start)};
    cache_ << out_.text().substr(start);
  }

  void spell_type(TypeId id);
  void spell_global_name(GlobalId id);
  void write_splat(const Constant& constant);
  void write_aggregate(const Constant& constant);
  void write_expression(const Constant& constant);
  void write_block_address(const Constant& constant);
  const LabelNames& label_names(const Function& fn);

  void write_mask(std::span<const MaskSpelling> words, unsigned bits, std::string_view prefix,
                  std::string_view separator);
  void spell_attributes(const AttributeSet& set, bool in_group);
  void write_memory_effects(MemoryEffects effects);
  void write_memory_keywords(MemoryEffects effects);
  void write_captures(Captures captures);

  void write_location(const Location& location);
  void write_debug_expression(std::span<const uint64_t> elements);
  void write_debug_node(MetadataId id);
  void write_debug_value(const DebugValue& value, Vocabulary vocabulary);
  void write_debug_number(uint64_t number, Vocabulary vocabulary);
  void write_debug_flags(uint64_t flags, Vocabulary vocabulary);

  void write_linkage(const Global& global);
  void write_placement(const Global& global, std::string_view separator);

  const Numbering& numbering_;
  Scope scope_;
  TextBuffer cache_;
  IdVector<TypeId, TextRange> type_texts_;
  IdVector<GlobalId, TextRange> global_texts_;
  IdVector<AttributeSetId, TextRange> attribute_texts_;
  HashMap<TypeId, uint32_t> struct_numbers_;
  HashMap<GlobalId, uint32_t> global_numbers_;
  HashMap<GlobalId, std::unique_ptr<LabelNames>> label_names_;
};

}  // namespace theriac
