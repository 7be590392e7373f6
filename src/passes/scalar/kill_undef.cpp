// Upgrades a function to a world without undef, in which fresh memory is poison (docs/semantics.md).
//
// An undef operand becomes `freeze poison`, and undef inside a constant becomes zero. A load whose value may
// be of use though some of its bits are uninitialized becomes a freezing load, or one poison bit would spoil
// the others. Both only pick one of the values that were possible, so a doubt is settled by freezing.
#include <algorithm>

#include "analysis/use_index.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// What becomes of a loaded value, from the most demanding to the least.
enum class Fate : uint8_t { kNeedsEveryBit, kPassedOn, kTakenApart };

// A larger aggregate is copied with `memcpy` by any front end, and would make too many loads.
constexpr uint64_t kMaxSplitBytes = 256;
// A value is followed through so many phis and the like.
constexpr size_t kMaxCarriers = 32;

Value without_undef(ConstantPool& constants, Value value) {
  if (!value.is_pooled()) return value;
  if (constants.is_undef(value)) return constants.zero(constants[value].type);
  SmallVector<Value> operands;
  for (const Value operand : constants[value].operands) operands.push_back(without_undef(constants, operand));
  return std::ranges::equal(operands, constants[value].operands) ? value
                                                                 : constants.with_operands(value, operands);
}

// Pointers are not, since their bits would not carry their provenance.
bool has_plain_bytes(const TypeTable& types, TypeId type) {
  const Type& lane = types[types.scalar(type)];
  return (lane.is_integer() || lane.is_float()) && lane.bits % 8 == 0 && !types[type].scalable;
}

// By the name that clang gives its type.
bool holds_union(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_array()) return holds_union(types, type.element);
  return type.is_struct() &&
         (type.name.starts_with("union.") ||
          std::ranges::any_of(type.members, [&](TypeId member) { return holds_union(types, member); }));
}

class UndefKiller {
 public:
  explicit UndefKiller(PassContext& context)
      : context_(context), fn_(context.fn), edit_(context.edit), constants_(fn_.module().constants) {}

