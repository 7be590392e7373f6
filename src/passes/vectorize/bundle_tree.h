// A tree of bundles: scalars of one block that do the same to their own lane, and so can become one vector
// instruction (Larsen and Amarasinghe, 2000). It grows from a root towards the operands.
//
// A vector instruction goes after the last of its scalars. Its operands are ready by then, since each comes
// before its own user. What has to be checked is that no access passes another to the same memory, and that
// nothing outside the tree needs a lane before that place.
#pragma once

#include <optional>
#include <vector>

#include "analysis/alias.h"
#include "passes/pass.h"
#include "passes/vectorize/target.h"

namespace theriac::vectorize {

using Lanes = SmallVector<Value, 8>;

class BundleTree {
 public:
  BundleTree(PassContext& context, const Target& target, AliasAnalysis& alias)
      : edit_(context.edit), fn_(context.fn), target_(target), alias_(alias) {}

  // From phis, or from stores to consecutive addresses in that order.
  void grow_from(const Lanes& roots);
  // From values that `users` need at `place`.
  void grow_from_values(const Lanes& values, const Lanes& users, InstId place);
  bool replaces(Value scalar) const { return bundle_of_.contains(scalar); }
  // How much cheaper the vector code is. Nothing if it would be wrong.
  std::optional<int> gain() const;
  // Writes it, and returns the vector of the root.
  Value emit(InstId place);

 private:
  struct Bundle {
    enum class Kind : uint8_t {
      kPacked,    // the scalars stay, and are inserted one by one
      kShuffled,  // lanes of its operand
      kLoads,
      kStores,
      kPhis,
      kUniform,
      kAlternating,  // additions and subtractions
    };
    bool replaces_scalars() const { return kind > Kind::kShuffled; }

    Kind kind = Kind::kPacked;
    Lanes lanes;
    InstId last;
    SmallVector<uint32_t, 3> operands;
    SmallVector<uint32_t, 8> order;  // the source of each lane, in memory or in the operand
    Value vector;
  };

  // bundle_tree.cpp
  void clear();
  uint32_t grow(const Lanes& lanes, InstId place, unsigned depth);
  void grow_operands(uint32_t index, unsigned depth);
  void note_uses(uint32_t operand, const Lanes& users);
  bool take_from_bundle(Bundle& bundle, InstId place) const;
  Bundle::Kind classify(Bundle& bundle);
  bool is_alike(InstId a, InstId b) const;
  bool find_memory_order(Bundle& loads);
  bool can_sink(const Bundle& accesses);
  std::optional<int64_t> distance(Value first_load, Value second_load);
  int affinity(Value a, Value b, unsigned depth);
  bool is_needed_outside(Value lane) const { return fn_[lane.inst()].use_count > uses_inside_.get(lane); }
  bool is_needed_early(InstId lane, InstId last) const;
  std::optional<int> gain_of(const Bundle& bundle) const;

  // emit_bundles.cpp
  Value emit(uint32_t index, InstId place);
  Value emit_access(const Bundle& bundle, Builder& builder, Value stored);
  Value emit_operation(const Bundle& bundle, Builder& builder, std::span<const Value> operands);
  Value emit_phis(Bundle& bundle);
  void retire_scalars(const Bundle& bundle);

  Editor& edit_;
  const Function& fn_;
  const Target& target_;
  AliasAnalysis& alias_;
  std::vector<Bundle> bundles_;
  HashMap<Value, uint32_t> bundle_of_;
  HashMap<Value, uint32_t> uses_inside_;
  HashMap<std::pair<Value, Value>, uint32_t> uses_by_;  // by user and operand
};

}  // namespace theriac::vectorize
