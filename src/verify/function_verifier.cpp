#include "verify/function_verifier.h"

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "base/error.h"
#include "ir/type_rules.h"
#include "verify/internals.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

constexpr uint32_t kUnwindSuccessor = 1;  // of an invoke

}  // namespace

void verify_function(const Function& fn, DominatorTree& dominators, VerifyLevel level) {
  if (level == VerifyLevel::kInternals) verify_internals(fn);
  dominators.build(fn);
  FunctionVerifier(fn, dominators).run();
}

void verify_function(const Function& fn, VerifyLevel level) {
  DominatorTree dominators;
  verify_function(fn, dominators, level);
}

void FunctionVerifier::fail(std::string_view message) const {
  throw InputError(fn_.annotations(id_).source_offset, std::string(message));
}

void FunctionVerifier::run() {
  if (const std::span<const Edge> edges = fn_.predecessors(fn_.entry()); !edges.empty()) {
    id_ = fn_.terminator(edges.front().block);
    fail("nothing may branch to the entry block");
  }
  if (fn_.address_label(fn_.entry()))
    throw InputError(fn_.source_offset(fn_.entry()), "the address of the entry block cannot be taken");
  for (const BlockId block : fn_.blocks()) verify_block(block);
}

void FunctionVerifier::verify_block(BlockId block) {
  const InstId terminator = fn_.terminator(block);
  if (!is_terminator(fn_[terminator].op))
    throw InputError(fn_.source_offset(block), "this block does not end with a terminator");
  bool after_phis = false;
  for (id_ = fn_.first(block); id_; id_ = fn_.next(id_)) {
    const Opcode op = inst().op;
    if (op == Opcode::kPhi) {
      require(!after_phis, "phis must come first in their block");
    } else {
      require(!after_phis || !is_exception_pad(op), "only phis may come before an exception pad");
      require(id_ == terminator || !is_terminator(op), "a terminator must come last in its block");
      after_phis = true;
    }
    run_on(id_);
  }
}

void FunctionVerifier::run_on(InstId id) {
  id_ = id;
  operands_ = fn_.operands(id);
  if (inst().op == Opcode::kPhi) {
    verify_phi();
  } else {
    verify_operands();
    verify_instruction();
  }
  if (has_any(inst().flags, Flags::kFastMath) && inst().op != Opcode::kFCmp)
    require(is_floating_point_like(types_, inst().type), "fast-math flags need a floating-point result");
  verify_attachments();
}

bool FunctionVerifier::is_metadata_argument(size_t position) const {
  if (!is_call_like(inst().op) || position < argument_position(0)) return false;
  const std::span<const TypeId> parameters = types_[CallRef(fn_, id_).site().function_type].members;
  const size_t index = position - argument_position(0);
  return index < parameters.size() && parameters[index] == kMetadataType;
}

void FunctionVerifier::verify_operands() {
  const bool is_call = is_call_like(inst().op);
  for (size_t i = 0; i < operands_.size(); ++i) {
    const Value operand = operands_[i];
    if (operand.is_local()) {
      if (dominators_.is_available_before(operand, id_)) continue;
      // Metadata only describes a value, which need not exist at that point.
      if (is_metadata_argument(i)) continue;
      fail(operand == id_
               ? "only a phi can use its own result"
               : "operand " + std::to_string(i + 1) + " is not defined on every path to this instruction");
    }
    const bool is_callee = is_call && i < argument_position(0);
    if (is_callee) continue;
    if (operand.is_global() && !is_call)
      require(!module_[operand.global()].is_intrinsic(), "an intrinsic can only be called");
    require(module_.constants.kind(operand) != ConstantKind::kInlineAsm,
            "inline assembly can only be called");
  }
}

