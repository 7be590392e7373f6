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

  // Scans the function, unless its entry block has no alloca.
  void collect();
  uint32_t size() const { return count_; }
  Slot& operator[](uint32_t index) { return slots_[index]; }
  // Whether some load, like a freezing one, tells the poison bits of a byte from the others.
  bool reads_single_bits() const { return reads_single_bits_; }

  // For instructions that are made afterwards. A slot that gains a slice is put on `changed`.
  Slot& add_slot(InstId alloca, uint32_t size);
  void add_user(InstId id);
  std::vector<Slot*> changed;

 private:
  struct Address {
    Slot* slot = nullptr;
    int64_t offset = 0;
  };

  Address address_of(Value value) const {
    return value.is_local() ? addresses_.get(value.inst()) : Address{};
  }
  void visit(InstId id);
  void visit_call(InstId id);
  void visit_access(InstId id, Slice::Kind kind, Value address, TypeId type);
  void add_slice(Slice slice, Address address, uint64_t size);
  void note_declarations(Function::RecordRange records);

  PassContext& context_;
  const Function& fn_;
  std::deque<Slot> slots_;  // those past `count_` only keep their storage
  uint32_t count_ = 0;
  SparseTable<InstId, Address> addresses_;
  bool is_scanning_ = false;
  bool reads_single_bits_ = false;
};

}  // namespace theriac::sroa
