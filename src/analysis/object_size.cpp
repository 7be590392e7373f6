#include "analysis/object_size.h"

#include <algorithm>

#include "analysis/address.h"
#include "analysis/allocation.h"
#include "analysis/constant_strings.h"
#include "analysis/library.h"
#include "base/function_ref.h"
#include "ir/views.h"

namespace theriac {
namespace {

// The pointers and numbers that one query visits. A cycle of phis uses them all up.
constexpr unsigned kMaxSizeSteps = 200;

// Tries every combination of what the phis and selects between a pointer and its objects may choose.
class BoundsFinder {
 public:
  BoundsFinder(const Function& fn, bool null_is_unknown) : fn_(fn), null_is_unknown_(null_is_unknown) {}

  std::optional<SizeBounds> run(Value pointer) { return visit(pointer, 0) ? bounds_ : std::nullopt; }

 private:
  using NumberVisitor = FunctionRef<bool(const WideInt&)>;

  bool for_each_number(Value value, NumberVisitor visitor) {
    if (const std::optional<WideInt> number = fn_.constants().integer_value(value))
      return number->width() <= 64 && visitor(*number);
    const std::optional<PhiOrSelectRef> merge = as<PhiOrSelectRef>(fn_, value);
    return merge && (steps_ += merge->alternative_count()) <= kMaxSizeSteps &&
           std::ranges::all_of(merge->alternatives(),
                               [&](Value other) { return for_each_number(other, visitor); });
  }

  bool visit(Value pointer, int64_t offset) {
    if (++steps_ > kMaxSizeSteps) return false;
    const Address address = decompose(fn_, pointer);
    return !__builtin_add_overflow(offset, address.offset, &offset) &&
           visit_terms(address.base, address.terms(), offset);
  }

  bool visit_terms(Value base, std::span<const Address::Term> terms, int64_t offset) {
    if (terms.empty()) return visit_base(base, offset);
    return for_each_number(terms[0].index, [&](const WideInt& index) {
      const int64_t number =
          terms[0].zero_extended ? static_cast<int64_t>(index.low_word()) : index.signed_value();
      int64_t sum = 0;
      return !__builtin_mul_overflow(number, terms[0].scale, &sum) &&
             !__builtin_add_overflow(sum, offset, &sum) && visit_terms(base, terms.subspan(1), sum);
    });
  }

  bool visit_base(Value base, int64_t offset) {
    if (const std::optional<PhiOrSelectRef> merge = as<PhiOrSelectRef>(fn_, base))
      return merge->alternative_count() <= kMaxSizeSteps &&
             std::ranges::all_of(merge->alternatives(), [&](Value other) { return visit(other, offset); });
    if (const Value original = copied_pointer(fn_, base)) return visit(original, offset);
    if (const std::optional<uint64_t> size = declared_size(fn_, base)) return add_object(*size, offset);
    if (const std::optional<AllocaRef> array = as<AllocaRef>(fn_, base)) {
      const Type& element = fn_.types()[array->element_type()];
      return element.has_fixed_size() &&
             visit_factors(std::array{array->count()}, element.alloc_size(), offset);
    }
    if (const SmallVector<Value, 2> factors = factors_of_heap_block(fn_, base); !factors.empty())
      return visit_factors(factors, 1, offset);
    const bool is_null = fn_.type_of(base) == kPtr && fn_.constants().is_zero(base);
    return is_null && !null_is_unknown_ && add_object(0, offset);
  }

  bool visit_factors(std::span<const Value> factors, uint64_t size, int64_t offset) {
    if (factors.empty()) return add_object(size, offset);
    return for_each_number(factors[0], [&](const WideInt& factor) {
      uint64_t product = 0;
      return !__builtin_mul_overflow(size, factor.low_word(), &product) &&
             visit_factors(factors.subspan(1), product, offset);
    });
  }

  // A pointer outside of its object has no bytes left.
  bool add_object(uint64_t size, int64_t offset) {
    const uint64_t left = offset < 0 ? 0 : size - std::min(size, static_cast<uint64_t>(offset));
    const SizeBounds before = bounds_.value_or(SizeBounds{left, left});
    bounds_ = {std::min(before.least, left), std::max(before.greatest, left)};
    return true;
  }

  const Function& fn_;
  bool null_is_unknown_;
  unsigned steps_ = 0;
  std::optional<SizeBounds> bounds_;
};

}  // namespace

std::optional<uint64_t> declared_size(const Function& fn, Value object) {
  if (is_call_like(fn.op_of(object))) {
    const Library library = library_function(fn, object.inst());
    if (library != Library::kStrdup && library != Library::kStrndup)
      return allocation_size(fn, object.inst());
    const CallRef call(fn, object.inst());
    const std::optional<std::string_view> text = constant_string(fn.module(), call.argument(0));
    const std::optional<uint64_t> limit =
        library == Library::kStrdup ? UINT64_MAX : fn.constants().unsigned_value(call.argument(1));
    return text && limit ? std::optional(std::min<uint64_t>(text->size(), *limit) + 1) : std::nullopt;
  }
  if (fn.op_of(object) != Opcode::kArgument) return object_size(fn, object);
  const Type& pointee = fn.types()[attributes_of_argument(fn, object).type];
  return pointee.has_fixed_size() ? std::optional(pointee.alloc_size()) : std::nullopt;
}

Value copied_pointer(const Function& fn, Value pointer) {
  const Opcode op = fn.op_of(pointer);
  const bool moves = op == Opcode::kGetElementPtr || intrinsic_of(fn, pointer) == Intrinsic::kPtrMask;
  return moves || pointer.is_pooled() ? Value{} : source_pointer(fn, pointer);
}

std::optional<SizeBounds> bounds_of_object_size(const Function& fn, ObjectSizeRef call) {
  const std::optional<SizeBounds> bounds = BoundsFinder(fn, call.null_is_unknown()).run(call.pointer());
  const uint32_t width = fn.types().integer_width(fn[call.id()].type);
  return bounds && std::cmp_less_equal(std::bit_width(bounds->greatest), width) ? bounds : std::nullopt;
}

}  // namespace theriac