void FunctionVerifier::verify_instruction() {
  using enum Opcode;
  const Opcode op = inst().op;
  if (is_pure(op)) return verify_pure();
  if (is_call_like(op)) verify_call();
  if (is_terminator(op)) verify_terminator();
  switch (op) {
    case kLoad:
    case kStore: {
      const AccessRef access(fn_, id_);
      return verify_memory_access(access.address(), access.type());
    }
    case kCmpXchg:
    case kAtomicRmw: {
      const AtomicUpdateRef update(fn_, id_);
      return verify_memory_access(update.address(), update.type());
    }
    case kAlloca: {
      const AllocaRef slot(fn_, id_);
      require(types_[slot.element_type()].sized, "'alloca' needs a type with a size");
      return require(is_integer(slot.count()), "'alloca' needs an integer count");
    }
    case kFence:
      return require(inst().access().ordering >= Ordering::kAcquire, "a fence needs a stronger ordering");
    case kVAArg: return require(is_pointer(VAArgRef(fn_, id_).list()), "'va_arg' needs a pointer");
    case kResume:
    case kCleanupRet:
    case kCatchRet:
    case kCatchSwitch:
    case kLandingPad:
    case kCatchPad:
    case kCleanupPad: return verify_exception_handling();
    default: return;
  }
}

void FunctionVerifier::verify_pure() {
  const Typing typing = type_of_operation(module_, &fn_, inst().operation(), operands_);
  if (typing.error != nullptr) fail("'" + std::string(opcode_name(inst().op)) + "' " + typing.error);
  require(typing.type == inst().type, "the type of the result does not fit the operands");
  if (is_compare(inst().op))
    require(is_float_predicate(inst().predicate()) == (inst().op == Opcode::kFCmp),
            "the predicate does not fit");
}

void FunctionVerifier::verify_phi() {
  const BlockId block = inst().block;
  const std::span<const Edge> edges = fn_.predecessors(block);
  require(inst().type != kTokenType, "a phi cannot merge tokens");
  require(operands_.size() == edges.size(), "a phi needs one entry for each edge into its block");
  bool may_repeat = false;
  for (uint32_t i = 0; i < edges.size(); ++i) {
    require(fn_.type_of(operands_[i]) == inst().type, "an entry of this phi has another type");
    require(dominators_.is_available_on_edge(operands_[i], block, i),
            "an entry of this phi is not defined on every path to its predecessor");
    // A block can be a predecessor twice only through a switch or the like, or a branch whose targets are the
    // same.
    const std::span<const Edge> siblings = fn_.successors(edges[i].block);
    may_repeat |= siblings.size() > 2 || (siblings.size() == 2 && siblings[0].block == siblings[1].block);
  }
  if (may_repeat) verify_repeated_predecessors();
}

void FunctionVerifier::verify_repeated_predecessors() {
  const std::span<const Edge> edges = fn_.predecessors(inst().block);
  std::vector<std::pair<uint32_t, uint32_t>> entries;  // of a block and a value
  entries.reserve(edges.size());
  for (size_t i = 0; i < edges.size(); ++i) entries.emplace_back(edges[i].block.index(), operands_[i].bits());
  std::ranges::sort(entries);
  const auto disagree = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second != b.second;
  };
  require(std::ranges::adjacent_find(entries, disagree) == entries.end(),
          "this phi has different values for the same predecessor");
}

void FunctionVerifier::verify_terminator() {
  const size_t successors = fn_.successors(inst().block).size();
  const auto require_successors = [&](size_t count) {
    require(successors == count, "the edges of the block do not fit its terminator");
  };
  switch (inst().op) {
    case Opcode::kRet: {
      const Value value = ReturnRef(fn_, id_).value();
      require((value ? fn_.type_of(value) : kVoid) == fn_.result_type(),
              "'ret' does not fit the result type of the function");
      return require_successors(0);
    }
    case Opcode::kResume:
    case Opcode::kUnreachable: return require_successors(0);
    case Opcode::kBr:
      if (operands_.empty()) return require_successors(1);
      require(fn_.type_of(BranchRef(fn_, id_).condition()) == kI1, "a branch needs a condition of type i1");
      return require_successors(2);
    case Opcode::kSwitch: require_successors(operands_.size()); return verify_switch();
    case Opcode::kIndirectBr: return require(is_pointer(operands_.front()), "'indirectbr' needs a pointer");
    case Opcode::kInvoke:
      require_successors(2);
      return require(fn_.is_exception_pad(fn_.successor(inst().block, kUnwindSuccessor)),
                     "the unwind destination must begin with an exception pad");
    case Opcode::kCatchRet: return require_successors(1);
    default: return;
  }
}

