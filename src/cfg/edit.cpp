#include "cfg/edit.h"

#include "ir/builder.h"
#include "ir/views.h"

namespace theriac {
namespace {

constexpr std::string_view kBranchWeights = "branch_weights";

bool is_placeholder(const Function& fn, BlockId block) {
  return fn.address_label(block) && fn[fn.first(block)].op == Opcode::kUnreachable;
}

}  // namespace

std::optional<uint32_t> successor_taken(const Function& fn, BlockId block, Value condition) {
  if (!fn.constants().is_integer(condition)) return std::nullopt;
  const BranchRef branch(fn, fn.terminator(block));
  if (!branch.is_switch()) return condition == kTrue ? 0 : 1;
  const std::span<const Value> labels = branch.labels();
  const auto found = std::ranges::find(labels, condition);
  return found == labels.end() ? 0 : static_cast<uint32_t>(found - labels.begin()) + 1;
}

bool phis_agree(const Function& fn, BlockId block, uint32_t first, uint32_t second) {
  for (const InstId phi : fn.phis(block)) {
    if (fn.operand(phi, first) != fn.operand(phi, second)) return false;
  }
  return true;
}

SmallVector<uint32_t> branch_weights(const Function& fn, InstId id) {
  const MetadataTable& metadata = fn.module().metadata;
  const std::span<const MetadataId> parts = metadata.tuple_operands(fn.attachment(id, AttachmentKind::kProf));
  SmallVector<uint32_t> weights;
  if (parts.empty() || metadata.text(parts[0]) != kBranchWeights) return weights;
  for (const MetadataId part : parts) {
    if (const Value weight = metadata.value(part))
      weights.push_back(static_cast<uint32_t>(fn.constants().unsigned_value(weight).value_or(0)));
  }
  if (weights.size() != (fn[id].op == Opcode::kSelect ? 2 : fn.successors(fn[id].block).size()))
    weights.clear();
  return weights;
}

void set_branch_weights(Editor& edit, InstId id, std::span<const uint32_t> weights) {
  if (weights.empty()) return edit.set_attachment(id, AttachmentKind::kProf, {});
  Module& module = edit.module();
  SmallVector<MetadataId> parts = {module.metadata.string(kBranchWeights)};
  for (const uint32_t weight : weights)
    parts.push_back(module.metadata.constant(module.constants.integer(kI32, weight)));
  edit.set_attachment(id, AttachmentKind::kProf, module.metadata.tuple(parts));
}

bool can_redirect_edge(const Function& fn, BlockId from, uint32_t successor) {
  return ends_in_branch(fn, from) || (fn[fn.terminator(from)].op == Opcode::kInvoke && successor == 0);
}

BlockId split_edge(Editor& edit, BlockId from, uint32_t successor, std::string_view name) {
  const Edge edge{from, successor};
  const BlockId middle =
      split_predecessors(edit, edit.function().successor(from, successor), {&edge, 1}, name);
  edit.place_after(from, middle);
  return middle;
}

BlockId split_predecessors(Editor& edit, BlockId block, std::span<const Edge> edges, std::string_view name) {
  const Function& fn = edit.function();
  assert(!edges.empty() && !fn.is_exception_pad(block));
  const SmallVector<Edge> sources(edges);
  const BlockId middle = edit.create_block_after(fn.previous(block), name);
  const auto position_of = [&](Edge source) { return fn.successors(source.block)[source.index].index; };
  const auto new_position = static_cast<uint32_t>(fn.predecessors(block).size());
  const InstId jump = Builder(edit, middle, fn.terminator(sources[0].block)).jump(block);

  // The new phis join their block last, so that redirecting the edges does not add to their operands.
  SmallVector<InstId> new_phis;
  SmallVector<Value> values;
  for (const InstId phi : fn.phis(block)) {
    values.clear();
    for (const Edge source : sources) values.push_back(fn.operand(phi, position_of(source)));
    Value merged = values[0];
    if (std::ranges::any_of(values, [&](Value value) { return value != merged; })) {
      new_phis.push_back(edit.create({Opcode::kPhi, fn[phi].type}, values, fn.annotations(phi)));
      merged = new_phis.back();
    }
    edit.set_operand(phi, new_position, merged);
  }
  for (const Edge source : sources) edit.redirect_edge(source.block, source.index, middle);
  for (const InstId phi : new_phis) edit.insert_before(jump, phi);
  return middle;
}

void keep_only_successor(Editor& edit, BlockId block, uint32_t successor) {
  const Function& fn = edit.function();
  assert(ends_in_branch(fn, block) && successor < fn.successors(block).size());
  edit.swap_successors(block, 0, successor);
  for (auto count = static_cast<uint32_t>(fn.successors(block).size()); count > 1; --count)
    edit.remove_edge(block, count - 1);
  const InstId last = fn.terminator(block);

  edit.set_operands(last, {});
  edit.set_operation(last, {Opcode::kBr, kVoid});
  // The edge that is left may be the loop's exit, and the loop's hints would then pass to the loop around it.
  edit.set_attachments(last, {});
}

void swap_branch_targets(Editor& edit, BlockId block) {
  const InstId last = edit.function().terminator(block);
  const SmallVector<uint32_t> weights = branch_weights(edit.function(), last);
  assert(branch_condition(edit.function(), block));
  edit.swap_successors(block, 0, 1);
  if (!weights.empty()) set_branch_weights(edit, last, std::array{weights[1], weights[0]});
}

void remove_switch_case(Editor& edit, BlockId block, uint32_t successor) {
  const InstId last = edit.function().terminator(block);
  SmallVector<uint32_t> weights = branch_weights(edit.function(), last);
  if (!weights.empty()) {
    weights[successor] = weights.back();
    weights.pop_back();
  }
  edit.set_attachment(last, AttachmentKind::kLoop, {});
  edit.remove_edge(block, successor);
  edit.remove_operand(last, successor);
  set_branch_weights(edit, last, weights);
}

void make_unreachable(Editor& edit, InstId first) {
  const Function& fn = edit.function();
  const BlockId block = fn[first].block;
  for (auto count = static_cast<uint32_t>(fn.successors(block).size()); count > 0; --count)
    edit.remove_edge(block, count - 1);
  const InstId end = Builder(edit, first).unreachable();
  while (fn.terminator(block) != end) edit.erase(fn.terminator(block));
  edit.detach_records(block, end);
}

void invoke_to_call(Editor& edit, InstId invoke) {
  const Function& fn = edit.function();
  const BlockId block = fn[invoke].block;
  assert(fn[invoke].op == Opcode::kInvoke);
  Operation operation = fn[invoke].operation();
  operation.op = Opcode::kCall;
  edit.remove_edge(block, 1);
  edit.set_operation(invoke, operation);
  edit.set_attachment(invoke, AttachmentKind::kProf, {});
  Builder(edit, block, invoke).insert({Opcode::kBr, kVoid}, {});
}

uint32_t call_to_invoke(Editor& edit, InstId call, BlockId pad) {
  const Function& fn = edit.function();
  const BlockId block = fn[call].block;
  assert(fn[call].op == Opcode::kCall && fn.is_exception_pad(pad));
  const BlockId rest = edit.split_before(fn.next(call));
  edit.erase(fn.terminator(block));
  // What described the result belongs where the result exists.
  edit.move_records(block, call, rest, {});
  edit.set_operation(call,
                     {Opcode::kInvoke, fn[call].type, Flags::kNone, CallInfo{fn[call].call().site}.pack()});
  edit.set_attachment(call, AttachmentKind::kFpMath, {});
  return edit.add_edge(block, pad);
}

void discard_block(Editor& edit, BlockId block) {
  if (!edit.function().address_label(block)) return edit.erase_block(block);
  if (is_placeholder(edit.function(), block)) return;
  edit.clear_block(block);
  Builder(edit, block).unreachable();
}

void UnreachableBlockRemover::run(Editor& edit) {
  const Function& fn = edit.function();
  if (clean_version_ == fn.versions().cfg || fn.block_count() == 1) return;
  reached_.clear();
  reached_.insert(fn.entry());
  pending_.assign(1, fn.entry());
  for (size_t i = 0; i < pending_.size(); ++i) {
    for (const Edge edge : fn.successors(pending_[i])) {
      if (reached_.insert(edge.block)) pending_.push_back(edge.block);
    }
  }
  if (pending_.size() != fn.block_count()) {
    pending_.clear();
    for (const BlockId block : fn.blocks()) {
      if (!reached_.contains(block)) pending_.push_back(block);
    }
    for (const BlockId block : pending_) {
      for (auto count = static_cast<uint32_t>(fn.successors(block).size()); count > 0; --count)
        edit.remove_edge(block, count - 1);
    }
    for (const BlockId block : pending_) discard_block(edit, block);
  }
  clean_version_ = fn.versions().cfg;
}

}  // namespace theriac
