// A load of what the last iteration stored or loaded, as in `a[i] = a[i - 1] + 1`, becomes a phi. Only the
// first iteration's value is loaded, before the loop. The phi would keep a loop from being vectorized, so
// this runs after the vectorizer.
#include "analysis/hoisting.h"
#include "analysis/induction.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"
#include "passes/util/promises.h"

namespace theriac {
namespace {

constexpr size_t kMaxAccesses = 32;

struct Stream {
  InstId access;
  Recurrence addresses;
};

class CarriedLoadRemover {
 public:
  explicit CarriedLoadRemover(PassContext& context) : context_(context), fn_(context.fn) {}

  void run() {
    loops_ = &prepare_loops(context_);
    if (loops_->empty()) return;
    alias_ = &context_.analyses.alias();
    for (const LoopId loop : loops_->innermost_first()) {
      if (!loops_->is_innermost(loop) || !is_prepared(*loops_, loop) ||
          loops_->find_hint(loop, "llvm.loop.isvectorized") || holds_irreducible_cycle(fn_, *loops_, loop) ||
          !find_streams(loop))
        continue;
      hoisting_.enter(fn_, context_.analyses.dominators(), *loops_, *alias_, loop);
      for (const Stream& load : streams_) {
        if (fn_[load.access].op != Opcode::kLoad || !hoisting_.runs_on_entry(load.access)) continue;
        const auto source =
            std::ranges::find_if(streams_, [&](const Stream& other) { return feeds(loop, other, load); });
        if (source != streams_.end()) carry(loop, source->access, load);
      }
    }
  }

 private:
  // The accesses that every iteration makes, each to a new place.
  bool find_streams(LoopId loop) {
    streams_.clear();
    for (const BlockId block : loops_->blocks(loop)) {
      if (!context_.analyses.dominators().dominates(block, loops_->latch(loop))) continue;
      for (const InstId id : fn_.insts(block)) {
        if ((fn_[id].op != Opcode::kLoad && fn_[id].op != Opcode::kStore) || !fn_[id].is_simple()) continue;
        const std::optional<Recurrence> addresses =
            context_.analyses.inductions().recurrence(loop, fn_.operands(id).back());
        if (addresses && !addresses->is_invariant()) streams_.push_back({id, *addresses});
        if (streams_.size() > kMaxAccesses) return false;
      }
    }
    return streams_.size() > 1;
  }

  Value value_of(InstId access) const {
    return fn_[access].op == Opcode::kLoad ? access : fn_.operand(access, 0);
  }

  bool comes_before(LoopId loop, InstId a, InstId b) const {
    if (fn_[a].block == fn_[b].block) return fn_.comes_before(a, b);
    return loops_->position(loop, fn_[a].block) < loops_->position(loop, fn_[b].block);
  }

  // The way from the source to the load is the end of one iteration and the start of the next. Each write
  // on it is compared with the name that the address has in its own iteration.
  bool feeds(LoopId loop, const Stream& source, const Stream& load) const {
    if (fn_.is_erased(source.access) || source.addresses.base != load.addresses.base ||
        !(source.addresses.step == load.addresses.step) ||
        !(load.addresses.start.plus(load.addresses.step) == source.addresses.start) ||
        fn_.type_of(value_of(source.access)) != fn_[load.access].type)
      return false;
    const auto overwrites = [&](InstId writer, InstId access) {
      return may_write(alias_->mod_ref(writer, location_of(fn_, access)));
    };
    return std::ranges::none_of(hoisting_.writers(), [&](InstId writer) {
      return (comes_before(loop, source.access, writer) && overwrites(writer, source.access)) ||
             (comes_before(loop, writer, load.access) && overwrites(writer, load.access));
    });
  }

  void carry(LoopId loop, InstId source, const Stream& load) {
    Editor& edit = context_.edit;
    Builder builder(edit, fn_.terminator(loops_->preheader(loop)));
    const Value address =
        builder.pointer_add(load.addresses.base, load.addresses.start.expand(fn_, builder), Flags::kNone);
    const InstId first = builder.load(fn_[load.access].type, address, fn_[load.access].access().align);
    const InstId phi = edit.create_phi(loops_->header(loop), fn_[load.access].type, fn_.name(load.access));
    if (fn_[source].op == Opcode::kLoad) prepare_to_reuse(edit, source, load.access);
    edit.set_operands(phi, {first, first});
    edit.set_operand(phi, fn_.predecessors(loops_->header(loop))[0].block == loops_->latch(loop) ? 0 : 1,
                     value_of(source));
    edit.replace(load.access, phi);
    context_.count({"loop-load-elim", "loads of the last iteration's value removed"});
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo* loops_ = nullptr;
  AliasAnalysis* alias_ = nullptr;
  Hoisting hoisting_;
  std::vector<Stream> streams_;
};

}  // namespace

void remove_carried_loads(PassContext& context) { context.reuse<CarriedLoadRemover>().run(); }

}  // namespace theriac
