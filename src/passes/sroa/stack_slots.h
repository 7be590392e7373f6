// The allocas of a function, each with the byte ranges that instructions access in it.
#pragma once

#include <deque>
#include <vector>

#include "passes/pass.h"

namespace theriac::sroa {

struct Slice {
  enum class Kind : uint8_t {
    kLoad,
    kStore,
    kFill,
    kCopyIn,
    kCopyOut,
    kLifetimeStart,
    kLifetimeEnd,
    kAssume
  };

  bool is_typed() const { return kind == Kind::kLoad || kind == Kind::kStore; }
  bool is_copy() const { return kind == Kind::kCopyIn || kind == Kind::kCopyOut; }
  bool is_access() const { return kind < Kind::kLifetimeStart; }
  bool reads() const { return kind == Kind::kLoad || kind == Kind::kCopyOut; }

  InstId inst;
  Kind kind = Kind::kLoad;
  TypeId type;  // of a load or store
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct Slot {
  InstId alloca;
  uint32_t size = 0;
  // Uses of the address that are no slices. If there is one, the slot must stay as it is.
  uint32_t other_uses = 0;
  bool is_in_program_order = true;
  bool is_queued = false;
  bool is_gone = false;
  std::vector<Slice> slices;
  std::vector<DebugRecord> declarations;
};

class StackSlots {
 public:
  explicit StackSlots(PassContext& context) : context_(context), fn_(context.fn) {}

  // Scans the function, unless its entry block has no alloca. If slots may be split, a load of a byte type
  // that is stored at once counts as the copy that it is, whose instruction is the store.
  void collect(bool may_split);
  uint32_t size() const { return count_; }
  Slot& operator[](uint32_t index) { return slots_[index]; }
  // Whether some load, like a freezing one, tells the poison bits of a byte from the others.
  bool reads_single_bits() const { return reads_single_bits_; }

  // Whether copies travel in byte types. They must if the function has some already.
  bool uses_byte_types() const { return uses_byte_types_; }

  // Adds an alloca or an access that was made after the scan. A slot that gains a slice is put on `changed`.
  Slot& add_slot(InstId alloca, uint32_t size);
  void add_user(InstId id);
  std::vector<Slot*> changed;
  // The stores of bytes that are only moved, wherever they go.
  std::vector<InstId> byte_stores;

 private:
  struct SlotAddress {
    Slot* slot = nullptr;
    int64_t offset = 0;
  };

  SlotAddress address_of(Value value) const {
    return value.is_local() ? addresses_.get(value.inst()) : SlotAddress{};
  }
  void visit(InstId id);
  void visit_call(InstId id);
  bool starts_copy(InstId load) const;
  void visit_copy(InstId store);
  void visit_access(InstId id, Slice::Kind kind, Value address, TypeId type);
  void add_slice(Slice slice, SlotAddress address, uint64_t size);
  void note_declarations(Function::RecordRange records);

  PassContext& context_;
  const Function& fn_;
  std::deque<Slot> slots_;  // those past `count_` only keep their storage
  uint32_t count_ = 0;
  SparseTable<InstId, SlotAddress> addresses_;
  bool is_scanning_ = false;
  bool may_split_ = false;
  bool reads_single_bits_ = false;
  bool uses_byte_types_ = false;
};

}  // namespace theriac::sroa
