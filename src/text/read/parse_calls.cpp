// Calls, and the debug records that used to be calls.

#include "text/read/body_parser.h"

namespace theriac {

Operation BodyParser::parse_call(Opcode op, TailKind tail) {
  const Flags flags = parse_flags(op);
  CallSite site{.calling_convention = parse_calling_convention()};
  SmallVector<AttributeSetId, 16> slots(2);
  slots[kResultSlot] = parse_attributes(AttributePlace::kValue);
  const TypeId callee_type =
      types_.pointer(parse_optional_address_space().value_or(module_.layout().program_address_space()));
  const uint32_t start = in_.offset();
  TypeId written = parse_type();
  const TypeId pointee = pointee_;

  Name name;
  GlobalId callee;
  Value target;
  if (in_.peek() == '@') {
    name = in_.read_name();
    callee = find_global(name);
    if (!callee && !name.text.starts_with("llvm."))
      Scanner::fail_at(name.offset, name.quoted('@') + " is not defined or declared");
    if (const auto kind = callee ? std::nullopt : record_for_intrinsic(name.text);
        kind && op == Opcode::kCall) {
      parse_debug_intrinsic(*kind);
      return {.type = kVoid};
    }
  } else {
    target = parse_value(in_.at("asm") ? kPtr : callee_type);
  }
  // Until LLVM 3.7 the callee's type was written as a pointer to a function, if that function was variadic or
  // itself returned a pointer to a function.
  if (types_[pointee].kind == TypeKind::kFunction &&
      (callee ? module_[callee].value_type == pointee : types_[pointee].variadic))
    written = pointee;

  CallArguments arguments;
  const bool forwards_rest = parse_arguments(arguments);
  if (forwards_rest != (tail == TailKind::kMustTail && types_[fn_->global().value_type].variadic))
    Scanner::fail_at(start, "'...' ends the arguments exactly if a variadic function makes a musttail call");
  const size_t written_count = arguments.size();
  const bool is_kept = upgrade_call(op, name.text, callee, target, written, arguments);
  site.function_type = type_of_call(start, written, arguments, callee);
  if (!target) {
    target = callee ? callee : declare_callee(name, site.function_type, written_count);
    check_type(name.offset, "the callee", module_.type_of_constant(target), callee_type);
  }

  operands_.push_back(target);
  for (const CallArgument& argument : arguments) {
    operands_.push_back(argument.value);
    slots.push_back(argument.attributes);
  }
  slots[kFunctionSlot] = parse_attributes(AttributePlace::kFunction);
  site.attributes = module_.attributes.intern(std::span<const AttributeSetId>(slots));
  if (in_.eat('[')) site.bundles = parse_bundles();
  if (op != Opcode::kCall) {
    in_.expect("to");
    parse_successor();
    if (op == Opcode::kInvoke) in_.expect("unwind");
    op == Opcode::kInvoke ? parse_successor() : parse_successor_list();
  }
  return {is_kept ? op : Opcode::kNone, types_[site.function_type].element, flags,
          CallInfo{module_.call_sites.intern(site), tail}.pack()};
}

CallArgument BodyParser::parse_argument() {
  CallArgument argument{.type = parse_parameter_type()};
  if (argument.type == kMetadataType) {
    argument.value = in_.peek() == '!' ? constants_.metadata(parse_metadata()) : parse_described_value();
  } else {
    argument.pointee = pointee_;
    argument.attributes = parse_attributes(AttributePlace::kValue);
    argument.value = parse_value(argument.type);
  }
  return argument;
}

// Returns whether they end with `...`.
bool BodyParser::parse_arguments(CallArguments& arguments) {
  bool forwards_rest = false;
  in_.expect('(');
  parse_list(')', [&] {
    if (forwards_rest) in_.fail("nothing can follow '...'");
    forwards_rest = in_.eat("...");
    if (!forwards_rest) arguments.push_back(parse_argument());
  });
  return forwards_rest;
}

BundlesId BodyParser::parse_bundles() {
  SmallVector<Bundle> bundles;
  parse_list(']', [&] {
    Bundle bundle{.tag = module_.strings.intern(in_.read_string())};
    in_.expect('(');
    parse_list(')', [&] {
      operands_.push_back(parse_argument().value);
      ++bundle.operand_count;
    });
    bundles.push_back(bundle);
  });
  return module_.bundles.intern(bundles);
}

// `written` is the type of the function, or only that of its result.
TypeId BodyParser::type_of_call(uint32_t offset, TypeId written, const CallArguments& arguments,
                                GlobalId callee) {
  const auto takes_arguments = [&](const Type& type) {
    return (type.variadic ? arguments.size() >= type.members.size()
                          : arguments.size() == type.members.size()) &&
           std::equal(
               type.members.begin(), type.members.end(), arguments.begin(),
               [](TypeId parameter, const CallArgument& argument) { return parameter == argument.type; });
  };
  if (types_[written].kind == TypeKind::kFunction) {
    if (!takes_arguments(types_[written]))
      Scanner::fail_at(offset, "the arguments do not fit the type " + quoted(written));
    return written;
  }
  if (callee && module_[callee].is_function()) {
    const Type& declared = types_[module_[callee].value_type];
    if (declared.element == written && !declared.variadic && takes_arguments(declared))
      return module_[callee].value_type;
  }
  SmallVector<TypeId> parameters;
  for (const CallArgument& argument : arguments) parameters.push_back(argument.type);
  return function_type(offset, written, parameters, false);
}

// Looks ahead from the arguments of a `callbr`.
std::vector<StringId> BodyParser::peek_indirect_labels() {
  const uint32_t start = in_.offset();
  while (!in_.at_end() && in_.peek() != '}' && !in_.eat("to")) in_.skip_token();
  while (!in_.at_end() && in_.peek() != '}' && !in_.eat('[')) in_.skip_token();
  std::vector<StringId> labels;
  while (in_.eat("label") && in_.peek() == '%') {
    labels.push_back(address_label(in_.read_name()));
    in_.eat(',');
  }
  in_.seek(start);
  return labels;
}

// Returns false if the call is to be dropped. If the arguments change, so does a `written` function type.
bool BodyParser::upgrade_call(Opcode op, std::string_view name, GlobalId callee, Value& target,
                              TypeId& written, CallArguments& arguments) {
  const size_t written_count = arguments.size();
  CallFate fate = CallFate::kKept;
  if (!target) {
    if (symbols_.upgrades_intrinsics)
      fate =
          upgrade_arguments(*fn_, callee ? module_[callee].intrinsic : intrinsic_once_named(name), arguments);
    if (saw_typed_pointer_) [[unlikely]]
      add_element_type_of_intrinsic(module_, name, arguments);
  } else if (constants_.kind(target) == ConstantKind::kInlineAsm) {
    add_element_types_of_assembly(module_, target, arguments);
    if (op == Opcode::kCallBr) upgrade_label_arguments(*fn_, peek_indirect_labels(), target, arguments);
  }
  if (arguments.size() != written_count && types_[written].kind == TypeKind::kFunction)
    written = types_[written].element;
  losses_.lifetime_start |= fate == CallFate::kLostLifetimeStart;
  return fate == CallFate::kKept || op != Opcode::kCall;
}

// An intrinsic needs no declaration.
GlobalId BodyParser::declare_callee(const Name& name, TypeId type, size_t written_count) {
  if (!symbols_.replaced_intrinsics.contains(name.text)) {
    const NewIntrinsic* entry = find_new_intrinsic(name.text, written_count);
    note_syntax(std::max(kImplicitIntrinsicsSince, entry != nullptr ? entry->since : 0));
  }
  if (const Intrinsic id = intrinsic_once_named(name.text);
      id != Intrinsic::kNone && symbols_.upgrades_intrinsics) {
    if (!mangled_name(types_, id, type))
      Scanner::fail_at(name.offset, name.quoted('@') + " cannot have the type " + quoted(type));
    return module_.declare_intrinsic(id, type);
  }
  return module_.find_or_create({.name = name.text,
                                 .kind = GlobalKind::kFunction,
                                 .is_implicit = true,
                                 .address_type = types_.pointer(module_.layout().program_address_space()),
                                 .value_type = types_.function(kVoid, {}, true)});
}

void BodyParser::parse_record() {
  std::optional<DebugRecord::Kind> kind;
  if (in_.eat_prefix("#dbg_")) kind = eat_one_of<DebugRecord::Kind>(kRecordWords);
  if (!kind) in_.fail_expected("a debug record such as '#dbg_value'");
  note_syntax(kind == DebugRecord::Kind::kDeclareValue ? kDeclareValueSince : kDebugRecordsSince);
  DebugRecord record{.kind = *kind};
  parse_record_fields(record);
  in_.expect(',');
  const uint32_t start = in_.offset();
  record.location = parse_node();
  if (!cut_reference_ && !symbols_.drops_debug_info &&
      module_.metadata.kind(record.location) != MetadataKind::kLocation) {
    symbols_.findings.note(Findings::Loss::kOldDebugInfo, start);
    losses_.debug_info = true;
  }
  in_.expect(')');
  cut_reference_ ? lose(AttachmentKind::kDbg) : insert_record(record);
}

void BodyParser::parse_debug_intrinsic(DebugRecord::Kind kind) {
  if (kind == DebugRecord::Kind::kAssign) note_syntax(kAssignmentTrackingSince);
  DebugRecord record{.kind = kind};
  // Until LLVM 3.6 a tuple wrapped the value.
  constexpr std::string_view kWrapped = "(metadata !{";
  const bool is_wrapped =
      std::string_view(in_.position(), kWrapped.size()) == kWrapped && in_.peek(kWrapped.size()) != '}';
  if (is_wrapped || (symbols_.drops_debug_info && in_.peek() == '(')) {
    if (!symbols_.drops_debug_info) symbols_.findings.note(Findings::Loss::kOldDebugInfo, in_.offset());
    losses_.debug_info = true;
    in_.skip_token();
  } else {
    parse_record_fields(record);
    in_.expect(')');
    if (cut_reference_) lose(AttachmentKind::kDbg);
  }
  parse_attributes(AttributePlace::kFunction);
  Annotations annotations;
  parse_attachments(annotations);
  record.location = annotations.location;
  if (record.location && !losses_.debug_info) insert_record(record);
}

// Reads all fields of a record but its location. In a call, each field has the type `metadata` before it.
void BodyParser::parse_record_fields(DebugRecord& record) {
  const auto node = [&] {
    in_.eat("metadata");
    return parse_node();
  };
  const auto next_node = [&] {
    in_.expect(',');
    return node();
  };
  in_.expect('(');
  if (record.kind == DebugRecord::Kind::kLabel) {
    record.variable = node();
    return;
  }
  parse_record_operand(record);
  in_.expect(',');
  // Until LLVM 6 an offset came next.
  if (in_.eat("i64")) {
    parse_constant(kI64);
    in_.expect(',');
  }
  record.variable = node();
  record.expression = next_node();
  if (record.kind != DebugRecord::Kind::kAssign) return;
  record.assign_id = next_node();
  in_.expect(',');
  in_.eat("metadata");
  operands_.push_back(in_.peek() == '!' ? constants_.metadata(parse_node()) : parse_described_value());
  record.address_expression = next_node();
}

Value BodyParser::parse_described_value() {
  const uint32_t start = in_.offset();
  const TypeId type = parse_value_type();
  if (in_.peek() == '%') return parse_local(type);
  in_.seek(start);
  return parse_metadata_constant();
}

void BodyParser::parse_record_operand(DebugRecord& record) {
  in_.eat("metadata");
  record.is_list = in_.eat("!DIArgList");
  if (record.is_list) {
    in_.expect('(');
    parse_list(')', [&] { operands_.push_back(parse_described_value()); });
  } else {
    operands_.push_back(in_.peek() == '!' ? constants_.metadata(parse_node()) : parse_described_value());
  }
}

void BodyParser::insert_record(const DebugRecord& record) {
  edit_->insert_record(block_, fn_->terminator(block_), edit_->create_record(record, operands_));
}

}  // namespace theriac
