// Dead store elimination: removes a write that nothing can read, because on every path from it its bytes are
// overwritten or their object ends first. Also removes allocations that are only written to.
//
//   store i32 1, %p
//   store i32 2, %q                =>    store i32 2, %q
//   store i64 0, %p                      store i64 0, %p
//
// Each block is reduced to its events, the instructions that matter to memory. A write that shares its base
// with something that could kill it is followed forwards over those, for a bounded number of steps, with a
// mask of its bytes that are not overwritten yet.
//
// The write is live as soon as an event may read it. Unless its object is on the stack, it is also live at a
// return and at anything that may not fall through, where other code could look. A path around a loop is
// followed only for a stack slot, since another address may mean a different place in the next iteration.
//
// Writes are not shortened. One of unknown size is killed only by another of the same length, or by the end
// of its object. A constant that is stored into part of another, right after it, is merged into that.
#include "analysis/alias.h"
#include "analysis/allocation.h"
#include "analysis/library.h"
#include "analysis/use_index.h"
#include "cfg/dominators.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/memory/first_escape.h"
#include "passes/memory/offset_address.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace {

constexpr unsigned kMaxSteps = 64;
// The bytes of a write are tracked in this many equal parts.
constexpr uint64_t kParts = 64;

// What a store or memory intrinsic surely writes.
struct Write {
  OffsetAddress address;
  uint64_t size = 0;
  Value length;  // if the size is not known; the write then counts as one part
};

std::optional<Write> write_of(const Function& fn, InstId id) {
  const bool is_plain = fn[id].op == Opcode::kStore
                            ? fn[id].is_simple()
                            : is_memory_intrinsic(intrinsic_of(fn, id)) && !CallRef(fn, id).is_volatile();
  if (!is_plain) return std::nullopt;
  const MemoryLocation location = location_of(fn, id);
  if (!location.has_size() && fn[id].op == Opcode::kCall)
    return Write{{fn, location.address}, 1, MemIntrinsicRef(fn, id).length()};
  if (!location.has_size() || location.size > INT32_MAX || location.size == 0) return std::nullopt;
  return Write{{fn, location.address}, location.size};
}

// The object whose life the instruction ends, or none.
Value ended_object(const Function& fn, InstId id) {
  return intrinsic_of(fn, id) == Intrinsic::kLifetimeEnd || is_deallocation(library_function(fn, id))
             ? fn.operand(id, argument_position(0))
             : Value{};
}

// Whether nobody may look at the object once the function has returned.
bool dies_on_return(const Function& fn, Value object) {
  return fn.op_of(object) == Opcode::kAlloca ||
         (fn.op_of(object) == Opcode::kArgument && attributes_of_argument(fn, object).has(Attribute::kByVal));
}

class DeadStoreRemover {
 public:
  explicit DeadStoreRemover(PassContext& context)
      : context_(context), fn_(context.fn), first_escapes_(context) {}

  void run() {
    context_.remove_unreachable_blocks();
    list_events();
    if (writes_.empty()) return;
    alias_ = &context_.analyses.alias();
    dominators_ = &context_.analyses.dominators();
    first_escapes_.forget();
    for (const uint32_t position : writes_) {
      const InstId id = events_[position].id;
      if (fn_.is_erased(id)) continue;
      if (!is_dead(position)) {
        absorb_next_constants(position);
        continue;
      }
      if (context_.report.wants_remarks)
        context_.remark({Remark::Kind::kPassed, "dse", "DeadStore", Place::of(fn_, id),
                         "removed a write that nothing reads"});
      context_.edit.erase(id);
      context_.count({"dse", "writes removed"});
    }
  }

 private:
  struct Event {
    InstId id;
    Effects effects;
    std::optional<Write> write;
    Value ended;
  };
  struct Path {
    uint32_t position;
    uint64_t unwritten;  // one bit for each part
  };
  enum class Outcome : uint8_t { kGoesOn, kDead, kLive };

