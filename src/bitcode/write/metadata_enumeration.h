// Numbers the metadata that a module needs.
//
// LLVM's reader builds a node that is not distinct from its finished operands, and is slow if it has to patch
// them in later. So strings and constants come first, then the distinct nodes, and then the others, each
// after those that it refers to.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/hash_map.h"
#include "bitcode/debug_layouts.h"
#include "bitcode/write/bit_writer.h"
#include "ir/module.h"

namespace theriac::bitcode {

class MetadataEnumeration {
 public:
  // A node, and for a debug node its record, in which each reference to a node is still an id.
  struct Node {
    bool refers_at(size_t position) const {
      return position < DebugLayout::kMaxSize ? (node_positions >> position & 1) != 0 : ends_in_nodes;
    }

    MetadataId id;
    uint32_t size = 0;
    size_t first_operand = 0;
    uint32_t node_positions = 0;
    bool ends_in_nodes = false;
    DebugKind debug_kind = DebugKind::kNone;
  };

  MetadataEnumeration(Module& module, LlvmVersion version);

  // Adds all that it refers to as well.
  void add(MetadataId id) {
    if (id && places_.get(id).group == Group::kUnseen) add_unseen(id);
  }
  // The numbers are known only after this.
  void finish();

  // One more than the index, or zero for `null`.
  uint32_t code(MetadataId id) const {
    const Place place = places_.get(id);
    return first_codes_[static_cast<size_t>(place.group)] + place.position;
  }
  uint32_t index(MetadataId id) const { return code(id) - 1; }
  uint32_t count() const { return first_codes_.back() - 1 + static_cast<uint32_t>(uniqued_.size()); }

  std::span<const std::string_view> strings() const { return strings_; }
  std::span<const MetadataId> values() const { return values_; }
  std::array<std::span<const Node>, 2> nodes() const { return {distinct_, uniqued_}; }
  std::span<const uint64_t> operands(const Node& node) const {
    return std::span(drafts_).subspan(node.first_operand, node.size);
  }

 private:
  // A node is kNull while its operands are being visited.
  enum class Group : uint32_t { kUnseen, kNull, kString, kValue, kDistinct, kUniqued };
  struct Place {
    Group group : 3;  // zero is kUnseen
    uint32_t position : 29;
  };
  struct Visit {
    Node node;
    bool is_expanded = false;
  };
  // What is looked up for each field.
  struct KindTable {
    uint32_t record_size = 0;
    Operands usual;  // the record of a node without fields
    std::array<const Slot*, 256> slots{};
  };

  // metadata_enumeration.cpp
  void add_unseen(MetadataId root);
  void visit(MetadataId id);
  void expand(Node& node);
  void place(MetadataId id, Group group, size_t position);
  uint32_t string_position(std::string_view text);

  // draft_debug_nodes.cpp
  void draft(Node& node);
  const KindTable& table_of(const DebugLayout& layout);
  void pack_subprogram_flags(const Node& node);
  uint64_t encode(const Slot& slot, const DebugValue& value, const Node& node);
  uint64_t number_in(const DebugValue& value, const Node& node) const;
  WideInt integer_in(const DebugValue& value, const Node& node) const;
  Operands take_end_of_fixed_point_type(Node& node);
  Operands take_trailing_operands(Node& node);
  std::optional<DebugValue> take_field(DebugKey key);
  [[noreturn]] void refuse(const Node& node) const;

  Module& module_;
  LlvmVersion version_;
  IdVector<MetadataId, Place> places_;
  std::array<uint32_t, 6> first_codes_{};  // of each group
  HashMap<std::string_view, uint32_t> string_positions_;
  std::vector<std::string_view> strings_;
  std::vector<MetadataId> values_;
  std::vector<Node> distinct_;
  std::vector<Node> uniqued_;
  size_t expanded_distinct_ = 0;
  std::vector<Visit> stack_;
  Operands drafts_;
  DebugFields fields_;
  std::vector<KindTable> tables_;  // by kind
};

}  // namespace theriac::bitcode
