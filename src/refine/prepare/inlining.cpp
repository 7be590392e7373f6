#include <map>
#include <set>

#include "ir/builder.h"
#include "ir/views.h"
#include "refine/encode/schedule.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxInlinedSize = 20'000;
constexpr unsigned kMaxInliningDepth = 8;

void for_each_call(const Function& fn, FunctionRef<void(InstId)> visit) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_call_like(fn[id].op) && CallRef(fn, id).callee()) visit(id);
    }
  }
}

// The caller's attributes come to govern the callee's instructions, and must not change what they mean.
bool means_the_same_in(const Function& callee, const Function& caller) {
  const AttributePool& pool = caller.module().attributes;
  for (const std::string_view mode : {"denormal-fp-math", "denormal-fp-math-f32"}) {
    if (pool.find(callee.attributes(), mode) != pool.find(caller.attributes(), mode)) return false;
  }
  for (const TextAttribute& text : pool[callee.attributes().text]) {
    if (caller.module().strings[text.key].starts_with("no-builtin")) return false;
  }
  for (const Attribute mode : {Attribute::kNullPointerIsValid, Attribute::kStrictFp, Attribute::kNaked}) {
    if (callee.attributes().has(mode) != caller.attributes().has(mode)) return false;
  }
  return !callee.global().prologue &&
         (!callee.global().personality || callee.global().personality == caller.global().personality);
}

bool has_progress_mark(const Function& fn, BlockId latch) {
  const MetadataTable& metadata = fn.module().metadata;
  return std::ranges::any_of(
      metadata.tuple_operands(fn.attachment(fn.terminator(latch), AttachmentKind::kLoop)),
      [&](MetadataId property) {
        const std::span<const MetadataId> parts = metadata.tuple_operands(property);
        return !parts.empty() && metadata.text(parts[0]) == "llvm.loop.mustprogress";
      });
}

bool holds_block(const Region& region, BlockId block) {
  return region.head == block ||
         std::ranges::any_of(region.body, [&](const Region& inner) { return holds_block(inner, block); });
}

// Whether a cycle around the block has a latch that demands progress.
bool demands_progress(const Function& fn, BlockId block, std::span<const Region> regions) {
  return std::ranges::any_of(regions, [&](const Region& region) {
    const auto is_marked = [&](Edge edge) {
      return holds_block(region, edge.block) && has_progress_mark(fn, edge.block);
    };
    return region.is_cycle && holds_block(region, block) &&
           (std::ranges::any_of(fn.predecessors(region.head), is_marked) ||
            demands_progress(fn, block, region.body));
  });
}

bool demands_progress(const Function& fn, BlockId block) {
  return fn.attributes().has(Attribute::kMustProgress) ||
         demands_progress(fn, block, schedule(fn, DominatorTree(fn)));
}

bool loops_must_progress(const Function& fn, std::span<const Region> regions) {
  return std::ranges::all_of(regions, [&](const Region& region) {
    return std::ranges::all_of(fn.predecessors(region.head), [&](Edge edge) {
      return !region.is_cycle || !holds_block(region, edge.block) || has_progress_mark(fn, edge.block);
    });
  });
}

bool can_inline(const Function& fn, InstId id, const Function& callee) {
  const CallRef call(fn, id);
  if (fn[id].op != Opcode::kCall || call.has_bundles() || call.tail() == TailKind::kMustTail ||
      callee.id() == fn.id() || fn.module().is_interposable(callee.id()) ||
      fn.types()[callee.global().value_type].variadic || !means_the_same_in(callee, fn))
    return false;
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    if (call.site_attributes(parameter_slot(i)).passes_copy() ||
        callee.attributes(parameter_slot(i)).passes_copy())
      return false;
  }
  for (const BlockId block : callee.blocks()) {
    for (const InstId inst : callee.insts(block)) {
      if (callee[inst].op == Opcode::kAlloca &&
          (block != callee.entry() || AllocaRef(callee, inst).count().is_local()))
        return false;
      if (is_call_like(callee[inst].op) && CallRef(callee, inst).tail() == TailKind::kMustTail) return false;
    }
  }
  // The caller's demand for progress does not bind a callee, but would bind its loops once they are inlined.
  return callee.attributes().has(Attribute::kMustProgress) || !demands_progress(fn, fn[id].block) ||
         loops_must_progress(callee, schedule(callee, DominatorTree(callee)));
}

class Inliner {
 public:
  Inliner(Editor& edit, InstId call, const Function& callee)
      : edit_(edit),
        fn_(edit.function()),
        call_(call),
        callee_(callee),
        values_(callee.inst_id_limit()),
        blocks_(callee.block_id_limit()) {}

  void run() {
    const BlockId before = fn_[call_].block;
    const BlockId after = edit_.split_before(call_);
    for (uint32_t i = 0; i < callee_.argument_count(); ++i)
      values_[Function::argument(i)] = CallRef(fn_, call_).argument(i);
    BlockId last = before;
    for (const BlockId block : callee_.blocks()) {
      last = blocks_[block] = edit_.create_block_after(last, callee_.name(block));
      edit_.set_source_offset(last, callee_.source_offset(block));
    }
    edit_.redirect_edge(before, 0, blocks_[callee_.entry()]);
    copy_instructions();
    connect(after);
    for (const InstId slot : slots_) mark_lifetime(slot);
  }

