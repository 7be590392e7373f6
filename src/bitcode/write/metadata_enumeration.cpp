#include "bitcode/write/metadata_enumeration.h"

#include "base/error.h"
#include "bitcode/write/enumeration.h"

namespace theriac::bitcode {

MetadataEnumeration::MetadataEnumeration(Module& module, LlvmVersion version)
    : module_(module), version_(version), places_(module.metadata.size()) {
  // Pages that are never touched cost nothing, while growing would copy these several times.
  constexpr size_t kOperandsPerNode = 8;
  uniqued_.reserve(module.metadata.size());
  drafts_.reserve(kOperandsPerNode * module.metadata.size());
}

// Chains of nodes can be as long as the input makes them, so this keeps a stack of its own.
void MetadataEnumeration::add_unseen(MetadataId root) {
  visit(root);
  while (!stack_.empty() || expanded_distinct_ < distinct_.size()) {
    if (stack_.empty()) {
      Node node = distinct_[expanded_distinct_];
      expand(node);
      distinct_[expanded_distinct_++] = node;
      continue;
    }
    const size_t top = stack_.size() - 1;
    Node node = stack_[top].node;
    if (stack_[top].is_expanded) {
      place(node.id, Group::kUniqued, uniqued_.size());
      uniqued_.push_back(node);
      stack_.pop_back();
    } else if (places_.get(node.id).group != Group::kUnseen) {
      stack_.pop_back();
    } else {
      place(node.id, Group::kNull, 0);
      expand(node);
      stack_[top] = {node, true};
    }
  }
}

void MetadataEnumeration::visit(MetadataId id) {
  if (!id || places_.get(id).group != Group::kUnseen) return;
  const MetadataNode& node = module_.metadata[id];
  if (node.kind == MetadataKind::kString) {
    place(id, Group::kString, string_position(node.body->text));
  } else if (node.kind == MetadataKind::kNull ||
             (node.kind == MetadataKind::kValue && mentions_erased_global(module_, node.value))) {
    place(id, Group::kNull, 0);
  } else if (node.kind == MetadataKind::kValue) {
    place(id, Group::kValue, values_.size());
    values_.push_back(id);
  } else if (node.distinct) {
    place(id, Group::kDistinct, distinct_.size());
    distinct_.push_back({id});
  } else {
    stack_.push_back({{id}});
  }
}

void MetadataEnumeration::expand(Node& node) {
  const MetadataNode& source = module_.metadata[node.id];
  if (source.kind == MetadataKind::kLocation) {
    visit(source.location.scope);
    visit(source.location.inlined_at);
  } else if (source.kind == MetadataKind::kTuple) {
    for (const MetadataId operand : source.body->operands) visit(operand);
  } else if (source.kind == MetadataKind::kDebugNode) {
    draft(node);
    for (size_t i = 0; i < node.size; ++i) {
      if (node.refers_at(i)) visit(MetadataId(static_cast<uint32_t>(drafts_[node.first_operand + i])));
    }
  }
}

void MetadataEnumeration::place(MetadataId id, Group group, size_t position) {
  constexpr size_t kLimit = size_t{1} << 29;
  if (position >= kLimit) throw InputError(0, "the module has too much metadata for bitcode");
  places_.grow_to(id) = Place{group, static_cast<uint32_t>(position)};
}

uint32_t MetadataEnumeration::string_position(std::string_view text) {
  const auto [position, is_new] = string_positions_.insert(text, static_cast<uint32_t>(strings_.size()));
  if (is_new) strings_.push_back(text);
  return *position;
}

void MetadataEnumeration::finish() {
  const auto first_value = static_cast<uint32_t>(1 + strings_.size());
  const auto first_distinct = static_cast<uint32_t>(first_value + values_.size());
  first_codes_ = {
      0, 0, 1, first_value, first_distinct, static_cast<uint32_t>(first_distinct + distinct_.size())};
}

}  // namespace theriac::bitcode
