#include "analysis/address.h"

#include "analysis/allocation.h"
#include "ir/views.h"
#include "semantics/fold_address.h"

namespace theriac {
namespace {

constexpr unsigned kMaxAddressSteps = 8;
constexpr unsigned kMaxIndexSteps = 6;
constexpr unsigned kMaxObjectSteps = 32;

uint64_t size_of(const Function& fn, TypeId id) {
  const Type& type = fn.types()[id];
  return type.has_fixed_size() ? type.store_size() : MemoryLocation::kOnwards;
}

uint64_t size_from_argument(const Function& fn, Value length) {
  return std::min(fn.constants().unsigned_value(length).value_or(MemoryLocation::kOnwards),
                  MemoryLocation::kOnwards);
}

// Takes one operation off the index. `is_narrow` says that the index is extended, so it must not wrap.
bool peel_index(const Function& fn, Address& address, Address::Term& term, bool is_narrow) {
  const Inst& inst = fn[term.index.inst()];
  using enum Opcode;
  if (inst.op == kZExt || (inst.op == kSExt && !term.zero_extended)) {
    term.non_negative = inst.op == kSExt ? term.non_negative : inst.has(Flags::kNonNeg);
    term.zero_extended |= inst.op == kZExt && !inst.has(Flags::kNonNeg);
    term.index = UnaryRef(fn, term.index).source();
    return true;
  }
  const bool is_disjoint_or = inst.op == kOr && inst.has(Flags::kDisjoint);
  if (inst.op != kAdd && inst.op != kSub && inst.op != kMul && inst.op != kShl && !is_disjoint_or)
    return false;
  const BinaryRef binary(fn, term.index);
  const std::optional<int64_t> number = fn.constants().signed_value(binary.right());
  const bool is_exact = is_disjoint_or || inst.has(term.zero_extended ? Flags::kNuw : Flags::kNsw);
  if (!number || (is_narrow && !is_exact) || (*number < 0 && term.zero_extended)) return false;
  if (inst.op == kShl && (*number < 0 || *number > 62)) return false;

  address.no_wrap &= is_exact;
  if (inst.op == kMul || inst.op == kShl) {
    const int64_t factor = inst.op == kShl ? int64_t{1} << *number : *number;
    address.no_wrap &= !__builtin_mul_overflow(term.scale, factor, &term.scale);
  } else {
    if (inst.op == kSub && *number == INT64_MIN) address.no_wrap = false;
    address.add_offset(term.scale,
                       inst.op == kSub ? static_cast<int64_t>(0 - static_cast<uint64_t>(*number)) : *number);
  }
  term.non_negative = false;
  term.index = binary.left();
  return true;
}

// Leaves the address in any state if it fails.
bool add_indices(const Function& fn, Address& address, InstId gep) {
  const TypeTable& types = fn.types();
  const std::span<const Value> indices = GepRef(fn, gep).indices();
  address.no_wrap &= fn[gep].has(Flags::kNusw);
  TypeId element = fn[gep].source_element_type();
  for (size_t i = 0; i < indices.size(); ++i) {
    if (i > 0) {
      const Type& outer = types[element];
      if (outer.is_vector() && types[outer.element].bits != 8 * types[outer.element].alloc_size())
        return false;
      if (outer.is_struct()) {
        const auto position = static_cast<size_t>(indices[i].small_number());
        address.add_offset(1, static_cast<int64_t>(outer.numbers[position]));
        element = outer.members[position];
        continue;
      }
      element = outer.element;
    }
    if (!types[element].has_fixed_size() ||
        !add_index(fn, address,
                   {.index = indices[i], .scale = static_cast<int64_t>(types[element].alloc_size())}))
      return false;
  }
  return true;
}

}  // namespace

MemoryLocation location_of(const Function& fn, InstId id) {
  const AttachmentsId tags = fn.annotations(id).attachments;
  switch (fn[id].op) {
    case Opcode::kLoad:
    case Opcode::kStore: {
      const AccessRef access(fn, id);
      return {access.address(), size_of(fn, access.type()), tags};
    }
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: {
      const AtomicUpdateRef update(fn, id);
      return {update.address(), size_of(fn, update.type()), tags};
    }
    case Opcode::kVAArg: return {VAArgRef(fn, id).list(), MemoryLocation::kOnwards, tags};
    default: {
      const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn, id);
      return call ? MemoryLocation{call->destination(), size_from_argument(fn, call->length()), tags}
                  : MemoryLocation{};
    }
  }
}

