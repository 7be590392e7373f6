// Which variable a name of the source means at a place, by the lexical scopes of debug information.
#pragma once

#include <string_view>

#include "base/hash_map.h"
#include "ir/module.h"

namespace theriac::iterations {

enum class Visibility : uint8_t {
  kVisible,     // or nothing is known about the scopes
  kOutOfScope,  // and its name means no other local variable
  kHidden,      // its name means another one
};

class Scopes {
 public:
  explicit Scopes(const MetadataTable& metadata) : metadata_(metadata) {}

  void declare(MetadataId variable);

  // A place is a source location, of which only the part outside of all inlined calls counts.
  Visibility visibility_of(MetadataId variable, MetadataId place) const;
  bool hides_global(std::string_view name, MetadataId place) const { return !!scope_with(name, {}, place); }

 private:
  MetadataId plain_scope(MetadataId scope) const;
  MetadataId scope_with(std::string_view name, MetadataId own_scope, MetadataId place) const;

  const MetadataTable& metadata_;
  HashMap<std::pair<MetadataId, std::string>, uint64_t> lines_;  // by the scope and the name
};

}  // namespace theriac::iterations
