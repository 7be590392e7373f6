// Turns a load of what the last iteration stored or loaded into a phi. Only the first iteration's value is
// loaded, before the loop:
//
//   do a[i] = a[i - 1] + 1;        =>    t = a[i - 1];
//   while (++i < n);                     do a[i] = t = t + 1; while (++i < n);
//
// The two addresses are add recurrences with one base and step, of which the load's starts one step earlier.
// Both accesses run in every iteration, and no write between the one and the other may touch the place. The
// load must be sure to run once the loop is entered, or the first one could trap.
//
// The phi would keep a loop from being vectorized, so this pass runs after the vectorizer. It adds no checks
// at run time.
#include "analysis/hoisting.h"
#include "analysis/induction.h"
#include "cfg/loop_hints.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

constexpr size_t kMaxAccesses = 32;

struct Stream {
  InstId access;
  AddRecurrence addresses;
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
          loops_->find_hint(loop, loop_hint::kIsVectorized) || holds_irreducible_cycle(fn_, *loops_, loop) ||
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
        if (!is_simple_access(fn_, id)) continue;
        const std::optional<AddRecurrence> addresses =
            context_.analyses.inductions().recurrence(loop, AccessRef(fn_, id).address());
        if (addresses && !addresses->is_invariant()) streams_.push_back({id, *addresses});
        if (streams_.size() > kMaxAccesses) return false;
      }
    }
    return streams_.size() > 1;
  }

  // The way from the source to the load is the end of one iteration and the start of the next. Each write
  // on it is compared with the name that the address has in its own iteration.
  bool feeds(LoopId loop, const Stream& source, const Stream& load) const {
    if (fn_.is_erased(source.access) || source.addresses.base != load.addresses.base ||
        !(source.addresses.step == load.addresses.step) ||
        !(load.addresses.start.plus(load.addresses.step) == source.addresses.start) ||
        AccessRef(fn_, source.access).type() != fn_[load.access].type)
      return false;
    // What matters is whether a write reaches the load, so only the load's type counts.
    const MetadataId type = fn_.attachment(load.access, AttachmentKind::kTbaa);
    const auto overwrites = [&](InstId writer, InstId access) {
      MemoryLocation location = location_of(fn_, access);
      location.trusted.type = fn_.attachment(access, AttachmentKind::kTbaa) == type;
      return may_write(alias_->mod_ref(writer, location));
    };
    return std::ranges::none_of(hoisting_.writers(), [&](InstId writer) {
      return (loops_->comes_before(loop, source.access, writer) && overwrites(writer, source.access)) ||
             (loops_->comes_before(loop, writer, load.access) && overwrites(writer, load.access));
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
                     AccessRef(fn_, source).value());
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

void run_loop_load_elim(PassContext& context) { context.reuse<CarriedLoadRemover>().run(); }

}  // namespace theriac