MemoryLocation location_of_argument(const Function& fn, const CallRef& call, uint32_t index) {
  MemoryLocation location{.address = call.argument(index), .tags = fn.annotations(call.id()).attachments};
  if (is_memory_intrinsic(call.intrinsic())) {
    location.size = size_from_argument(fn, MemIntrinsicRef(fn, call.id()).length());
  } else if (const AttributeSet& set = call.site_attributes(parameter_slot(index));
             set.has(Attribute::kByVal)) {
    location.size = size_of(fn, set.type);
  }
  return location;
}

bool Address::add_term(const Term& term) {
  for (Term& other : terms()) {
    if (other.index != term.index || other.zero_extended != term.zero_extended || other.is_foreign ||
        term.is_foreign)
      continue;
    no_wrap &= !__builtin_add_overflow(other.scale, term.scale, &other.scale);
    if (other.scale == 0) other = term_storage[--term_count];
    return true;
  }
  if (term.scale == 0) return true;
  if (term_count == kMaxTerms) return false;
  term_storage[term_count++] = term;
  return true;
}

void Address::add_offset(int64_t scale, int64_t number) {
  int64_t product = 0;
  no_wrap &= !__builtin_mul_overflow(scale, number, &product);
  no_wrap &= !__builtin_add_overflow(offset, product, &offset);
}

bool add_index(const Function& fn, Address& address, Address::Term term) {
  const uint32_t index_width = fn.types().index_width(fn.type_of(address.base));
  for (unsigned step = 0; step < kMaxIndexSteps; ++step) {
    const uint32_t width = fn.types().integer_width(fn.type_of(term.index));
    if (width > index_width) {
      address.no_wrap = false;
      if (term.index.is_local()) break;
    }
    if (const std::optional<int64_t> number = fn.constants().signed_value(term.index)) {
      address.add_offset(term.scale,
                         term.zero_extended ? static_cast<int64_t>(*number & low_mask(width)) : *number);
      return true;
    }
    if (!term.index.is_local() || !peel_index(fn, address, term, width < index_width)) break;
  }
  // Each use of `undef` may be another number.
  term.is_foreign |= fn.constants().is_undef(term.index);
  return address.add_term(term);
}

std::optional<int64_t> distance_between(const Address& from, const Address& to) {
  if (from.base != to.base || !std::ranges::is_permutation(from.terms(), to.terms())) return std::nullopt;
  return static_cast<int64_t>(static_cast<uint64_t>(to.offset) - static_cast<uint64_t>(from.offset));
}

void rebase(const Function& fn, Address& address, Value pointer) {
  address.base = fn.resolve(pointer);
  const TypeId type = fn.type_of(address.base);
  const uint32_t width = fn.types().index_width(type);
  if (width > 64 || !fn.types().is_pointer(type)) return;
  for (unsigned step = 0; step < kMaxAddressSteps; ++step) {
    const Opcode op = fn.op_of(address.base);
    if (op != Opcode::kGetElementPtr && op != Opcode::kBitCast) break;
    const InstId id = address.base.inst();
    const Value source = op == Opcode::kBitCast ? UnaryRef(fn, id).source() : GepRef(fn, id).base();
    if (fn.type_of(source) != type) break;
    if (op == Opcode::kGetElementPtr) {
      Address extended = address;
      if (!add_indices(fn, extended, id)) break;
      address = extended;
    }
    address.base = source;
  }
  if (fn.constants().kind(address.base) == ConstantKind::kExpression) {
    const ConstantAddress split = split_address(fn.module(), address.base);
    address.base = split.base;
    address.no_wrap &= has(split.flags, Flags::kNusw);
    address.add_offset(1, split.offset);
  }
  const int64_t wrapped = sign_extend(static_cast<uint64_t>(address.offset), width);
  address.no_wrap &= std::exchange(address.offset, wrapped) == wrapped;
}