void FunctionVerifier::verify_switch() {
  const BranchRef branch(fn_, id_);
  require(is_integer(branch.condition()), "'switch' needs an integer");
  // Equal constants have equal ids.
  std::vector<uint32_t> cases;
  cases.reserve(operands_.size());
  for (const Value label : branch.labels()) {
    require(module_.constants.is_integer(label) && fn_.type_of(label) == fn_.type_of(branch.condition()),
            "each case must be an integer of the condition's type");
    cases.push_back(label.bits());
  }
  std::ranges::sort(cases);
  require(std::ranges::adjacent_find(cases) == cases.end(), "this switch has the same case twice");
}

void FunctionVerifier::verify_exception_handling() {
  using enum Opcode;
  const Opcode op = inst().op;
  require(static_cast<bool>(fn_.global().personality),
          "handling exceptions needs a personality on the function");
  if (is_exception_pad(op)) verify_pad_edges();
  if (op == kResume) return;
  if (const std::optional<LandingPadRef> landing = as<LandingPadRef>(fn_, id_))
    return require(landing->is_cleanup() || !landing->clauses().empty(),
                   "a landing pad needs a clause or 'cleanup'");

  // The rest are the instructions of funclets. Each first names the pad that it leaves or lies within.
  const Value parent = operands_.front();
  const Opcode pad = fn_.op_of(parent);
  if (op == kCleanupRet) require(pad == kCleanupPad, "'cleanupret' needs a 'cleanuppad'");
  if (op == kCatchRet) return require(pad == kCatchPad, "'catchret' needs a 'catchpad'");
  if (op == kCatchPad) return require(pad == kCatchSwitch, "'catchpad' must be within a 'catchswitch'");
  require(pad == kCatchPad || pad == kCleanupPad || module_.constants.is_zero(parent),
          "the parent must be a pad or 'none'");
  if (op != kCleanupPad) verify_funclet_successors();
}

// A catchswitch lists its handlers first. It and a cleanupret may then have one successor to unwind to.
void FunctionVerifier::verify_funclet_successors() {
  using enum Opcode;
  const Opcode op = inst().op;
  assert(op == kCatchSwitch || op == kCleanupRet);
  const std::span<const Edge> successors = fn_.successors(inst().block);
  const size_t unwind_successors = op == kCatchSwitch ? inst().extra : successors.size();
  const size_t handlers = successors.size() - unwind_successors;
  require(op != kCatchSwitch || handlers > 0, "'catchswitch' needs a handler");
  for (size_t i = 0; i < successors.size(); ++i) {
    const Opcode target = fn_[fn_.first_non_phi(successors[i].block)].op;
    require(i < handlers ? target == kCatchPad : target == kCleanupPad || target == kCatchSwitch,
            "a successor does not begin with the right kind of pad");
  }
}

void FunctionVerifier::verify_pad_edges() {
  require(inst().block != fn_.entry(), "the entry block cannot be an exception pad");
  for (const Edge edge : fn_.predecessors(inst().block)) {
    const Opcode source = fn_[fn_.terminator(edge.block)].op;
    const bool is_funclet_edge = source == Opcode::kCleanupRet || source == Opcode::kCatchSwitch;
    require((source == Opcode::kInvoke && edge.index == kUnwindSuccessor) ||
                (is_funclet_edge && inst().op != Opcode::kLandingPad),
            "only unwinding can lead to an exception pad");
  }
}

