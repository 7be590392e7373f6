#include "refine/lockstep/program.h"

#include <algorithm>
#include <bitset>
#include <ranges>

#include "cfg/loops.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "refine/encode/aliasing.h"
#include "refine/encode/features.h"

namespace theriac::refine::lockstep {
namespace {

bool has_progress_mark(const Function& fn, BlockId latch) {
  const MetadataTable& metadata = fn.module().metadata;
  bool is_marked = false;
  for (const MetadataId property :
       metadata.tuple_operands(fn.attachment(fn.terminator(latch), AttachmentKind::kLoop))) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(property);
    if (parts.empty() || metadata.kind(parts[0]) != MetadataKind::kString) continue;
    require_support(Category::kLoopProperty, metadata.text(parts[0]));
    is_marked |= metadata.text(parts[0]) == "llvm.loop.mustprogress";
  }
  return is_marked;
}

bool has_only_attachments(const Function& fn, InstId id, std::initializer_list<AttachmentKind> allowed) {
  return std::ranges::all_of(fn.module().metadata[fn.annotations(id).attachments], [&](Attachment one) {
    return std::ranges::count(allowed, one.kind) != 0 || is_harmless(fn.module(), one.kind);
  });
}

void require_known(const Function& fn) {
  std::bitset<kOpcodeCount> seen;
  Flags flags = Flags::kNone;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!seen[static_cast<size_t>(fn[id].op)]) require_support(Category::kOpcode, opcode_name(fn[id].op));
      seen.set(static_cast<size_t>(fn[id].op));
      flags |= fn[id].flags;
      if (fn.attachment(id, AttachmentKind::kAccessGroup)) throw Unsupported("an access group");
      if (is_call_like(fn[id].op) &&
          CallRef(fn, id).flags(kFunctionSlot).has_any({Attribute::kConvergent, Attribute::kReturnsTwice}))
        throw Unsupported("a call that is convergent or returns twice");
    }
  }
  for (const std::string_view flag : flag_names(flags)) require_support(Category::kFlag, flag);
  if (fn.global().prologue || fn.attributes().has_any({Attribute::kNullPointerIsValid, Attribute::kStrictFp}))
    throw Unsupported("a function with other rules for pointers or floats");
}

}  // namespace

bool is_harmless(const Module& module, AttachmentKind kind) {
  if (kind == AttachmentKind::kTbaa) return false;
  return require_support(Category::kMetadata, module.metadata.name(kind)) == Treatment::kHarmless;
}

Ties::Ties(const Function& target) {
  for (const BlockId block : target.blocks()) {
    for (const InstId id : target.insts(block)) {
      has_scopes |= target.attachment(id, AttachmentKind::kAliasScope) ||
                    target.attachment(id, AttachmentKind::kNoAlias);
      makes_up_pointers |= target[id].op == Opcode::kIntToPtr;
    }
  }
}

Program::Program(const Function& function, const Ties& ties)
    : fn(function),
      slots(function),
      parts_(fn.inst_id_limit()),
      is_needed_(fn.inst_id_limit()),
      ranks_(fn.inst_id_limit()),
      stops_(fn.inst_id_limit()),
      cycle_ends_(fn.block_id_limit()),
      is_in_cycle_(fn.block_id_limit()),
      is_station_(fn.block_id_limit()),
      live_out_(fn.block_id_limit()) {
  require_known(fn);
  const DominatorTree dominators(fn);
  rank_regions(schedule(fn, dominators), /*are_in_cycle=*/false);
  for (const InstId id : ranked_) parts_[id] = classify(id, ties);
  find_needed();
  find_stations();
  find_live_values();
  find_progress_loops(dominators);
}

bool Program::is_plain_load(InstId id, const Ties& ties) const {
  using enum AttachmentKind;
  const MetadataTable& metadata = fn.module().metadata;
  const MetadataId tag = fn.attachment(id, kTbaa);
  const MetadataId range = fn.attachment(id, kRange);
  const uint32_t width = fn.types().integer_width(fn[id].type);
  return fn[id].is_simple() && fn.type_of(fn.operand(id, 0)) == kPtr &&
         fn.types()[fn[id].type].has_fixed_size() &&
         has_only_attachments(fn, id, {kTbaa, kRange, kNonNull, kNoUndef, kAliasScope, kNoAlias}) &&
         !(ties.has_scopes && (fn.attachment(id, kAliasScope) || fn.attachment(id, kNoAlias))) &&
         (!tag || (is_struct_path_tag(fn.module(), tag) && metadata.tuple_operands(tag).size() == 3)) &&
         (!range || (metadata.tuple_operands(range).size() == 2 && width != 0 && width <= 64)) &&
         (!fn.attachment(id, kNonNull) || fn[id].type == kPtr);
}

