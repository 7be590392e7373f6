#include "analysis/allocation.h"

#include <algorithm>

#include "analysis/library.h"
#include "analysis/value_facts.h"
#include "cfg/edit.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {
namespace {

// The address space of a process on a 64-bit machine.
constexpr uint32_t kUsableAddressBits = 47;
constexpr uint64_t kMaxAlignment = 1 << 20;

// The instructions between `posix_memalign` and the load of its block.
constexpr unsigned kMaxDistanceToLoad = 32;

// The value that the only edge into the block shows to be zero, or none.
Value zero_on_entry(const Function& fn, BlockId block) {
  const Edge edge = fn.predecessors(block)[0];
  const std::optional<CompareRef> test = as_icmp(fn, branch_condition(fn, edge.block));
  const bool is_zero = test && test->predicate() == (edge.index == 0 ? Predicate::kEq : Predicate::kNe) &&
                       fn.constants().is_zero(test->right());
  return is_zero ? test->left() : Value{};
}

// The call of `posix_memalign` whose block the load reads, or none. A call that fails stores nothing.
InstId successful_posix_memalign(const Function& fn, LoadRef load) {
  SmallVector<Value> zeros;
  InstId id = load.id();
  for (unsigned distance = 0; distance < kMaxDistanceToLoad; ++distance) {
    const BlockId block = fn[id].block;
    if (!fn.previous(id) && !fn.single_predecessor(block)) return {};
    if (!fn.previous(id)) zeros.push_back(zero_on_entry(fn, block));
    id = fn.previous(id) ? fn.previous(id) : fn.terminator(fn.single_predecessor(block));
    if (!effects(fn, id).writes || AssumeRef::matches(fn, id)) continue;
    const bool is_found = library_function(fn, id) == Library::kPosixMemalign &&
                          CallRef(fn, id).argument(0) == load.address() &&
                          std::ranges::count(zeros, Value(id)) != 0;
    return is_found ? id : InstId{};
  }
  return {};
}

bool is_valid_alignment(const Function& fn, Value alignment) {
  const uint64_t bytes = fn.constants().unsigned_value(alignment).value_or(0);
  return std::has_single_bit(bytes) && bytes <= kMaxAlignment;
}

}  // namespace

SmallVector<Value, 2> allocation_factors(const Function& fn, InstId call) {
  const CallRef site(fn, call);
  SizeArguments arguments = site.site_attributes(kFunctionSlot).size_arguments;
  if (!arguments) arguments = site.callee_attributes(kFunctionSlot).size_arguments;
  SmallVector<Value, 2> factors;
  for (const uint32_t position : {arguments.element_size, arguments.element_count}) {
    if (position == SizeArguments::kAbsent) break;
    if (position >= site.argument_count() ||
        fn.types().integer_width(fn.type_of(site.argument(position))) == 0)
      return {};
    factors.push_back(site.argument(position));
  }
  return factors;
}

SmallVector<Value, 2> factors_of_heap_block(const Function& fn, Value pointer) {
  constexpr uint32_t kSizeArgument = 2;
  if (is_call_like(fn.op_of(pointer))) return allocation_factors(fn, pointer.inst());
  const std::optional<LoadRef> load = as<LoadRef>(fn, pointer);
  const InstId call = load && load->is_simple() ? successful_posix_memalign(fn, *load) : InstId{};
  if (!call) return {};
  return {CallRef(fn, call).argument(kSizeArgument)};
}

std::optional<uint64_t> allocation_size(const Function& fn, InstId call) {
  std::optional<uint64_t> size;
  for (const Value factor : allocation_factors(fn, call)) {
    const std::optional<uint64_t> number = fn.constants().unsigned_value(factor);
    uint64_t product = 0;
    if (!number || __builtin_mul_overflow(size.value_or(1), *number, &product)) return std::nullopt;
    size = product;
  }
  return size;
}

bool is_feasible_allocation(const Function& fn, ValueFacts& facts, InstId call) {
  const CallRef site(fn, call);
  const auto bits_of = [&](uint32_t index) { return facts.range(site.argument(index)).umax().active_bits(); };
  const uint32_t usable_bits = std::min(kUsableAddressBits, fn.types().index_width(kPtr) - 1);
  switch (library_function(fn, call)) {
    case Library::kMalloc: return bits_of(0) <= usable_bits;
    case Library::kCalloc: return bits_of(0) + bits_of(1) <= usable_bits;
    case Library::kAlignedAlloc: {
      // Some libraries refuse a size that is no multiple of the alignment.
      const Value alignment = site.argument(0);
      return is_valid_alignment(fn, alignment) && bits_of(1) <= usable_bits &&
             facts.known_bits(site.argument(1)).trailing_zeros() >=
                 facts.known_bits(alignment).trailing_zeros();
    }
    case Library::kNew: {
      const bool has_alignment = site.argument_count() > 1 && fn.type_of(site.argument(1)) != kPtr;
      return bits_of(0) <= usable_bits && (!has_alignment || is_valid_alignment(fn, site.argument(1)));
    }
    default: return false;
  }
}

}  // namespace theriac
