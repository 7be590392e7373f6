// Removes loads whose value is known: the part of GVN that needs MemorySSA.
//
// A load first looks at its clobber, the nearest write above it that may touch its memory. If that is a store
// that covers it, a memset, a memcpy or a fresh allocation, the load takes its value from there. Otherwise it
// looks at the nearest join above it. If every edge into the join brings the value, from an earlier load or
// store, the load becomes a phi. If all but one do, that edge gets a load of its own, which is partial
// redundancy elimination (PRE):
//
//   left:   store %x, %p                 left:   store %x, %p
//   right:  ...                    =>    right:  %y = load %p
//   join:   %v = load %p                 join:   %v = phi [%x, left], [%y, right]
//
// An address that is a phi of the join is translated along each edge.
//
// An earlier access counts only if the load's clobber at the end of the edge dominates that access, so that
// nothing wrote the memory in between. A load is added only where the original would surely have run next, so
// it cannot trap where the program did not. A load from a copy reads the source only while that is unchanged
// and still allocated.
//
// Asking for a clobber is the cost, so a load is skipped unless another access shares its base. Critical
// edges are not split, and a load never takes its value from a load of another type.
#include "analysis/clobbers.h"
#include "analysis/dereferenceable.h"
#include "analysis/library.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/memory/offset_address.h"
#include "passes/pass.h"
#include "passes/passes.h"
#include "passes/util/byte_retyper.h"
#include "passes/util/bytes.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {
namespace {

// The search for one load examines at most so many edges, accesses on each edge, and levels of joins.
constexpr unsigned kMaxEdges = 24;
constexpr unsigned kMaxCandidates = 24;
constexpr unsigned kMaxJoinDepth = 3;
// The blocks with one predecessor that may lie between a load and its join.
constexpr unsigned kMaxBlocksToJoin = 8;
// One edge may lack the value and get a load. With this many the search gives up.
constexpr unsigned kTooManyMissing = 2;
// The instructions between a join and a load that are checked for falling through.
constexpr unsigned kMaxAnticipationDistance = 100;

class LoadEliminator {
 public:
  explicit LoadEliminator(PassContext& context) : context_(context), edit_(context.edit), fn_(context.fn) {}

  void run() {
    context_.remove_unreachable_blocks();
    index_accesses();
    std::erase_if(loads_, [&](InstId load) { return !is_promising(load); });
    if (loads_.empty()) return;
    memory_ = &context_.analyses.memory_ssa();
    walker_ = &context_.analyses.clobbers();
    dominators_ = &memory_->dominators();
    known_clobbers_.clear();
    for (size_t i = 0; i < loads_.size(); ++i) {
      const InstId load = loads_[i];
      const AccessId clobber = walker_->clobber(load);
      Value value = from_clobber(load, clobber);
      if (!value) value = from_predecessors(load, clobber);
      if (!value) continue;
      if (context_.report.wants_remarks)
        context_.remark({Remark::Kind::kPassed, "gvn", "LoadElim", Place::of(fn_, load),
                         "removed a load whose value is known"});
      edit_.replace(load, value);
      context_.count({"gvn", "loads removed"});
    }
  }

 private:
  // An address, as a base and a constant offset.
  using Key = std::pair<Value, int64_t>;
  // The accesses to one address form a list, the latest first. `heads_` has its start, as an index in
  // `links_`, and index zero ends it.
  struct Link {
    InstId access;
    uint32_t next = 0;
  };
  // Where the value comes from along one edge: an access, a nested join, or a load that must be added.
  struct Source {
    InstId access;
    BlockId join;
    uint32_t first = 0;  // the join's sources
    InstId select;       // if it chooses the address: `access` is for its first arm
    InstId other_access;
  };

  void index(InstId access) {
    const OffsetAddress address(fn_, AccessRef(fn_, access).address());
    links_.push_back({access, std::exchange(heads_[{address.base, address.offset}],
                                            static_cast<uint32_t>(links_.size()))});
    if (fn_[access].op == Opcode::kStore) written_bases_[address.base] = true;
  }

