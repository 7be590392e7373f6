#include "passes/inline/body_copier.h"

#include "ir/address.h"
#include "ir/call.h"
#include "passes/util/flags_and_metadata.h"
#include "semantics/fold.h"

namespace theriac::inlining {
namespace {

// What a parallel loop promises of a call holds for the accesses in it. The callee's stack slots are the
// exception, since all iterations share them once they are the caller's.
MetadataId inherited_access_group(const Function& caller, InstId call, const Function& callee) {
  const MetadataId group = caller.attachment(call, AttachmentKind::kAccessGroup);
  if (!group) return {};
  for (const BlockId block : callee.blocks()) {
    for (const InstId id : callee.insts(block)) {
      if (callee[id].op == Opcode::kAlloca) return {};
    }
  }
  return group;
}

}  // namespace

const CopiedBody& BodyCopier::copy(InstId call, const Function& callee, std::span<const Value> arguments,
                                   bool in_line) {
  callee_ = &callee;
  call_ = call;
  before_ = in_line ? call : InstId{};
  access_group_ = inherited_access_group(fn_, call, callee);
  metadata_.start(fn_, call, callee);
  scopes_.start(edit_, call, callee);
  body_.returns.clear();
  for (std::vector<InstId>* list :
       {&body_.resumes, &body_.landing_pads, &body_.funclet_insts, &body_.calls, &body_.unmarked_allocas})
    list->clear();
  body_.grows_stack = false;
  records_.clear();
  values_.assign(callee.inst_id_limit());
  for (uint32_t i = 0; i < callee.argument_count(); ++i) values_[Function::argument(i)] = arguments[i];

  if (in_line) {
    copy_block(callee.entry(), fn_[call].block);
  } else {
    blocks_.assign(callee.block_id_limit());
    only_successor_.assign(callee.block_id_limit());
    reached_.clear();
    body_.entry = reach(callee.entry());
    // A block comes after one of its predecessors, and so after all that dominate it.
    for (size_t i = 0; i < reached_.size(); ++i) copy_block(reached_[i], blocks_[reached_[i]]);
    BlockId place = fn_[call].block;
    for (const BlockId original : callee.blocks()) {
      if (!blocks_[original]) continue;
      edit_.place_after(std::exchange(place, blocks_[original]), blocks_[original]);
      if (callee.has_phis(original)) finish_phis(original);
    }
  }
  finish_records();
  return body_;
}

BlockId BodyCopier::reach(BlockId original) {
  if (blocks_[original]) return blocks_[original];
  reached_.push_back(original);
  return blocks_[original] = edit_.create_block(callee_->name(original), callee_->source_offset(original));
}

void BodyCopier::insert(BlockId block, InstId id) {
  if (before_) {
    edit_.insert_before(before_, id);
  } else {
    edit_.append(block, id);
  }
}

void BodyCopier::copy_block(BlockId original, BlockId block) {
  const bool has_records = callee_->has_records() && metadata_.keeps_debug_info();
  if (has_records) copy_records(callee_->leading_records(original), block);
  for (InstId id = callee_->first(original); id != callee_->terminator(original); id = callee_->next(id)) {
    copy_inst(id, block);
    if (has_records) copy_records(callee_->records_after(id), block);
  }
  copy_terminator(original, block);
}

InstId BodyCopier::create(InstId original) {
  Operation operation = (*callee_)[original].operation();
  if (operation.op == Opcode::kPhi) operation.extra = 0;

  Annotations annotations = metadata_.annotations(*callee_, original);
  annotations.attachments = scopes_.added_to(annotations.attachments, original);
  const InstId copy = edit_.create(operation, operands_, annotations);
  values_[original] = copy;
  const bool is_access =
      operation.op == Opcode::kLoad || operation.op == Opcode::kStore || is_call_like(operation.op);
  if (access_group_ && is_access && !fn_.attachment(copy, AttachmentKind::kAccessGroup))
    edit_.set_attachment(copy, AttachmentKind::kAccessGroup, access_group_);
  if (distrusts_callee_types(fn_, call_)) {
    for (const AttachmentKind kind : {AttachmentKind::kTbaa, AttachmentKind::kTbaaStruct})
      edit_.set_attachment(copy, kind, {});
    distrust_callee_types(edit_, copy);
  }
  if (operation.op == Opcode::kCleanupPad || operation.op == Opcode::kCatchSwitch ||
      operation.op == Opcode::kCleanupRet)
    body_.funclet_insts.push_back(copy);
  if (is_call_like(operation.op)) {
    adapt_tail_kind(copy);
    body_.calls.push_back(copy);
  }
  return copy;
}

void BodyCopier::adapt_tail_kind(InstId copy) {
  // `tail` promised not to touch the callee's stack, which says nothing of the caller's. A `musttail` call
  // stays one only where the inlined call was one, since elsewhere the caller goes on afterwards.
  const TailKind tail = fn_[copy].call().tail;
  if (tail == TailKind::kTail ||
      (tail == TailKind::kMustTail && fn_[call_].call().tail != TailKind::kMustTail))
    edit_.set_tail_kind(copy, TailKind::kNone);
}

void BodyCopier::copy_inst(InstId original, BlockId block) {
  const Inst& inst = (*callee_)[original];
  operands_.clear();
  if (inst.op == Opcode::kPhi) return insert(block, create(original));

  for (const Value operand : callee_->operands(original)) operands_.push_back(mapped(operand));
  if (is_pure(inst.op) && std::ranges::all_of(operands_, &Value::is_constant)) {
    values_[original] = fold_wrapping(fn_.module(), inst.operation(), operands_);
    if (values_[original]) return;
  }
  const Intrinsic intrinsic = intrinsic_of(*callee_, original);
  if (intrinsic == Intrinsic::kNoAliasScopeDecl &&
      fn_.constants().kind(operands_[1]) == ConstantKind::kMetadata)
    operands_[1] =
        fn_.constants().metadata(metadata_.scopes(MetadataId(fn_.constants()[operands_[1]].extra)));
  if (is_lifetime_marker(intrinsic) && operands_[1].is_local())
    std::erase(body_.unmarked_allocas, operands_[1].inst());

  const InstId copy = create(original);
  if (is_static_alloca(*callee_, original)) {
    edit_.set_location(copy, {});
    edit_.prepend(fn_.entry(), copy);
    if (!inst.allocation().swift_error) body_.unmarked_allocas.push_back(copy);
    return;
  }
  body_.grows_stack |= inst.op == Opcode::kAlloca;
  if (inst.op == Opcode::kLandingPad) body_.landing_pads.push_back(copy);
  insert(block, copy);
}

void BodyCopier::copy_terminator(BlockId original, BlockId block) {
  const InstId last = callee_->terminator(original);
  operands_.clear();
  for (const Value operand : callee_->operands(last)) operands_.push_back(mapped(operand));
  if ((*callee_)[last].op == Opcode::kRet) {
    body_.returns.push_back({block, operands_.empty() ? Value{} : operands_[0],
                             before_ ? Annotations{} : metadata_.annotations(*callee_, last)});
    return;
  }
  const bool chooses = ends_in_branch(*callee_, original) && !operands_.empty();
  const std::optional<uint32_t> taken =
      chooses ? successor_taken(*callee_, original, operands_[0]) : std::nullopt;
  if (taken) operands_.clear();
  const InstId copy = create(last);
  edit_.append(block, copy);
  if (taken) {
    only_successor_[original] = *taken + 1;
    edit_.set_operation(copy, {Opcode::kBr, kVoid});
    // Neither the weights nor a loop's hints describe the one edge that is left.
    edit_.set_attachments(copy, {});
  }
  for (const Edge edge :
       taken ? callee_->successors(original).subspan(*taken, 1) : callee_->successors(original))
    edit_.add_edge(block, reach(edge.block));
  if (fn_[copy].op == Opcode::kResume) body_.resumes.push_back(copy);
}

void BodyCopier::finish_phis(BlockId original) {
  const std::span<const Edge> edges = callee_->predecessors(original);
  for (const InstId phi : callee_->phis(original)) {
    operands_.resize(fn_.predecessors(blocks_[original]).size());
    for (uint32_t i = 0; i < edges.size(); ++i) {
      const uint32_t only = only_successor_[edges[i].block];
      if (!blocks_[edges[i].block] || (only != 0 && only != edges[i].index + 1)) continue;
      operands_[fn_.successors(blocks_[edges[i].block])[only != 0 ? 0 : edges[i].index].index] =
          mapped(callee_->operand(phi, i));
    }
    edit_.set_operands(values_[phi].inst(), operands_);
  }
}

// A record may name a value that is not copied yet, so it gets its operands last.
void BodyCopier::copy_records(Function::RecordRange records, BlockId block) {
  for (const RecordId original : records) {
    const RecordId copy = edit_.create_record({}, {});
    edit_.insert_record(block, before_ ? fn_.previous(before_) : fn_.terminator(block), copy);
    records_.emplace_back(original, copy);
  }
}

void BodyCopier::finish_records() {
  for (const auto& [original, copy] : records_) {
    DebugRecord record = (*callee_)[original];
    record.location = metadata_.location(record.location);
    operands_.clear();
    for (const Value operand : callee_->operands(original))
      operands_.push_back(mapped(operand) ? mapped(operand)
                                          : fn_.constants().poison(callee_->type_of(operand)));
    if (record.kind == DebugRecord::Kind::kAssign) {
      // A variable that still has an address may change there, and then the assigned value would be stale.
      const bool is_in_memory = !operands_.back().is_constant();
      operands_.pop_back();
      for (Value& value : operands_) {
        const TypeId type = fn_.type_of(value);
        if (is_in_memory && type != kMetadataType) value = fn_.constants().poison(type);
      }
      record = {DebugRecord::Kind::kValue, record.is_list, record.variable, record.expression,
                record.location};
    }
    edit_.set_record(copy, record, operands_);
  }
}

}  // namespace theriac::inlining