// Whether the call only computes, and promises no more than that its values are defined and in a range.
bool Program::is_plain_intrinsic(InstId id) const {
  const CallRef call(fn, id);
  const Intrinsic intrinsic = call.intrinsic();
  if (!(only_computes(intrinsic) || intrinsic == Intrinsic::kExpect || intrinsic == Intrinsic::kAssume) ||
      call.has_bundles() || call.tail() == TailKind::kMustTail || call.site().calling_convention ||
      !has_only_attachments(fn, id, {}))
    return false;
  for (uint32_t slot = 0; slot < parameter_slot(call.argument_count()); ++slot) {
    AttributeSet set = call.site_attributes(slot);
    set.remove(slot == kFunctionSlot ? Attribute::kNoUnwind : Attribute::kNoUndef);
    if (slot == kResultSlot && fn[id].type.index() <= kI64.index()) set.range_low = set.range_high = {};
    if (set != AttributeSet()) return false;
  }
  return true;
}

Part Program::classify(InstId id, const Ties& ties) const {
  const Opcode op = fn[id].op;
  const auto value_if = [](bool is_value) { return is_value ? Part::kValue : Part::kEffect; };
  if (op == Opcode::kBr || op == Opcode::kSwitch || op == Opcode::kPhi || slots.position_of(id)) {
    if (!has_only_attachments(fn, id, {AttachmentKind::kLoop})) throw Unsupported("this metadata");
    if (op == Opcode::kSwitch && fn.types().integer_width(fn.type_of(fn.operand(id, 0))) > 64)
      throw Unsupported("a switch this wide");
    return !is_terminator(op) ? Part::kNone : fn.operand_count(id) == 0 ? Part::kJump : Part::kBranch;
  }
  if (op == Opcode::kLoad) return value_if(is_plain_load(id, ties));
  if (op == Opcode::kCall) return value_if(is_plain_intrinsic(id));
  if (!is_pure(op) || !has_only_attachments(fn, id, {})) return Part::kEffect;
  if (op == Opcode::kPtrToInt || op == Opcode::kIntToPtr)
    return value_if(!ties.makes_up_pointers && fn.types().scalar(fn.type_of(fn.operand(id, 0))) == kPtr);
  return value_if(!is_integer_division(op) || fn[id].type.index() <= kI64.index() || is_speculatable(fn, id));
}

void Program::rank_regions(std::span<const Region> regions, bool are_in_cycle) {
  for (const Region& region : regions) {
    is_in_cycle_[region.head] = are_in_cycle || region.is_cycle;
    for (const InstId id : fn.insts(region.head)) {
      ranks_[id] = static_cast<uint32_t>(ranked_.size());
      ranked_.push_back(id);
    }
    rank_regions(region.body, is_in_cycle_[region.head]);
    if (region.is_cycle) cycle_ends_[region.head] = static_cast<uint32_t>(ranked_.size());
  }
}

void Program::find_needed() {
  std::vector<InstId> open;
  std::ranges::copy_if(ranked_, std::back_inserter(open), [&](InstId id) {
    const Opcode op = fn[id].op;
    return parts_[id] > Part::kValue || is_integer_division(op) || op == Opcode::kLoad || op == Opcode::kCall;
  });
  for (const InstId id : open) is_needed_[id] = true;
  while (!open.empty()) {
    const InstId id = open.back();
    open.pop_back();
    for (const Value operand : fn.operands(id)) {
      if (!operand.is_local() || is_needed_[operand.inst()]) continue;
      is_needed_[operand.inst()] = true;
      open.push_back(operand.inst());
    }
  }
  InstId stop;
  for (const InstId id : std::views::reverse(ranked_)) {
    if (!is_needed_[id]) parts_[id] = Part::kNone;
    stops_[id] = stop = parts_[id] >= Part::kJump ? id : stop;
  }
}

void Program::find_stations() {
  const auto is_join = [&](BlockId block) { return fn.predecessors(block).size() > 1; };
  for (const InstId id : ranked_) {
    const BlockId block = fn[id].block;
    if (id != fn.first(block) || !is_join(block)) continue;
    InstId stop = stops_[id];
    while (parts_[stop] == Part::kJump && !is_join(fn.successor(fn[stop].block, 0)))
      stop = stops_[fn.first(fn.successor(fn[stop].block, 0))];
    is_station_[block] = cycle_ends_[block] != 0 || parts_[stop] != Part::kJump;
  }
}

