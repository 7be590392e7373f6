#include "analysis/loop_shape.h"

#include <algorithm>

#include "base/hash_map.h"
#include "cfg/loop_hints.h"
#include "ir/call.h"

namespace theriac {
namespace {

bool has_progress_mark(const Function& fn, BlockId block) {
  const MetadataTable& metadata = fn.module().metadata;
  const MetadataId hints = fn.attachment(fn.terminator(block), AttachmentKind::kLoop);
  return std::ranges::any_of(metadata.tuple_operands(hints), [&](MetadataId hint) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(hint);
    return !parts.empty() && metadata.text(parts[0]) == loop_hint::kMustProgress;
  });
}

// Front ends keep variables in stack slots, so their loops begin without a phi. An assumption there is the
// trace of an iterator that rustc has inlined itself.
bool looks_unoptimized(const Function& fn, BlockId header) {
  if (fn.attributes().has(Attribute::kOptNone)) return true;
  for (const InstId id : fn.insts(header)) {
    if (fn[id].op == Opcode::kPhi || intrinsic_of(fn, id) == Intrinsic::kAssume) return false;
  }
  return fn[fn.first(fn.entry())].op == Opcode::kAlloca;
}

class Search {
 public:
  Search(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops, LoopId loop)
      : fn_(fn), loops_(loops), loop_(loop), header_(loops.header(loop)), latches_(loops.latches(loop)) {
    BlockId last = latches_[0];
    for (const BlockId latch : latches_) last = dominators.nearest_common_ancestor(last, latch);
    for (; last != header_; last = dominators.parent(last)) spine_.push_back(last);
    spine_.push_back(header_);
    std::ranges::reverse(spine_);
    for (const BlockId block : loops.blocks(loop)) {
      const size_t above = block == header_ ? 0 : levels_.get(dominators.parent(block));
      levels_[block] = above + 1 < spine_.size() && spine_[above + 1] == block ? above + 1 : above;
    }
  }

  LoopShape run(bool sees_breaks, bool aborts_are_ordinary) {
    sees_breaks_ = sees_breaks;
    collect_exits(aborts_are_ordinary);
    if (exits_.empty()) return {LoopShape::Kind::kEndless, header_};

    LoopShape shape{LoopShape::Kind::kBottomTested, header_};
    for (const Edge exit : exits_) {
      if (std::find(latches_.begin(), latches_.end(), exit.block) != latches_.end() && !is_break(exit))
        shape.test_exits.push_back(exit);
    }
    if (!shape.test_exits.empty()) return shape;

    // The exits of one level make up one test, which may be `a || b`. More levels make `a && b`.
    size_t end = end_of_level(0);
    if (!is_test(0, end)) return {LoopShape::Kind::kUntested, header_};
    while (end < exits_.size() && continues_test(end)) end = end_of_level(end);
    shape.test_exits.assign(exits_.begin(), exits_.begin() + static_cast<ptrdiff_t>(end));
    const BlockId body = spine_[level_of(end - 1) + 1];
    const bool only_jumps_back =
        fn_.first(body) == fn_.terminator(body) && fn_.single_successor(body) == header_;
    if (only_jumps_back && !sees_breaks_) return shape;
    shape.kind = LoopShape::Kind::kTopTested;
    shape.body = body;
    return shape;
  }

 private:
  void collect_exits(bool aborts_are_ordinary) {
    exits_.clear();
    std::vector<Edge> aborts;
    for (const Edge edge : loops_.exit_edges(loop_)) {
      const ExitKind kind = kind_of_exit(fn_, edge);
      if (kind == ExitKind::kOrdinary) exits_.push_back(edge);
      if (kind == ExitKind::kAborting) (aborts_are_ordinary ? exits_ : aborts).push_back(edge);
    }
    if (exits_.empty()) exits_ = aborts;
    std::ranges::stable_sort(exits_, {}, [&](Edge edge) { return levels_.get(edge.block); });
  }

  size_t level_of(size_t exit) const { return levels_.get(exits_[exit].block); }
  BlockId target_of(size_t exit) const { return fn_.successor(exits_[exit].block, exits_[exit].index); }
  Opcode opcode_at(Edge exit) const { return fn_[fn_.terminator(exit.block)].op; }

  size_t end_of_level(size_t first) const {
    size_t end = first;
    while (end < exits_.size() && level_of(end) == level_of(first)) ++end;
    return end;
  }

