// Loads from a choice of addresses, and small copies and fills.
#include "analysis/address.h"
#include "analysis/dereferenceable.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/simplify/combiner.h"
#include "passes/util/byte_retyper.h"
#include "passes/util/bytes.h"
#include "passes/util/flags_and_metadata.h"
#include "semantics/fold.h"

namespace theriac::simplify {
namespace {

// The instructions that are searched for a write above a load, or for an access that shows an address good.
constexpr int kMaxDistance = 16;
constexpr uint32_t kMaxPhiOperands = 8;
// The longest copy or fill of known bytes that becomes one store.
constexpr uint64_t kMaxStoredBytes = 8;

bool is_on_stack(const Function& fn, Value pointer) {
  return fn.op_of(underlying_object(fn, pointer)) == Opcode::kAlloca;
}

// Whether a copy of the load may read from another address just before `place`.
bool may_speculate(const Function& fn, InstId load, Value address, InstId place) {
  const MemoryLocation location = location_of(fn, load);
  const Align align = fn[load].access().align;
  if (!location.has_size()) return false;
  if (is_dereferenceable(fn, address, location.size, align, place)) return true;
  InstId id = fn.previous(place);
  for (int i = 0; id && i < kMaxDistance; ++i, id = fn.previous(id)) {
    if (may_free(fn, id)) return false;
    if (is_simple_access(fn, id) && AccessRef(fn, id).address() == address &&
        location_of(fn, id).has_size() && location_of(fn, id).size >= location.size &&
        fn[id].access().align >= align)
      return true;
  }
  return false;
}

InstId load_before(Editor& edit, InstId place, InstId load, Value address) {
  const InstId copy = edit.clone(load);
  edit.set_operand(copy, LoadRef::kAddress, address);
  edit.insert_before(place, copy);
  prepare_to_speculate(edit, copy);
  return copy;
}

// Whether the load is the first thing in its block to touch memory or leave.
bool opens_block(const Function& fn, InstId load) {
  int distance = 0;
  for (InstId id = fn.previous(load); id && fn[id].op != Opcode::kPhi; id = fn.previous(id)) {
    if (++distance > kMaxDistance || effects(fn, id).has_side_effects()) return false;
  }
  return true;
}

}  // namespace

// `*(c ? &a : &b)` becomes `c ? a : b`, so that SROA can have the variables.
Value Combiner::combine_load(InstId load) {
  const Value address = LoadRef(fn, load).address();
  if (!address.is_local() || !fn[load].is_simple()) return {};
  const InstId choice = address.inst();
  if (const std::optional<SelectRef> select = as<SelectRef>(fn, choice)) {
    const std::array arms = {select->if_true(), select->if_false()};
    if (!may_speculate(fn, load, arms[0], load) || !may_speculate(fn, load, arms[1], load)) return {};
    const InstId first = load_before(edit, load, load, arms[0]);
    const InstId second = load_before(edit, load, load, arms[1]);
    return Builder(edit, load).select(select->condition(), first, second);
  }

  const BlockId block = fn[load].block;
  if (fn[choice].op != Opcode::kPhi || fn[choice].block != block || !fn.has_one_use(choice) ||
      fn.operand_count(choice) > kMaxPhiOperands ||
      std::ranges::none_of(fn.operands(choice), [&](Value pointer) { return is_on_stack(fn, pointer); }) ||
      !opens_block(fn, load))
    return {};
  for (uint32_t i = 0; i < fn.operand_count(choice); ++i) {
    const BlockId from = fn.predecessors(block)[i].block;
    if (dominators.preorder_position(from) >= dominators.preorder_position(block) ||
        !(ends_in_jump(fn, from) ||
          (branch_condition(fn, from) && fn.successor(from, 0) != fn.successor(from, 1) &&
           may_speculate(fn, load, fn.operand(choice, i), fn.terminator(from)))))
      return {};
  }
  const InstId phi = edit.create_phi(block, fn[load].type, fn.name(load));
  for (uint32_t i = 0; i < fn.operand_count(choice); ++i)
    edit.set_operand(
        phi, i,
        load_before(edit, fn.terminator(fn.predecessors(block)[i].block), load, fn.operand(choice, i)));
  return phi;
}

// A copy whose source has turned out to be a scalar stores that scalar.
Value Combiner::combine_store(InstId store) {
  if (!is_moved_bytes(fn.types(), StoreRef(fn, store).type()) || !fn[store].is_simple()) return {};
  return ByteRetyper(edit).retype_store(store) ? store : Value{};
}

// Bytes that were just loaded or converted are read from where they came.
Value Combiner::combine_cast_of_bytes(InstId cast) {
  const TypeTable& types = fn.types();
  const Value bytes = UnaryRef(fn, cast).source();
  const TypeId type = fn[cast].type;
  if (!types.has_byte_lanes(fn.type_of(bytes)) || !is_moved_bytes(types, fn.type_of(bytes)) ||
      types.has_byte_lanes(type) || !has_plain_bytes(types, type))
    return {};
  const Value origin = source_of(fn, Opcode::kBitCast, bytes);
  const bool has_origin =
      origin ? has_plain_bytes(types, fn.type_of(origin)) && !types.has_byte_lanes(fn.type_of(origin))
             : fn.op_of(bytes) == Opcode::kLoad && fn[bytes.inst()].is_simple();
  return has_origin ? ByteRetyper(edit).extract(bytes, 0, type, cast) : Value{};
}

// A copy of unknown bytes needs the byte type: any other load would spread the poison of one bit to the
// others, and strip a pointer of its provenance.
Value Combiner::combine_memory_intrinsic(InstId id) {
  const MemIntrinsicRef call(fn, id);
  if (call.is_volatile()) return {};
  const std::optional<MemCpyRef> copy = as<MemCpyRef>(fn, id);
  const uint64_t size = call.constant_length().value_or(UINT64_MAX);
  if (size == 0 || (copy && copy->source() == copy->destination())) return erase(id);
  if (size > kMaxStoredBytes || !std::has_single_bit(size)) return {};
  ByteBuilder builder(edit, id);
  const TypeId type = builder.integer_of_size(size);
  Value value;
  if (!copy) {
    const Value byte = MemSetRef(fn, id).byte();
    if (byte.is_small()) value = builder.repeat(byte, type);
  } else if (copy->source().is_constant()) {
    value = fold_load(fn.module(), type, copy->source());
    if (!fn.constants().is_integer(value)) value = {};
  }
  if (value) {
    builder.store(value, call.destination(), call.destination_align());
    return erase(id);
  }
  if (!copy || !fn.module().may_gain_byte_types) return {};
  const InstId load = builder.load(builder.byte_type_of_size(size), copy->source(), copy->source_align());
  const InstId store = builder.store(load, call.destination(), call.destination_align());
  for (const InstId access : {load, store}) {
    using enum AttachmentKind;
    edit.set_attachment(access, kTbaa, type_tag_of_copy(fn, id, 0, size));
    for (const AttachmentKind kind : {kAliasScope, kNoAlias, kAccessGroup})
      edit.set_attachment(access, kind, fn.attachment(id, kind));
  }
  return erase(id);
}

}  // namespace theriac::simplify
