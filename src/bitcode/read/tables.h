// What the numbers in a module's records stand for. Complete before any body is read.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "base/hash_map.h"
#include "bitcode/read/cursor.h"
#include "ir/function.h"

namespace theriac::bitcode {

// The values or the metadata that records can name. A function's own items are numbered after the module's.
template <typename T>
class Numbered {
 public:
  // Keeps the storage.
  void restart_after(const Numbered& module) {
    outer_ = module.own_;
    own_.clear();
  }
  size_t size() const { return outer_.size() + own_.size(); }
  const T& operator[](size_t index) const {
    return index < outer_.size() ? outer_[index] : own_[index - outer_.size()];
  }
  void push_back(const T& item) { own_.push_back(item); }
  void set(size_t index, const T& item) { own_[index - outer_.size()] = item; }

 private:
  std::span<const T> outer_;
  std::vector<T> own_;
};

// Bitcode names a type or constant once, however often others contain it, so a few records can stand for a
// tree of any size. Printing and folding walk that tree.
struct Extent {
  static constexpr uint32_t kMaxParts = 1U << 26;
  // Instructions can use a constant of so many parts without being charged for it.
  static constexpr uint32_t kFreeParts = 1U << 12;

  // Fails if the whole grows too deep or too large.
  void add_part(Extent part, const Record& record);

  uint32_t depth = 0;
  uint32_t parts = 1;
};

struct MetadataEntry {
  enum class Kind : uint8_t {
    kId,      // `first` is a MetadataId, and `second` its size if that is printed at each use
    kString,  // `second` bytes at the offset `first` of the file; most never need an id
    kLocal,   // the instruction or argument with the number `first` and the type `second`
    kList,    // a DIArgList of `second` values, the first at that position in MetadataReader::list_items
  };
  Kind kind = Kind::kId;
  uint32_t first = 0;
  uint32_t second = 0;
};

struct ModuleTables {
  TypeId type(Record& record) const { return record.next_of(types, "type"); }
  // Refuses void, functions and the like.
  TypeId value_type(Record& record) const;
  Align alignment(const Record& record, uint64_t code) const {
    return {static_cast<uint8_t>(record.checked(code - 1, Align::kMaxLog2, "logarithm of an alignment"))};
  }
  AttributeListId attribute_list(const Record& record, uint64_t code) const {
    return code == 0 ? AttributeListId{} : record.pick(attribute_lists, code - 1, "list of attributes");
  }
  StringId convention(const Record& record, uint64_t code) const;
  // The handle that both a `blockaddress` and its block carry.
  StringId address_label(uint64_t block) const { return module.strings.intern('\0' + std::to_string(block)); }
  // A few things take far more memory than bits, such as an integer of a huge type. This fails once they
  // add up to more than the size of the file justifies.
  void charge(const Record& record, uint64_t bytes) const;
  // The same for one use of a constant, which is printed and folded with all its parts. Returns their number.
  uint32_t charge_parts(const Record& record, Value constant) const;

  Module& module;
  Stream stream;
  // Unknown if the producer, such as Apple's clang, has a name of its own. The file may then be of any age.
  std::optional<LlvmVersion> version;
  LlvmVersion needed_version = kOldestLlvm;  // to write the types back
  bool upgrades_intrinsics = true;
  bool drops_debug_info = false;
  bool has_old_expressions = false;
  bool has_large_constants = false;  // see Extent::kFreeParts

  std::vector<TypeId> types;
  // By the number of a function type: what each parameter points to, if some are typed pointers.
  HashMap<uint64_t, std::vector<TypeId>> pointees;
  std::vector<AttributeListId> attribute_lists;
  // A function such as `llvm.dbg.value` has no value, since each call of it becomes a record.
  Numbered<Value> values;
  HashMap<uint64_t, DebugRecord::Kind> debug_intrinsics;
  HashMap<Value, Extent> extents;  // of the constants that have operands
  Numbered<MetadataEntry> metadata;
  HashMap<uint64_t, AttachmentKind> attachment_kinds;
  std::vector<StringId> bundle_tags;
  std::vector<StringId> sync_scopes;
  IdVector<GlobalId, BlockPlace> bodies;
  // The numbers of the blocks that `blockaddress` constants name, anywhere in the file. Each list is sorted.
  HashMap<GlobalId, std::vector<uint64_t>> address_taken_blocks;

  mutable std::atomic<uint64_t> charged = 0;
};

uint32_t checked_width(const Record& record, uint64_t width);
// An integer as its signed words, of which the high ones may be left out.
WideInt read_wide_integer(const ModuleTables& tables, Record& record, uint64_t width, uint64_t word_count);
// The ends of a range of integers of that width.
std::array<WideInt, 2> read_range(const ModuleTables& tables, Record& record, uint64_t width);

}  // namespace theriac::bitcode
