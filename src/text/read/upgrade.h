// What older versions of LLVM wrote differently, or left out.
#pragma once

#include <optional>
#include <string_view>

#include "ir/function.h"

namespace theriac {

// How the parameters of an intrinsic have changed.
enum class SignatureChange : uint8_t {
  kNone,
  kDropSize,       // the first one of a lifetime marker
  kDropAlignment,  // of a memory intrinsic or a masked access; it is now an attribute
  kAppendFalse,    // flags were added at the end
};

SignatureChange signature_change(Intrinsic id, size_t parameter_count);

constexpr int alignment_position(Intrinsic id) {
  return id == Intrinsic::kMaskedLoad ? 1 : id == Intrinsic::kMaskedStore ? 2 : 3;
}

// Applies the change to a list with one item for each parameter.
template <typename List, typename Item>
void change_signature(Intrinsic id, SignatureChange change, List& items, const Item& flag) {
  if (change == SignatureChange::kDropSize) items.erase(items.begin());
  if (change == SignatureChange::kDropAlignment) items.erase(items.begin() + alignment_position(id));
  if (change == SignatureChange::kAppendFalse) items.resize(id == Intrinsic::kObjectSize ? 4 : 2, flag);
}

// Like `intrinsic_named`, but it knows former names too.
Intrinsic intrinsic_once_named(std::string_view function_name);

// Gives a node of debug information today's fields. Returns false if it is too old for that.
bool upgrade_debug_node(Module& module, MetadataId id);

// The record that has replaced calls of a function such as "llvm.dbg.value".
std::optional<DebugRecord::Kind> record_for_intrinsic(std::string_view name);

// Gives each entry of `llvm.global_ctors` or `llvm.global_dtors` the third field that LLVM 3.5 added.
void upgrade_structor_list(Module& module, Global& global);

// Moves the module flag "Linker Options" to the named list that replaced it in LLVM 5.
void upgrade_linker_options(Module& module);

// The argument of an intrinsic that says with `elementtype` what its pointer type once said.
std::optional<size_t> element_type_position(std::string_view name);

}  // namespace theriac
