// Globals are read in two steps: first the name and type of each, then the constants that it holds.
#include "compat/upgrade.h"
#include "compat/upgrade_calls.h"
#include "text/read/mistakes.h"
#include "text/read/module_parser.h"

namespace theriac {

void ModuleParser::declare_globals(Entities entities) {
  rests_.reserve(entities.size());
  for (const Entity& entity : entities) {
    in_.seek(entity.start);
    if (const GlobalId id = in_.peek() == '@' ? declare_variable() : declare_function()) {
      rests_.push_back({id, {in_.offset(), entity.end}});
    } else {
      expect_end(entity);
    }
  }
  for (const GlobalHeader& header : renamed_intrinsics_) {
    if (!module_.find_global(header.name)) module_.recognize_intrinsic(module_.add_global(header));
  }
  for (const Rest& rest : rests_) {
    Global& global = module_[rest.id];
    in_.seek(rest.text.start);
    if (global.is_function()) {
      finish_function(rest);
      continue;
    }
    global.is_variable() ? finish_variable(global) : finish_alias(global);
    expect_end(rest.text);
  }
}

// An empty name takes the next number.
Name ModuleParser::read_global_name() {
  const uint32_t start = in_.offset();
  const Name name =
      in_.eat_prefix("@\"\"") ? Name{.number = next_global_number_, .offset = start} : in_.read_name();
  if (name.is_numbered()) next_global_number_ = std::min(name.number + 1, UINT32_MAX - 1);
  return name;
}

GlobalId ModuleParser::add_global(const Name& name, GlobalHeader header) {
  if (find_global(name)) {
    const bool is_log = symbols_.source.text().find(kDumpBanner) != std::string_view::npos;
    Scanner::fail_at(name.offset,
                     name.quoted('@') + " is defined twice" + (is_log ? "; keep only one of the dumps" : ""));
  }
  header.source_offset = name.offset;
  const GlobalId id = module_.add_global(header);
  if (name.is_numbered()) tables_.numbered_globals[name.number] = id;
  return id;
}

bool ModuleParser::parse_linkage(GlobalHeader& header) {
  std::optional<Linkage> linkage = eat_one_of<Linkage>(kLinkageWords);
  // LLVM had these linkages until LLVM 3.5.
  if (!linkage && (in_.eat("linker_private") || in_.eat("linker_private_weak"))) linkage = Linkage::kPrivate;
  if (!linkage && in_.eat("linkonce_odr_auto_hide")) linkage = Linkage::kLinkOnceOdr;
  if (!linkage && in_.at("dllimport")) linkage = Linkage::kExternal;
  header.linkage = linkage.value_or(Linkage::kExternal);
  header.dso_local = !in_.eat("dso_preemptable") && in_.eat("dso_local");
  header.visibility = eat_one_of<Visibility>(kVisibilityWords).value_or(Visibility::kDefault);
  header.dll_storage = eat_one_of<DllStorage>(kDllStorageWords).value_or(DllStorage::kDefault);
  return linkage.has_value();
}

GlobalId ModuleParser::declare_variable() {
  const Name name = read_global_name();
  in_.expect('=');
  GlobalHeader header{.name = lasting(name.text)};
  header.is_definition = !parse_linkage(header) ||
                         (header.linkage != Linkage::kExternal && header.linkage != Linkage::kExternWeak);
  if (in_.eat("thread_local")) {
    header.thread_local_mode = ThreadLocal::kGeneralDynamic;
    if (in_.eat('(')) {
      const std::optional<ThreadLocal> mode = eat_one_of<ThreadLocal>(kThreadLocalWords);
      if (!mode) in_.fail_expected("'localdynamic', 'initialexec' or 'localexec'");
      header.thread_local_mode = *mode;
      in_.expect(')');
    }
  }
  header.unnamed_addr = eat_one_of<UnnamedAddr>(kUnnamedAddrWords).value_or(UnnamedAddr::kNone);

  if (const bool is_alias = in_.eat("alias"); is_alias || in_.eat("ifunc")) {
    header.kind = is_alias ? GlobalKind::kAlias : GlobalKind::kIFunc;
    return declare_alias(name, header);
  }

  header.address_type = types_.pointer(parse_optional_address_space().value_or(0));
  if (in_.eat("unnamed_addr")) header.unnamed_addr = UnnamedAddr::kGlobal;
  header.externally_initialized = in_.eat("externally_initialized");
  header.is_constant = in_.eat("constant");
  if (!header.is_constant && !in_.eat("global")) in_.fail_expected("'global' or 'constant'");
  header.value_type = parse_value_type();
  return add_global(name, header);
}

GlobalId ModuleParser::declare_alias(const Name& name, GlobalHeader header) {
  header.is_definition = true;
  // Until LLVM 3.6 the linkage came second.
  header.linkage = eat_one_of<Linkage>(kLinkageWords).value_or(header.linkage);
  // An expression could stand without any type. `finish_alias` then finds one.
  if (find_opcode(in_.peek_keyword())) return add_global(name, header);
  const uint32_t start = in_.offset();
  header.value_type = parse_type();
  if (!in_.eat(',')) {
    // Until LLVM 3.8 an alias stated only the pointer type of its target.
    if (!pointee_) in_.fail_expected("','");
    header.value_type = pointee_;
    in_.seek(start);
  }
  const uint32_t target = in_.offset();
  if (at_type()) header.address_type = parse_type();
  in_.seek(target);
  return add_global(name, header);
}

// An excerpt, which shows itself by a missing attribute group, has lost the comdats at the top as well.
ComdatId ModuleParser::assume_comdat(Name name) {
  if (!saw_missing_group_ || name.is_numbered()) {
    Scanner::fail_at(name.offset,
                     "the comdat " + name.quoted('$') +
                         " is not defined; copy its line, which ends in '= comdat any' or the like, "
                         "from the top of the module, or delete 'comdat' here");
  }
  name.text = lasting(name.text);
  return tables_.comdats[name] = module_.comdats.push_back({name.text});
}

// One of the properties that functions and variables share.
bool ModuleParser::parse_placement(GlobalHeader& header) {
  const uint32_t start = in_.offset();
  if (in_.eat("align")) {
    header.align = parse_alignment();
  } else if (in_.eat("section")) {
    header.section = module_.strings.intern(in_.read_string());
  } else if (in_.eat("partition")) {
    header.partition = module_.strings.intern(in_.read_string());
  } else if (in_.eat("comdat")) {
    Name name{.text = header.name, .offset = start};
    if (in_.eat('(')) {
      if (in_.peek() != '$') in_.fail_expected("the name of a comdat");
      name = in_.read_name();
      in_.expect(')');
    } else if (in_.peek() == '$') {
      // LLVM 3.5 wrote no parentheses. Today this could only begin the next comdat's definition.
      const uint32_t next = in_.offset();
      const Name written = in_.read_name();
      in_.peek() == '=' ? in_.seek(next) : void(name = written);
    }
    header.comdat = symbols_.comdats.get(name);
    if (!header.comdat) header.comdat = assume_comdat(name);
  } else {
    return false;
  }
  return true;
}

void ModuleParser::finish_variable(Global& global) {
  if (global.is_definition) global.initializer = parse_constant(global.value_type);
  upgrade_structor_list(module_, global);
  SmallVector<Attachment> attachments;
  std::string other;
  while (in_.eat(',')) {
    if (in_.peek() == '!') {
      parse_global_attachment(attachments);
    } else if (!parse_placement(global)) {
      const std::string_view word = in_.peek_keyword();
      if (word != "code_model" && word.find("sanitize_") == std::string_view::npos)
        in_.fail_expected("a property of a variable, such as 'align'");
      in_.advance(word.size());
      other.append(other.empty() ? "" : ", ").append(word);
      if (word == "code_model") other.append(" \"").append(in_.read_raw_string()).append("\"");
    }
  }
  global.other_properties = module_.strings.intern(other);
  global.attachments = module_.metadata.intern(attachments);
  const std::array slots = {parse_attributes(AttributePlace::kFunction)};
  global.attributes = module_.attributes.intern(slots);
}

void ModuleParser::finish_alias(Global& global) {
  const uint32_t start = in_.offset();
  global.initializer = at_type() ? parse_typed_constant() : parse_expression();
  if (!global.value_type) global.value_type = pointee_ ? pointee_ : kI8;
  global.address_type = module_.type_of_constant(global.initializer);
  if (!types_.is_pointer(global.address_type)) Scanner::fail_at(start, "the target must be a pointer");
  SmallVector<Attachment> attachments;
  while (in_.eat(',')) {
    if (in_.peek() == '!') {
      parse_global_attachment(attachments);
    } else {
      in_.expect("partition");
      global.partition = module_.strings.intern(in_.read_string());
    }
  }
  global.attachments = module_.metadata.intern(attachments);
}

GlobalId ModuleParser::declare_function() {
  GlobalHeader header{.kind = GlobalKind::kFunction, .is_definition = in_.eat("define")};
  if (!header.is_definition) {
    in_.expect("declare");
    header.attachments = parse_function_attachments();
  }
  parse_linkage(header);
  header.calling_convention = parse_calling_convention();
  SmallVector<AttributeSetId> slots(2);
  slots[kResultSlot] = parse_attributes(AttributePlace::kValue);
  const TypeId result = parse_type();
  if (in_.peek() != '@') in_.fail_expected("the name of the function");
  const Name name = read_global_name();
  header.name = lasting(name.text);
  header.source_offset = name.offset;
  const auto first_argument = static_cast<uint32_t>(tables_.arguments.size());
  parse_signature(header, result, slots);

  header.unnamed_addr = eat_one_of<UnnamedAddr>(kUnnamedAddrWords).value_or(UnnamedAddr::kNone);
  header.address_type =
      types_.pointer(parse_optional_address_space().value_or(module_.layout().program_address_space()));
  slots[kFunctionSlot] = parse_attributes(AttributePlace::kFunction);
  if (AttributeSet set = module_.attributes[slots[kFunctionSlot]]; set.has_align) {
    header.align = std::exchange(set.align, {});
    set.has_align = false;
    slots[kFunctionSlot] = module_.attributes.intern(set);
  }
  header.attributes = module_.attributes.intern(std::span<const AttributeSetId>(slots));
  while (parse_placement(header)) {
  }
  if (in_.eat("prefalign")) {
    note_syntax(first_version_with_keyword("prefalign"));
    in_.expect('(');
    header.preferred_align = parse_alignment();
    in_.expect(')');
  }
  if (in_.eat("gc")) header.garbage_collector = module_.strings.intern(in_.read_string());

  const bool is_intrinsic = !header.is_definition && header.name.starts_with("llvm.");
  if (const NewIntrinsic* entry = find_new_intrinsic(header.name, types_[header.value_type].members.size()))
    note_syntax(entry->since);
  if (is_intrinsic && replaces_intrinsic(header)) return {};
  const GlobalId id = add_global(name, header);
  if (is_intrinsic) module_.recognize_intrinsic(id);
  tables_.bodies.grow_to(id).first_argument = first_argument;
  return id;
}

void ModuleParser::parse_signature(GlobalHeader& header, TypeId result, SmallVector<AttributeSetId>& slots) {
  SmallVector<TypeId> parameters;
  bool variadic = false;
  uint32_t next_number = 0;
  in_.expect('(');
  parse_list(')', [&] {
    if (variadic) in_.fail("nothing can follow '...'");
    variadic = in_.eat("...");
    if (variadic) return;
    parameters.push_back(parse_parameter_type());
    slots.push_back(parse_attributes(AttributePlace::kValue));
    Name name = in_.peek() == '%' ? in_.read_name() : Name{.number = next_number, .offset = in_.offset()};
    if (name.is_numbered()) next_number = name.number + 1;
    name.text = lasting(name.text);
    if (header.is_definition) tables_.arguments.push_back(name);
  });
  header.value_type = function_type(header.source_offset, result, parameters, variadic);
}

// An intrinsic with an outdated name or type is declared afresh. Calls find the new one by their types.
bool ModuleParser::replaces_intrinsic(GlobalHeader& header) {
  if (record_for_intrinsic(header.name)) return true;
  const std::optional<GlobalHeader> current =
      replacement_of_intrinsic(module_, header, symbols_.upgrades_intrinsics);
  if (!current) return false;
  renamed_intrinsics_.push_back(*current);
  tables_.replaced_intrinsics.insert(header.name, true);
  return true;
}

void ModuleParser::parse_global_attachment(SmallVector<Attachment>& attachments) {
  const Attachment attachment = parse_attachment();
  if (!cut_reference_) return attachments.push_back(attachment);
  if (attachment.kind != AttachmentKind::kDbg && !saw_missing_group_ && !symbols_.lacks_subprograms)
    fail_cut_reference();
  tables_.lacks_subprograms = true;
  forgive_cut_reference();
}

AttachmentsId ModuleParser::parse_function_attachments() {
  SmallVector<Attachment> attachments;
  while (in_.peek() == '!') parse_global_attachment(attachments);
  return module_.metadata.intern(attachments);
}

void ModuleParser::finish_function(const Rest& rest) {
  Global& global = module_[rest.id];
  if (in_.eat("prefix")) global.prefix = parse_typed_constant();
  if (in_.eat("prologue")) global.prologue = parse_typed_constant();
  if (in_.eat("personality")) global.personality = parse_typed_constant();
  if (!global.is_definition) return expect_end(rest.text);

  refuse_old_expression();
  global.attachments = parse_function_attachments();
  if (in_.peek() != '{') in_.fail_expected("'{' and the body of the function");
  BodyText& body = tables_.bodies[rest.id];
  body.start = in_.offset();
  body.end = rest.text.end;
}

// Until LLVM 3.7 each landing pad named the personality function, which must be known even while the body is
// unread.
void ModuleParser::find_personality_in_body(GlobalId id) {
  constexpr std::string_view kKeyword = "personality";
  const BodyText body = symbols_.bodies.get(id);
  const std::string_view text = symbols_.source.text().substr(body.start, body.end - body.start);
  if (module_[id].personality || text.find(kKeyword) == std::string_view::npos) return;
  for (in_.seek(body.start + 1); in_.offset() < body.end; in_.skip_token()) {
    if (!in_.eat(kKeyword)) continue;
    module_[id].personality = parse_typed_constant();
    return refuse_old_expression();
  }
}

}  // namespace theriac