void FunctionVerifier::verify_memory_access(Value address, TypeId type) {
  require(is_pointer(address), "the address must be a pointer");
  require(types_[type].sized, "only a type with a size can be in memory");
  if (inst().access().ordering != Ordering::kNotAtomic) verify_atomic(type);
}

void FunctionVerifier::verify_atomic(TypeId type) {
  using enum Ordering;
  const AccessInfo access = inst().access();
  const Type& whole = types_[type];
  const Type& lane = types_[types_.scalar(type)];
  require(lane.is_integer() || lane.is_byte() || lane.is_pointer() || lane.is_float(),
          "this type cannot be accessed atomically");
  require(whole.bits >= 8 && std::has_single_bit(whole.bits),
          "the size of an atomic access must be a power of two");
  switch (inst().op) {
    case Opcode::kLoad:
      return require(access.ordering != kRelease && access.ordering != kAcqRel, "a load cannot release");
    case Opcode::kStore:
      return require(access.ordering != kAcquire && access.ordering != kAcqRel, "a store cannot acquire");
    case Opcode::kCmpXchg:
      require(fn_.type_of(AtomicUpdateRef(fn_, id_).new_value()) == type,
              "the expected and the new value must have the same type");
      require(whole.is_integer() || whole.is_pointer(), "'cmpxchg' needs integers or pointers");
      require(access.failure_ordering != kRelease && access.failure_ordering != kAcqRel,
              "a failed 'cmpxchg' cannot release");
      return require(access.ordering != kUnordered && access.failure_ordering != kUnordered,
                     "'cmpxchg' cannot be unordered");
    default:
      require(access.ordering != kUnordered, "'atomicrmw' cannot be unordered");
      require(!lane.is_byte(), "'atomicrmw' cannot work on a byte type");
      require(!whole.scalable, "'atomicrmw' cannot work on a scalable vector");
      require(!access.elementwise || whole.is_vector(), "'elementwise' needs a vector");
      require(!access.elementwise || access.ordering != kSeqCst, "'elementwise' cannot be 'seq_cst'");
      if (access.operation >= RmwOperation::kFAdd && access.operation <= RmwOperation::kFMinimumNum)
        return require(lane.is_float(), "this operation needs a floating-point operand");
      require(access.operation == RmwOperation::kXchg || lane.is_integer(),
              "this operation needs an integer");
  }
}

void FunctionVerifier::verify_attachments() {
  const MetadataTable& metadata = module_.metadata;
  const Annotations& annotations = fn_.annotations(id_);
  if (!annotations.attachments) return;
  const Opcode op = inst().op;
  for (const Attachment attachment : metadata[annotations.attachments]) {
    if (attachment.kind == AttachmentKind::kNonNull) {
      require(op == Opcode::kLoad && types_.is_pointer(inst().type),
              "'!nonnull' applies only to loads of pointers");
    } else if (attachment.kind == AttachmentKind::kNoFpClass) {
      const std::span<const MetadataId> mask = metadata.tuple_operands(attachment.node);
      require(op == Opcode::kLoad && is_floating_point_like(types_, inst().type),
              "'!nofpclass' applies only to loads of floating-point values");
      require(mask.size() == 1 && module_.constants.is_integer(metadata.value(mask[0])),
              "'!nofpclass' needs one integer");
    } else if (attachment.kind == AttachmentKind::kRange) {
      require(op == Opcode::kLoad || is_call_like(op), "'!range' applies only to loads and calls");
      const std::span<const MetadataId> ends = metadata.tuple_operands(attachment.node);
      const auto fits = [&](MetadataId end) {
        const Value value = metadata.value(end);
        return module_.constants.is_integer(value) && fn_.type_of(value) == types_.scalar(inst().type);
      };
      require(!ends.empty() && ends.size() % 2 == 0 && std::ranges::all_of(ends, fits),
              "'!range' needs pairs of integers of the result's type");
    }
  }
}

}  // namespace theriac
