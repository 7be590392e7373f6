// Gives old calls, and the intrinsics that they call, today's form. See compat/upgrade.h.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "ir/editor.h"
#include "ir/function.h"

namespace theriac {

// Like `intrinsic_named`, but it knows former names too.
Intrinsic intrinsic_once_named(std::string_view function_name);

// The record that has replaced calls of a function such as "llvm.dbg.value".
std::optional<DebugRecord::Kind> record_for_intrinsic(std::string_view name);

// Today's declaration of an intrinsic, if this one has an outdated name or type and may be replaced. One that
// stays outdated is marked so.
std::optional<GlobalHeader> replacement_of_intrinsic(Module& module, GlobalHeader& header, bool may_replace);

// An argument of a call that is being read.
struct CallArgument {
  TypeId type;
  Value value;
  AttributeSetId attributes;
  TypeId pointee;  // if the type was a typed pointer
};
using CallArguments = SmallVector<CallArgument>;

enum class CallFate : uint8_t {
  kKept,
  kDropped,  // a lifetime marker that names no alloca
  // The same for a start that may be that of an alloca. The reader must then drop the function's other
  // markers, or that alloca would seem to be dead.
  kLostLifetimeStart,
};

// Adds and removes the arguments of an intrinsic whose parameters have changed.
CallFate upgrade_arguments(const Function& fn, Intrinsic id, CallArguments& arguments);
// See kLostLifetimeStart.
void erase_lifetime_markers(Editor& edit);

// Some arguments now say with `elementtype` what their typed pointer once said.
void add_element_type_of_intrinsic(Module& module, std::string_view name, CallArguments& arguments);
void add_element_types_of_assembly(Module& module, Value assembly, CallArguments& arguments);

// Until LLVM 15 each indirect destination of a `callbr` was also an argument. The labels are those of the
// destinations, as in Function::address_label.
void upgrade_label_arguments(const Function& fn, std::vector<StringId> labels, Value& assembly,
                             CallArguments& arguments);

}  // namespace theriac
