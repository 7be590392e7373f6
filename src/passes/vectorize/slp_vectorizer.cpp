// Vectorizes straight-line code, which is superword-level parallelism (SLP):
//
//   a[0] = b[0] + c[0];            =>    a[0:2] = b[0:2] + c[0:2];
//   a[1] = b[1] + c[1];
//
// This file finds the roots: stores to consecutive addresses, the terms of long integer sums, and the float
// accumulators of a loop. bundle_tree.h grows a tree from a root towards the operands, checks that its
// scalars may run together, and weighs the gain. The longest run of lanes is tried first, and then halves of
// it.
//
// Float sums are not reordered, and a tree does not reach across a call that may touch its memory.
#include <bit>

#include "ir/views.h"
#include "passes/passes.h"
#include "passes/vectorize/bundle_tree.h"

namespace theriac {
namespace vectorize {
namespace {

// The stores that are compared with each other.
constexpr size_t kWindow = 64;
constexpr uint64_t kMinVectorBits = 64;
constexpr size_t kMinTerms = 4;
constexpr size_t kMaxTerms = 64;
constexpr size_t kMaxSummedLanes = 16;

class BlockVectorizer {
 public:
  explicit BlockVectorizer(PassContext& context) : context_(context), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    tree_.reset();
    for (const BlockId block : fn_.blocks()) {
      stores_.clear();
      additions_.clear();
      size_t loads = 0;
      for (const InstId id : fn_.insts(block)) {
        const Opcode op = fn_[id].op;
        loads += op == Opcode::kLoad ? 1 : 0;
        if (op == Opcode::kAdd) additions_.push_back(id);
        if (op == Opcode::kStore && fn_[id].is_simple() && is_lane_type(fn_.types(), stored_type(id)))
          stores_.push_back(id);
      }
      for (size_t first = 0; first + 1 < stores_.size(); first += kWindow)
        try_stores(std::span(stores_).subspan(first, std::min(kWindow, stores_.size() - first)));
      if (loads >= kMinTerms && additions_.size() + 1 >= kMinTerms) try_sums();
      if (std::ranges::count(fn_.predecessors(block), block, &Edge::block) == 1) try_accumulators(block);
    }
  }

 private:
  struct Store {
    InstId id;
    size_t leader = 0;  // the first store at a constant distance from it
    int64_t offset = 0;
  };
  struct Sum {
    Lanes terms;
    Lanes users;
  };

  TypeId stored_type(InstId store) const { return StoreRef(fn_, store).type(); }

  // Most functions never get this far.
  BundleTree* tree() {
    if (!tree_) {
      target_ = Target::of(fn_);
      tree_.emplace(context_, target_, context_.analyses.alias());
    }
    return target_.register_bits != 0 ? &*tree_ : nullptr;
  }

  void try_stores(std::span<const InstId> ids) {
    addresses_.clear();
    SmallVector<Store, 16> stores;
    for (const InstId id : ids) {
      const Address& address = addresses_.emplace_back(decompose(fn_, StoreRef(fn_, id).address()));
      size_t leader = 0;
      while (!distance_between(addresses_[leader], address) || stored_type(ids[leader]) != stored_type(id))
        ++leader;
      stores.push_back({id, leader, distance_between(addresses_[leader], address).value_or(0)});
    }
    std::ranges::stable_sort(stores, {},
                             [](const Store& store) { return std::pair(store.leader, store.offset); });
    Lanes run;
    for (size_t i = 0; i < stores.size(); ++i) {
      run.push_back(stores[i].id);
      const uint64_t size = fn_.types()[stored_type(stores[i].id)].store_size();
      if (i + 1 == stores.size() || stores[i + 1].leader != stores[i].leader ||
          static_cast<uint64_t>(stores[i + 1].offset) - static_cast<uint64_t>(stores[i].offset) != size)
        try_run(std::exchange(run, {}), 8 * size);
    }
  }

  void try_run(std::span<const Value> run, uint64_t bits) {
    const auto is_long_enough = [&](size_t lanes) { return lanes >= 2 && lanes * bits >= kMinVectorBits; };
    while (is_long_enough(run.size()) && tree() != nullptr) {
      size_t lanes = std::bit_floor(std::min<size_t>(run.size(), target_.register_bits / bits));
      while (is_long_enough(lanes) && !vectorize(Lanes(run.first(lanes)))) lanes /= 2;
      run = run.subspan(is_long_enough(lanes) ? lanes : 1);
    }
  }

  // In the order of their updates.
  void try_accumulators(BlockId body) {
    const auto back_edge =
        std::ranges::find(fn_.predecessors(body), body, &Edge::block) - fn_.predecessors(body).begin();
    const auto update = [&](Value phi) { return fn_.operand(phi.inst(), static_cast<uint32_t>(back_edge)); };
    for (const TypeId type : {kFloat, kDouble}) {
      Lanes phis;
      for (const InstId phi : fn_.phis(body)) {
        if (fn_[phi].type == type && fn_.block_of(update(phi)) == body && phis.size() < kWindow)
          phis.push_back(phi);
      }
      std::ranges::stable_sort(phis, [&](Value a, Value b) {
        return update(a) != update(b) && fn_.comes_before(update(a).inst(), update(b).inst());
      });
      try_run(phis, fn_.types()[type].bits);
    }
  }

