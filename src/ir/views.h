// Typed views of instructions, which give the operands their names. CallRef, in ir/call.h, is one more.
//
//   if (const std::optional<StoreRef> store = as<StoreRef>(fn, value)) use(store->address());
//   const LoadRef load(fn, id);  // asserts that the instruction is a load
//
// A view is a function and an id. It reads the instruction anew at each call, so it stays right across
// edits that keep the opcode. The constants such as `kAddress` are operand positions, for
// `Editor::set_operand` and for comparing with a `Use`.
#pragma once

#include <cassert>
#include <optional>
#include <span>
#include <utility>

#include "ir/call.h"

namespace theriac {

// The check wants the constructors of a base to be private, but the views inherit theirs.
// NOLINTBEGIN(bugprone-crtp-constructor-accessibility)

// What all views share. `View::matches` tells whether a value is of the view's kind.
template <typename View>
class InstRef {
 public:
  InstRef(const Function& fn, Value value) : fn_(&fn), id_(value.inst()) { assert(View::matches(fn, value)); }

  InstId id() const { return id_; }
  Opcode op() const { return inst().op; }
  BlockId block() const { return inst().block; }
  Flags flags() const { return inst().flags; }
  bool has(Flags wanted) const { return inst().has(wanted); }

 protected:
  const Function& function() const { return *fn_; }
  const Inst& inst() const { return (*fn_)[id_]; }
  Value operand(uint32_t position) const { return fn_->operand(id_, position); }
  std::span<const Value> operands_from(uint32_t position) const {
    return fn_->operands(id_).subspan(position);
  }

 private:
  const Function* fn_;
  InstId id_;
};

// The view, if the value is of its kind.
template <typename View>
std::optional<View> as(const Function& fn, Value value) {
  return View::matches(fn, value) ? std::optional(View(fn, value)) : std::nullopt;
}

// The base of the views that stand for exactly one opcode.
template <typename View, Opcode kOp>
class OpcodeRef : public InstRef<View> {
 public:
  using InstRef<View>::InstRef;
  static bool matches(const Function& fn, Value value) { return fn.op_of(value) == kOp; }
};

// What the function's own header says of one of its arguments.
inline const AttributeSet& attributes_of_argument(const Function& fn, Value argument) {
  assert(fn.op_of(argument) == Opcode::kArgument);
  return fn.attributes(parameter_slot(fn[argument.inst()].extra));
}

// Memory.

class LoadRef : public OpcodeRef<LoadRef, Opcode::kLoad> {
 public:
  static constexpr uint32_t kAddress = 0;

  using OpcodeRef::OpcodeRef;
  Value address() const { return operand(kAddress); }
  TypeId type() const { return inst().type; }
  Align align() const { return inst().access().align; }
  bool is_simple() const { return inst().is_simple(); }
};

class StoreRef : public OpcodeRef<StoreRef, Opcode::kStore> {
 public:
  static constexpr uint32_t kValue = 0;
  static constexpr uint32_t kAddress = 1;

  using OpcodeRef::OpcodeRef;
  Value value() const { return operand(kValue); }
  Value address() const { return operand(kAddress); }
  TypeId type() const { return function().type_of(value()); }
  Align align() const { return inst().access().align; }
  bool is_simple() const { return inst().is_simple(); }
};

// A load or a store.
class AccessRef : public InstRef<AccessRef> {
 public:
  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    return LoadRef::matches(fn, value) || StoreRef::matches(fn, value);
  }

  bool is_load() const { return op() == Opcode::kLoad; }
  uint32_t address_position() const { return is_load() ? LoadRef::kAddress : StoreRef::kAddress; }
  Value address() const { return operand(address_position()); }
  // What the memory holds afterwards: the load itself, or the stored value.
  Value value() const { return is_load() ? id() : operand(StoreRef::kValue); }
  TypeId type() const { return function().type_of(value()); }
  Align align() const { return inst().access().align; }
  bool is_simple() const { return inst().is_simple(); }
};

// Whether the value is a load or store that is neither volatile nor atomic.
inline bool is_simple_access(const Function& fn, Value value) {
  return AccessRef::matches(fn, value) && fn[value.inst()].is_simple();
}

