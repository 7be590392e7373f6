// The peepholes that the rule language cannot state, because they concern addresses, aggregates, phis,
// memory or calls. Each returns the instruction's replacement, the instruction itself if it changed or
// was erased, or none.
#pragma once

#include "analysis/value_facts.h"
#include "cfg/dominators.h"
#include "ir/builder.h"
#include "passes/pass.h"

namespace theriac::simplify {

struct Combiner {
  // The result of a pure instruction or intrinsic call whose operands are all constants.
  Value fold_constants(InstId id) const;
  // The one value that the phi always has. No new instruction is made.
  Value fold_phi(InstId phi) const;
  Value combine(InstId id);
  // shorten.cpp
  Value shorten(InstId id);

  // combine_addresses.cpp
  Value combine_gep(InstId gep);
  Value combine_pointer_compare(InstId compare);
  Value combine_pointer_difference(InstId sub);

  // combine_aggregates.cpp
  Value combine_extract_value(InstId extract);
  Value combine_insert_value(InstId insert) const;
  Value split_aggregate_phi_or_select(InstId choice);
  Value combine_extract_element(InstId extract);
  Value combine_shuffle(InstId shuffle) const;
  Value combine_vector_casts(InstId cast);

  // combine_phis_and_selects.cpp
  Value combine_phi(InstId phi);
  Value fold_into_phi_or_select(InstId id);
  Value fold_into_selected_constants(InstId id);
  Value combine_branch(InstId branch);

  // combine_operands.cpp
  Value complete_splats(InstId id);
  Value propagate_nan(InstId id) const;
  Value combine_arithmetic_call(InstId id);

  // combine_calls.cpp
  Value combine_call(InstId id);
  Value combine_with_overflow(InstId call);

  Value combine_pointer_mask(InstId call);
  // combiner.cpp
  Value flush_subnormal_inputs(InstId id);
  // combine_memory.cpp
  Value combine_load(InstId load);
  Value combine_store(InstId store);
  Value combine_cast_of_bytes(InstId cast);
  Value combine_memory_intrinsic(InstId id);

  Value erase(InstId id) {
    edit.erase(id);
    return id;
  }

  PassContext& context;
  Editor& edit = context.edit;
  const Function& fn = context.fn;
  ValueFacts& facts;
  // From before the sweep. Edges may have gone since, which leaves it true but no longer exact.
  const DominatorTree& dominators;
};

}  // namespace theriac::simplify
