// New functions and variables.
#include "base/strings.h"
#include "capi/entry.h"
#include "ir/builder.h"
#include "ir/module_editor.h"

namespace theriac::capi {
namespace {

[[noreturn]] void refuse_global(std::string_view name, const std::string& why) {
  throw Failure(THERIAC_INVALID_EDIT, quoted("@" + std::string(name)) + " " + why);
}

std::string_view name_of_global(const char* name) {
  const std::string_view text = required_text(name, "the name");
  if (text.empty()) misuse("a global needs a name");
  return text;
}

void check_not_reserved(std::string_view name) {
  if (name.starts_with(kIntrinsicPrefix)) refuse_global(name, "has a name that is reserved for LLVM");
}

void check_is_free(const Module& module, std::string_view name) {
  if (module.find_global(name)) refuse_global(name, "exists already");
}

void check_signature(const AtType& at, std::string_view name) {
  const TypeTable& types = at.module().types;
  const Type& type = types[at.type];
  if (type.kind != TypeKind::kFunction)
    misuse(quoted(print_type(at.module(), at.type)) + " is not the type of a function, like 'void (i32)'");
  const auto is_sized = [&](TypeId part) {
    return types[part].sized && types[part].kind != TypeKind::kX86Amx;
  };
  if ((type.element != kVoid && !is_sized(type.element)) || !std::ranges::all_of(type.members, is_sized))
    refuse_global(name, "can take and return only values that have a size");
}

// A function in C, C++ or Rust relies on its caller to extend a `bool`.
AttributeListId attributes_for_signature(Module& module, TypeId type) {
  AttributeListId list;
  const std::span<const TypeId> parameters = module.types[type].members;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i] == kI1)
      list = module.attributes.with(list, parameter_slot(i), {.flags = {Attribute::kZeroExt}});
  }
  return list;
}

GlobalId declare_function(const AtType& at, std::string_view name) {
  Module& module = at.module();
  const std::string type = quoted(print_type(module, at.type));
  if (const GlobalId known = module.find_global(name)) {
    if (!module[known].is_function() || module[known].value_type != at.type)
      refuse_global(name, "exists already, and is not a function of type " + type);
    return known;
  }
  check_signature(at, name);
  GlobalHeader header{.name = module.keep(name),
                      .kind = GlobalKind::kFunction,
                      .address_type = module.types.pointer(module.layout().program_address_space()),
                      .value_type = at.type,
                      .attributes = attributes_for_signature(module, at.type)};
  if (header.is_intrinsic()) {
    const Intrinsic intrinsic = intrinsic_named(name);
    if (intrinsic == Intrinsic::kNone) refuse_global(name, "is not an intrinsic that theriac knows");
    const std::optional<std::string> full_name = mangled_name(module.types, intrinsic, at.type);
    if (!full_name) refuse_global(name, "cannot have the type " + type);
    if (const GlobalId known = module.find_global(*full_name)) return known;
    header.name = module.keep(*full_name);
  }
  const GlobalId id = module.add_global(header);
  module.recognize_intrinsic(id);
  at.session().is_changed = true;
  return id;
}

}  // namespace

extern "C" {

theriac_status theriac_declare(const char* name, theriac_type function_type, theriac_value* function) {
  return guarded([&] {
    clear(function);
    const AtType at(function_type);
    *function = at.session().handle(declare_function(at, name_of_global(name)));
  });
}

theriac_status theriac_define(const char* name, theriac_type function_type, theriac_value* function) {
  return guarded([&] {
    clear(function);
    const AtType at(function_type);
    const std::string_view symbol = name_of_global(name);
    if (const RunningPass* running = at.session().running; running != nullptr && running->function != nullptr)
      misuse("a function pass cannot define a function; make it a module pass");
    check_not_reserved(symbol);
    check_is_free(at.module(), symbol);
    check_signature(at, symbol);
    Function& body = ModuleEditor(at.module()).add_function({.name = symbol, .value_type = at.type});
    Editor edit(body);
    Builder(edit, body.entry()).unreachable();
    at.session().is_changed = true;
    *function = at.session().handle(body.id());
  });
}

theriac_status theriac_add_variable(const char* name, theriac_value initializer, bool is_constant,
                                    bool is_private, theriac_value* variable) {
  return guarded([&] {
    clear(variable);
    const AtValue at(initializer);
    const std::string_view symbol = name_of_global(name);
    check_not_reserved(symbol);
    if (!is_private) check_is_free(at.module(), symbol);
    const Type& type = at.module().types[at.type()];
    const bool is_only_called = at.module().constants.kind(at.value) == ConstantKind::kInlineAsm ||
                                (at.value.is_global() && at.module()[at.value.global()].is_intrinsic());
    if (at.value.is_local() || !type.has_fixed_size() || is_only_called)
      refuse_global(symbol, "needs a constant of a fixed size as its initializer");
    const GlobalId id = ModuleEditor(at.module())
                            .add_variable({.name = symbol,
                                           .linkage = is_private ? Linkage::kPrivate : Linkage::kExternal,
                                           .is_constant = is_constant,
                                           .align = type.preferred_align,
                                           .initializer = at.value});
    at.session().is_changed = true;
    *variable = at.session().handle(id);
  });
}
}

}  // namespace theriac::capi