// A cmpxchg or atomicrmw.
class AtomicUpdateRef : public InstRef<AtomicUpdateRef> {
 public:
  static constexpr uint32_t kAddress = 0;

  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    return fn.op_of(value) == Opcode::kCmpXchg || fn.op_of(value) == Opcode::kAtomicRmw;
  }

  Value address() const { return operand(kAddress); }
  // What an atomicrmw combines with the memory, or what a cmpxchg expects there.
  Value value() const { return operand(1); }
  // Only a cmpxchg has a new value.
  Value new_value() const { return operand(2); }
  // The type of the value in memory.
  TypeId type() const { return function().type_of(value()); }
};

class VAArgRef : public OpcodeRef<VAArgRef, Opcode::kVAArg> {
 public:
  using OpcodeRef::OpcodeRef;
  Value list() const { return operand(0); }
};

class AllocaRef : public OpcodeRef<AllocaRef, Opcode::kAlloca> {
 public:
  using OpcodeRef::OpcodeRef;
  Value count() const { return operand(0); }
  TypeId element_type() const { return inst().allocation().type; }
  Align align() const { return inst().allocation().align; }
};

class GepRef : public OpcodeRef<GepRef, Opcode::kGetElementPtr> {
 public:
  static constexpr uint32_t kBase = 0;

  using OpcodeRef::OpcodeRef;
  Value base() const { return operand(kBase); }
  std::span<const Value> indices() const { return operands_from(kBase + 1); }
  // None unless there is exactly one index, as in the canonical form.
  Value only_index() const { return indices().size() == 1 ? indices()[0] : Value{}; }
  TypeId source_element_type() const { return inst().source_element_type(); }
};

// Calls of intrinsics. Unlike CallRef, these views do not look up any attributes until they are asked to.

// The operand position of a call's argument. The callee comes first.
constexpr uint32_t argument_position(uint32_t index) { return index + 1; }

// The value that a call, invoke or callbr calls.
inline Value called_value(const Function& fn, InstId call) {
  assert(is_call_like(fn[call].op));
  return fn.operand(call, 0);
}

template <typename View>
class IntrinsicRefBase : public InstRef<View> {
 public:
  using InstRef<View>::InstRef;
  Intrinsic intrinsic() const { return intrinsic_of(this->function(), this->id()); }
  Value argument(uint32_t index) const { return this->operand(argument_position(index)); }

 protected:
  Align argument_align(uint32_t index) const {
    const Module& module = this->function().module();
    return module.attributes.parameter(module.call_sites[this->inst().call().site].attributes, index).align;
  }
};

// A call of any known intrinsic.
class IntrinsicRef : public IntrinsicRefBase<IntrinsicRef> {
 public:
  using IntrinsicRefBase::IntrinsicRefBase;
  static bool matches(const Function& fn, Value value) { return intrinsic_of(fn, value) != Intrinsic::kNone; }
};

// What memcpy, memmove and memset share.
template <typename View>
class MemIntrinsicRefBase : public IntrinsicRefBase<View> {
 public:
  static constexpr uint32_t kDestination = argument_position(0);

  using IntrinsicRefBase<View>::IntrinsicRefBase;
  Value destination() const { return this->argument(0); }
  Align destination_align() const { return this->argument_align(0); }
  Value length() const { return this->argument(2); }
  std::optional<uint64_t> constant_length() const {
    return this->function().constants().unsigned_value(length());
  }
  bool is_volatile() const { return this->argument(3) != kFalse; }
};

// NOLINTEND(bugprone-crtp-constructor-accessibility)

// A memcpy, memmove or memset.
class MemIntrinsicRef : public MemIntrinsicRefBase<MemIntrinsicRef> {
 public:
  using MemIntrinsicRefBase::MemIntrinsicRefBase;
  static bool matches(const Function& fn, Value value) {
    return is_memory_intrinsic(intrinsic_of(fn, value));
  }
};

// A memcpy or memmove.
class MemCpyRef : public MemIntrinsicRefBase<MemCpyRef> {
 public:
  static constexpr uint32_t kSource = argument_position(1);

  using MemIntrinsicRefBase::MemIntrinsicRefBase;
  static bool matches(const Function& fn, Value value) { return is_memory_transfer(intrinsic_of(fn, value)); }

