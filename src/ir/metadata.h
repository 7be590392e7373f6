// Metadata. Tuples and locations are decoded, because passes read and create them. The nodes that
// describe the source program stay as text and are copied through, never uniqued or renumbered.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/interner.h"
#include "ir/value.h"

namespace theriac {

enum class MetadataKind : uint8_t {
  kNull,         // `null`, or a node that is referred to but not read yet
  kTuple,        // `operands`
  kString,       // `text`, decoded
  kValue,        // `value`, a constant
  kLocation,     // `location`
  kExpression,   // `text` is what stands between the parentheses of `!DIExpression(...)`
  kSpecialized,  // `text` is all of `!DISubprogram(...)` or the like; `operands` are the numbered nodes in it
};

struct Location {
  uint32_t line = 0;
  uint16_t column = 0;
  bool implicit_code = false;
  uint8_t atom_rank = 0;
  uint32_t atom_group = 0;
  MetadataId scope;
  MetadataId inlined_at;
};

// A part of a specialized node's text that must be printed afresh: a constant that mentions a global.
struct MetadataSplice {
  uint32_t offset = 0;
  uint32_t size = 0;
  Value value;
};

struct MetadataBody {
  std::string_view text;
  std::span<const MetadataId> operands;
  std::span<const MetadataSplice> splices;
};

struct MetadataNode {
  static constexpr uint32_t kNoNumber = ~0U;

  MetadataKind kind = MetadataKind::kNull;
  bool distinct = false;
  uint32_t number = kNoNumber;  // the `!number` in the source, which text may refer to
  union {
    const MetadataBody* body = nullptr;
    Value value;
    Location location;
  };
};

// The attachments that the middle end interprets. Any other kind has the number of its interned name.
enum class AttachmentKind : uint32_t {
  kDbg = 1,  // of a global; an instruction's location is not an attachment
  kTbaa,
  kProf,
  kFpMath,
  kRange,
  kTbaaStruct,
  kInvariantLoad,
  kAliasScope,
  kNoAlias,
  kNonTemporal,
  kNonNull,
  kDereferenceable,
  kDereferenceableOrNull,
  kUnpredictable,
  kInvariantGroup,
  kAlign,
  kLoop,
  kAccessGroup,
  kNoUndef,
  kAnnotation,
  kNoSanitize,
  kAssignId,
  kSourceLocation,
};

struct Attachment {
  friend bool operator==(Attachment, Attachment) = default;

  AttachmentKind kind;
  MetadataId node;
};

// Any thread may use it.
class MetadataTable {
 public:
  MetadataTable();

  const MetadataNode& operator[](MetadataId id) const { return nodes_[id]; }
  MetadataKind kind(MetadataId id) const { return nodes_[id].kind; }
  uint32_t size() const { return nodes_.size(); }
  // One more than the highest number in the source.
  uint32_t number_limit() const { return number_limit_; }

  // Each of these is empty for a node of another kind, so malformed metadata needs no special care.
  std::span<const MetadataId> tuple_operands(MetadataId id) const;
  std::string_view text(MetadataId id) const;
  Value value(MetadataId id) const { return kind(id) == MetadataKind::kValue ? nodes_[id].value : Value{}; }
  Location location(MetadataId id) const {
    return kind(id) == MetadataKind::kLocation ? nodes_[id].location : Location{};
  }
  // "DISubprogram" or the like.
  std::string_view specialized_name(MetadataId id) const;
  // The text of a specialized node's field, as written.
  std::string_view field(MetadataId id, std::string_view name) const;
  // The node that a field refers to by number.
  MetadataId node_field(MetadataId id, std::string_view name) const;

  // Equal arguments give the same id, though never that of a numbered node from the source.
  MetadataId tuple(std::span<const MetadataId> operands);
  MetadataId string(std::string_view text);
  MetadataId constant(Value value);
  MetadataId expression(std::string_view text);
  // Always new. Locations are too many to be worth uniquing: compare their fields, not their ids.
  MetadataId create_location(const Location& location, bool distinct = false);
  // A new distinct tuple of itself and the operands: a loop id, an alias scope or a domain.
  MetadataId create_self_referring(std::span<const MetadataId> operands);

  // For the reader, which meets references before definitions. Specialized text is not copied.
  MetadataId reserve(uint32_t number = MetadataNode::kNoNumber);
  void define(MetadataId id, MetadataKind kind, bool distinct, const MetadataBody& body);
  void define(MetadataId id, const Location& location, bool distinct);

  AttachmentKind attachment_kind(std::string_view name) {
    return AttachmentKind(kind_names_.intern(name).index());
  }
  std::string_view name(AttachmentKind kind) const {
    return kind_names_[StringId(static_cast<uint32_t>(kind))];
  }
  AttachmentsId intern(std::span<const Attachment> attachments) { return attachments_.intern(attachments); }
  std::span<const Attachment> operator[](AttachmentsId id) const { return attachments_[id]; }
  MetadataId find(AttachmentsId id, AttachmentKind kind) const;
  // Adds or replaces one attachment, or removes it if the node is null.
  AttachmentsId with(AttachmentsId id, AttachmentKind kind, MetadataId node);

 private:
  const MetadataBody* store(MetadataKind kind, MetadataBody body);
  MetadataId intern_body(MetadataKind kind, const MetadataBody& body);

  Interner<MetadataId, MetadataNode> nodes_;
  uint32_t number_limit_ = 0;
  Arena arena_;
  StringPool kind_names_;
  ListInterner<AttachmentsId, Attachment> attachments_;
};

}  // namespace theriac
