#include "explain/slot_pointers.h"

#include "analysis/address.h"
#include "explain/borrowed_module.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {

const Function& SlotPointers::promoted() {
  if (promoted_) return *promoted_;
  promoted_ = std::make_unique<Function>(fn_);
  const BorrowedModule borrowed(fn_);
  Report report;
  PassContext context(*promoted_, report);
  run_mem2reg(context);
  return *promoted_;
}

SlotPointers::Relation SlotPointers::compare(InstId first, InstId second) {
  const auto is_hidden = [&](InstId id) {
    const Value address = location_of(fn_, id).address;
    const std::optional<LoadRef> load =
        address ? as<LoadRef>(fn_, underlying_object(fn_, address)) : std::nullopt;
    return load && fn_.as(Opcode::kAlloca, load->address()) && promoted().is_erased(load->id());
  };
  if (!is_hidden(first) && !is_hidden(second)) return Relation::kUnknown;
  const Function& fn = promoted();
  const auto has_address = [&](InstId id) { return !fn.is_erased(id) && location_of(fn, id).address; };
  if (!has_address(first) || !has_address(second)) return Relation::kHidden;
  const Address a = decompose(fn, location_of(fn, first).address);
  const Address b = decompose(fn, location_of(fn, second).address);
  // A value of any other block may be computed again between the two.
  const bool is_computed_once = !fn.block_of(a.base) || fn.block_of(a.base) == fn.entry();
  const bool is_same = is_computed_once && a.has_constant_offset() && distance_between(a, b) == 0 &&
                       !fn.constants().is_undef_or_poison(a.base);
  return is_same ? Relation::kSame : Relation::kHidden;
}

}  // namespace theriac
