// Gives `llvm.objectsize` and `llvm.is.constant` their final answers. Until this pass, both are folded only
// where the answer is certain, because inlining and unrolling may yet reveal an object or a constant.
//
// The sizes come first, and what depends on them is folded: C libraries ask whether a size is a constant
// before they check against it.
#include "analysis/address.h"
#include "analysis/allocation.h"
#include "analysis/object_size.h"
#include "ir/builder.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// The pointers between a call of `llvm.objectsize` and its objects, which also bounds the recursion.
constexpr size_t kMaxTracedPointers = 64;

// Computes at run time the size of a pointer's object, and the pointer's offset in it. The code for each
// pointer goes just before that pointer's definition.
class DynamicSizeBuilder {
 public:
  DynamicSizeBuilder(Editor& edit, ObjectSizeRef call)
      : edit_(edit), fn_(edit.function()), call_(call), type_(fn_[call.id()].type) {}

  // None if some object is unknown.
  Value run() {
    const uint32_t index_width = fn_.types().index_width(fn_.type_of(call_.pointer()));
    if (fn_.types().integer_width(type_) != index_width || !is_traceable(call_.pointer())) return {};
    const auto [size, offset] = extent_of(call_.pointer());
    // A negative offset is larger than any size when it is read without sign.
    return Builder(edit_, call_.id()).intrinsic(Intrinsic::kUSubSat, type_, {size, offset});
  }

 private:
  struct Extent {
    Value size;
    Value offset;
  };

  Value number(int64_t value) const { return fn_.constants().integer(type_, value); }

  bool is_traceable(Value pointer) {
    if (std::ranges::count(traced_, pointer) != 0) return true;
    traced_.push_back(pointer);
    if (traced_.size() > kMaxTracedPointers) return false;
    if (const Value base = decompose(fn_, pointer).base; base != pointer) return is_traceable(base);
    if (const Value original = copied_pointer(fn_, pointer)) return is_traceable(original);
    if (const std::optional<PhiOrSelectRef> merge = as<PhiOrSelectRef>(fn_, pointer))
      return std::ranges::all_of(merge->alternatives(), [&](Value other) { return is_traceable(other); });
    if (const std::optional<AllocaRef> array = as<AllocaRef>(fn_, pointer))
      return fn_.types()[array->element_type()].has_fixed_size();
    return declared_size(fn_, pointer) || !factors_of_heap_block(fn_, pointer).empty();
  }

  Extent extent_of(Value pointer) {
    if (const Extent* known = extents_.find(pointer)) return *known;
    const Extent extent = build_extent(pointer);
    return extents_[pointer] = extent;
  }

  Extent build_extent(Value pointer) {
    if (const Address address = decompose(fn_, pointer); address.base != pointer)
      return moved(pointer, address);
    if (const Value original = copied_pointer(fn_, pointer)) return extent_of(original);
    if (const std::optional<uint64_t> size = declared_size(fn_, pointer))
      return {number(static_cast<int64_t>(*size)), number(0)};
    const InstId id = pointer.inst();
    if (fn_[id].op == Opcode::kPhi) return merged(id);
    Builder builder(edit_, id);
    if (const std::optional<SelectRef> select = as<SelectRef>(fn_, id)) {
      const Extent if_true = extent_of(select->if_true());
      const Extent if_false = extent_of(select->if_false());
      return {builder.select(select->condition(), if_true.size, if_false.size),
              builder.select(select->condition(), if_true.offset, if_false.offset)};
    }
    const std::optional<AllocaRef> array = as<AllocaRef>(fn_, id);
    Value size = number(array ? static_cast<int64_t>(fn_.types()[array->element_type()].alloc_size()) : 1);
    for (const Value factor : array ? SmallVector<Value, 2>{array->count()} : factors_of_heap_block(fn_, id))
      size = builder.binary(Opcode::kMul, builder.resize(factor, type_, false), size);
    return {size, number(0)};
  }

  Extent moved(Value pointer, const Address& address) {
    const Extent base = extent_of(address.base);
    if (!pointer.is_local()) return {base.size, number(address.offset)};
    Builder builder(edit_, pointer.inst());
    Value offset = builder.binary(Opcode::kAdd, base.offset, number(address.offset));
    for (const Address::Term& term : address.terms()) {
      const Value index = builder.resize(term.index, type_, !term.zero_extended);
      offset = builder.binary(Opcode::kAdd, offset, builder.binary(Opcode::kMul, index, number(term.scale)));
    }
    return {base.size, offset};
  }

  // The new phis are known before their operands are, since a loop may lead back to them.
  Extent merged(InstId phi) {
    const InstId size = edit_.create_phi(fn_[phi].block, type_);
    const InstId offset = edit_.create_phi(fn_[phi].block, type_);
    extents_[phi] = {size, offset};
    for (uint32_t edge = 0; edge < fn_.operand_count(phi); ++edge) {
      const Extent incoming = extent_of(fn_.operand(phi, edge));
      edit_.set_operand(size, edge, incoming.size);
      edit_.set_operand(offset, edge, incoming.offset);
    }
    return {size, offset};
  }

  Editor& edit_;
  const Function& fn_;
  ObjectSizeRef call_;
  TypeId type_;
  SmallVector<Value> traced_;
  HashMap<Value, Extent> extents_;
};

Value final_object_size(Editor& edit, ObjectSizeRef call) {
  const Function& fn = edit.function();
  const TypeId type = fn[call.id()].type;
  const std::optional<SizeBounds> bounds = bounds_of_object_size(fn, call);
  if (call.is_dynamic() && (!bounds || bounds->least != bounds->greatest)) {
    if (const Value computed = DynamicSizeBuilder(edit, call).run()) return computed;
  }
  if (!bounds) return fn.constants().integer(type, call.wants_minimum() ? 0 : -1);
  return fn.constants().integer(
      type, static_cast<int64_t>(call.wants_minimum() ? bounds->least : bounds->greatest));
}

std::vector<InstId> calls_of(const Function& fn, Intrinsic intrinsic) {
  std::vector<InstId> calls;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (intrinsic_of(fn, id) == intrinsic) calls.push_back(id);
    }
  }
  return calls;
}

}  // namespace

void run_lower_constant_intrinsics(PassContext& context) {
  const Function& fn = context.fn;
  context.remove_unreachable_blocks();
  const std::vector<InstId> sizes = calls_of(fn, Intrinsic::kObjectSize);
  for (const InstId call : sizes)
    context.edit.replace(call, final_object_size(context.edit, ObjectSizeRef(fn, call)));
  context.count({"lower-constant-intrinsics", "object sizes computed"}, sizes.size());
  if (!sizes.empty()) run_simplify(context);

  const std::vector<InstId> tests = calls_of(fn, Intrinsic::kIsConstant);
  for (const InstId call : tests) {
    const Value value = IntrinsicRef(fn, call).argument(0);
    context.edit.replace(call, Value::boolean(value.is_constant() && !fn.constants().mentions_global(value)));
  }
  context.count({"lower-constant-intrinsics", "tests for a constant answered"}, tests.size());
}

}  // namespace theriac
