// What the names and numbers of a module's text stand for. Complete before any body is read.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <vector>

#include "base/hash_map.h"
#include "compat/version.h"
#include "ir/module.h"
#include "text/read/scanner.h"

namespace theriac {

// Numbers are nearly always dense, but a stray large one must not cost memory.
template <typename T>
class NumberTable {
 public:
  // Empties the table. Numbers below the limit will need no hashing.
  void reset(uint32_t dense_limit) {
    dense_limit_ = dense_limit;
    dense_.clear();
    sparse_.clear();
  }
  T get(uint32_t number) const {
    if (number < dense_.size()) return dense_[number];
    return sparse_.get(number);
  }
  T& operator[](uint32_t number) {
    if (number < dense_.size()) [[likely]]
      return dense_[number];
    if (number >= dense_limit_) return sparse_[number];
    dense_.resize(std::min<size_t>(dense_limit_, size_t{2} * number + 32));
    return dense_[number];
  }

 private:
  std::vector<T> dense_;
  HashMap<uint32_t, T> sparse_;
  uint32_t dense_limit_ = 0;
};

// The text of each name must outlive the table. An absent name has the entry `T{}`.
template <typename T>
class NameTable {
 public:
  void reset(uint32_t dense_limit) {
    numbered_.reset(dense_limit);
    named_.clear();
  }
  T get(const Name& name) const {
    return name.is_numbered() ? numbered_.get(name.number) : named_.get(name.text);
  }
  T& operator[](const Name& name) { return name.is_numbered() ? numbered_[name.number] : named_[name.text]; }

 private:
  NumberTable<T> numbered_;
  HashMap<std::string_view, T> named_;
};

struct BodyText {
  uint32_t start = 0;  // at the opening brace
  uint32_t end = 0;
  uint32_t first_argument = 0;  // in ModuleSymbols::arguments
};

// What all threads learn as they read. It does not depend on their order.
class Findings {
 public:
  enum class Loss : uint8_t { kOldDebugInfo, kCutMetadata, kUnknownLayout };

  void note_syntax(LlvmVersion since) { raise(syntax_, since); }
  void note(Loss loss, uint32_t offset) { raise(inverted_offsets_[static_cast<size_t>(loss)], ~offset); }

  // The oldest version that reads all that was met.
  LlvmVersion syntax() const { return syntax_; }
  std::optional<uint32_t> first(Loss loss) const {
    const uint32_t inverted = inverted_offsets_[static_cast<size_t>(loss)];
    return inverted != 0 ? std::optional(~inverted) : std::nullopt;
  }

 private:
  static void raise(std::atomic<uint32_t>& number, uint32_t least) {
    uint32_t old = number.load(std::memory_order_relaxed);
    while (old < least && !number.compare_exchange_weak(old, least)) {
    }
  }

  std::atomic<uint32_t> syntax_ = kOldestLlvm;
  std::array<std::atomic<uint32_t>, 3> inverted_offsets_{};
};

struct ModuleSymbols {
  const SourceFile& source;
  Module& module;
  bool upgrades_intrinsics = true;
  std::optional<LlvmVersion> producer;
  mutable Findings findings;
  mutable std::optional<uint32_t> unknown_attribute;  // the offset of the first one, in a group
  bool drops_debug_info = false;                      // bodies are read without it
  bool has_obsolete_debug_info = false;               // the reason for that is its age
  bool lacks_subprograms = false;                     // the `!dbg` of some function is cut off
  bool is_excerpt = false;  // a global refers to an attribute group or node that is cut off

  NameTable<TypeId> types;
  NameTable<ComdatId> comdats;
  NumberTable<GlobalId> numbered_globals;
  HashMap<std::string_view, bool> replaced_intrinsics;  // the names under which they were declared
  NumberTable<AttributeSetId> attribute_groups;
  NumberTable<MetadataId> metadata;
  MetadataId missing_node;  // stands for every node that is not defined
  bool has_incomplete_nodes = false;
  IdSet<MetadataId> incomplete_nodes;

  IdVector<GlobalId, BodyText> bodies;
  // The parameters of all definitions. One without a name has the number that it gets.
  std::vector<Name> arguments;
  // The labels that `blockaddress` constants name, anywhere in the text.
  HashMap<GlobalId, std::vector<Name>> address_taken_labels;
};

}  // namespace theriac