  // When a loop's own test holds, a front end goes on with the loop: by the true edge of a branch, or by one
  // target of a switch. An exit that is laid out otherwise comes from a `break`.
  bool is_break(Edge exit) const {
    if (!sees_breaks_) return false;
    if (opcode_at(exit) != Opcode::kSwitch) return exit.index == 0;
    BlockId staying;
    for (const Edge edge : fn_.successors(exit.block)) {
      if (!loops_.contains(loop_, edge.block)) continue;
      if (staying && staying != edge.block) return true;
      staying = edge.block;
    }
    return false;
  }

  bool is_test(size_t first, size_t end) const {
    for (size_t i = first; i < end; ++i) {
      if (target_of(i) != target_of(0) || loops_.loop_of(exits_[i].block) != loop_ || is_break(exits_[i]))
        return false;
    }
    return level_of(first) + 1 < spine_.size();
  }

  bool continues_test(size_t first) const {
    const size_t end = end_of_level(first);
    for (size_t i = first; i < end; ++i) {
      if (opcode_at(exits_[i]) != Opcode::kBr) return false;
    }
    return is_test(first, end) && std::ranges::none_of(loops_.blocks(loop_), [&](BlockId block) {
             return levels_.get(block) > level_of(first - 1) && levels_.get(block) <= level_of(first) &&
                    has_statement(block);
           });
  }

  // A call without a result cannot be part of a condition.
  bool has_statement(BlockId block) const {
    for (const InstId id : fn_.insts(block)) {
      if (is_call_like(fn_[id].op) && fn_[id].type == kVoid &&
          !fn_.module()[CallRef(fn_, id).callee()].is_intrinsic())
        return true;
    }
    return false;
  }

  const Function& fn_;
  const LoopInfo& loops_;
  LoopId loop_;
  BlockId header_;
  SmallVector<BlockId> latches_;
  // The blocks that every iteration passes, from the header on.
  std::vector<BlockId> spine_;
  // For each block, the position of the last spine block that dominates it.
  HashMap<BlockId, size_t> levels_;
  bool sees_breaks_ = false;
  std::vector<Edge> exits_;  // the ordinary ones, by level
};

}  // namespace

ExitKind kind_of_exit(const Function& fn, Edge edge) {
  const BlockId target = fn.successor(edge.block, edge.index);
  if (fn.is_exception_pad(target)) return ExitKind::kUnwinding;
  const auto ends_in = [&](BlockId block, Opcode op) { return fn[fn.terminator(block)].op == op; };
  if (ends_in(target, Opcode::kUnreachable))
    return fn.first(target) == fn.terminator(target) ? ExitKind::kImpossible : ExitKind::kAborting;
  const bool aborts =
      ends_in(target, Opcode::kInvoke) && fn[fn.first(fn.successor(target, 0))].op == Opcode::kUnreachable;
  return aborts ? ExitKind::kAborting : ExitKind::kOrdinary;
}

ShapeFinder::ShapeFinder(const Module& module) {
  bool is_cpp = false;
  for (const GlobalId id : module.globals()) {
    const Function* fn = module[id].body.get();
    if (fn == nullptr) continue;
    is_cpp |= fn->attributes().has(Attribute::kMustProgress);
    for (const BlockId block : fn->blocks())
      marks_tested_loops_ = marks_tested_loops_ || has_progress_mark(*fn, block);
  }
  marks_tested_loops_ &= !is_cpp;
}

LoopShape ShapeFinder::shape_of(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                                LoopId loop) const {
  Search search(fn, dominators, loops, loop);
  LoopShape plain = search.run(/*sees_breaks=*/false, /*aborts_are_ordinary=*/false);
  const BlockId header = loops.header(loop);
  if (!looks_unoptimized(fn, header)) return plain;

  const SmallVector<BlockId> latches = loops.latches(loop);
  const bool is_marked = std::any_of(latches.begin(), latches.end(),
                                     [&](BlockId latch) { return has_progress_mark(fn, latch); });
  LoopShape hinted =
      search.run(/*sees_breaks=*/true, /*aborts_are_ordinary=*/marks_tested_loops_ && is_marked);
  if (marks_tested_loops_ && !is_marked && hinted.kind != LoopShape::Kind::kEndless)
    hinted = {LoopShape::Kind::kUntested, header};
  if (hinted.body != plain.body) hinted.other_body = plain.body;
  return hinted;
}

}  // namespace theriac
