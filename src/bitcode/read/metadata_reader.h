// Reads a block of metadata, of the module or of a function, and resolves the references to its entries.
#pragma once

#include <string>
#include <vector>

#include "base/small_vector.h"
#include "bitcode/debug_layouts.h"
#include "bitcode/read/tables.h"

namespace theriac::bitcode {

// The rest of the record, with the escapes that the IR keeps in the name of a list or an attachment.
std::string read_metadata_name(Record& record);
// The MetadataTable::Decoder for nodes that were read from bitcode.
void decode_debug_record(Module& module, const MetadataNode& node, DebugFields& fields);

class MetadataReader {
 public:
  MetadataReader(const ModuleTables& tables, const Numbered<Value>& values, Numbered<MetadataEntry>& entries)
      : tables_(tables),
        module_(tables.module),
        metadata_(module_.metadata),
        values_(values),
        entries_(entries),
        cursor_(tables.stream) {}

  // Each appends to the entries.
  void read_block_of_module(const BlockPlace& place) { read_block(place, false); }
  void read_block_of_function(const BlockPlace& place) { read_block(place, true); }
  // Forgets the lists of the last function.
  void start_function() { list_items_.clear(); }

  // A node, a string or a constant.
  MetadataId id_at(const Record& record, uint64_t index);
  // Only a node.
  MetadataId node_at(const Record& record, uint64_t index);
  MetadataId location_at(const Record& record, uint64_t index);
  std::span<const MetadataEntry> items_of(MetadataEntry list) const {
    return std::span(list_items_).subspan(list.first, list.second);
  }
  // Metadata only describes the program, so poison may stand in for a kind of expression that LLVM has
  // removed.
  Value describable(const Record& record, Value constant) const;
  // The operands from the line on. In a function's own record, the scope is one more than its index.
  Location read_location(Record& record, uint64_t scope_bias);
  // Pairs of a kind and a node, until the record ends.
  SmallVector<Attachment> read_attachments(Record& record);

 private:
  // metadata_reader.cpp
  void read_block(const BlockPlace& place, bool is_of_function);
  void read_record(Record& record);
  void read_strings(Record& record);
  void read_value(Record& record);
  void read_tuple(Record& record);
  void read_expression(Record& record);
  void read_argument_list(Record& record);
  void read_named_list(Record& record);
  void read_global_attachments(Record& record);
  MetadataId nullable(const Record& record, uint64_t code) {
    return code == 0 ? MetadataId{} : id_at(record, code - 1);
  }
  MetadataId promised(const Record& record, uint64_t index);
  // The id for the entry that is defined next. It may have been promised already.
  MetadataId claim_next();
  bool is_next_promised() const;
  void add_entry(const Record& record, MetadataEntry entry);

  // read_debug_nodes.cpp
  void read_debug_node(const DebugLayout& layout, Record& record);
  std::string_view pack_operands(const DebugLayout& layout, const Record& record,
                                 std::span<const uint64_t> operands);
  void add_trailing_fields(const DebugLayout& layout, Record& record, uint64_t width, DebugFields& fields);

  const ModuleTables& tables_;
  Module& module_;
  MetadataTable& metadata_;
  const Numbered<Value>& values_;
  Numbered<MetadataEntry>& entries_;
  Cursor cursor_;

  bool is_of_function_ = false;
  bool is_in_block_ = false;
  size_t first_index_ = 0;  // of the block
  // From `first_index_` on: the ids of the entries that were named before they were defined.
  std::vector<MetadataId> promised_;
  std::vector<MetadataId> promised_locations_;
  std::vector<MetadataEntry> list_items_;
  HashMap<std::string, size_t> named_lists_;  // their positions in the module
  std::vector<MetadataId> operands_;
  std::vector<char> packed_;
};

}  // namespace theriac::bitcode