 private:
  Value mapped(Value value) const { return value.is_local() ? values_[value.inst()] : value; }

  // Each edge is added before there are phis, so that the operands can then be set by position.
  void copy_instructions() {
    for (const BlockId block : callee_.blocks()) {
      for (const Edge edge : callee_.successors(block))
        positions_[{edge.block.index(), edge.index}] = edit_.add_edge(blocks_[block], blocks_[edge.block]);
    }
    for (const BlockId block : callee_.blocks()) {
      for (const InstId id : callee_.insts(block)) {
        if (callee_[id].op == Opcode::kRet) continue;
        std::vector<Value> operands;
        for (const Value operand : callee_.operands(id))
          operands.push_back(operand.is_local() ? fn_.constants().poison(callee_.type_of(operand)) : operand);
        const InstId copy = edit_.create(callee_[id].operation(), operands, callee_.annotations(id));
        values_[id] = copy;
        if (callee_[id].op == Opcode::kAlloca) slots_.push_back(copy);
        callee_[id].op == Opcode::kAlloca ? edit_.prepend(fn_.entry(), copy)
                                          : edit_.append(blocks_[block], copy);
        // Scopes and groups are new in each call, and the caller's stack is no longer out of reach.
        for (const AttachmentKind kind :
             {AttachmentKind::kAliasScope, AttachmentKind::kNoAlias, AttachmentKind::kAccessGroup})
          edit_.set_attachment(copy, kind, {});
        if (callee_[id].op == Opcode::kCall && callee_[id].call().tail == TailKind::kTail)
          edit_.set_tail_kind(copy, TailKind::kNone);
      }
    }
  }

  void connect(BlockId after) {
    std::vector<Value> results;
    for (const BlockId block : callee_.blocks()) {
      for (const InstId id : callee_.insts(block)) {
        if (callee_[id].op == Opcode::kRet) {
          returns_.push_back(Builder(edit_, blocks_[block]).jump(after));
          if (const Value result = ReturnRef(callee_, id).value()) results.push_back(mapped(result));
          continue;
        }
        for (uint32_t i = 0; i < callee_.operand_count(id); ++i)
          edit_.set_operand(values_[id].inst(),
                            callee_[id].op == Opcode::kPhi ? positions_.at({block.index(), i}) : i,
                            mapped(callee_.operand(id, i)));
      }
    }
    if (results.empty()) return edit_.erase(call_);
    const InstId phi = edit_.create_phi(after, fn_[call_].type);
    edit_.set_operands(phi, results);
    edit_.replace(call_, phi);
  }

  // A slot of the callee is new in each call.
  void mark_lifetime(InstId slot) {
    bool has_start = false;
    for_each_call(fn_, [&](InstId id) {
      has_start |=
          intrinsic_of(fn_, id) == Intrinsic::kLifetimeStart && LifetimeRef(fn_, id).object() == slot;
    });
    if (has_start) return;
    Builder(edit_, fn_.first(blocks_[callee_.entry()])).intrinsic(Intrinsic::kLifetimeStart, kVoid, {slot});
    for (const InstId jump : returns_) Builder(edit_, jump).intrinsic(Intrinsic::kLifetimeEnd, kVoid, {slot});
  }

  Editor& edit_;
  const Function& fn_;
  InstId call_;
  const Function& callee_;
  IdVector<InstId, Value> values_;
  IdVector<BlockId, BlockId> blocks_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t>
      positions_;  // of each edge among the predecessors of its copy
  std::vector<InstId> slots_;
  std::vector<InstId> returns_;
};

}  // namespace

void inline_dropped_calls(Editor& source, const Pair& original) {
  const Function& fn = source.function();
  const Function& target = original.target;
  // Within one run of passes, a call is told from others of its function by its place in the input.
  const bool has_places = &fn.module() == &target.module() && fn.id() == target.id();
  const auto key_of = [&](const Function& own, InstId id) {
    return std::pair(own.module()[CallRef(own, id).callee()].name,
                     has_places ? own.annotations(id).source_offset : 0);
  };
  std::set<std::pair<std::string_view, uint32_t>> kept;
  for_each_call(target, [&](InstId id) { kept.insert(key_of(target, id)); });

  for (unsigned depth = 0; depth < kMaxInliningDepth; ++depth) {
    std::vector<InstId> dropped;
    for_each_call(fn, [&](InstId id) {
      const Function* callee = fn.module()[CallRef(fn, id).callee()].body.get();
      if (callee != nullptr && !kept.contains(key_of(fn, id)) && can_inline(fn, id, *callee))
        dropped.push_back(id);
    });
    if (dropped.empty()) return;
    for (const InstId id : dropped) {
      if (fn.inst_count() > kMaxInlinedSize) return;
      Inliner(source, id, *fn.module()[CallRef(fn, id).callee()].body).run();
    }
  }
}

}  // namespace theriac::refine
