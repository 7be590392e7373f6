// Reads the top-level entities, kind by kind, so that each finds what it refers to.
#pragma once

#include <vector>

#include "text/read/outline.h"
#include "text/read/parser.h"

namespace theriac {

class ModuleParser : Parser {
 public:
  explicit ModuleParser(ModuleSymbols& symbols) : Parser(symbols), tables_(symbols) {}

  void run();

 private:
  using Entity = Outline::Entity;
  using Entities = std::span<const Entity>;
  using TypeDepths = IdVector<TypeId, uint32_t>;

  // The part of a global that may mention other globals.
  struct Rest {
    GlobalId id;
    Entity text;
  };

  // module_parser.cpp
  void expect_end(const Entity& entity) const;
  DataLayout parse_directives(Entities entities);
  void parse_types(Entities entities);
  void measure_depth(TypeId root, uint32_t offset, TypeDepths& depths) const;
  void parse_assembly();
  void parse_comdat();
  void parse_attribute_group();
  std::vector<MetadataId> reserve_nodes(Entities entities);
  void find_block_addresses();

  // settle_metadata.cpp
  void find_incomplete_nodes();
  void parse_named_metadata();
  void settle_metadata();

  // parse_globals.cpp
  Name read_global_name();
  void declare_globals(Entities entities);
  GlobalId add_global(const Name& name, GlobalHeader header);
  // Returns whether a linkage was written.
  bool parse_linkage(GlobalHeader& header);
  GlobalId declare_variable();
  GlobalId declare_alias(const Name& name, GlobalHeader header);
  GlobalId declare_function();
  void parse_signature(GlobalHeader& header, TypeId result, SmallVector<AttributeSetId>& slots);
  ComdatId assume_comdat(Name name);
  bool parse_placement(GlobalHeader& header);
  bool replaces_intrinsic(GlobalHeader& header);
  void finish_variable(Global& global);
  void finish_alias(Global& global);
  void finish_function(const Rest& rest);
  void find_personality_in_body(GlobalId id);
  void parse_global_attachment(SmallVector<Attachment>& attachments);
  AttachmentsId parse_function_attachments();

  ModuleSymbols& tables_;
  std::vector<Rest> rests_;
  std::vector<GlobalHeader> renamed_intrinsics_;
  uint32_t next_global_number_ = 0;
  HashMap<std::string_view, size_t> named_lists_;  // their positions in the module
  std::optional<uint32_t> debug_info_offset_;
};

}  // namespace theriac
