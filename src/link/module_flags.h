// Merges the `!llvm.module.flags` of several modules, each flag by the behavior that it names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "ir/module.h"

namespace theriac::link {

class ModuleFlags {
 public:
  explicit ModuleFlags(Module& module) : module_(module) {}

  // The flags of one file, already copied into the module. Throws LinkError, and appends to the warnings.
  void add(const std::string& file, std::span<const MetadataId> flags, std::string& warnings);
  std::vector<MetadataId> merged();

 private:
  enum class Behavior : uint8_t {
    kError = 1,
    kWarning,
    kRequire,
    kOverride,
    kAppend,
    kAppendUnique,
    kMax,
    kMin
  };

  struct Flag {
    Behavior behavior = Behavior::kError;
    MetadataId name;
    MetadataId value;
    std::string file;    // the first that has it
    uint32_t files = 1;  // how many have it
  };

  void merge(Flag& flag, const Flag& other, std::string& warnings);
  MetadataId appended(const Flag& flag, MetadataId more);
  uint64_t number(MetadataId value) const;

  Module& module_;
  std::vector<Flag> flags_;
  HashMap<MetadataId, size_t> positions_;  // by name; requirements are not among them
  uint32_t files_ = 0;
};

}  // namespace theriac::link