  Value source() const { return argument(1); }
  Align source_align() const { return argument_align(1); }
};

class MemSetRef : public MemIntrinsicRefBase<MemSetRef> {
 public:
  using MemIntrinsicRefBase::MemIntrinsicRefBase;
  static bool matches(const Function& fn, Value value) { return is_memset(intrinsic_of(fn, value)); }

  Value byte() const { return argument(1); }
};

// An llvm.lifetime.start or llvm.lifetime.end.
class LifetimeRef : public IntrinsicRefBase<LifetimeRef> {
 public:
  using IntrinsicRefBase::IntrinsicRefBase;
  static bool matches(const Function& fn, Value value) { return is_lifetime_marker(intrinsic_of(fn, value)); }

  Value object() const { return argument(0); }
  bool is_start() const { return intrinsic() == Intrinsic::kLifetimeStart; }
};

class AssumeRef : public IntrinsicRefBase<AssumeRef> {
 public:
  using IntrinsicRefBase::IntrinsicRefBase;
  static bool matches(const Function& fn, Value value) {
    return intrinsic_of(fn, value) == Intrinsic::kAssume;
  }

  Value condition() const { return argument(0); }
  std::span<const Value> bundle_operands() const { return operands_from(argument_position(1)); }
};

// An llvm.masked.load or llvm.masked.store.
class MaskedAccessRef : public IntrinsicRefBase<MaskedAccessRef> {
 public:
  using IntrinsicRefBase::IntrinsicRefBase;
  static bool matches(const Function& fn, Value value) {
    const Intrinsic id = intrinsic_of(fn, value);
    return id == Intrinsic::kMaskedLoad || id == Intrinsic::kMaskedStore;
  }

  bool is_load() const { return intrinsic() == Intrinsic::kMaskedLoad; }
  Value address() const { return argument(is_load() ? 0 : 1); }
  Value mask() const { return argument(is_load() ? 1 : 2); }
  // The stored vector, or the one that gives a load its disabled lanes.
  Value vector() const { return argument(is_load() ? 2 : 0); }
};

// Computations.

// An integer or floating-point operation on two operands, other than a comparison.
class BinaryRef : public InstRef<BinaryRef> {
 public:
  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) { return is_binary(fn.op_of(value)); }

  Value left() const { return operand(0); }
  Value right() const { return operand(1); }
};

// The view, if the value is a binary operation with this opcode.
inline std::optional<BinaryRef> as_binary(const Function& fn, Opcode op, Value value) {
  return fn.op_of(value) == op ? std::optional(BinaryRef(fn, value)) : std::nullopt;
}

// An icmp or fcmp.
class CompareRef : public InstRef<CompareRef> {
 public:
  static constexpr uint32_t kLeft = 0;

  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) { return is_compare(fn.op_of(value)); }

  Predicate predicate() const { return inst().predicate(); }
  Value left() const { return operand(kLeft); }
  Value right() const { return operand(1); }
};

inline std::optional<CompareRef> as_icmp(const Function& fn, Value value) {
  return fn.op_of(value) == Opcode::kICmp ? std::optional(CompareRef(fn, value)) : std::nullopt;
}

// A cast, fneg or freeze.
class UnaryRef : public InstRef<UnaryRef> {
 public:
  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    const Opcode op = fn.op_of(value);
    return is_cast(op) || op == Opcode::kFNeg || op == Opcode::kFreeze;
  }

  Value source() const { return operand(0); }
  TypeId source_type() const { return function().type_of(source()); }
};

// The operand of the value, if that is a cast, fneg or freeze with this opcode. Otherwise none.
inline Value source_of(const Function& fn, Opcode op, Value value) {
  return fn.op_of(value) == op ? UnaryRef(fn, value).source() : Value{};
}

class SelectRef : public OpcodeRef<SelectRef, Opcode::kSelect> {
 public:
  using OpcodeRef::OpcodeRef;
  Value condition() const { return operand(0); }
  Value if_true() const { return operand(1); }
  Value if_false() const { return operand(2); }
  Value arm(bool truth) const { return truth ? if_true() : if_false(); }
  std::span<const Value> arms() const { return operands_from(1); }
};