  bool vectorize(const Lanes& roots) {
    // An earlier tree may have taken some of the phis.
    if (std::ranges::any_of(roots, [&](Value root) { return fn_.is_erased(root.inst()); })) return false;
    tree_->grow_from(roots);
    if (tree_->gain().value_or(0) <= 0) return false;
    const bool are_stores = fn_.op_of(roots[0]) == Opcode::kStore;
    explain(roots[0].inst(), are_stores ? "StoresVectorized" : "VectorizedList",
            std::to_string(roots.size()) + (are_stores ? " stores" : " accumulators"));
    tree_->emit({});
    context_.edit.erase_dead();
    return true;
  }

  void try_sums() {
    is_inner_.clear();
    for (size_t i = additions_.size(); i-- > 0;) {
      const InstId root = additions_[i];
      if (fn_.is_erased(root) || fn_[root].use_count == 0 || is_inner_.contains(root) ||
          !is_lane_type(fn_.types(), fn_[root].type))
        continue;
      const Sum sum = terms_of(root);
      if (sum.terms.size() >= kMinTerms && tree() != nullptr) try_sum(root, sum);
    }
  }

  // In program order, which is most likely that of their loads.
  Sum terms_of(InstId root) {
    SmallVector<std::pair<Value, InstId>> uses = {{BinaryRef(fn_, root).left(), root},
                                                  {BinaryRef(fn_, root).right(), root}};
    for (size_t i = 0; i < uses.size() && uses.size() < kMaxTerms;) {
      const InstId inner = fn_.as(Opcode::kAdd, uses[i].first);
      if (inner && fn_.has_one_use(inner) && fn_[inner].block == fn_[root].block) {
        is_inner_.insert(inner);
        uses[i] = {BinaryRef(fn_, inner).left(), inner};
        uses.emplace_back(BinaryRef(fn_, inner).right(), inner);
      } else {
        ++i;
      }
    }
    const auto is_here = [&](const auto& use) { return fn_.block_of(use.first) == fn_[root].block; };
    std::ranges::stable_sort(uses, [&](const auto& a, const auto& b) {
      return is_here(b) &&
             (!is_here(a) || (a.first != b.first && fn_.comes_before(a.first.inst(), b.first.inst())));
    });
    Sum sum;
    for (const auto& [term, user] : uses) {
      sum.terms.push_back(term);
      sum.users.push_back(user);
    }
    return sum;
  }

  // The terms that are like the last one but one become lanes. The first or last is often a running total.
  void try_sum(InstId root, const Sum& sum) {
    const Opcode kind = fn_.op_of(sum.terms[sum.terms.size() - 2]);
    const auto alike = std::ranges::count(sum.terms, kind, [&](Value term) { return fn_.op_of(term); });
    const size_t lanes = std::bit_floor(std::min(static_cast<size_t>(alike), kMaxSummedLanes));
    if (lanes < kMinTerms) return;
    Sum chosen;
    Lanes rest;
    for (size_t i = 0; i < sum.terms.size(); ++i) {
      const bool is_chosen = chosen.terms.size() < lanes && fn_.op_of(sum.terms[i]) == kind;
      (is_chosen ? chosen.terms : rest).push_back(sum.terms[i]);
      if (is_chosen) chosen.users.push_back(sum.users[i]);
    }
    tree_->grow_from_values(chosen.terms, chosen.users, root);
    // Around a loop, the tree may reach the sum itself.
    if (tree_->replaces(root)) return;
    // Adding up a register takes a shuffle and an addition for each halving.
    const TypeId type = fn_[root].type;
    const auto summing =
        static_cast<int>(2 * std::bit_width(lanes) + target_.registers_for(fn_.types()[type].bits * lanes)) -
        2;
    if (tree_->gain().value_or(-INT16_MAX) + static_cast<int>(lanes) - 1 <= summing) return;
    explain(root, "VectorizedHorizontalReduction", "a sum of " + std::to_string(lanes) + " terms");
    const Value vector = tree_->emit(root);
    Builder builder(context_.edit, root);
    Value total = builder.intrinsic(Intrinsic::kReduceAdd, type, {vector});
    for (const Value term : rest) total = builder.binary(Opcode::kAdd, total, fn_.resolve(term));
    context_.edit.replace(root, total);
    context_.edit.erase_dead();
    if (rest.size() >= kMinTerms && !fn_.is_erased(total.inst()))
      try_sum(total.inst(), terms_of(total.inst()));
  }

  void explain(InstId root, std::string_view name, const std::string& what) {
    context_.count({"slp-vectorizer", "trees vectorized"});
    if (context_.report.wants_remarks)
      context_.remark(
          {Remark::Kind::kPassed, "slp-vectorizer", name, Place::of(fn_, root), "vectorized " + what});
  }

  PassContext& context_;
  const Function& fn_;
  Target target_;
  std::optional<BundleTree> tree_;
  std::vector<InstId> stores_;
  std::vector<InstId> additions_;
  std::vector<Address> addresses_;
  IdSet<InstId> is_inner_;
};

}  // namespace
}  // namespace vectorize

void run_slp_vectorizer(PassContext& context) { context.reuse<vectorize::BlockVectorizer>().run(); }

}  // namespace theriac
