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

  // The part of a global that may mention other globals.
  struct Rest {
    GlobalId id;
    Entity text;
  };

  // module_parser.cpp
  void expect_end(const Entity& entity) const;
  DataLayout parse_directives(Entities entities);
  void parse_types(Entities entities);
  void refuse_recursive_types(const HashMap<TypeId, uint32_t>& offsets) const;
  void parse_comdat();
  void parse_attribute_group();
  std::vector<MetadataId> reserve_nodes(Entities entities);
  void parse_named_metadata();
  std::optional<LlvmVersion> find_producer() const;
  void find_block_addresses();

  // parse_globals.cpp
  void declare_globals(Entities entities);
  GlobalId add_global(const Name& name, GlobalHeader header);
  // Returns whether a linkage was written.
  bool parse_linkage(GlobalHeader& header);
  GlobalId declare_variable();
  GlobalId declare_function();
  void parse_signature(GlobalHeader& header, TypeId result, SmallVector<AttributeSetId>& slots);
  bool parse_placement(GlobalHeader& header);
  bool replaces_intrinsic(GlobalHeader& header);
  void finish_variable(Global& global);
  void finish_alias(Global& global);
  void finish_function(const Rest& rest);
  AttachmentsId parse_function_attachments();

  ModuleSymbols& tables_;
  std::vector<Rest> rests_;
  std::vector<GlobalHeader> renamed_intrinsics_;
};

}  // namespace theriac
