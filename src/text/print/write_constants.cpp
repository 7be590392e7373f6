// Types and constants.
#include "text/float_literal.h"
#include "text/print/writer.h"

namespace theriac {

void Writer::spell_type(TypeId id) {
  const Type& type = types_[id];
  const auto write_member = [&](TypeId member) { write_type(member); };
  switch (type.kind) {
    case TypeKind::kNone: out_ << "<no type>"; break;
    case TypeKind::kInteger: out_ << 'i' << type.bits; break;
    case TypeKind::kByte: out_ << 'b' << type.bits; break;
    case TypeKind::kVoid: out_ << "void"; break;
    case TypeKind::kLabel: out_ << "label"; break;
    case TypeKind::kMetadata: out_ << "metadata"; break;
    case TypeKind::kToken: out_ << "token"; break;
    case TypeKind::kX86Amx: out_ << "x86_amx"; break;
    case TypeKind::kFloat: out_ << spelling(kFloatTypeWords, type.format); break;
    case TypeKind::kPointer:
      out_ << "ptr";
      write_address_space(id);
      break;
    case TypeKind::kVector:
    case TypeKind::kArray:
      out_ << (type.is_array() ? "[" : type.scalable ? "<vscale x " : "<") << type.count << " x ";
      write_type(type.element);
      out_ << (type.is_array() ? ']' : '>');
      break;
    case TypeKind::kStruct:
      if (!type.identified) return write_struct_body(type);
      if (!type.name.empty()) return (out_ << '%').append_name(type.name);
      if (struct_numbers_.empty()) {
        for (const TypeId other : types_.identified_structs()) {
          if (types_[other].name.empty())
            struct_numbers_.insert(other, static_cast<uint32_t>(struct_numbers_.size()));
        }
      }
      out_ << '%' << struct_numbers_.get(id);
      break;
    case TypeKind::kFunction:
      write_type(type.element);
      out_ << " (";
      write_list(type.members, write_member);
      out_ << (!type.variadic ? ")" : type.members.empty() ? "...)" : ", ...)");
      break;
    case TypeKind::kTarget:
      (out_ << "target(").append_quoted(type.name);
      if (!type.members.empty()) out_ << ", ";
      write_list(type.members, write_member);
      for (const uint64_t number : type.numbers) out_ << ", " << number;
      out_ << ')';
      break;
  }
}

void Writer::write_struct_body(const Type& type) {
  if (type.opaque) {
    out_ << "opaque";
    return;
  }
  const std::string_view padding = type.members.empty() ? "" : " ";
  out_ << (type.packed ? "<{" : "{") << padding;
  write_list(type.members, [&](TypeId member) { write_type(member); });
  out_ << padding << (type.packed ? "}>" : "}");
}

void Writer::write_address_space(TypeId pointer, uint32_t default_space) {
  const uint32_t space = types_[pointer].address_space;
  if (space != 0 || default_space != 0) out_ << " addrspace(" << space << ')';
}

void Writer::write_typed_constant(Value value) {
  write_type(module_.type_of_constant(value));
  out_ << ' ';
  write_constant(value);
}

void Writer::write_constant(Value value) {
  if (value.is_small()) {
    if (value.small_width() == 1) {
      out_ << (value == kTrue ? "true" : "false");
    } else {
      out_ << value.small_number();
    }
    return;
  }
  if (value.is_global()) return write_global_name(value.global());

  const Constant& constant = constants_[value];
  switch (constant.kind) {
    case ConstantKind::kNone: out_ << "<no value>"; break;
    case ConstantKind::kInteger:
    case ConstantKind::kByte: out_ << constants_.bits_of(value)->to_signed_string(); break;
    case ConstantKind::kFloat:
      out_ << float_literal({types_[constant.type].format, *constants_.float_bits(value)}, version_);
      break;
    case ConstantKind::kZero:
      out_ << (types_.is_pointer(constant.type) ? "null"
               : constant.type == kTokenType    ? "none"
                                                : "zeroinitializer");
      break;
    case ConstantKind::kUndef: out_ << "undef"; break;
    case ConstantKind::kPoison: out_ << "poison"; break;
    case ConstantKind::kSplat: write_splat(constant); break;
    case ConstantKind::kPtrAuth:
      out_ << "ptrauth (";
      write_list(constant.operands, [&](Value operand) { write_typed_constant(operand); });
      out_ << ')';
      break;
    case ConstantKind::kAggregate: write_aggregate(constant); break;
    case ConstantKind::kBytes: (out_ << 'c').append_quoted(constant.bytes); break;
    case ConstantKind::kExpression: write_expression(constant); break;
    case ConstantKind::kBlockAddress: write_block_address(constant); break;
    case ConstantKind::kDsoLocalEquivalent:
    case ConstantKind::kNoCfi:
      out_ << (constant.kind == ConstantKind::kNoCfi ? "no_cfi " : "dso_local_equivalent ");
      write_constant(constant.operands[0]);
      break;
    case ConstantKind::kInlineAsm: out_ << "asm " << constant.bytes; break;
    case ConstantKind::kMetadata: write_metadata(MetadataId(constant.extra)); break;
  }
}

void Writer::write_splat(const Constant& constant) {
  const Type& type = types_[constant.type];
  const Value lane = constant.operands[0];
  if (constants_.is_zero(lane)) {
    out_ << "zeroinitializer";
  } else if (version_ >= kSplatSince) {
    out_ << "splat (";
    write_typed_constant(lane);
    out_ << ')';
  } else if (type.scalable) {
    out_ << "shufflevector (";
    write_type(constant.type);
    out_ << " insertelement (";
    write_type(constant.type);
    out_ << " poison, ";
    write_typed_constant(lane);
    out_ << ", i64 0), ";
    write_type(constant.type);
    out_ << " poison, <vscale x " << type.count << " x i32> zeroinitializer)";
  } else {
    for (uint64_t i = 0; i < type.count; ++i) {
      out_ << (i == 0 ? "<" : ", ");
      write_typed_constant(lane);
    }
    out_ << '>';
  }
}

void Writer::write_aggregate(const Constant& constant) {
  const Type& type = types_[constant.type];
  out_ << (type.is_array() ? "[" : type.is_vector() ? "<" : type.packed ? "<{ " : "{ ");
  write_list(constant.operands, [&](Value operand) { write_typed_constant(operand); });
  out_ << (type.is_array() ? "]" : type.is_vector() ? ">" : type.packed ? " }>" : " }");
}

void Writer::write_expression(const Constant& constant) {
  out_ << opcode_name(constant.op);
  write_flags(flags_known_to(version_, constant.op, constant.flags));
  if (!constant.bytes.empty() && version_ >= kInRangeSince) out_ << ' ' << constant.bytes;
  out_ << " (";
  if (constant.op == Opcode::kGetElementPtr) {
    write_type(TypeId(constant.extra));
    out_ << ", ";
  }
  write_list(constant.operands, [&](Value operand) { write_typed_constant(operand); });
  if (is_cast(constant.op)) {
    out_ << " to ";
    write_type(constant.type);
  }
  out_ << ')';
}

const Writer::LabelNames& Writer::label_names(const Function& fn) {
  std::unique_ptr<LabelNames>& labels = label_names_[fn.id()];
  if (!labels) {
    labels = std::make_unique<LabelNames>();
    LocalNames names;
    names.assign(fn);
    for (const BlockId block : fn.blocks()) {
      if (const StringId label = fn.address_label(block)) (*labels)[label] = names[block];
    }
  }
  return *labels;
}

void Writer::write_block_address(const Constant& constant) {
  const GlobalId id = constant.operands[0].global();
  const Function* owner = fn_ != nullptr && fn_->id() == id ? fn_
                          : scope_ == Scope::kModule        ? module_[id].body.get()
                                                            : nullptr;
  const StringId label(constant.extra);
  const std::string* name = owner != nullptr ? label_names(*owner).find(label) : nullptr;
  if (name == nullptr && (owner != nullptr || scope_ == Scope::kModule)) {
    // The block is gone. All that is left of its address is that it is not null.
    out_ << "inttoptr (i32 1 to ";
    write_type(constant.type);
    out_ << ')';
    return;
  }
  out_ << "blockaddress(";
  write_global_name(id);
  if (name != nullptr) {
    out_ << ", " << *name << ')';
  } else {
    const std::string_view written = module_.strings[label];
    out_ << ", %" << written.substr(written.starts_with('\0') ? 1 : 0) << ')';
  }
}

bool Writer::mentions_erased_global(Value value) const {
  if (value.is_global()) return module_[value.global()].erased;
  return constants_.mentions_global(value) &&
         std::ranges::any_of(constants_[value].operands,
                             [&](Value part) { return mentions_erased_global(part); });
}

}  // namespace theriac
