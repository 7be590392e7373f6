// Gives a number to everything that records refer to, in the order of first mention. Pool ids would depend on
// the timing of threads.
//
// All constants and metadata nodes are numbered for the whole module, where LLVM numbers some for one
// function only. A body then needs no tables of its own, and the bodies can be written in parallel.
#pragma once

#include <span>
#include <vector>

#include "base/hash_map.h"
#include "bitcode/write/metadata_enumeration.h"
#include "ir/function.h"

namespace theriac::bitcode {

// The items of one kind, and their positions.
template <typename Key>
class Listing {
 public:
  bool contains(Key key) const { return codes_.get(key) != 0; }
  // Returns whether the key is new. The null id is never listed.
  bool add(Key key) {
    if (!key || contains(key)) return false;
    items_.push_back(key);
    codes_.grow_to(key) = static_cast<uint32_t>(items_.size());
    return true;
  }
  // One more than the position, or zero for the null id.
  uint32_t code(Key key) const { return codes_.get(key); }
  uint32_t operator[](Key key) const { return codes_[key] - 1; }
  std::span<const Key> items() const { return items_; }

 private:
  IdVector<Key, uint32_t> codes_;
  std::vector<Key> items_;
};

// A constant as it is written. Inline assembly is one for each function type that it is called with.
struct ListedConstant {
  Value value;
  TypeId function_type;
};

bool mentions_erased_global(const Module& module, Value value);
// Whether the constant lists the bits of its elements, which then need no numbers of their own.
bool is_plain_data(const Module& module, const Constant& constant);
// What a debug record gives as its operand: poison if the value is gone.
Value described_value(const Function& fn, Value operand);

class Enumeration {
 public:
  Enumeration(Module& module, LlvmVersion version);

  // Of a global or a constant.
  uint32_t value(Value value) const {
    if (value.is_global()) return globals[value.global()];
    return value.is_small() ? small_numbers_.get(value) : pooled_numbers_[value.constant()];
  }
  uint32_t assembly(Value value, TypeId function_type) const {
    return assembly_numbers_.get({value, function_type});
  }
  uint32_t value_count() const { return static_cast<uint32_t>(globals.items().size() + constants.size()); }
  uint64_t convention(StringId name) const { return convention_codes_.get(name); }
  // The position in its function of the block that a `blockaddress` names.
  uint32_t block(const Constant& address) const {
    return block_numbers_.get({address.operands[0], StringId(address.extra)}) - 1;
  }
  // The other functions that take the addresses of this one's blocks.
  std::span<const GlobalId> block_address_users(GlobalId id) const;

  Module& module;
  const LlvmVersion version;
  Listing<TypeId> types;
  Listing<GlobalId> globals;
  std::vector<ListedConstant> constants;
  Listing<AttributeListId> attribute_lists;
  Listing<ComdatId> comdats;
  Listing<StringId> sections;
  Listing<StringId> collectors;
  Listing<StringId> bundle_tags;
  Listing<StringId> sync_scopes;       // those beyond kFixedSyncScopes
  Listing<StringId> attachment_kinds;  // by their numbers in AttachmentKind
  MetadataEnumeration metadata;

 private:
  void add_type(TypeId id) {
    if (!types.contains(id)) add_new_type(id);
  }
  void add_new_type(TypeId id);
  void add_constant(Value value);
  uint32_t add_new_constant(Value value);
  Value written_form(Value value);
  void add_attributes(AttributeListId list);
  void add_convention(StringId name);
  void add_attachments(AttachmentsId attachments);
  void add_header(const Global& global);
  void add_body(const Function& fn);
  void add_instruction(const Function& fn, InstId id);
  void add_call(const Function& fn, InstId id);
  void add_records(const Function& fn, Function::RecordRange records);
  void add_location(MetadataId location);
  void number_address_taken_blocks(const Function& fn);
  void find_block_address_users(GlobalId user, Value value);

  HashMap<Value, uint32_t> small_numbers_;
  // The first constant of a module without globals has the number zero, so a set says which have one.
  IdVector<ConstantId, uint32_t> pooled_numbers_;
  IdSet<ConstantId> numbered_constants_;
  HashMap<std::pair<Value, TypeId>, uint32_t> assembly_numbers_;
  HashMap<StringId, uint64_t> convention_codes_;
  IdSet<CallSiteId> seen_sites_;
  IdSet<AttachmentsId> seen_attachments_;
  MetadataId last_location_;
  IdSet<GlobalId> has_block_numbers_;
  HashMap<std::pair<Value, StringId>, uint32_t> block_numbers_;  // one more than the position
  HashMap<GlobalId, std::vector<GlobalId>> block_address_users_;
};

}  // namespace theriac::bitcode
