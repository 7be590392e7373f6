// Copies the parts of one module into another. Each id of the first is translated when it is first met, and
// nothing in the second refers to the first afterwards.
#pragma once

#include <vector>

#include "ir/function.h"
#include "link/type_importer.h"

namespace theriac::link {

class Importer {
 public:
  // Source offsets move up by `first_offset`.
  Importer(const Module& from, Module& to, StructTable& structs, uint32_t first_offset)
      : from_(from), to_(to), types_(from.types, to.types, structs), first_offset_(first_offset) {}

  // Every global that is copied or referred to needs this first. Metadata about any other becomes null.
  void set_counterpart(GlobalId original, GlobalId copy) { globals_.grow_to(original) = copy; }
  // Makes each call of this declaration carry the declaration's attributes.
  void keep_promises_of(GlobalId declaration) { promising_.insert(declaration); }

  TypeId type(TypeId id) { return types_(id); }
  const TypeImporter& types() const { return types_; }
  // None if it mentions a global that has no counterpart.
  Value constant(Value value);
  // The name and the comdat are left to the caller.
  GlobalHeader header(GlobalHeader header);
  // The copy's header must be complete.
  void body(const Function& original, GlobalId copy);
  // The node may be defined only by `finish_metadata`.
  MetadataId metadata(MetadataId id);
  // Throws InputError, with an offset in the original.
  void finish_metadata();

 private:
  StringId string(StringId id) { return to_.strings.intern(from_.strings[id]); }
  AttributeListId attributes(AttributeListId id);
  AttributeSetId attributes(AttributeSetId id);
  AttachmentsId attachments(AttachmentsId id);
  Annotations annotations(const Annotations& original);
  uint32_t extra(const Function& fn, InstId id);
  CallSiteId call_site(const Function& fn, InstId call);
  bool is_uniqued_tuple(MetadataId id) const;
  void unique_tuples(MetadataId root);
  void define(MetadataId original, MetadataId copy);

  class BodyCopier;

  const Module& from_;
  Module& to_;
  TypeImporter types_;
  uint32_t first_offset_;
  IdVector<GlobalId, GlobalId> globals_;
  IdSet<GlobalId> promising_;
  IdVector<ConstantId, Value> constants_;
  IdVector<AttributeListId, AttributeListId> attribute_lists_;
  IdVector<MetadataId, MetadataId> nodes_;
  IdSet<MetadataId> opened_tuples_;
  std::vector<MetadataId> undefined_nodes_;  // the originals
};

}  // namespace theriac::link
