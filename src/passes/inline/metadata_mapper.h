// Translates a callee's metadata for one inlined copy of it: locations gain an inlined-at frame, and
// alias scopes, whose promises hold within one call only, are replaced by fresh ones.
#pragma once

#include "ir/function.h"

namespace theriac::inlining {

class MetadataMapper {
 public:
  void start(const Function& caller, InstId call, const Function& callee);

  // Without a location for the call, the callee's debug info has no place in the caller.
  bool keeps_debug_info() const { return static_cast<bool>(inlined_at_); }
  MetadataId location(MetadataId original);
  Annotations annotations(const Function& callee, InstId id);
  MetadataId scopes(MetadataId list);

 private:
  MetadataId fresh_scope(MetadataId original, bool is_domain);
  MetadataId loop_hints(MetadataId original);

  MetadataTable* metadata_ = nullptr;
  MetadataId call_location_;
  MetadataId inlined_at_;
  SparseTable<MetadataId, MetadataId> copies_;
};

}  // namespace theriac::inlining