  void index_accesses() {
    links_.resize(1);
    heads_.clear();
    written_bases_.clear();
    loads_.clear();
    for (const BlockId block : context_.analyses.dominators().reverse_postorder()) {
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
        const Inst& inst = fn_[id];
        if (is_simple_access(fn_, id)) {
          index(id);
          if (inst.op == Opcode::kLoad && fn_.types()[inst.type].has_fixed_size()) loads_.push_back(id);
        } else if (const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn_, id)) {
          written_bases_[OffsetAddress(fn_, call->destination()).base] = true;
        }
      }
    }
  }

  // Whether anything in the function could supply the load's value.
  bool is_promising(InstId load) const {
    const OffsetAddress address(fn_, LoadRef(fn_, load).address());
    return links_[heads_.get({address.base, address.offset})].next != 0 ||
           written_bases_.contains(address.base) || fn_.op_of(address.base) == Opcode::kPhi ||
           library_function(fn_, address.base.is_local() ? address.base.inst() : InstId{}) ==
               Library::kCalloc;
  }

  Value from_clobber(InstId load, AccessId clobber) {
    const InstId writer = memory_->inst(clobber);
    const TypeId type = fn_[load].type;
    if (!writer) return {};
    const OffsetAddress address(fn_, LoadRef(fn_, load).address());
    const uint64_t size = fn_.types()[type].store_size();
    if (const std::optional<StoreRef> store = as<StoreRef>(fn_, writer)) {
      const Value stored = store->value();
      const Type& whole = fn_.types()[fn_.type_of(stored)];
      const std::optional<uint32_t> position =
          address.position_in({fn_, store->address()}, size, whole.store_size());
      if (!position || !fn_[writer].is_simple()) return {};
      if (fn_.type_of(stored) == type) return stored;
      // The parts of a byte type are reached through vectors.
      const bool has_bytes =
          fn_.types().has_byte_lanes(type) || fn_.types().has_byte_lanes(fn_.type_of(stored));
      if (has_bytes && size != whole.store_size() && fn_.attributes().has(Attribute::kNoImplicitFloat))
        return {};
      if (is_moved_bytes(fn_.types(), fn_.type_of(stored)) && has_plain_bytes(fn_.types(), type))
        return ByteRetyper(edit_).extract(stored, *position, type, load);
      const bool converts = has_plain_bytes(fn_.types(), type) &&
                            has_plain_bytes(fn_.types(), fn_.type_of(stored)) && whole.bits % 8 == 0 &&
                            (stored.is_constant() || whole.is_pointer() == fn_.types().is_pointer(type) ||
                             is_moved_bytes(fn_.types(), type));
      return converts ? ByteBuilder(edit_, load).extract(stored, *position, type) : Value{};
    }
    if (const std::optional<LifetimeRef> marker = as<LifetimeRef>(fn_, writer);
        marker && marker->is_start() && marker->object() == address.base)
      return fn_.constants().undef(type);
    if (writer == address.base && library_function(fn_, writer) == Library::kCalloc &&
        has_plain_bytes(fn_.types(), type))
      return fn_.constants().zero(type);
    const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn_, writer);
    if (!call || call->is_volatile()) return {};
    const std::optional<uint32_t> position =
        address.position_in({fn_, call->destination()}, size, call->constant_length().value_or(0));
    if (!position || size == 0) return {};
    if (const std::optional<MemSetRef> fill = as<MemSetRef>(fn_, writer))
      return has_plain_bytes(fn_.types(), type) ? ByteBuilder(edit_, load).repeat(fill->byte(), type)
                                                : Value{};
    return from_copy(load, writer, *position);
  }

  // Reads the copy's source instead, if that is still there and has not changed since. The copy's tags
  // speak of the moment of the copy.
  Value from_copy(InstId load, InstId copy, uint32_t position) {
    const CallRef call(fn_, copy);
    const MemoryLocation source = location_of_argument(fn_, call, 1).without_tags();
    const AccessId changed = walker_->clobber(memory_->defining_access(memory_->access_of(load)), source);
    if (changed == memory_->access_of(copy) || !memory_->dominates(changed, memory_->access_of(copy)) ||
        !stays_allocated(fn_, source.address, copy, load))
      return {};
    const Align align = MemCpyRef(fn_, copy).source_align().at_offset(position);
    Builder builder(edit_, load);
    const InstId forwarded =
        builder.load(fn_[load].type,
                     builder.pointer_add(source.address, position, Flags::kInBounds | Flags::kNusw), align);
    memory_->place_use(forwarded);
    index(forwarded);
    loads_.push_back(forwarded);
    return forwarded;
  }

  // The clobber of the load, had it read from `address` at the end of the block. That place may lie in an
  // earlier iteration, of which the load's scopes say nothing.
  AccessId clobber_at_end(BlockId block, InstId load, Value address) {
    MemoryLocation location = location_of(fn_, load).without_scopes();
    location.address = address;
    const AccessId state = memory_->state_at_end(block);
    AccessId& clobber = known_clobbers_[{state, address, location.size, location.tags}];
    if (!clobber) clobber = walker_->clobber(state, location);
    return clobber;
  }

  // An access to the address whose value is still there at the end of the block.
  InstId available_at_end(BlockId block, Key key, InstId load) {
    AccessId clobber;
    unsigned budget = kMaxCandidates;
    for (uint32_t i = heads_.get(key); i != 0 && budget-- > 0; i = links_[i].next) {
      const InstId access = links_[i].access;
      if (fn_.is_erased(access) || !dominators_->dominates(fn_[access].block, block) ||
          fn_.type_of(value_of(access)) != fn_[load].type)
        continue;
      if (!clobber) {
        clobber = clobber_at_end(block, load, AccessRef(fn_, access).address());
      }
      const AccessId own = memory_->access_of(access);
      if (own &&
          memory_->dominates(clobber, fn_[access].op == Opcode::kStore ? own : memory_->defining_access(own)))
        return access;
    }
    return {};
  }

  Value value_of(InstId access) const { return AccessRef(fn_, access).value(); }

  Key translated(Key key, BlockId join, uint32_t position) const {
    if (fn_.block_of(key.first) != join) return key;
    const OffsetAddress incoming(fn_, fn_.operand(key.first.inst(), position));
    return {incoming.base, incoming.offset + key.second};
  }

  // The nearest join at or above the block, if nothing from there to the state writes the load's memory.
  BlockId join_above(BlockId block, AccessId clobber, Value base) const {
    for (unsigned i = 0; i < kMaxBlocksToJoin && fn_.single_predecessor(block); ++i)
      block = fn_.single_predecessor(block);
    if (memory_->kind(clobber) == AccessKind::kPhi &&
        (fn_.predecessors(block).size() < 2 || dominators_->dominates(block, memory_->block(clobber))))
      block = memory_->block(clobber);
    const bool names_address = dominators_->is_available_in(base, block) ||
                               (fn_.op_of(base) == Opcode::kPhi && fn_.block_of(base) == block);
    return fn_.predecessors(block).size() > 1 && names_address &&
                   memory_->dominates(clobber, memory_->state_at_start(block))
               ? block
               : BlockId{};
  }

  // Fills in a source for each edge into the join. Returns how many have none, up to kTooManyMissing.
  unsigned find_sources(BlockId join, Key key, InstId load, unsigned depth, uint32_t first) {
    const auto count = static_cast<uint32_t>(fn_.predecessors(join).size());
    if (count > edges_left_) return kTooManyMissing;
    edges_left_ -= count;
    sources_.resize(first + count);
    unsigned missing = 0;
    for (uint32_t i = 0; i < count && missing < kTooManyMissing; ++i) {
      const BlockId from = fn_.predecessors(join)[i].block;
      const Key incoming = translated(key, join, i);
      Source source{available_at_end(from, incoming, load)};
      if (!source.access && depth < kMaxJoinDepth && links_[heads_.get(incoming)].next != 0 &&
          incoming == key && fn_.block_of(key.first) != join)
        source = nested_source(from, key, load, depth + 1);
      if (!source.access && !source.join) source = selected_source(from, incoming, load);
      sources_[first + i] = source;
      missing += source.access || source.join ? 0 : 1;
    }
    return missing;
  }

  Source selected_source(BlockId block, Key key, InstId load) {
    const InstId select = fn_.as(Opcode::kSelect, key.first);
    const auto through_arm = [&](bool truth) {
      const OffsetAddress address(fn_, SelectRef(fn_, select).arm(truth));
      return available_at_end(block, {address.base, address.offset + key.second}, load);
    };
    const InstId first = select ? through_arm(true) : InstId{};
    const InstId second = first ? through_arm(false) : InstId{};
    return second ? Source{.access = first, .select = select, .other_access = second} : Source{};
  }

  Source nested_source(BlockId block, Key key, InstId load, unsigned depth) {
    const Value address = LoadRef(fn_, load).address();
    if (!dominators_->is_available_in(address, block) || OffsetAddress(fn_, address).base != key.first)
      return {};
    const BlockId join = join_above(block, clobber_at_end(block, load, address), key.first);
    const auto first = static_cast<uint32_t>(sources_.size());
    if (!join || fn_.block_of(key.first) == join || find_sources(join, key, load, depth, first) != 0)
      return {};
    return {.join = join, .first = first};
  }

  // Whether the load runs whenever the join is reached.
  bool is_anticipated(InstId load, BlockId join) const {
    if (fn_[load].block != join) return false;
    unsigned budget = kMaxAnticipationDistance;
    for (InstId id = fn_.previous(load); id; id = fn_.previous(id)) {
      if (budget-- == 0 || !effects(fn_, id).falls_through()) return false;
    }
    return true;
  }

  bool add_missing_load(InstId load, BlockId join, Key key) {
    const auto position = static_cast<uint32_t>(
        std::ranges::find_if(sources_, [](Source source) { return !source.access && !source.join; }) -
        sources_.begin());
    const BlockId from = fn_.predecessors(join)[position].block;
    // On a back edge it would only turn the loop's load around, unless other back edges are spared it.
    if (!ends_in_jump(fn_, from) ||
        (dominators_->dominates(join, from) && fn_.predecessors(join).size() == 2) ||
        !is_anticipated(load, join))
      return false;
    const Key incoming = translated(key, join, position);
    const InstId end = fn_.terminator(from);
    const Value address =
        dominators_->is_available_in(LoadRef(fn_, load).address(), join)
            ? LoadRef(fn_, load).address()
            : Builder(edit_, end).pointer_add(incoming.first, incoming.second, Flags::kNone);
    const InstId copy = edit_.clone(load);
    edit_.set_operand(copy, LoadRef::kAddress, address);
    edit_.set_attachment(copy, AttachmentKind::kAliasScope, {});
    edit_.set_attachment(copy, AttachmentKind::kNoAlias, {});
    // In a latch the copy loads for the next iteration, of which a parallel loop promises nothing.
    edit_.set_attachment(copy, AttachmentKind::kAccessGroup, {});
    edit_.insert_before(end, copy);
    memory_->place_use(copy);
    index(copy);
    sources_[position].access = copy;
    context_.count({"gvn", "loads moved to a predecessor"});
    return true;
  }

  Value build_value(InstId load, Source source, BlockId block) {
    if (source.join) return build_phi(load, source.join, source.first);
    for (const InstId access : {source.access, source.other_access}) {
      if (fn_[access].op == Opcode::kLoad) prepare_to_reuse(edit_, access, load);
    }
    if (!source.select) return value_of(source.access);
    return Builder(edit_, fn_.terminator(block))
        .select(SelectRef(fn_, source.select).condition(), value_of(source.access),
                value_of(source.other_access));
  }

  Value build_phi(InstId load, BlockId join, uint32_t first) {
    const InstId phi = edit_.create_phi(join, fn_[load].type, fn_.name(load));
    for (uint32_t i = 0; i < fn_.operand_count(phi); ++i) {
      // All edges from one block must agree.
      const std::span<const Edge> edges = fn_.predecessors(join);
      const auto twin =
          static_cast<uint32_t>(std::ranges::find(edges, edges[i].block, &Edge::block) - edges.begin());
      edit_.set_operand(
          phi, i,
          twin != i ? fn_.operand(phi, twin) : build_value(load, sources_[first + i], edges[i].block));
    }
    return phi;
  }

  Value from_predecessors(InstId load, AccessId clobber) {
    const OffsetAddress address(fn_, LoadRef(fn_, load).address());
    const Key key = {address.base, address.offset};
    const BlockId join = join_above(fn_[load].block, clobber, address.base);
    if (!join) return {};
    sources_.clear();
    edges_left_ = kMaxEdges;
    const unsigned missing = find_sources(join, key, load, 0, 0);
    return missing == 0 || (missing == 1 && add_missing_load(load, join, key)) ? build_phi(load, join, 0)
                                                                               : Value{};
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  MemorySsa* memory_ = nullptr;
  ClobberWalker* walker_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  std::vector<InstId> loads_;
  HashMap<Key, uint32_t> heads_;
  std::vector<Link> links_;
  HashMap<Value, bool> written_bases_;
  // The searches of one load, and of the other loads from its address, ask the same again and again.
  HashMap<std::tuple<AccessId, Value, uint64_t, AttachmentsId>, AccessId> known_clobbers_;
  std::vector<Source> sources_;
  unsigned edges_left_ = 0;
};

}  // namespace

void run_load_pre(PassContext& context) { context.reuse<LoadEliminator>().run(); }

}  // namespace theriac
