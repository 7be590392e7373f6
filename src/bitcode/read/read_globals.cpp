// Globals are read in two steps: first the name and type of each, then the constants that it holds.
#include <fmt/format.h>

#include "base/error.h"
#include "bitcode/read/module_reader.h"
#include "compat/old_expressions.h"
#include "compat/upgrade.h"
#include "compat/upgrade_calls.h"
#include "ir/limits.h"
#include "ir/type_rules.h"

namespace theriac::bitcode {
namespace {

using enum GlobalField;

// As GlobalHeader::other_properties spells them.
std::string other_properties(const Record& record, const GlobalFields& fields) {
  std::string text;
  if (fields[kCodeModel] != 0)
    text = fmt::format("code_model \"{}\"", record.pick(kCodeModels, fields[kCodeModel], "code model"));
  record.checked(fields[kSanitizers], (1U << kSanitizerFlags.size()) - 1, "set of sanitizer flags");
  for (size_t i = 0; i < kSanitizerFlags.size(); ++i) {
    if ((fields[kSanitizers] >> i & 1) != 0) text.append(text.empty() ? "" : ", ").append(kSanitizerFlags[i]);
  }
  return text;
}

}  // namespace

std::string_view ModuleReader::name_at(const Record& record, uint64_t offset, uint64_t size) const {
  const std::string_view table = file_.string_table;
  record.require(offset <= table.size() && size <= table.size() - offset,
                 "this name lies outside of the string table");
  // Names may overlap, and each is hashed and printed.
  tables_.charge(record, size);
  const std::string_view name = table.substr(offset, size);
  record.check_name(name);
  return name;
}

void ModuleReader::read_comdat(Record& record) {
  const uint64_t offset = record.next();
  const std::string_view name = name_at(record, offset, record.next());
  record.require(!name.empty(), "a comdat needs a name");
  const uint64_t selection = record.checked(
      record.next() - 1, static_cast<uint64_t>(Comdat::Selection::kSameSize), "kind of comdat");
  record.finish();
  comdats_.push_back(module_.comdats.push_back({name, Comdat::Selection(selection)}));
}

void ModuleReader::note_global(GlobalKind kind, Record& record) {
  // Every version has the fields up to the linkage.
  constexpr size_t kLeastSize = 6;
  record.require(record.size() >= kLeastSize, "this record has too few operands");
  PendingGlobal& global =
      globals_.emplace_back(PendingGlobal{kind, Record(record.code(), record.offset(), {})});
  for (const GlobalField field : kGlobalLayouts[static_cast<size_t>(kind)].fields)
    global.fields[field] = record.next_or_zero();
  record.finish();
}

void ModuleReader::add_linkage(GlobalHeader& header, const PendingGlobal& pending) {
  const auto& [kind, record, fields, id] = pending;
  const auto enumerator = [&]<typename Enum>(GlobalField field, Enum last, std::string_view what) {
    return Enum(record.checked(fields[field], static_cast<uint64_t>(last), what));
  };
  const uint64_t linkage = code_in(kLinkageCodes, fields[kLinkage]);
  if (linkage == kLinkageCodes.size()) record.fail_number("linkage", fields[kLinkage]);
  header.linkage = Linkage(linkage);
  header.visibility = enumerator(kVisibility, Visibility::kProtected, "visibility");
  header.dll_storage = enumerator(kDllStorage, DllStorage::kExport, "class of DLL storage");
  header.thread_local_mode =
      enumerator(kThreadLocal, ThreadLocal::kLocalExec, "model of thread-local storage");
  header.unnamed_addr = record.pick(kUnnamedAddrs, fields[kUnnamedAddr], "kind of unnamed address");
  // Text does not state what is implied, and both forms of a module should give the same IR.
  header.dso_local = fields[kDsoLocal] != 0 && !header.is_implicitly_local();
}

void ModuleReader::add_placement(GlobalHeader& header, const PendingGlobal& pending) {
  const auto& [kind, record, fields, id] = pending;
  if (fields[kAlignment] != 0) header.align = tables_.alignment(record, fields[kAlignment]);
  if (fields[kPreferredAlignment] != 0)
    header.preferred_align = tables_.alignment(record, fields[kPreferredAlignment]);
  if (fields[kSection] != 0) header.section = record.pick(sections_, fields[kSection] - 1, "section");
  if (fields[kComdat] != 0) header.comdat = record.pick(comdats_, fields[kComdat] - 1, "comdat");
  if (fields[kCollector] != 0)
    header.garbage_collector = record.pick(collectors_, fields[kCollector] - 1, "garbage collector");
  if (fields[kPartitionSize] != 0)
    header.partition =
        module_.strings.intern(name_at(record, fields[kPartitionOffset], fields[kPartitionSize]));
}

GlobalHeader ModuleReader::header_of(const PendingGlobal& pending) {
  const auto& [kind, record, fields, id] = pending;
  GlobalHeader header{.name = name_at(record, fields[kNameOffset], fields[kNameSize]),
                      .kind = kind,
                      .is_definition = fields[kIsDeclaration] == 0,
                      .value_type = record.pick(tables_.types, fields[kType], "type"),
                      .attributes = tables_.attribute_list(record, fields[kAttributes]),
                      .calling_convention = tables_.convention(record, fields[kConvention]),
                      .source_offset = record.offset()};
  add_linkage(header, pending);
  add_placement(header, pending);
  const Type& type = module_.types[header.value_type];
  uint64_t address_space = fields[kAddressSpace];
  if (header.is_variable()) {
    record.require((fields[kVariableBits] & VariableBits::kHasType) != 0 && is_value_type(type),
                   "a variable cannot have this type");
    record.require(module_.attributes[header.attributes].size() <= kFunctionSlot + 1,
                   "a variable has no result or parameters that could have attributes");
    address_space = fields[kVariableBits] >> VariableBits::kAddressSpaceShift;
    header.is_definition = fields[kInitializer] != 0;
    record.require(header.is_definition
                       ? header.linkage != Linkage::kExternWeak
                       : header.linkage == Linkage::kExternal || header.linkage == Linkage::kExternWeak,
                   "the linkage of this variable does not fit whether it has an initializer");
    header.is_constant = (fields[kVariableBits] & VariableBits::kConstant) != 0;
    header.externally_initialized = fields[kExternallyInitialized] != 0;
    header.other_properties = module_.strings.intern(other_properties(record, fields));
  } else if (header.is_function()) {
    record.require(type.kind == TypeKind::kFunction, "a function needs the type of a function");
    record.require(module_.attributes[header.attributes].size() <= parameter_slot(type.members.size()),
                   "there are attributes for more parameters than exist");
    tables_.charge(record, type.members.size() * sizeof(Inst));
  }
  header.address_type = module_.types.pointer(
      static_cast<uint32_t>(record.checked(address_space, kMaxAddressSpace, "address space")));
  return header;
}

void ModuleReader::declare_globals() {
  std::vector<std::pair<size_t, GlobalHeader>> renamed_intrinsics;
  size_t definitions = 0;
  for (PendingGlobal& pending : globals_) {
    GlobalHeader header = header_of(pending);
    const bool is_intrinsic = header.is_intrinsic() && !header.is_definition;
    const size_t number = tables_.values.size();
    tables_.values.push_back({});
    if (is_intrinsic) {
      if (const std::optional<DebugRecord::Kind> kind = record_for_intrinsic(header.name)) {
        tables_.debug_intrinsics[number] = *kind;
        continue;
      }
      if (const std::optional<GlobalHeader> current =
              replacement_of_intrinsic(module_, header, tables_.upgrades_intrinsics)) {
        renamed_intrinsics.emplace_back(number, *current);
        continue;
      }
    }
    if (!header.name.empty() && module_.find_global(header.name))
      pending.record.fail(fmt::format("'@{}' is defined twice", header.name));
    pending.id = module_.add_global(header);
    tables_.values.set(number, pending.id);
    if (is_intrinsic) module_.recognize_intrinsic(pending.id);
    if (!header.is_function() || !header.is_definition) continue;
    pending.record.require(definitions < bodies_.size(), "the body of this function is missing");
    tables_.bodies.grow_to(pending.id) = bodies_[definitions++];
  }
  if (definitions != bodies_.size()) {
    throw InputError(static_cast<uint32_t>(tables_.stream.file_offset + bodies_[definitions].start / 8),
                     "this body belongs to no function");
  }
  for (const auto& [number, header] : renamed_intrinsics) {
    GlobalId id = module_.find_global(header.name);
    if (!id) module_.recognize_intrinsic(id = module_.add_global(header));
    tables_.values.set(number, id);
  }
}

Value ModuleReader::constant_of(const PendingGlobal& pending, uint64_t number) const {
  const Record& record = pending.record;
  const Value value = record.pick(tables_.values, number, "value");
  record.require(value && module_.constants.kind(value) != ConstantKind::kInlineAsm,
                 "this value can only be called");
  if (tables_.has_large_constants) tables_.charge_parts(record, value);
  record.require(!tables_.has_old_expressions || !holds_old_expression(module_.constants, value),
                 kOldExpressionError);
  return value;
}

void ModuleReader::finish_global(const PendingGlobal& pending) {
  const auto& [kind, record, fields, id] = pending;
  if (!id) return;
  Global& global = module_[id];
  const auto optional_constant = [&](GlobalField field) {
    return fields[field] != 0 ? constant_of(pending, fields[field] - 1) : Value{};
  };
  if (global.is_function()) {
    global.prefix = optional_constant(kPrefix);
    global.prologue = optional_constant(kPrologue);
    global.personality = optional_constant(kPersonality);
  } else if (global.is_variable()) {
    global.initializer = optional_constant(kInitializer);
    record.require(!global.initializer || module_.type_of_constant(global.initializer) == global.value_type,
                   "the initializer does not have the type of the variable");
    upgrade_structor_list(module_, global);
  } else {
    global.initializer = constant_of(pending, fields[kTarget]);
    const TypeId type = module_.type_of_constant(global.initializer);
    record.require(kind == GlobalKind::kAlias ? type == global.address_type : module_.types.is_pointer(type),
                   "the target must be a pointer in the same address space");
  }
}

}  // namespace theriac::bitcode
