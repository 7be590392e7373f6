// Loads from a choice of addresses, and small copies and fills.
#include "analysis/address.h"
#include "ir/effects.h"
#include "passes/simplify/combiner.h"
#include "passes/util/bytes.h"
#include "passes/util/promises.h"
#include "semantics/fold.h"

namespace theriac::simplify {
namespace {

// The instructions that are searched for a write above a load, or for an access that shows an address good.
constexpr int kMaxDistance = 16;
constexpr uint32_t kMaxPhiOperands = 8;

bool is_on_stack(const Function& fn, Value pointer) {
  return fn.op_of(underlying_object(fn, pointer)) == Opcode::kAlloca;
}

// Whether a copy of the load may read from another address just before `place`.
bool may_speculate(const Function& fn, InstId load, Value address, InstId place) {
  const MemoryLocation location = location_of(fn, load);
  const Align align = fn[load].access().align;
  if (!location.has_size()) return false;
  if (is_dereferenceable(fn, address, location.size, align)) return true;
  InstId id = fn.previous(place);
  for (int i = 0; id && i < kMaxDistance; ++i, id = fn.previous(id)) {
    if (is_call_like(fn[id].op) && effects(fn, id).writes && !is_lifetime_marker(intrinsic_of(fn, id)))
      return false;
    if ((fn[id].op == Opcode::kLoad || fn[id].op == Opcode::kStore) && fn[id].is_simple() &&
        fn.operands(id).back() == address && location_of(fn, id).has_size() &&
        location_of(fn, id).size >= location.size && fn[id].access().align >= align)
      return true;
  }
  return false;
}

InstId load_before(Editor& edit, InstId place, InstId load, Value address) {
  const InstId copy = edit.clone(load);
  edit.set_operand(copy, 0, address);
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
  const Value address = fn.operand(load, 0);
  if (!address.is_local() || !fn[load].is_simple()) return {};
  const InstId choice = address.inst();
  if (fn[choice].op == Opcode::kSelect) {
    const std::array arms = {fn.operand(choice, 1), fn.operand(choice, 2)};
    if (!may_speculate(fn, load, arms[0], load) || !may_speculate(fn, load, arms[1], load)) return {};
    const InstId first = load_before(edit, load, load, arms[0]);
    const InstId second = load_before(edit, load, load, arms[1]);
    return Builder(edit, load).select(fn.operand(choice, 0), first, second);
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

// A copy of unknown bytes stays: a load would spread the poison of one bit to the others.
Value Combiner::combine_memory_intrinsic(InstId id) {
  const CallRef call(fn, id);
  const uint64_t size = fn.constants().unsigned_value(call.argument(2)).value_or(UINT64_MAX);
  if (call.is_volatile()) return {};
  if (size == 0 || call.argument(0) == call.argument(1)) return erase(id);
  if (size > 8 || !std::has_single_bit(size)) return {};
  ByteBuilder builder(edit, id);
  const TypeId type = builder.integer_of_size(size);
  const Value source = call.argument(1);
  Value value;
  if (is_memset(call.intrinsic())) {
    if (source.is_small()) value = builder.repeat(source, type);
  } else if (source.is_constant()) {
    value = fold_load(fn.module(), type, source);
    if (!fn.constants().is_integer(value)) return {};
  }
  if (!value) return {};
  builder.store(value, call.argument(0), call.site_attributes(parameter_slot(0)).align);
  return erase(id);
}

}  // namespace theriac::simplify