  void run() {
    std::vector<InstId> all;
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) all.push_back(id);
    }
    std::vector<InstId> loads;
    const UseIndex& uses = context_.analyses.uses();
    std::ranges::copy_if(all, std::back_inserter(loads), [&](InstId id) { return needs_freezing(uses, id); });
    for (const InstId id : all) {
      replace_operands(id);
      for (const RecordId record : fn_.records_after(id)) replace_operands(record);
    }
    for (const BlockId block : fn_.blocks()) {
      for (const RecordId record : fn_.leading_records(block)) replace_operands(record);
    }
    for (const InstId load : loads) freeze_load(load);
  }

 private:
  // One for each type serves the whole function.
  Value frozen_poison(TypeId type) {
    const auto found = std::ranges::find(frozen_, type, [&](InstId id) { return fn_[id].type; });
    if (found != frozen_.end()) return *found;
    const InstId id = frozen_.emplace_back(edit_.create({Opcode::kFreeze, type}, {constants_.poison(type)}));
    edit_.prepend(fn_.entry(), id);
    return id;
  }

  bool must_be_constant(InstId id, uint32_t position) const {
    if (fn_[id].op == Opcode::kAlloca || is_exception_pad(fn_[id].op)) return true;
    if (!is_call_like(fn_[id].op) || position == 0) return false;
    const CallRef call(fn_, id);
    return call.is_inline_asm() ||
           (position <= call.argument_count() && call.parameter_has(position - 1, Attribute::kImmArg));
  }

  // An undef lane of a shuffle's mask means poison already.
  Value shuffle_mask(Value mask) {
    const TypeId type = fn_.type_of(mask);
    if (constants_.is_undef(mask)) return constants_.poison(type);
    if (constants_.kind(mask) != ConstantKind::kAggregate) return mask;
    SmallVector<Value> lanes;
    for (const Value lane : constants_[mask].operands)
      lanes.push_back(constants_.is_undef(lane) ? constants_.poison(kI32) : lane);
    return constants_.aggregate(type, lanes);
  }

  Value replacement(InstId id, uint32_t position) {
    const Value old = fn_.operand(id, position);
    if (fn_[id].op == Opcode::kShuffleVector && position == ShuffleRef::kMask) return shuffle_mask(old);
    if (!constants_.is_undef(old)) return without_undef(constants_, old);
    const TypeId type = fn_.type_of(old);
    // Only a value with a size can be frozen, or is sure to have a zero.
    if (fn_[id].op == Opcode::kFreeze || !fn_.types()[type].sized) return constants_.poison(type);
    return must_be_constant(id, position) ? constants_.zero(type) : frozen_poison(type);
  }

  void replace_operands(InstId id) {
    for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
      const Value value = replacement(id, i);
      if (value == fn_.operand(id, i)) continue;
      edit_.set_operand(id, i, value);
      context_.count({"kill-undef", "operands replaced"});
    }
  }

  void replace_operands(RecordId id) {
    SmallVector<Value> operands;
    for (const Value old : fn_.operands(id))
      operands.push_back(constants_.is_undef(old) ? constants_.poison(fn_.type_of(old))
                                                  : without_undef(constants_, old));
    if (!std::ranges::equal(operands, fn_.operands(id))) edit_.set_record(id, fn_[id], operands);
  }

  // Nothing if the user only hands the bits on, so that its own uses decide.
  std::optional<Fate> fate_at(Use use) const {
    using enum Opcode;
    const Opcode op = fn_[use.user].op;
    if (op == kPhi || op == kSelect || op == kZExt || op == kSExt || op == kXor) return std::nullopt;
    if (is_bitwise(op) || is_shift(op) || op == kTrunc || op == kBitCast || op == kFreeze)
      return Fate::kTakenApart;
    const bool is_promised =
        op == kRet
            ? fn_.attributes(kResultSlot).has(Attribute::kNoUndef)
            : is_call_like(op) && CallRef(fn_, use.user).parameter_has(use.position - 1, Attribute::kNoUndef);
    const bool computes = op >= kAdd && op <= kGetElementPtr;
    return is_promised || computes || op == kSwitch || op == kAlloca ? Fate::kNeedsEveryBit : Fate::kPassedOn;
  }

  Fate fate_of(const UseIndex& uses, InstId load) const {
    Fate fate = Fate::kNeedsEveryBit;
    SmallVector<InstId> carriers = {load};
    for (size_t i = 0; i < carriers.size(); ++i) {
      if (i == kMaxCarriers) return Fate::kTakenApart;
      for (const Use use : uses[carriers[i]]) {
        const std::optional<Fate> here = fate_at(use);
        if (!here && std::ranges::find(carriers, use.user) == carriers.end()) carriers.push_back(use.user);
        fate = std::max(fate, here.value_or(fate));
      }
    }
    return fate;
  }

  // Whether the load reads one scalar of the source program, and so no union, bit-field or padding.
  bool reads_scalar(const UseIndex& uses, InstId load) {
    const MetadataTable& metadata = fn_.module().metadata;
    const std::span<const MetadataId> tag =
        metadata.tuple_operands(fn_.attachment(load, AttachmentKind::kTbaa));
    // A tag lists the base type and then the accessed type. A type begins with its name.
    const std::span<const MetadataId> accessed =
        metadata.tuple_operands(tag.size() >= 2 ? tag[1] : MetadataId{});
    if (!accessed.empty()) return metadata.text(accessed.front()) != "omnipotent char";
    const InstId slot = fn_.as(Opcode::kAlloca, LoadRef(fn_, load).address());
    if (!slot || fn_[slot].allocation().type != fn_[load].type) return false;
    const auto is_whole = [&](Use use) {
      const Inst& user = fn_[use.user];
      if (user.op == Opcode::kStore)
        return use.position == StoreRef::kAddress && StoreRef(fn_, use.user).type() == fn_[load].type;
      return user.op == Opcode::kLoad ? user.type == fn_[load].type
                                      : is_lifetime_marker(intrinsic_of(fn_, use.user));
    };
    if (examined_slots_.insert(slot) && std::ranges::all_of(uses[slot], is_whole)) scalar_slots_.insert(slot);
    return scalar_slots_.contains(slot);
  }

  bool reads_union(InstId load) const {
    const Value address = LoadRef(fn_, load).address();
    if (const InstId gep = fn_.as(Opcode::kGetElementPtr, address))
      return holds_union(fn_.types(), fn_[gep].source_element_type());
    const InstId slot = fn_.as(Opcode::kAlloca, address);
    return slot && holds_union(fn_.types(), fn_[slot].allocation().type);
  }

  bool needs_freezing(const UseIndex& uses, InstId id) {
    const Inst& inst = fn_[id];
    if (inst.op != Opcode::kLoad || !inst.is_simple() || fn_.attachment(id, AttachmentKind::kNoUndef))
      return false;
    if (!can_freeze(inst.type, id) || fn_.types()[inst.type].store_size() > kMaxSplitBytes) return false;
    const Fate fate = fate_of(uses, id);
    return fate == Fate::kTakenApart || (fate == Fate::kPassedOn && !reads_scalar(uses, id));
  }

  // Whether some part of this type, as the load reads it, can be frozen bit by bit.
  bool can_freeze(TypeId id, InstId load) const {
    const Type& type = fn_.types()[id];
    if (type.scalable || type.bits == 0) return false;
    if (type.is_struct())
      return std::ranges::any_of(type.members, [&](TypeId member) { return can_freeze(member, load); });
    if (type.is_array()) return can_freeze(type.element, load);
    return id == kPtr ? reads_union(load)
                      : has_plain_bytes(fn_.types(), id) || fn_.types().has_byte_lanes(id);
  }

  // The pointer itself if it is whole, and else one that is made of the frozen bits.
  static Value mended_pointer(Builder& builder, Value pointer, Value bits, TypeId integer) {
    const Value whole = builder.freeze(pointer);
    const Value is_whole =
        builder.compare(Predicate::kEq, builder.cast(Opcode::kPtrToInt, whole, integer), bits);
    return builder.select(is_whole, whole, builder.cast(Opcode::kIntToPtr, bits, kPtr));
  }

  // An aggregate is loaded field by field.
  Value load_frozen(Builder& builder, InstId original, TypeId type, uint64_t offset) {
    TypeTable& types = fn_.module().types;
    if (types[type].is_aggregate() && can_freeze(type, original)) {
      Value whole = constants_.poison(type);
      for (uint32_t i = 0; i < types[type].element_count(); ++i) {
        const Value field =
            load_frozen(builder, original, types[type].element_at(i), offset + types.offset_of(type, i));
        whole = builder.insert_value(whole, field, i);
      }
      return whole;
    }
    const Value address =
        builder.pointer_add(LoadRef(fn_, original).address(), static_cast<int64_t>(offset), Flags::kNone);
    const Align align = fn_[original].access().align.at_offset(offset);
    if (!can_freeze(type, original)) return builder.load(type, address, align);
    // A byte type is frozen bit by bit as it is.
    const InstId bits =
        builder.load(types.has_byte_lanes(type) ? type : types.vector(kI1, types[type].bits), address, align);
    for (const AttachmentKind kind :
         {AttachmentKind::kTbaa, AttachmentKind::kAliasScope, AttachmentKind::kNoAlias}) {
      if (type == fn_[original].type) edit_.set_attachment(bits, kind, fn_.attachment(original, kind));
    }
    const TypeId plain = type == kPtr ? types.integer(static_cast<uint32_t>(types[type].bits)) : type;
    const Value frozen = builder.cast(Opcode::kBitCast, builder.freeze(bits), plain);
    return type == kPtr ? mended_pointer(builder, builder.load(type, address, align), frozen, plain) : frozen;
  }

  void freeze_load(InstId load) {
    Builder builder(edit_, load);
    const Value frozen = load_frozen(builder, load, fn_[load].type, 0);
    edit_.set_name(frozen.inst(), fn_.name(load));
    edit_.replace(load, frozen);
    context_.count({"kill-undef", "loads frozen"});
  }

  PassContext& context_;
  const Function& fn_;
  Editor& edit_;
  ConstantPool& constants_;
  std::vector<InstId> frozen_;
  IdSet<InstId> examined_slots_;
  IdSet<InstId> scalar_slots_;
};

}  // namespace

void run_kill_undef(PassContext& context) { UndefKiller(context).run(); }

}  // namespace theriac
