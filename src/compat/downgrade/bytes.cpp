// Does without the byte type. Inside a function a value of N bytes becomes `<N x i8>`, which keeps the poison
// of each byte apart, and is how the passes move unknown bytes for the older versions. A vector is passed and
// laid out differently, so a byte type that other code or memory can see is an obstacle.
#include <algorithm>

#include "base/small_vector.h"
#include "compat/downgrade/steps.h"
#include "ir/builder.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

// The folder converts constants up to this size.
constexpr uint64_t kMaxReplacedBytes = 1024;

// Whether the type has byte lanes, and `<N x i8>` can stand for it in each instruction.
bool is_replaceable(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.store_size() > kMaxReplacedBytes) return false;
  return type.is_byte() ? type.bits % 8 == 0
                        : type.is_fixed_vector() && types.has_byte_lanes(id) && types[type.element].bits == 8;
}

class ByteObstacleFinder {
 public:
  explicit ByteObstacleFinder(const Module& module) : module_(module), types_(module.types) {}

  std::optional<Obstacle> run() {
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_[id];
      if (global.erased) continue;
      look_at(global.value_type, global.source_offset, " in a global");
      for (const TypeId part : parts_of(types_[global.value_type]))
        look_at(part, global.source_offset, global.is_function() ? " in a signature" : " in a global");
      look_at(global.attributes, global.source_offset);
      if (global.body) look_at(*global.body);
    }
    look_at_pools();
    return found_;
  }

 private:
  static SmallVector<TypeId> parts_of(const Type& type) {
    SmallVector<TypeId> parts(type.members);
    if (type.element && !type.is_vector()) parts.push_back(type.element);
    return parts;
  }

  void look_at(TypeId type, uint32_t offset, std::string_view circumstance) {
    if (found_ || !types_.has_byte_lanes(type)) return;
    found_ = {kByteTypeSince, offset, "b" + std::to_string(types_[types_.scalar(type)].bits), circumstance};
  }

  void look_at(AttributeListId list, uint32_t offset) {
    for (const AttributeSetId set : module_.attributes[list])
      look_at(module_.attributes[set].type, offset, " in an attribute");
  }

  void look_at(const Function& fn) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        const Inst& inst = fn[id];
        const uint32_t offset = fn.annotations(id).source_offset;
        const bool is_access = inst.op == Opcode::kLoad || inst.op == Opcode::kStore;
        const bool is_private = is_access ? inst.is_simple() : is_pure(inst.op) || inst.op == Opcode::kPhi;
        if (is_call_like(inst.op)) look_at(module_.call_sites[inst.call().site].attributes, offset);
        const auto look_at_value = [&](TypeId type) {
          if (!is_private || !is_replaceable(types_, type)) look_at(type, offset, " in this instruction");
        };
        look_at_value(inst.type);
        for (const Value operand : fn.operands(id)) look_at_value(fn.type_of(operand));
      }
    }
  }

  void look_at_pools() {
    for (uint32_t i = kPtr.index(); i < types_.size(); ++i) {
      for (const TypeId part : parts_of(types_[TypeId(i)])) look_at(part, 0, " inside another type");
    }
    for (uint32_t i = 1; i < module_.constants.size(); ++i) {
      const Constant& constant = module_.constants[ConstantId(i)];
      if (constant.kind != ConstantKind::kExpression) continue;
      const TypeId input = constant.op == Opcode::kGetElementPtr
                               ? TypeId(constant.extra)
                               : module_.type_of_constant(constant.operands[0]);
      for (const TypeId type : {constant.type, input}) look_at(type, 0, " in a constant expression");
    }
    for (uint32_t i = 1; i < module_.metadata.size(); ++i) {
      if (const Value value = module_.metadata.value(MetadataId(i)))
        look_at(module_.type_of_constant(value), 0, " in metadata");
    }
  }

  const Module& module_;
  const TypeTable& types_;
  std::optional<Obstacle> found_;
};

class ByteReplacer {
 public:
  explicit ByteReplacer(Function& fn) : fn_(fn), edit_(fn), types_(fn.types()) {}