  // Each block's list ends with its terminator.
  void list_events() {
    events_.clear();
    writes_.clear();
    killers_.clear();
    first_events_.assign(fn_.block_id_limit());
    for (const BlockId block : fn_.blocks()) {
      first_events_[block] = static_cast<uint32_t>(events_.size());
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
        const Effects what = effects(fn_, id);
        if (!what.touches_memory() && what.falls_through() && !is_terminator(fn_[id].op)) continue;
        const Event& event =
            events_.emplace_back(Event{id, what, what.writes ? write_of(fn_, id) : std::nullopt,
                                       what.writes ? ended_object(fn_, id) : Value{}});
        if (event.write) writes_.push_back(static_cast<uint32_t>(events_.size() - 1));
        if (event.write || event.ended) ++killers_[event.ended ? event.ended : event.write->address.base];
      }
    }
    std::erase_if(writes_, [&](uint32_t position) {
      const Value base = events_[position].write->address.base;
      return killers_.get(base) < 2 && !dies_on_return(fn_, underlying_object(fn_, base));
    });
  }

  // The number that the event stores, if it is a plain store of whole bytes.
  std::optional<WideInt> stored_number(const Event& event) const {
    if (!event.write || fn_[event.id].op != Opcode::kStore) return std::nullopt;
    std::optional<WideInt> number = fn_.constants().integer_value(StoreRef(fn_, event.id).value());
    return number && number->width() == 8 * event.write->size ? number : std::nullopt;
  }

  void absorb_next_constants(uint32_t position) {
    const Event& wide = events_[position];
    for (std::optional<WideInt> bits = stored_number(wide); bits;) {
      const Event& narrow = events_[++position];
      const std::optional<WideInt> part = stored_number(narrow);
      const std::optional<uint32_t> offset =
          part ? narrow.write->address.position_in(wide.write->address, narrow.write->size, wide.write->size)
               : std::nullopt;
      if (!offset) return;
      const uint32_t width = bits->width();
      const uint32_t shift =
          fn_.module().layout().big_endian() ? width - part->width() - 8 * *offset : 8 * *offset;
      bits = (*bits & ~WideInt::low_ones(width, part->width()).shl(shift)) | part->zext(width).shl(shift);
      context_.edit.set_operand(wide.id, StoreRef::kValue, fn_.constants().integer(*bits));
      prepare_to_merge(context_.edit, wide.id, narrow.id);
      // The two may have given the bytes different types, even by one tag at different offsets.
      context_.edit.set_attachment(wide.id, AttachmentKind::kTbaa, {});
      context_.edit.erase(narrow.id);
      context_.count({"dse", "constants merged into a wider store"});
    }
  }

  // The parts of the write that another covers completely.
  static uint64_t covered_parts(const Write& write, const Write& other) {
    if (write.length || other.length)
      return write.length == other.length && write.address.offset == other.address.offset ? 1 : 0;
    const auto part = static_cast<int64_t>((write.size + kParts - 1) / kParts);
    const auto size = static_cast<int64_t>(write.size);
    const int64_t begin = std::max<int64_t>(other.address.offset - write.address.offset, 0);
    const int64_t end = other.address.offset - write.address.offset + static_cast<int64_t>(other.size);
    if (begin >= size || end <= 0) return 0;
    return low_mask(static_cast<uint32_t>(end >= size ? kParts : static_cast<uint64_t>(end / part))) &
           ~low_mask(static_cast<uint32_t>((begin + part - 1) / part));
  }

  bool may_see(InstId reader, Value object, const Footprint& place) {
    if (is_lifetime_marker(intrinsic_of(fn_, reader)) || !may_read(alias_->mod_ref(reader, place)))
      return false;
    // Finding the escapes takes a scan of the function, so the cheap tests come first.
    const bool is_guess =
        alias_->reason() == AliasReason::kUnknownCall || alias_->reason() == AliasReason::kUnknownPointers;
    return !is_guess || fn_.op_of(object) != Opcode::kAlloca || !alias_->escapes(object) ||
           std::ranges::any_of(fn_.operands(reader), [&](Value operand) { return operand == object; }) ||
           !first_escapes_.is_hidden_from(object.inst(), reader);
  }

  Outcome step(const Event& event, const Write& write, Value object, const Footprint& place, Path& path) {
    if (fn_.is_erased(event.id)) return Outcome::kGoesOn;
    const Opcode op = fn_[event.id].op;
    if (event.ended == object) return Outcome::kDead;
    if (event.effects.reads && may_see(event.id, object, place)) return Outcome::kLive;
    // A caller, the target of a `longjmp`, or a signal handler of a program that hangs could see the write.
    if (op == Opcode::kRet && !dies_on_return(fn_, object)) return Outcome::kLive;
    if (!event.effects.falls_through() && !alias_->is_lost_on_nonlocal_exit(object)) return Outcome::kLive;
    if (event.write && event.write->address.base == write.address.base)
      path.unwritten &= ~covered_parts(write, *event.write);
    return path.unwritten == 0 ? Outcome::kDead : Outcome::kGoesOn;
  }

  bool is_dead(uint32_t position) {
    const InstId id = events_[position].id;
    const Write& write = *events_[position].write;
    const Value object = underlying_object(fn_, write.address.base);
    // Around a loop, only an address from outside all loops keeps its meaning.
    const bool is_fixed = !write.length && (!fn_.block_of(write.address.base) ||
                                            fn_.block_of(write.address.base) == fn_.entry());
    const Footprint place = alias_->footprint(location_of(fn_, id).without_scopes());
    seen_.clear();
    paths_.assign(1, {position + 1, covered_parts(write, write)});
    for (unsigned steps = 0; !paths_.empty();) {
      Path path = paths_.back();
      paths_.pop_back();
      Outcome outcome = Outcome::kGoesOn;
      do {
        if (++steps > kMaxSteps) return false;
        outcome = path.position == position ? Outcome::kLive
                                            : step(events_[path.position], write, object, place, path);
      } while (outcome == Outcome::kGoesOn && !is_terminator(fn_[events_[path.position++].id].op));
      if (outcome == Outcome::kLive) return false;
      if (outcome == Outcome::kDead) continue;
      const BlockId block = fn_[events_[path.position - 1].id].block;
      for (const Edge edge : fn_.successors(block)) {
        if (dominators_->goes_back(block, edge.block) && !(is_fixed && fn_.op_of(object) == Opcode::kAlloca))
          return false;
        if ((path.unwritten & ~seen_.get(edge.block)) != 0)
          paths_.push_back({first_events_[edge.block], seen_[edge.block] |= path.unwritten});
      }
    }
    return true;
  }

  PassContext& context_;
  const Function& fn_;
  AliasAnalysis* alias_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  FirstEscapes first_escapes_;
  std::vector<Event> events_;
  IdVector<BlockId, uint32_t> first_events_;
  std::vector<uint32_t> writes_;
  HashMap<Value, uint32_t> killers_;
  std::vector<Path> paths_;
  SparseTable<BlockId, uint64_t> seen_;
};

