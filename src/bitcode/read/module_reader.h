// Reads all of a module but its bodies. It first notes where each block lies, and then takes them in an order
// in which each finds what it refers to.
#pragma once

#include <optional>
#include <vector>

#include "bitcode/read/tables.h"

namespace theriac::bitcode {

// The blocks at the top level of a file.
struct FileOutline {
  // Empty before LLVM 3.8, and in a file with only a summary. It is "LLVM16.0.6" or the like, unless a vendor
  // has changed it.
  std::string producer;
  BlockPlace module;
  std::string_view string_table;
};

// Returns nothing if the producer is no release of LLVM.
std::optional<LlvmVersion> version_in(std::string_view producer);
std::string read_producer(const Stream& stream);
// Files have had one since LLVM 5.
bool has_string_table(const Stream& stream);
FileOutline outline_file(const Stream& stream);

// Each fills its part of the tables.
void read_types(ModuleTables& tables, const BlockPlace& place);
void read_attributes(ModuleTables& tables, const BlockPlace& groups, const BlockPlace& lists);

class ModuleReader {
 public:
  ModuleReader(ModuleTables& tables, const FileOutline& file)
      : tables_(tables), module_(tables.module), file_(file) {}

  InputNotes run();

 private:
  struct PendingGlobal {
    GlobalKind kind;
    Record record;  // only for its offset
    GlobalFields fields;
    GlobalId id;
  };

  // module_reader.cpp
  void scan();
  void note_block(Cursor& cursor);
  void read_record(Record& record);
  void read_assembly_property(Record& record);
  void read_assembly(Record& record);
  void set_layout();
  std::vector<std::string> read_texts(Block block);
  void read_names_of_kinds();
  void read_constants();
  void settle_metadata();
  void find_block_addresses();
  BlockPlace place_of(Block block) const { return places_.get(block); }

  // read_globals.cpp
  std::string_view name_at(const Record& record, uint64_t offset, uint64_t size) const;
  void read_comdat(Record& record);
  void note_global(GlobalKind kind, Record& record);
  void declare_globals();
  GlobalHeader header_of(const PendingGlobal& pending);
  void add_linkage(GlobalHeader& header, const PendingGlobal& pending);
  void add_placement(GlobalHeader& header, const PendingGlobal& pending);
  void finish_global(const PendingGlobal& pending);
  Value constant_of(const PendingGlobal& pending, uint64_t number) const;

  ModuleTables& tables_;
  Module& module_;
  const FileOutline& file_;
  InputNotes notes_;

  HashMap<Block, BlockPlace> places_;
  std::vector<BlockPlace> metadata_blocks_;
  std::vector<BlockPlace> bodies_;
  std::optional<DataLayout> layout_;
  uint32_t triple_offset_ = 0;
  bool has_version_ = false;
  AssemblyLine next_assembly_;
  std::vector<StringId> sections_;
  std::vector<StringId> collectors_;
  std::vector<ComdatId> comdats_;
  std::vector<PendingGlobal> globals_;
  std::vector<std::pair<GlobalId, uint64_t>> block_addresses_;
};

}  // namespace theriac::bitcode