BlockId Program::next_station(InstId from) const {
  for (InstId stop = stops_[from]; parts_[stop] == Part::kJump;) {
    const BlockId next = fn.successor(fn[stop].block, 0);
    if (is_station_[next]) return next;
    stop = stops_[fn.first(next)];
  }
  return {};
}

InstId Program::next_stop(InstId from) const {
  InstId stop = stops_[from];
  for (uint32_t jumps = 0; parts_[stop] == Part::kJump; ++jumps) {
    if (jumps > fn.block_count()) return {};
    stop = stops_[fn.first(fn.successor(fn[stop].block, 0))];
  }
  return stop;
}

bool Program::is_doomed(InstId from) const {
  constexpr unsigned kMaxEffects = 8;
  InstId stop = next_stop(from);
  for (unsigned count = 0; stop && count < kMaxEffects; ++count) {
    if (is_terminator(fn[stop].op) || !effects(fn, stop).falls_through()) break;
    stop = next_stop(fn.next(stop));
  }
  return stop && fn[stop].op == Opcode::kUnreachable;
}

bool Program::is_tracked(Value value) const {
  return value.is_local() && fn[value.inst()].op != Opcode::kArgument && !slots.position_of(value);
}

// Each value is followed back from its uses to its definition.
void Program::find_live_values() {
  IdVector<InstId, std::vector<BlockId>> needed_after(fn.inst_id_limit());
  for (const InstId id : ranked_) {
    const std::span<const Value> operands = is_needed_[id] ? fn.operands(id) : std::span<const Value>();
    const std::span<const Edge> predecessors = fn.predecessors(fn[id].block);
    for (uint32_t i = 0; i < operands.size(); ++i) {
      if (!is_tracked(operands[i])) continue;
      std::vector<BlockId>& blocks = needed_after[operands[i].inst()];
      if (fn[id].op == Opcode::kPhi) {
        blocks.push_back(predecessors[i].block);
      } else if (fn.block_of(operands[i]) != fn[id].block) {
        for (const Edge edge : predecessors) blocks.push_back(edge.block);
      }
    }
  }
  for (const InstId id : ranked_) {
    for (std::vector<BlockId>& open = needed_after[id]; !open.empty();) {
      const BlockId block = open.back();
      open.pop_back();
      if (!live_out_[block].empty() && live_out_[block].back() == id) continue;
      live_out_[block].push_back(id);
      if (block == fn[id].block) continue;
      for (const Edge edge : fn.predecessors(block)) open.push_back(edge.block);
    }
  }
}

const std::vector<InstId>& Program::live_at(InstId id) const {
  const auto [entry, is_new] = live_at_.try_emplace(id.index());
  std::vector<InstId>& live = entry->second;
  if (!is_new) return live;
  const BlockId block = fn[id].block;
  live = live_out_[block];
  for (InstId user = id; user; user = fn.next(user)) {
    for (const Value operand : is_needed_[user] ? fn.operands(user) : std::span<const Value>()) {
      if (is_tracked(operand)) live.push_back(operand.inst());
    }
  }
  std::erase_if(live, [&](InstId value) { return fn[value].block == block && ranks_[value] >= ranks_[id]; });
  std::ranges::sort(live, {}, [&](InstId value) { return ranks_[value]; });
  live.erase(std::ranges::unique(live).begin(), live.end());
  return live;
}

void Program::find_progress_loops(const DominatorTree& dominators) {
  LoopInfo loops;
  loops.build(fn, dominators);
  const auto is_marked = [&](BlockId latch) { return has_progress_mark(fn, latch); };
  for (const LatchRule rule : {LatchRule::kAll, LatchRule::kAny}) {
    IdVector<BlockId, BlockId>& headers = progress_loops_[static_cast<size_t>(rule)];
    headers.assign(fn.block_id_limit());
    for (const LoopId loop : loops.outermost_first()) {
      const SmallVector<BlockId> latches = loops.latches(loop);
      const auto marked = static_cast<size_t>(std::ranges::count_if(latches, is_marked));
      if (headers[loops.header(loop)] || marked < (rule == LatchRule::kAll ? latches.size() : 1)) continue;
      for (const BlockId block : loops.blocks(loop)) headers[block] = loops.header(loop);
    }
  }
}

}  // namespace theriac::refine::lockstep