Address decompose(const Function& fn, Value pointer) {
  Address address;
  rebase(fn, address, pointer);
  return address;
}

Value source_pointer(const Function& fn, Value pointer) {
  using enum Opcode;
  // Like a load, a cast of bytes gives a pointer whose origin is unknown.
  const auto keeps_provenance = [&](Opcode op, Value source) {
    return op == kGetElementPtr || op == kAddrSpaceCast ||
           (op == kBitCast && !fn.types().has_byte_lanes(fn.type_of(source)));
  };
  if (pointer.is_global()) {
    const Global& global = fn.module()[pointer.global()];
    return global.kind == GlobalKind::kAlias && !fn.module().is_interposable(pointer.global())
               ? global.initializer
               : Value{};
  }
  if (!pointer.is_local()) {
    if (fn.constants().kind(pointer) != ConstantKind::kExpression) return {};
    const Constant& expression = fn.constants()[pointer];
    return keeps_provenance(expression.op, expression.operands[0]) ? expression.operands[0] : Value{};
  }
  const Opcode op = fn.op_of(pointer);
  if (op == kGetElementPtr) return GepRef(fn, pointer).base();
  if (is_cast(op)) {
    const Value source = UnaryRef(fn, pointer).source();
    return keeps_provenance(op, source) ? source : Value{};
  }
  if (!is_call_like(op)) return {};
  const CallRef call(fn, pointer.inst());
  switch (call.intrinsic()) {
    case Intrinsic::kPtrMask:
    case Intrinsic::kThreadLocalAddress:
    case Intrinsic::kLaunderInvariantGroup:
    case Intrinsic::kStripInvariantGroup: return call.argument(0);
    default: return call.returned_argument();
  }
}

Value underlying_object(const Function& fn, Value pointer) {
  pointer = fn.resolve(pointer);
  for (unsigned step = 0; step < kMaxObjectSteps; ++step) {
    const Value source = source_pointer(fn, pointer);
    if (!source) break;
    pointer = source;
  }
  return pointer;
}

bool is_function_local_object(const Function& fn, Value object) {
  const Opcode op = fn.op_of(object);
  if (op == Opcode::kArgument)
    return attributes_of_argument(fn, object).has_any({Attribute::kNoAlias, Attribute::kByVal});
  return op == Opcode::kAlloca ||
         (is_call_like(op) && CallRef(fn, object.inst()).result_has(Attribute::kNoAlias));
}

bool is_identified_object(const Function& fn, Value object) {
  return object.is_global() ? fn.module()[object.global()].kind != GlobalKind::kAlias
                            : is_function_local_object(fn, object);
}

std::optional<uint64_t> object_size(const Function& fn, Value object) {
  TypeId type;
  uint64_t count = 1;
  const Opcode op = fn.op_of(object);
  if (object.is_global()) {
    const Global& global = fn.module()[object.global()];
    if (global.is_variable() && global.is_definition && global.linkage != Linkage::kAppending &&
        !fn.module().is_interposable(object.global()))
      type = global.value_type;
  } else if (op == Opcode::kAlloca) {
    const std::optional<uint64_t> number = fn.constants().unsigned_value(AllocaRef(fn, object).count());
    if (number) type = fn[object.inst()].allocation().type;
    count = number.value_or(0);
  } else if (op == Opcode::kArgument) {
    if (attributes_of_argument(fn, object).has(Attribute::kByVal))
      type = attributes_of_argument(fn, object).type;
  } else if (is_call_like(op) && is_function_local_object(fn, object)) {
    return allocation_size(fn, object.inst());
  }
  uint64_t size = 0;
  if (!fn.types()[type].has_fixed_size() ||
      __builtin_mul_overflow(fn.types()[type].alloc_size(), count, &size))
    return std::nullopt;
  return size;
}

}  // namespace theriac