// Whether the program can tell that the allocation has failed: by a test for null, or by an exception.
bool notices_failure(const Function& fn, std::span<const InstId> users) {
  return effects(fn, users[0]).may_unwind ||
         std::ranges::any_of(users, [&](InstId user) { return fn[user].op == Opcode::kICmp; });
}

// Everything that uses the allocation, if it is only written, freed and tested for null.
std::optional<std::vector<InstId>> idle_users(const Function& fn, const UseIndex& uses, InstId allocation) {
  std::vector<InstId> users = {allocation};
  for (size_t i = 0; i < users.size(); ++i) {
    if (i > 0 && fn[users[i]].op != Opcode::kGetElementPtr) continue;
    for (const auto [user, position] : uses[users[i]]) {
      const Inst& inst = fn[user];
      const Intrinsic intrinsic = intrinsic_of(fn, user);
      const bool is_idle =
          (inst.op == Opcode::kGetElementPtr && position == GepRef::kBase) ||
          (inst.op == Opcode::kStore && position == StoreRef::kAddress && inst.is_simple()) ||
          (is_memory_intrinsic(intrinsic) && position == MemIntrinsicRef::kDestination &&
           !CallRef(fn, user).is_volatile()) ||
          is_lifetime_marker(intrinsic) ||
          (i == 0 && position == argument_position(0) && is_deallocation(library_function(fn, user))) ||
          (i == 0 && inst.op == Opcode::kICmp && is_equality(inst.predicate()) &&
           fn.constants().is_zero(CompareRef(fn, user).right()));
      if (!is_idle) return std::nullopt;
      users.push_back(user);
    }
  }
  return users;
}

void remove_idle_allocations(PassContext& context) {
  const Function& fn = context.fn;
  std::vector<InstId> doomed;
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (fn[id].type != kPtr || (fn[id].op != Opcode::kAlloca && !is_allocation(library_function(fn, id))))
        continue;
      const auto users = idle_users(fn, context.analyses.uses(), id);
      if (!users) continue;
      // Memory may be taken to be plentiful, but a request that no allocator can meet must still fail.
      if (fn[id].op == Opcode::kAlloca || !notices_failure(fn, *users) ||
          is_feasible_allocation(fn, context.analyses.value_facts(), id))
        doomed.insert(doomed.end(), users->rbegin(), users->rend());
    }
  }
  for (const InstId id : doomed) {
    if (fn.is_erased(id)) continue;
    if (fn[id].op == Opcode::kInvoke) invoke_to_call(context.edit, id);
    if (fn[id].op == Opcode::kICmp) {
      context.edit.replace(id, Value::boolean(fn[id].predicate() == Predicate::kNe));
    } else {
      context.edit.erase(id);
    }
  }
  context.count({"dse", "instructions of unused allocations removed"}, doomed.size());
}

}  // namespace

void run_dse(PassContext& context) {
  context.reuse<DeadStoreRemover>().run();
  remove_idle_allocations(context);
}

}  // namespace theriac