  void run() {
    std::vector<InstId> casts;
    for (const BlockId block : fn_.blocks()) {
      replace_in(fn_.leading_records(block));
      for (const InstId id : fn_.insts(block)) {
        if (fn_[id].op == Opcode::kBitCast) casts.push_back(id);
        replace_in(id);
        replace_in(fn_.records_after(id));
      }
    }
    for (const InstId id : casts) mend_pointer_cast(id);
  }

 private:
  TypeId as_register(TypeId type) {
    if (!types_.has_byte_lanes(type)) return type;
    return types_[type].is_byte() && types_[type].bits == 8 ? kI8
                                                            : types_.vector(kI8, types_[type].store_size());
  }

  // The type of the same size and alignment.
  TypeId as_memory(TypeId type) {
    if (!types_.has_byte_lanes(type)) return type;
    return types_.with_shape_of(type,
                                types_.integer(static_cast<uint32_t>(types_[types_.scalar(type)].bits)));
  }

  Value replacement(Value value) {
    if (!value.is_pooled() || !types_.has_byte_lanes(fn_.type_of(value))) return value;
    const TypeId type = as_register(fn_.type_of(value));
    const Value folded = fold(fn_.module(), Opcode::kBitCast, Flags::kNone, type, 0, {&value, 1});
    // Only a debug record can hold a constant that does not fold, and it can do without a value.
    return folded ? folded : fn_.constants().poison(type);
  }

  void replace_in(InstId id) {
    for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
      const Value value = replacement(fn_.operand(id, i));
      if (value != fn_.operand(id, i)) edit_.set_operand(id, i, value);
    }
    Operation operation = fn_[id].operation();
    operation.type = as_register(operation.type);
    if (operation.op == Opcode::kGetElementPtr) operation.extra = as_memory(TypeId(operation.extra)).index();
    if (operation.op == Opcode::kAlloca) {
      AllocaInfo info = fn_[id].allocation();
      info.type = as_memory(info.type);
      operation.extra = info.pack();
    }
    if (operation != fn_[id].operation()) edit_.set_operation(id, operation);
  }

  void replace_in(Function::RecordRange records) {
    for (const RecordId id : records) {
      SmallVector<Value> operands(fn_.operands(id));
      for (Value& operand : operands) operand = replacement(operand);
      if (!std::ranges::equal(operands, fn_.operands(id)))
        edit_.set_record(id, DebugRecord(fn_[id]), operands);
    }
  }

  // Only a byte type can be cast to and from a pointer, so the way now leads through an integer.
  void mend_pointer_cast(InstId id) {
    const Value source = fn_.operand(id, 0);
    const TypeId from = fn_.type_of(source);
    const TypeId to = fn_[id].type;
    const bool is_from_pointer = types_.is_pointer(types_.scalar(from));
    if (is_from_pointer == types_.is_pointer(types_.scalar(to))) return;
    const TypeId pointer = is_from_pointer ? from : to;
    const TypeId integer = types_.with_shape_of(
        pointer, types_.integer(static_cast<uint32_t>(types_[types_.scalar(pointer)].bits)));
    Builder build(edit_, id);
    edit_.set_operand(id, 0,
                      build.cast(is_from_pointer ? Opcode::kPtrToInt : Opcode::kBitCast, source, integer));
    if (!is_from_pointer) edit_.set_operation(id, {Opcode::kIntToPtr, to});
  }

  const Function& fn_;
  Editor edit_;
  TypeTable& types_;
};

}  // namespace

bool has_byte_types(const Module& module) {
  for (uint32_t i = kPtr.index(); i < module.types.size(); ++i) {
    if (module.types[TypeId(i)].is_byte()) return true;
  }
  return false;
}

std::optional<Obstacle> find_byte_obstacle(const Module& module) {
  return has_byte_types(module) ? ByteObstacleFinder(module).run() : std::nullopt;
}

void replace_byte_types(Function& fn) { ByteReplacer(fn).run(); }

}  // namespace theriac
