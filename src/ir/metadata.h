// Metadata: tuples, strings, constants, and the locations, expressions and nodes of debug information.
//
// Debug nodes are most of a module that is compiled with -g, and passes look at few of them. So a reader may
// leave one encoded in a form of its own, and tell only its kind and the nodes that it refers to. Its fields
// are decoded when somebody asks. See ir/debug_node.h.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "base/hash_map.h"
#include "base/interner.h"
#include "base/small_vector.h"
#include "ir/value.h"

namespace theriac {

class Module;
// These are in ir/debug_schema.h.
enum class DebugKind : uint8_t;
enum class DebugKey : uint8_t;

enum class MetadataKind : uint8_t {
  kNull,        // `null`, or a node that is referred to but not read yet
  kTuple,       // `operands`
  kString,      // `text`, decoded
  kValue,       // `value`, a constant
  kLocation,    // `location`
  kExpression,  // `elements`: the operations of a DIExpression, each followed by its operands
  kDebugNode,   // `fields`, or else `text` as a reader encodes them; `operands` are the nodes that it refers
                // to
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

// A word that the schema has no number for, or an integer of more than 64 bits. It is written back as it is.
struct DebugLiteral {
  friend bool operator==(DebugLiteral, DebugLiteral) = default;

  std::string_view text;
};

// A null MetadataId is `null`, and `int64_t` is for negative numbers only. Booleans, flags and DWARF's
// constants are unsigned numbers.
using DebugValue = std::variant<MetadataId, uint64_t, int64_t, std::string_view, DebugLiteral>;

struct DebugField {
  DebugKey key;
  DebugValue value;
};

using DebugFields = SmallVector<DebugField, 16>;

struct MetadataBody {
  std::string_view text;
  std::span<const MetadataId> operands;
  std::span<const uint64_t> elements;
  std::span<const DebugField> fields;
};

struct MetadataNode {
  bool is_encoded() const { return kind == MetadataKind::kDebugNode && !body->text.empty(); }

  MetadataKind kind = MetadataKind::kNull;
  DebugKind debug_kind{};  // none unless it is a debug node
  bool distinct = false;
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
  kNoFpClass,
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
  // Decodes a debug node that a reader has left encoded. Any thread may call it. Throws InputError.
  using Decoder = void (*)(Module& module, const MetadataNode& node, DebugFields& fields);

  explicit MetadataTable(Module& module);
  // For the copy of a module.
  MetadataTable(const MetadataTable& other, Module& module);

  const MetadataNode& operator[](MetadataId id) const { return nodes_[id]; }
  MetadataKind kind(MetadataId id) const { return nodes_[id].kind; }
  uint32_t size() const { return nodes_.size(); }

  // Each of these is empty for a node of another kind, so malformed metadata needs no special care.
  std::span<const MetadataId> tuple_operands(MetadataId id) const;
  std::string_view text(MetadataId id) const;
  Value value(MetadataId id) const { return kind(id) == MetadataKind::kValue ? nodes_[id].value : Value{}; }
  Location location(MetadataId id) const {
    return kind(id) == MetadataKind::kLocation ? nodes_[id].location : Location{};
  }
  std::span<const uint64_t> elements(MetadataId id) const {
    return kind(id) == MetadataKind::kExpression ? nodes_[id].body->elements : std::span<const uint64_t>();
  }
  // Nothing unless it is a debug node that can be decoded. The result is kept for the next call.
  std::optional<std::span<const DebugField>> fields(MetadataId id) const;
  // The same for a single visit to many nodes, which is not worth keeping. Returns whether there are fields.
  bool copy_fields(MetadataId id, DebugFields& fields) const;

  // Equal arguments give the same id, though never that of a numbered node from the source.
  MetadataId tuple(std::span<const MetadataId> operands);
  MetadataId string(std::string_view text);
  MetadataId constant(Value value);
  MetadataId expression(std::span<const uint64_t> elements);
  // Always new. Locations are too many to be worth uniquing: compare their fields, not their ids.
  MetadataId create_location(const Location& location, bool distinct = false);
  // A new distinct tuple of itself and the operands: a loop id, an alias scope or a domain.
  MetadataId create_self_referring(std::span<const MetadataId> operands);

  // A new node that is defined later, since references may come before definitions. A node can be defined
  // again, but only while no other thread can see it.
  MetadataId reserve() { return nodes_.add_distinct({}); }
  void define(MetadataId id, MetadataKind kind, bool distinct, const MetadataBody& body);
  void define(MetadataId id, DebugKind kind, bool distinct, std::span<const DebugField> fields);
  // The bytes are not copied, and must live as long as the module. A decoder must be set.
  void define_encoded(MetadataId id, DebugKind kind, bool distinct, std::string_view bytes,
                      std::span<const MetadataId> references);
  void set_decoder(Decoder decoder) { decoder_ = decoder; }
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

  Module& module_;
  Interner<MetadataId, MetadataNode> nodes_;
  mutable Arena arena_;
  StringPool kind_names_;
  ListInterner<AttachmentsId, Attachment> attachments_;
  Decoder decoder_ = nullptr;
  mutable std::mutex decoded_mutex_;
  mutable HashMap<MetadataId, std::optional<std::span<const DebugField>>> decoded_;
};

}  // namespace theriac