// A phi or a select: a value that is always one of its alternatives.
class PhiOrSelectRef : public InstRef<PhiOrSelectRef> {
 public:
  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    return fn.op_of(value) == Opcode::kPhi || fn.op_of(value) == Opcode::kSelect;
  }

  // The operand position of the first alternative.
  uint32_t first_position() const { return op() == Opcode::kSelect ? 1 : 0; }
  // Counting takes constant time, while `alternatives` looks at each of them.
  uint32_t alternative_count() const { return function().operand_count(id()) - first_position(); }
  std::span<const Value> alternatives() const { return operands_from(first_position()); }
};

// The two conditions that both have the truth of this one, if it is a true `and` or a false `or`, or a select
// that stands for one of those.
inline std::optional<std::pair<Value, Value>> conjuncts_of(const Function& fn, Value condition, bool truth) {
  if (const std::optional<BinaryRef> both = as_binary(fn, truth ? Opcode::kAnd : Opcode::kOr, condition))
    return std::pair(both->left(), both->right());
  const std::optional<SelectRef> select = as<SelectRef>(fn, condition);
  if (!select || select->arm(!truth) != Value::boolean(!truth)) return std::nullopt;
  return std::pair(select->condition(), select->arm(truth));
}

// Aggregates and vectors. A path is a list of member indices, as i32 constants.

class ExtractValueRef : public OpcodeRef<ExtractValueRef, Opcode::kExtractValue> {
 public:
  using OpcodeRef::OpcodeRef;
  Value aggregate() const { return operand(0); }
  std::span<const Value> path() const { return operands_from(1); }
};

class InsertValueRef : public OpcodeRef<InsertValueRef, Opcode::kInsertValue> {
 public:
  using OpcodeRef::OpcodeRef;
  Value aggregate() const { return operand(0); }
  Value member() const { return operand(1); }
  std::span<const Value> path() const { return operands_from(2); }
};

class ExtractElementRef : public OpcodeRef<ExtractElementRef, Opcode::kExtractElement> {
 public:
  using OpcodeRef::OpcodeRef;
  Value vector() const { return operand(0); }
  Value index() const { return operand(1); }
};

class InsertElementRef : public OpcodeRef<InsertElementRef, Opcode::kInsertElement> {
 public:
  using OpcodeRef::OpcodeRef;
  Value vector() const { return operand(0); }
  Value element() const { return operand(1); }
  Value index() const { return operand(2); }
};

class ShuffleRef : public OpcodeRef<ShuffleRef, Opcode::kShuffleVector> {
 public:
  static constexpr uint32_t kMask = 2;

  using OpcodeRef::OpcodeRef;
  Value first() const { return operand(0); }
  Value second() const { return operand(1); }
  Value mask() const { return operand(kMask); }
};

// Exceptions.

class LandingPadRef : public OpcodeRef<LandingPadRef, Opcode::kLandingPad> {
 public:
  using OpcodeRef::OpcodeRef;
  // Whether every exception stops here, even if no clause takes it.
  bool is_cleanup() const { return inst().extra != 0; }
  std::span<const Value> clauses() const { return operands_from(0); }
};

// Terminators. Their successors are edges of the block.

// A terminator that chooses a successor by a value: a conditional br, or a switch.
class BranchRef : public InstRef<BranchRef> {
 public:
  static constexpr uint32_t kCondition = 0;

  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    const Opcode op = fn.op_of(value);
    return op == Opcode::kSwitch || (op == Opcode::kBr && fn.operand_count(value.inst()) == 1);
  }

  bool is_switch() const { return op() == Opcode::kSwitch; }
  Value condition() const { return operand(kCondition); }
  // Only a switch has labels. Label i leads to successor i + 1, and successor 0 is the default.
  std::span<const Value> labels() const { return operands_from(kCondition + 1); }
  Value label_of(uint32_t successor) const { return operand(kCondition + successor); }
};

// A ret or resume.
class ReturnRef : public InstRef<ReturnRef> {
 public:
  static constexpr uint32_t kValue = 0;

  using InstRef::InstRef;
  static bool matches(const Function& fn, Value value) {
    return fn.op_of(value) == Opcode::kRet || fn.op_of(value) == Opcode::kResume;
  }

  // None for `ret void`.
  Value value() const { return operands_from(kValue).empty() ? Value{} : operand(kValue); }
};

}  // namespace theriac
