// Unrolls a loop with a small constant trip count completely. Subscripts then become constants, which lets
// SROA take small arrays apart.
//
//   for (i = 0; i < 3; ++i) s += a[i];         =>    s += a[0]; s += a[1]; s += a[2];
//
// The exit with the least constant count decides the number of copies. In each copy its branch is replaced by
// the way that it is known to go. All other exits stay as they are, so the copies leave early wherever the
// loop did.
//
// Only innermost loops are unrolled, unless a pragma asks for more. A loop that is known only to run at most
// a few times stays.
#include "analysis/induction.h"
#include "cfg/loop_hints.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/loop_copier.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// The largest size of the unrolled code, by optimization level, and under `#pragma unroll`.
constexpr std::array<uint32_t, 4> kMaxSizeByLevel = {0, 16, 150, 300};
constexpr uint32_t kMaxRequestedFullSize = 16384;
// The increment, the test and the branch, which fold away in each copy.
constexpr uint32_t kRemovedOverhead = 3;
// Each round unrolls one more level of a nest.
constexpr unsigned kMaxRounds = 3;

class Unroller {
 public:
  explicit Unroller(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), copier_(context) {}

  void run() {
    for (unsigned round = 0; round < kMaxRounds; ++round) {
      loops_ = &prepare_loops(context_);
      SmallVector<Unrolling, 2> plans;
      LoopClaims claims(*loops_);
      for (const LoopId loop : loops_->innermost_first()) {
        if (!claims.is_free(loop) || !is_prepared(*loops_, loop)) continue;
        if (std::optional<Unrolling> plan = plan_for(loop)) {
          claims.claim(loop);
          plans.push_back(std::move(*plan));
        }
      }
      for (const Unrolling& plan : plans) unroll(plan);
      copier_.finish_batch();
      context_.count({"loop-unroll-full", "loops unrolled"}, plans.size());
      if (std::ranges::none_of(plans, [&](const Unrolling& plan) { return loops_->depth(plan.loop) > 1; }))
        break;
    }
    context_.remove_unreachable_blocks();
  }

 private:
  struct Unrolling {
    LoopId loop;
    BlockId exiting;
    uint32_t copies = 0;  // the original is one of them
    std::vector<InstId> results;
  };

  uint32_t size_limit(LoopId loop) const {
    if (loops_->find_hint(loop, loop_hint::kUnrollDisable)) return 0;
    if (loops_->find_hint(loop, loop_hint::kUnrollFull) ||
        loops_->find_hint(loop, loop_hint::kUnrollEnable) || loops_->find_hint(loop, loop_hint::kUnrollCount))
      return kMaxRequestedFullSize;
    const bool saves_size =
        fn_.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize}) || !loops_->is_innermost(loop);
    return saves_size ? 0 : kMaxSizeByLevel[context_.level] * (indexes_known_array(loop) ? 2 : 1);
  }

  // Once the loop is unrolled, its accesses to a known array will probably fold away.
  bool indexes_known_array(LoopId loop) const {
    for (const InstId id : fn_.insts(loops_->header(loop))) {
      const std::optional<GepRef> gep = as<GepRef>(fn_, id);
      if (!gep || std::ranges::all_of(gep->indices(), &Value::is_constant)) continue;
      const Value array = gep->base();
      if (fn_.op_of(array) == Opcode::kAlloca ||
          (array.is_global() && fn_.module()[array.global()].is_constant))
        return true;
    }
    return false;
  }

  std::optional<Unrolling> plan_for(LoopId loop) {
    const uint32_t limit = size_limit(loop);
    // Even a large loop that runs once is no loop.
    if (loops_->blocks(loop).size() > std::max(limit, kMaxSizeByLevel.back())) return std::nullopt;
    BlockId exiting;
    uint64_t count = UINT64_MAX;
    for (const BlockId block : loops_->exiting_blocks(loop)) {
      const std::optional<ExitCount> exit = context_.analyses.inductions().exit_count(loop, block);
      const uint64_t constant = exit ? exit->as_constant().value_or(UINT64_MAX) : UINT64_MAX;
      if (constant < count) std::tie(exiting, count) = std::pair(block, constant);
    }
    // A pragma that asks for fewer copies is left to `loop-unroll`.
    const uint64_t requested =
        hinted_number(fn_, *loops_, loop, loop_hint::kUnrollCount).value_or(UINT64_MAX);
    if (count > limit || count >= std::max<uint64_t>(requested, 1)) return std::nullopt;
    if (count > 0) {
      const uint32_t size = loop_size(fn_, *loops_, loop, limit + kRemovedOverhead);
      if (size > limit + kRemovedOverhead ||
          (count + 1) * (std::max(size, kRemovedOverhead + 1) - kRemovedOverhead) > limit)
        return std::nullopt;
    }
    if (context_.report.wants_remarks) {
      context_.remark({Remark::Kind::kPassed, "loop-unroll-full", "FullyUnrolled",
                       place_of_loop(fn_, *loops_, loop),
                       "completely unrolled a loop of " + std::to_string(count + 1) + " iterations"});
    }
    return Unrolling{loop, exiting, static_cast<uint32_t>(count + 1),
                     values_used_outside(fn_, *loops_, loop)};
  }

  // Each copy starts as a loop of its own. Then each back edge is led on to the next copy.
  void unroll(const Unrolling& plan) {
    struct Copy {
      BlockId header;
      BlockId latch;
      BlockId exiting;
    };
    const std::span<const BlockId> blocks = loops_->blocks(plan.loop);
    std::vector<Copy> copies = {{loops_->header(plan.loop), loops_->latch(plan.loop), plan.exiting}};
    const uint32_t staying = loops_->contains(plan.loop, fn_.successor(plan.exiting, 0)) ? 0 : 1;
    const auto back_edge = static_cast<uint32_t>(
        std::ranges::find(fn_.successors(copies[0].latch), copies[0].header, &Edge::block) -
        fn_.successors(copies[0].latch).begin());
    edit_.set_attachment(fn_.terminator(copies[0].latch), AttachmentKind::kLoop, {});
    for (BlockId place = blocks.back(); copies.size() < plan.copies;) {
      const Cloner& copy = copier_.copy(blocks, plan.results, place);
      copies.push_back({copy[copies[0].header], copy[copies[0].latch], copy[plan.exiting]});
      place = copy[blocks.back()];
    }
    for (size_t i = copies.size(); i-- > 0;) {
      if (i + 1 < copies.size()) move_edge_to_twin(edit_, copies[i].latch, back_edge, copies[i + 1].header);
      copier_.decide(copies[i].exiting, i + 1 < copies.size() ? staying : 1 - staying);
    }
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  const LoopInfo* loops_ = nullptr;
  LoopCopier copier_;
};

}  // namespace

void run_loop_unroll_full(PassContext& context) { context.reuse<Unroller>().run(); }

}  // namespace theriac
