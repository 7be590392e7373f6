// Replaces a loop's store to consecutive addresses by one memset or memcpy before the loop, and leaves the
// loop for loop-deletion.
//
//   for (i = 0; i < n; ++i) a[i] = 0;          =>    memset(a, 0, 4 * n);
//   for (i = 0; i < n; ++i) a[i] = b[i];       =>    memcpy(a, b, 4 * n);
//
// All of the memory is now written before the first iteration. So the store must run in every iteration, the
// loop must run to its count without a call that may leave it, and nothing else in the loop may touch that
// memory or write the source of a copy.
//
// Ranges that may overlap are left alone, and no memmove is made. Neither is a pattern of more than one byte.
#include "analysis/alias.h"
#include "analysis/induction.h"
#include "analysis/library.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/bytes.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

constexpr size_t kMaxIdiomAccesses = 16;

// The byte that the value repeats, or none.
Value repeated_byte(const Function& fn, Value value) {
  ConstantPool& constants = fn.constants();
  if (fn.type_of(value) == kI8) return value;
  if (value.is_constant() && constants.is_zero(value)) return Value::small(8, 0);
  // A float is left alone, and bytes that are no constant may hold a part of a pointer, which `memset`
  // cannot.
  const Value lane = constants.unsplat(value);
  const std::optional<WideInt> number = constants.float_bits(lane) ? std::nullopt : constants.bits_of(lane);
  if (!number || number->width() % 8 != 0 || number->shl(8).lshr(8) != number->lshr(8)) return {};
  return constants.integer(number->trunc(8));
}

class IdiomFinder {
 public:
  IdiomFinder(PassContext& context, const LoopInfo& loops, LoopId loop, AliasAnalysis& alias)
      : context_(context),
        fn_(context.fn),
        loops_(loops),
        loop_(loop),
        alias_(alias),
        inductions_(context.analyses.inductions()) {}

  void run() {
    for (const BlockId block : loops_.blocks(loop_)) {
      for (const InstId id : fn_.insts(block)) {
        const Effects what = effects(fn_, id);
        if (!what.falls_through() || memory_insts_.size() > kMaxIdiomAccesses) return;
        if (what.touches_memory()) memory_insts_.push_back(id);
      }
    }
    for (const InstId id : memory_insts_) {
      if (fn_[id].op == Opcode::kStore &&
          context_.analyses.dominators().dominates(fn_[id].block, loops_.latch(loop_)))
        replace(id);
    }
  }

 private:
  // The addresses of an access that moves by its own size in each iteration.
  std::optional<AddRecurrence> consecutive(InstId access, TypeId type) {
    if (!fn_[access].is_simple() || !has_plain_bytes(fn_.types(), type) || fn_.types()[type].bits % 8 != 0)
      return std::nullopt;
    const std::optional<AddRecurrence> found =
        inductions_.recurrence(loop_, AccessRef(fn_, access).address());
    const auto size = static_cast<int64_t>(fn_.types()[type].store_size());
    return found && (found->step.as_constant() == size || found->step.as_constant() == -size) ? found
                                                                                              : std::nullopt;
  }

  // The access moves above all the others, in every iteration. Scopes say nothing across iterations, and
  // types allow that move only for a load.
  bool is_touched(const AddRecurrence& addresses, InstId access, ModRef how) {
    const MemoryLocation region{addresses.base,
                                MemoryLocation::kAnywhere,
                                fn_.annotations(access).attachments,
                                {.type = fn_[access].op == Opcode::kLoad, .scopes = false}};
    return std::ranges::any_of(memory_insts_, [&](InstId id) {
      return id != access && !fn_.is_erased(id) && (alias_.mod_ref(id, region) & how) != ModRef::kNone;
    });
  }

  void replace(InstId store) {
    const Value value = StoreRef(fn_, store).value();
    const InstId load = loops_.is_invariant(loop_, value) ? InstId{} : fn_.as(Opcode::kLoad, value);
    const Value byte = loops_.is_invariant(loop_, value) ? repeated_byte(fn_, value) : Value{};
    if (!load && !byte) return;
    const std::optional<AddRecurrence> to = consecutive(store, fn_.type_of(value));
    const std::optional<AddRecurrence> from = load ? consecutive(load, fn_[load].type) : to;
    const std::optional<ExitCount> count = inductions_.back_edge_count(loop_);
    if (!to || !from || !(to->step == from->step) || !count || count->distance.width() > to->start.width() ||
        is_touched(*to, store, ModRef::kReadWrite) || (load && is_touched(*from, load, ModRef::kWrite)))
      return;
    if (!may_call_library(fn_, load ? Library::kMemcpy : Library::kMemset, {to->base, from->base})) return;
    // Types say nothing about two ranges that are copied as bytes.
    if (load && alias_.alias(MemoryLocation{to->base}, MemoryLocation{from->base}) != AliasResult::kNo)
      return;

    Editor& edit = context_.edit;
    Builder builder(edit, fn_.terminator(loops_.preheader(loop_)));
    const TypeId type(to->start.width());
    const int64_t step = to->step.constant_part();
    const Value back_edges = builder.resize(count->expand(fn_, builder), type, false);
    const Value reach =
        builder.binary(Opcode::kMul, back_edges, fn_.constants().integer(type, std::abs(step)));
    const Value length = builder.binary(Opcode::kAdd, reach, fn_.constants().integer(type, std::abs(step)));
    const auto lowest = [&](const AddRecurrence& addresses) {
      const Value first = addresses.start.expand(fn_, builder);
      return builder.pointer_add(addresses.base,
                                 step > 0 ? first : builder.binary(Opcode::kSub, first, reach), Flags::kNone);
    };
    const Value destination = lowest(*to);
    const Align align = fn_[store].access().align;
    const InstId call = load ? builder.transfer(Intrinsic::kMemCpy, destination, align, lowest(*from),
                                                fn_[load].access().align, length)
                             : builder.fill(destination, align, byte, length);
    edit.set_location(call, fn_.location(store));
    if (context_.report.wants_remarks) {
      context_.remark({Remark::Kind::kPassed, "loop-idiom", "ProcessLoopStridedStore", Place::of(fn_, store),
                       load ? "turned this store into one memcpy" : "turned this store into one memset"});
    }
    edit.erase(store);
    context_.count({"loop-idiom", "stores turned into memset or memcpy"});
  }

  PassContext& context_;
  const Function& fn_;
  const LoopInfo& loops_;
  LoopId loop_;
  AliasAnalysis& alias_;
  Inductions inductions_;
  SmallVector<InstId, kMaxIdiomAccesses> memory_insts_;
};

}  // namespace

void run_loop_idiom(PassContext& context) {
  const LoopInfo& loops = prepare_loops(context);
  if (loops.empty()) return;
  AliasAnalysis& alias = context.analyses.alias();
  for (const LoopId loop : loops.innermost_first()) {
    if (loops.is_innermost(loop) && is_prepared(loops, loop) && loops.is_exiting(loop, loops.latch(loop)) &&
        !holds_irreducible_cycle(context.fn, loops, loop))
      IdiomFinder(context, loops, loop, alias).run();
  }
}

}  // namespace theriac
