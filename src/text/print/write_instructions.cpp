#include "text/print/function_writer.h"

namespace theriac {

void FunctionWriter::write_instruction(InstId id) {
  const Inst& inst = (*fn_)[id];
  const std::span<const Value> operands = fn_->operands(id);
  if (inst.type != kVoid) {
    write_local(id);
    out_ << " = ";
  }
  if (is_call_like(inst.op)) return write_call(inst, operands);
  out_ << opcode_name(inst.op);
  if (is_pure(inst.op)) return write_pure(inst, operands);
  using enum Opcode;
  switch (inst.op) {
    case kPhi: return write_phi(id, operands);
    case kAlloca: return write_alloca(inst, operands[0]);
    case kLoad:
    case kStore:
    case kCmpXchg:
    case kAtomicRmw:
    case kFence: return write_memory_access(inst, operands);
    case kVAArg:
      write_operands(operands);
      out_ << ", ";
      return write_type(inst.type);
    case kCleanupRet:
    case kCatchRet:
    case kCatchSwitch:
    case kLandingPad:
    case kCatchPad:
    case kCleanupPad: return write_exception_handling(inst, operands);
    default: return write_terminator(inst, operands);
  }
}

// Writes a space before the first operand.
void FunctionWriter::write_operands(std::span<const Value> operands) {
  if (!operands.empty()) out_ << ' ';
  write_list(operands, [&](Value operand) { write_typed_value(operand); });
}

void FunctionWriter::write_pure(const Inst& inst, std::span<const Value> operands) {
  write_flags(inst.flags);
  if (is_compare(inst.op)) out_ << ' ' << predicate_name(inst.predicate());
  if (is_binary(inst.op) || is_compare(inst.op)) {
    out_ << ' ';
    write_typed_value(operands[0]);
    out_ << ", ";
    return write_value(operands[1]);
  }
  if (inst.op == Opcode::kExtractValue || inst.op == Opcode::kInsertValue) {
    const size_t first_index = inst.op == Opcode::kExtractValue ? 1 : 2;
    write_operands(operands.first(first_index));
    for (const Value index : operands.subspan(first_index))
      out_ << ", " << constants_.unsigned_value(index).value_or(0);
    return;
  }
  if (inst.op == Opcode::kGetElementPtr) {
    out_ << ' ';
    write_type(inst.source_element_type());
    out_ << ',';
  }
  write_operands(operands);
  if (is_cast(inst.op)) {
    out_ << " to ";
    write_type(inst.type);
  }
}

void FunctionWriter::write_successor(std::string_view prefix, Edge edge) {
  out_ << prefix << "label " << names_[edge.block];
}

void FunctionWriter::write_successor_list(std::span<const Edge> edges) {
  out_ << " [";
  write_list(edges, [&](Edge edge) { write_successor("", edge); });
  out_ << ']';
}

void FunctionWriter::write_terminator(const Inst& inst, std::span<const Value> operands) {
  const std::span<const Edge> successors = fn_->successors(inst.block);
  write_operands(operands.first(operands.empty() ? 0 : 1));
  switch (inst.op) {
    case Opcode::kRet:
      if (operands.empty()) out_ << " void";
      break;
    case Opcode::kBr:
      for (const Edge edge : successors) write_successor(operands.empty() ? " " : ", ", edge);
      break;
    case Opcode::kSwitch:
      for (size_t i = 0; i < successors.size() && i < operands.size(); ++i) {
        if (i > 0) {
          out_ << "    ";
          write_typed_value(operands[i]);
        }
        write_successor(", ", successors[i]);
        out_ << (i == 0 ? " [\n" : "\n");
      }
      out_ << "  ]";
      break;
    case Opcode::kIndirectBr:
      out_ << ',';
      write_successor_list(successors);
      break;
    default: break;
  }
}

void FunctionWriter::write_exception_handling(const Inst& inst, std::span<const Value> operands) {
  if (inst.op == Opcode::kLandingPad) {
    out_ << ' ';
    write_type(inst.type);
    if (inst.extra != 0) out_ << "\n          cleanup";
    for (const Value clause : operands) {
      out_ << (types_[fn_->type_of(clause)].is_array() ? "\n          filter " : "\n          catch ");
      write_typed_value(clause);
    }
    return;
  }
  out_ << (is_exception_pad(inst.op) ? " within " : " from ");
  write_value(operands[0]);
  if (!is_terminator(inst.op)) {
    out_ << " [";
    write_list(operands.subspan(1), [&](Value operand) { write_typed_value(operand); });
    out_ << ']';
    return;
  }
  const std::span<const Edge> successors = fn_->successors(inst.block);
  const bool has_target = !successors.empty() && (inst.op != Opcode::kCatchSwitch || inst.extra != 0);
  if (inst.op == Opcode::kCatchSwitch)
    write_successor_list(successors.first(successors.size() - (has_target ? 1 : 0)));
  if (has_target) {
    write_successor(inst.op == Opcode::kCatchRet ? " to " : " unwind ", successors.back());
  } else {
    out_ << " unwind to caller";
  }
}

void FunctionWriter::write_memory_access(const Inst& inst, std::span<const Value> operands) {
  const AccessInfo access = inst.access();
  const bool is_atomic = access.ordering != Ordering::kNotAtomic;
  if (is_atomic && (inst.op == Opcode::kLoad || inst.op == Opcode::kStore)) out_ << " atomic";
  if (access.weak) out_ << " weak";
  write_flags(inst.flags);
  if (access.elementwise) out_ << " elementwise";
  if (inst.op == Opcode::kAtomicRmw) out_ << ' ' << spelling(kRmwWords, access.operation);
  if (inst.op == Opcode::kLoad) {
    out_ << ' ';
    write_type(inst.type);
    out_ << ',';
  }
  write_operands(operands);
  if (is_atomic) {
    if (access.sync_scope) {
      (out_ << " syncscope(").append_quoted(module_.sync_scopes[access.sync_scope]);
      out_ << ')';
    }
    out_ << ' ' << spelling(kOrderingWords, access.ordering);
    if (inst.op == Opcode::kCmpXchg) out_ << ' ' << spelling(kOrderingWords, access.failure_ordering);
  }
  if (inst.op != Opcode::kFence) out_ << ", align " << access.align.bytes();
}

void FunctionWriter::write_alloca(const Inst& inst, Value count) {
  const AllocaInfo info = inst.allocation();
  if (info.in_alloca) out_ << " inalloca";
  if (info.swift_error) out_ << " swifterror";
  out_ << ' ';
  write_type(info.type);
  if (count != Value::small(32, 1)) {
    out_ << ", ";
    write_typed_value(count);
  }
  out_ << ", align " << info.align.bytes();
  if (inst.type != kPtr) {
    out_ << ',';
    write_address_space(inst.type);
  }
}

void FunctionWriter::write_phi(InstId id, std::span<const Value> operands) {
  const Inst& inst = (*fn_)[id];
  write_flags(inst.flags);
  out_ << ' ';
  write_type(inst.type);
  const std::span<const Edge> edges = fn_->predecessors(inst.block);
  const std::span<const Value> order = fn_->written_phi_order(id);
  for (size_t i = 0; i < operands.size() && i < edges.size(); ++i) {
    const size_t position = order.empty() ? i : *constants_.unsigned_value(order[i]);
    out_ << (i == 0 ? " [ " : ", [ ");
    write_value(operands[position]);
    out_ << ", " << names_[edges[position].block] << " ]";
  }
}

void FunctionWriter::write_call(const Inst& inst, std::span<const Value> operands) {
  const CallInfo info = inst.call();
  const CallSite& site = module_.call_sites[info.site];
  const Type& type = types_[site.function_type];
  const std::span<const AttributeSetId> slots = module_.attributes[site.attributes];
  const std::span<const Bundle> bundles = module_.bundles[site.bundles];

  if (info.tail != TailKind::kNone) out_ << spelling(kTailWords, info.tail) << ' ';
  out_ << opcode_name(inst.op);
  write_flags(inst.flags);
  if (site.calling_convention) out_ << ' ' << module_.strings[site.calling_convention];
  if (kResultSlot < slots.size()) write_attributes(slots[kResultSlot]);
  if (inst.op != Opcode::kCallBr)
    write_address_space(fn_->type_of(operands[0]), module_.layout().program_address_space());
  out_ << ' ';
  write_type(type.variadic ? site.function_type : type.element);
  out_ << ' ';
  write_value(operands[0]);

  size_t argument_count = operands.size() - 1;
  for (const Bundle bundle : bundles) argument_count -= bundle.operand_count;
  out_ << '(';
  for (uint32_t i = 0; i < argument_count; ++i) {
    const Value argument = operands[i + 1];
    const TypeId argument_type = fn_->type_of(argument);
    if (i > 0) out_ << ", ";
    if (i < type.members.size() && type.members[i] == kMetadataType && argument_type != kMetadataType)
      out_ << "metadata ";
    write_type(argument_type);
    if (parameter_slot(i) < slots.size()) write_attributes(slots[parameter_slot(i)]);
    out_ << ' ';
    write_value(argument);
  }
  if (info.tail == TailKind::kMustTail && types_[fn_->global().value_type].variadic)
    out_ << (argument_count > 0 ? ", ..." : "...");
  out_ << ')';
  write_group_reference(site.attributes);

  if (!bundles.empty()) {
    std::span<const Value> rest = operands.subspan(1 + argument_count);
    out_ << " [ ";
    write_list(bundles, [&](Bundle bundle) {
      out_.append_quoted(module_.strings[bundle.tag]);
      out_ << '(';
      write_list(rest.first(bundle.operand_count), [&](Value operand) { write_typed_value(operand); });
      out_ << ')';
      rest = rest.subspan(bundle.operand_count);
    });
    out_ << " ]";
  }
  const std::span<const Edge> successors = fn_->successors(inst.block);
  if (inst.op == Opcode::kCall || successors.empty()) return;
  write_successor("\n          to ", successors[0]);
  if (inst.op == Opcode::kInvoke) return write_successor(" unwind ", successors.back());
  write_successor_list(successors.subspan(1));
}

}  // namespace theriac
