#include "analysis/library.h"

#include <array>
#include <string>

#include "base/small_vector.h"
#include "ir/views.h"

namespace theriac {
namespace {

using enum Attribute;
using enum Library;

// Null unless the global has the name and the type of a function in the catalogue.
const LibraryFunction* describe(const Module& module, const Global& global) {
  if (!global.is_function() || global.has_local_linkage()) return nullptr;
  const LibraryFunction* found = library_function_named(global.name);
  return found != nullptr && found->accepts(module.types, global.value_type) ? found : nullptr;
}

// An `available_externally` body is only a header's copy of the library's function.
bool is_users_own(const Global& global) {
  return global.is_definition && global.linkage != Linkage::kAvailableExternally;
}

// Every function of the library that allocates or frees then calls the user's code.
bool replaces_the_allocator(const Module& module) {
  return std::ranges::any_of(std::array{"malloc", "calloc", "realloc", "free"}, [&](const char* name) {
    return is_users_own(module[module.find_global(name)]);
  });
}

// What `-fno-builtin` and `-fno-builtin-NAME` leave on a function.
bool forbids(const Module& module, const AttributeSet& attributes, std::string_view name) {
  constexpr std::string_view kPrefix = "no-builtin-";
  return std::ranges::any_of(module.attributes[attributes.text], [&](const TextAttribute& attribute) {
    const std::string_view key = module.strings[attribute.key];
    return key == "no-builtins" || (key.starts_with(kPrefix) && key.substr(kPrefix.size()) == name);
  });
}

bool involves_floats(const TypeTable& types, TypeId function_type) {
  const auto is_float = [&](TypeId type) { return types[type].is_float(); };
  return is_float(types[function_type].element) ||
         std::ranges::any_of(types[function_type].members, is_float);
}

AttributeListId with_attributes_of(Module& module, AttributeListId list, const LibraryFunction& description) {
  AttributePool& pool = module.attributes;
  AttributeSet own = pool.function(list);
  own.flags |= description.behavior.flags;
  own.memory = own.memory & description.behavior.memory;
  if (description.size_arguments && !own.size_arguments) {
    own.size_arguments = description.size_arguments;
    std::string indices = std::to_string(own.size_arguments.element_size);
    if (own.size_arguments.element_count != SizeArguments::kAbsent)
      indices += "," + std::to_string(own.size_arguments.element_count);
    SmallVector<TextAttribute> text(pool[own.text]);
    text.insert(text.begin(), {TextAttribute::Form::kKeyword, module.strings.intern("allocsize"),
                               module.strings.intern("(" + indices + ")")});
    own.text = pool.intern(std::span<const TextAttribute>(text));
  }
  list = pool.with(list, kFunctionSlot, own);

  uint32_t slot = kResultSlot;
  for (const Parameter& part : description.signature.parts()) {
    AttributeSet set = pool.at(list, slot);
    // What the declaration already says about access may contradict `readonly` or `writeonly`.
    const bool has_access = set.has_any({kReadNone, kReadOnly, kWriteOnly, kWritable, kInAlloca});
    set.flags |= has_access ? part.flags - AttributeFlags{kReadOnly, kWriteOnly} : part.flags;
    set.captures = set.captures & part.captures;
    list = pool.with(list, slot++, set);
  }
  return list;
}

}  // namespace

Library library_function(const Function& fn, InstId call) {
  if (!is_call_like(fn[call].op)) return kNone;
  const Value callee = called_value(fn, call);
  if (!callee.is_global()) return kNone;
  const LibraryFunction* description = describe(fn.module(), fn.module()[callee.global()]);
  if (description == nullptr) return kNone;
  const CallRef site(fn, call);
  if (!site.callee() || site.has(kStrictFp) || (site.has(kNoBuiltin) && !site.has(kBuiltin))) return kNone;
  // C++ lets the calls of a new-expression be left out even if the program replaces `operator new`.
  if (is_users_own(fn.module()[site.callee()]) && !site.has(kBuiltin)) return kNone;
  if (uses_c_allocator(description->id) && replaces_the_allocator(fn.module())) return kNone;
  return forbids(fn.module(), fn.attributes(), description->name) ? kNone : description->id;
}

bool is_square_by_pow(const Function& fn, InstId call) {
  if (library_function(fn, call) != kPow) return false;
  const WideInt two = fn[call].type == kDouble ? WideInt(64, std::bit_cast<uint64_t>(2.0))
                                               : WideInt(32, std::bit_cast<uint32_t>(2.0F));
  return fn.constants().float_bits(CallRef(fn, call).argument(1)) == two;
}

bool may_call_library(const Function& caller, Library id) {
  const Module& module = caller.module();
  const std::string_view name = info(id).name;
  return !forbids(module, caller.attributes(), name) && !is_users_own(module[module.find_global(name)]);
}

bool may_call_library(const Function& caller, Library id, std::initializer_list<Value> pointers) {
  return std::ranges::all_of(pointers, [&](Value pointer) { return caller.type_of(pointer) == kPtr; }) &&
         may_call_library(caller, id);
}

GlobalId declare_library_function(const Function& caller, Library id) {
  if (!may_call_library(caller, id)) return {};
  Module& module = caller.module();
  const LibraryFunction& description = info(id);
  GlobalId found = module.find_global(description.name);
  if (!found) {
    found =
        module.find_or_create({.name = description.name,
                               .kind = GlobalKind::kFunction,
                               .address_type = module.types.pointer(module.layout().program_address_space()),
                               .value_type = description.declared_type(module.types),
                               .attributes = with_attributes_of(module, {}, description)});
  }
  return describe(module, module[found]) != nullptr && !module[found].is_definition ? found : GlobalId{};
}

void infer_library_attributes(Module& module) {
  // A `strictfp` call of a mathematical function reads the rounding mode and raises exceptions, which the
  // catalogue leaves out. Only a `strictfp` function makes such calls.
  const bool may_see_float_environment = std::ranges::any_of(module.globals(), [&](GlobalId id) {
    return module[id].is_definition && module.attributes.function(module[id].attributes).has(kStrictFp);
  });
  for (const GlobalId id : module.globals()) {
    Global& global = module[id];
    const LibraryFunction* description = global.is_definition ? nullptr : describe(module, global);
    if (description == nullptr || (uses_c_allocator(description->id) && replaces_the_allocator(module)))
      continue;
    if (may_see_float_environment && involves_floats(module.types, global.value_type)) continue;
    const AttributeSet& attributes = module.attributes.function(global.attributes);
    if (!attributes.has_any({kNoBuiltin, kOptNone}) && !forbids(module, attributes, global.name))
      global.attributes = with_attributes_of(module, global.attributes, *description);
  }
}

}  // namespace theriac
