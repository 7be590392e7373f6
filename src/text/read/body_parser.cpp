#include "text/read/body_parser.h"

#include "compat/old_expressions.h"
#include "compat/strip_debug_info.h"
#include "ir/call.h"
#include "text/pasted.h"

namespace theriac {

void BodyParser::read(GlobalId id, Function& function) {
  const BodyText& text = symbols_.bodies[id];
  if (fn_ != &function) edit_.emplace(function);
  fn_ = &function;
  edit_->start(module_, id);
  locals_.reset((text.end - text.start) / 4 + 64);
  next_number_ = 0;
  forward_references_.clear();
  phis_.clear();
  incoming_.clear();
  cut_reference_.reset();
  old_expression_.reset();
  losses_ = {};

  define_arguments(text);
  in_.seek(text.start);
  in_.expect('{');
  if (in_.peek() == '}' || in_.at("uselistorder")) in_.fail("a function body needs at least one block");
  while (in_.peek() != '}' && !in_.at("uselistorder")) parse_block();
  // A `uselistorder` directive has no effect on what the program does.
  while (in_.eat("uselistorder")) {
    while (in_.peek() != ',' && in_.peek() != '}' && !in_.at_end()) in_.skip_token();
    in_.expect(',');
    in_.expect('{');
    parse_list('}', [&] { in_.read_unsigned32(); });
  }
  in_.expect('}');
  if (in_.offset() != text.end) in_.fail_expected_entity();

  check_all_defined();
  for (const PendingPhi& phi : phis_)
    phi_connector_.connect(*edit_, phi.phi, std::span(incoming_).subspan(phi.first_incoming, phi.count));
  mark_address_taken_blocks();
  if (old_expression_) expand_old_expressions(*edit_);
  settle_losses(function);
}

void BodyParser::settle_losses(Function& function) {
  if (losses_.other_attachment) {
    cut_reference_ = losses_.other_attachment;
    symbols_.is_excerpt || losses_.debug_info || losses_.loop_id ? forgive_cut_reference()
                                                                 : fail_cut_reference();
  }
  // If a part of the debug information is lost, the rest would be inconsistent, so it goes too.
  const bool lacks_subprogram =
      symbols_.lacks_subprograms && !module_.metadata.find(fn_->global().attachments, AttachmentKind::kDbg);
  if (losses_.debug_info || symbols_.drops_debug_info || lacks_subprogram) erase_debug_info(function);
  if (losses_.lifetime_start) erase_lifetime_markers(*edit_);
}

void BodyParser::define_arguments(const BodyText& text) {
  for (uint32_t i = 0; i < fn_->argument_count(); ++i) {
    const Name& name = symbols_.arguments[text.first_argument + i];
    edit_->set_name(Function::argument(i), name.text);
    define_value(name, Function::argument(i));
  }
}

void BodyParser::count_number(const Name& name) {
  if (!name.is_numbered()) return;
  if (name.number < next_number_ && !symbols_.source.text().ends_with(kCompletedFragmentMark)) {
    Scanner::fail_at(name.offset,
                     "numbers must rise, and unnamed values and blocks take one too: expected '%" +
                         std::to_string(next_number_) + "' or higher");
  }
  next_number_ = name.number + 1;
}

void BodyParser::define_value(const Name& name, InstId id) {
  count_number(name);
  Local& local = locals_[name];
  if (local.block) Scanner::fail_at(name.offset, name.quoted('%') + " is also the name of a block");
  const InstId earlier = local.value;
  local.value = id;
  if (earlier) {
    if ((*fn_)[earlier].op != Opcode::kNone)
      Scanner::fail_at(name.offset, name.quoted('%') + " is defined twice");
    if ((*fn_)[earlier].type != (*fn_)[id].type)
      fail_type(fn_->annotations(earlier).source_offset, name.quoted('%'), (*fn_)[id].type,
                (*fn_)[earlier].type);
    edit_->replace(earlier, id);
  }
}

Value BodyParser::parse_local(TypeId type) {
  const Name name = in_.read_name();
  Local& local = locals_[name];
  if (!local.value) [[unlikely]] {
    if (local.block) Scanner::fail_at(name.offset, name.quoted('%') + " is a block, not a value");
    local.value = edit_->create({.type = type}, {}, {.source_offset = name.offset});
    forward_references_.push_back(name);
  }
  if ((*fn_)[local.value].type != type) [[unlikely]]
    fail_type(name.offset, name.quoted('%'), (*fn_)[local.value].type, type);
  return local.value;
}

BlockId BodyParser::parse_block_name() {
  if (in_.peek() != '%') in_.fail_expected("a label such as '%next'");
  const Name name = in_.read_name();
  Local& local = locals_[name];
  if (!local.block) {
    if (local.value) Scanner::fail_at(name.offset, name.quoted('%') + " is a value, not a block");
    local.block = edit_->create_block(lasting(name.text));
    forward_references_.push_back(name);
  }
  return local.block;
}

// If lines were deleted before the block, only its comment still tells its number. But a comment may be
// stale. So it counts only if a branch has named its number, and none has named the next number in sequence.
Name BodyParser::implicit_label() {
  const Name next = next_unnamed();
  if (!fn_->entry() || locals_.get(next).block) return next;
  const Name commented{.number = in_.commented_label().value_or(0), .offset = next.offset};
  if (commented.number <= next.number || !locals_.get(commented).block) return next;
  const bool is_numbered = in_.peek() == '%' && is_digit(in_.peek(1));
  const bool fits = !is_numbered || in_.read_name().number > commented.number;
  in_.seek(next.offset);
  return fits ? commented : next;
}

void BodyParser::parse_block() {
  const Name name = in_.at_label() ? in_.read_label() : implicit_label();
  count_number(name);
  Local& local = locals_[name];
  if (local.value) Scanner::fail_at(name.offset, name.quoted('%') + " is also the name of a value");
  if (!local.block) local.block = edit_->create_block(lasting(name.text));
  block_ = local.block;
  if (!fn_->is_erased(block_)) Scanner::fail_at(name.offset, name.quoted('%') + " is defined twice");
  edit_->set_source_offset(block_, name.offset);
  edit_->place_after(fn_->last_block(), block_);
  while (!parse_statement()) {
  }
}

bool BodyParser::parse_statement() {
  operands_.clear();
  if (in_.peek() == '#') {
    parse_record();
    return false;
  }
  Annotations annotations{.source_offset = in_.offset()};
  const bool is_named = in_.peek() == '%';
  const Name name = is_named ? in_.read_name() : next_unnamed();
  if (is_named) {
    in_.expect('=');
    if (!name.is_numbered()) annotations.set_name(lasting(name.text));
  }
  successors_.clear();
  is_freezing_load_ = false;
  Operation operation = parse_operation();
  if (cut_reference_) [[unlikely]] {
    // A declaration of alias scopes that are cut off can go, since the `!noalias` lists of those scopes go
    // too.
    const bool is_dispensable =
        operation.op == Opcode::kCall && operation.type == kVoid && operands_[0].is_global() &&
        intrinsic_named(module_[operands_[0].global()].name) == Intrinsic::kNoAliasScopeDecl;
    if (!is_dispensable) fail_cut_reference();
    lose(AttachmentKind::kAliasScope);
    operation.op = Opcode::kNone;
  }
  if (in_.peek() == ',') parse_attachments(annotations);
  if (is_named && operation.type == kVoid)
    Scanner::fail_at(name.offset, "this instruction has no result, so it cannot have a name");
  if (operation.op == Opcode::kNone) return false;
  if (is_freezing_load_) [[unlikely]] {
    define_value(name, append_freezing_load(operation, annotations));
    return false;
  }

  const InstId id = edit_->create(operation, operands_, annotations);
  edit_->append(block_, id);
  if (operation.type != kVoid) define_value(name, id);
  if (operation.op == Opcode::kPhi) phis_.back().phi = id;
  for (const BlockId successor : successors_) edit_->add_edge(block_, successor);
  return is_terminator(operation.op);
}

// `load freeze` is short for a load of single bits, a freeze and a bitcast. A pointer is frozen whole, since
// bits would not carry its provenance.
InstId BodyParser::append_freezing_load(const Operation& written, Annotations annotations) {
  const std::string_view name = annotations.name();
  annotations.set_name({});
  const auto append = [&](const Operation& operation, Value operand) {
    const InstId id = edit_->create(operation, {operand}, annotations);
    edit_->append(block_, id);
    annotations.attachments = {};
    return id;
  };
  const bool is_pointer = types_[types_.scalar(written.type)].is_pointer();
  const TypeId bits = is_pointer ? written.type : types_.vector(kI1, types_[written.type].bits);
  const InstId load = append({Opcode::kLoad, bits, written.flags, written.extra}, operands_[0]);
  edit_->set_attachment(load, AttachmentKind::kRange, {});
  InstId result = append({Opcode::kFreeze, bits}, load);
  if (bits != written.type) result = append({Opcode::kBitCast, written.type}, result);
  edit_->set_name(result, name);
  return result;
}

void BodyParser::parse_attachments(Annotations& annotations) {
  attachments_.clear();
  while (in_.eat(',')) {
    if (in_.peek() != '!') in_.fail_expected("metadata such as '!dbg' after the comma");
    const uint32_t start = in_.offset();
    const Attachment attachment = parse_attachment();
    if (cut_reference_) [[unlikely]] {
      lose(attachment.kind);
    } else if (attachment.kind == AttachmentKind::kDbg) {
      const bool is_location = module_.metadata.kind(attachment.node) == MetadataKind::kLocation;
      losses_.debug_info |= !is_location;
      if (symbols_.has_obsolete_debug_info || (!is_location && !symbols_.drops_debug_info))
        symbols_.findings.note(Findings::Loss::kOldDebugInfo, start);
      annotations.location = attachment.node;
    } else {
      std::erase_if(attachments_, [&](Attachment earlier) { return earlier.kind == attachment.kind; });
      attachments_.push_back(attachment);
      check_annotation_count(attachments_.size());
    }
  }
  annotations.attachments = module_.metadata.intern(attachments_);
}

void BodyParser::lose(AttachmentKind kind) {
  if (kind == AttachmentKind::kDbg || kind == AttachmentKind::kLoop) {
    (kind == AttachmentKind::kDbg ? losses_.debug_info : losses_.loop_id) = true;
    return forgive_cut_reference();
  }
  if (!losses_.other_attachment) losses_.other_attachment = cut_reference_;
  cut_reference_.reset();
}

void BodyParser::check_all_defined() const {
  for (const Name& name : forward_references_) {
    const Local local = locals_.get(name);
    if (local.block && fn_->is_erased(local.block)) {
      const std::string label = name.is_numbered() ? std::to_string(name.number) : std::string(name.text);
      Scanner::fail_at(name.offset, "the label " + name.quoted('%') + " is not defined; write '" + label +
                                        ":' on a line before the block that it means");
    }
    if (!local.block && (*fn_)[local.value].op == Opcode::kNone)
      Scanner::fail_at(name.offset, name.quoted('%') + " is not defined");
  }
}

void BodyParser::mark_address_taken_blocks() {
  const std::vector<Name>* labels = symbols_.address_taken_labels.find(fn_->id());
  if (labels == nullptr) return;
  for (const Name& label : *labels) {
    const BlockId block = locals_.get(label).block;
    if (!block) Scanner::fail_at(label.offset, "the function has no block " + label.quoted('%'));
    edit_->set_address_label(block, address_label(label));
  }
}

}  // namespace theriac
