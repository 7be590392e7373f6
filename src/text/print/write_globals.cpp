#include "text/print/writer.h"

namespace theriac {

void Writer::spell_global_name(GlobalId id) {
  out_ << '@';
  if (!module_[id].name.empty()) return out_.append_name(module_[id].name);
  if (global_numbers_.empty()) {
    // Unnamed globals are numbered in the order in which they are printed.
    for (const GlobalKind kind :
         {GlobalKind::kVariable, GlobalKind::kAlias, GlobalKind::kIFunc, GlobalKind::kFunction}) {
      for (const GlobalId other : module_.globals()) {
        const Global& global = module_[other];
        if (global.kind == kind && global.name.empty() && !global.erased)
          global_numbers_.insert(other, static_cast<uint32_t>(global_numbers_.size()));
      }
    }
  }
  out_ << global_numbers_.get(id);
}

// Writes each word with a space before it.
void Writer::write_linkage(const Global& global) {
  if (global.linkage != Linkage::kExternal || (global.is_variable() && !global.initializer))
    out_ << ' ' << spelling(kLinkageWords, global.linkage);
  if (global.dso_local && !global.is_implicitly_local()) out_ << " dso_local";
  if (global.visibility != Visibility::kDefault) out_ << ' ' << spelling(kVisibilityWords, global.visibility);
  if (global.dll_storage != DllStorage::kDefault)
    out_ << ' ' << spelling(kDllStorageWords, global.dll_storage);
}

void Writer::write_placement(const Global& global, std::string_view separator) {
  if (global.section) (out_ << separator << "section ").append_quoted(module_.strings[global.section]);
  if (global.partition) (out_ << separator << "partition ").append_quoted(module_.strings[global.partition]);
  if (global.other_properties) out_ << separator << module_.strings[global.other_properties];
  if (global.comdat) {
    out_ << separator << "comdat";
    if (const std::string_view name = module_.comdats[global.comdat].name; name != global.name) {
      (out_ << "($").append_name(name);
      out_ << ')';
    }
  }
  if (global.align) out_ << separator << "align " << global.align->bytes();
}

void Writer::write_variable_or_alias(GlobalId id) {
  const Global& global = module_[id];
  write_global_name(id);
  out_ << " =";
  write_linkage(global);
  if (global.thread_local_mode != ThreadLocal::kNone) out_ << " thread_local";
  if (global.thread_local_mode > ThreadLocal::kGeneralDynamic)
    out_ << '(' << spelling(kThreadLocalWords, global.thread_local_mode) << ')';
  if (global.unnamed_addr != UnnamedAddr::kNone)
    out_ << ' ' << spelling(kUnnamedAddrWords, global.unnamed_addr);

  if (global.is_variable()) {
    write_address_space(global.address_type);
    if (global.externally_initialized) out_ << " externally_initialized";
    out_ << (global.is_constant ? " constant " : " global ");
  } else {
    out_ << (global.kind == GlobalKind::kAlias ? " alias " : " ifunc ");
  }
  write_type(global.value_type);
  if (!global.is_variable()) {
    out_ << ", ";
    write_typed_constant(global.initializer);
  } else if (global.initializer) {
    out_ << ' ';
    write_constant(global.initializer);
  }
  write_placement(global, ", ");
  write_attachments(global.attachments, ", ");
  write_group_reference(global.attributes);
  out_ << '\n';
}

void Writer::write_function_header(GlobalId id, const LocalNames* names) {
  const Global& global = module_[id];
  const Type& type = types_[global.value_type];
  out_ << (names != nullptr ? "define" : "declare");
  if (names == nullptr) write_attachments(global.attachments, " ");
  write_linkage(global);
  if (global.calling_convention) out_ << ' ' << module_.strings[global.calling_convention];
  write_attributes(module_.attributes.id_at(global.attributes, kResultSlot));
  out_ << ' ';
  write_type(type.element);
  out_ << ' ';
  write_global_name(id);
  out_ << '(';
  for (uint32_t i = 0; i < type.members.size(); ++i) {
    if (i > 0) out_ << ", ";
    write_type(type.members[i]);
    write_attributes(module_.attributes.id_at(global.attributes, parameter_slot(i)));
    if (names != nullptr) out_ << ' ' << (*names)[Function::argument(i)];
  }
  out_ << (!type.variadic ? ")" : type.members.empty() ? "...)" : ", ...)");

  if (global.unnamed_addr != UnnamedAddr::kNone)
    out_ << ' ' << spelling(kUnnamedAddrWords, global.unnamed_addr);
  write_address_space(global.address_type, module_.layout().program_address_space());
  write_group_reference(global.attributes);
  write_placement(global, " ");
  if (global.preferred_align) out_ << " prefalign(" << global.preferred_align->bytes() << ')';
  if (global.garbage_collector) (out_ << " gc ").append_quoted(module_.strings[global.garbage_collector]);
  const auto write_property = [&](std::string_view keyword, Value value) {
    if (!value) return;
    out_ << keyword;
    write_typed_constant(value);
  };
  write_property(" prefix ", global.prefix);
  write_property(" prologue ", global.prologue);
  write_property(" personality ", global.personality);
  if (names != nullptr) write_attachments(global.attachments, " ");
}

}  // namespace theriac
