// Writes the vector code of a tree of bundles.
#include "ir/views.h"
#include "passes/vectorize/bundle_tree.h"
#include "passes/vectorize/lanes.h"

namespace theriac::vectorize {

Value BundleTree::emit(InstId place) {
  const Value root = emit(0, place);
  // Last, so that the uses by packed bundles are replaced too.
  for (const Bundle& bundle : bundles_) {
    if (bundle.replaces_scalars()) retire_scalars(bundle);
  }
  return root;
}

// What replaces no scalars goes before `place`.
Value BundleTree::emit(uint32_t index, InstId place) {
  Bundle& bundle = bundles_[index];
  if (bundle.vector) return bundle.vector;
  if (bundle.kind == Bundle::Kind::kPhis) return emit_phis(bundle);
  if (bundle.replaces_scalars()) place = bundle.last;
  SmallVector<Value, 3> operands;
  for (const uint32_t operand : bundle.operands) operands.push_back(emit(operand, place));
  // The way to an operand may have led round a loop, and through this bundle.
  if (bundle.vector) return bundle.vector;
  Builder builder(edit_, place);
  switch (bundle.kind) {
    case Bundle::Kind::kPacked: return bundle.vector = pack_lanes(fn_, builder, bundle.lanes);
    case Bundle::Kind::kShuffled: return bundle.vector = shuffle(fn_, builder, bundle.order, operands[0]);
    case Bundle::Kind::kLoads: return bundle.vector = emit_access(bundle, builder, {});
    case Bundle::Kind::kStores: return bundle.vector = emit_access(bundle, builder, operands[0]);
    default: return bundle.vector = emit_operation(bundle, builder, operands);
  }
}

Value BundleTree::emit_access(const Bundle& bundle, Builder& builder, Value stored) {
  const InstId lowest =
      bundle.lanes[stored ? 0 : std::ranges::find(bundle.order, 0U) - bundle.order.begin()].inst();
  const Value address = AccessRef(fn_, lowest).address();
  const Align align = fn_[lowest].access().align;
  if (stored) return builder.store(stored, address, align);
  const Value loaded =
      builder.load(fn_.types().vector(fn_[lowest].type, bundle.lanes.size()), address, align);
  return std::ranges::is_sorted(bundle.order) ? loaded : shuffle(fn_, builder, bundle.order, loaded);
}

Value BundleTree::emit_operation(const Bundle& bundle, Builder& builder, std::span<const Value> operands) {
  Flags flags = fn_[bundle.last].flags;
  SmallVector<uint32_t> order;
  InstId other;
  for (const Value lane : bundle.lanes) {
    flags &= fn_[lane.inst()].flags;
    const bool differs = fn_.op_of(lane) != fn_[bundle.last].op;
    if (differs) other = lane.inst();
    order.push_back(static_cast<uint32_t>(order.size() + (differs ? bundle.lanes.size() : 0)));
  }
  const Value first = apply_to_lanes(edit_, builder, bundle.last, operands, flags);
  return other ? shuffle(fn_, builder, order, first, apply_to_lanes(edit_, builder, other, operands, flags))
               : first;
}

Value BundleTree::emit_phis(Bundle& bundle) {
  const BlockId block = fn_[bundle.last].block;
  const InstId phi = edit_.create_phi(block, fn_.types().vector(fn_[bundle.last].type, bundle.lanes.size()));
  bundle.vector = phi;
  for (uint32_t i = 0; i < bundle.operands.size(); ++i)
    edit_.set_operand(phi, i, emit(bundle.operands[i], fn_.terminator(fn_.predecessors(block)[i].block)));
  return phi;
}

void BundleTree::retire_scalars(const Bundle& bundle) {
  if (bundle.kind == Bundle::Kind::kLoads) return;
  const InstId place = bundle.kind == Bundle::Kind::kPhis ? fn_.first_insertion_point(fn_[bundle.last].block)
                                                          : fn_.next(bundle.vector.inst());
  Builder builder(edit_, place);
  Lanes extracted;
  for (uint32_t i = 0; i < bundle.lanes.size() && bundle.kind != Bundle::Kind::kStores; ++i)
    extracted.push_back(extract_lane(fn_, builder, bundle.vector, i));
  for (uint32_t i = 0; i < bundle.lanes.size(); ++i) {
    if (extracted.empty()) {
      edit_.erase(bundle.lanes[i].inst());
    } else {
      edit_.replace(bundle.lanes[i].inst(), extracted[i]);
      edit_.suspect_dead(extracted[i]);
    }
  }
}

}  // namespace theriac::vectorize
