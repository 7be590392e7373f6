// What C and POSIX say of their functions, as attributes. This adds to the optimizer's catalogue the
// functions that only other optimizers know.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ir/call.h"
#include "ir/function.h"

namespace theriac::refine {

struct StandardFunction {
  std::string_view name;            // of a mathematical function, without the letter for its precision
  std::vector<AttributeSet> slots;  // as in a list of attributes
};

// By the name and the type alone.
std::optional<StandardFunction> describe_standard_function(const Module& module, GlobalId id);
// The same for the callee, unless the module defines it, or `nobuiltin` or `strictfp` takes its meaning away.
std::optional<StandardFunction> describe_standard_call(const Function& fn, InstId call);
// Whether those two attributes, or what `-fno-builtin` leaves on the caller, take it away.
bool is_ruled_out(const Function& fn, const CallRef& call, std::string_view name);

// Attributes that are true as well, but are taken as facts only where a declaration has them.
AttributeFlags further_flags(std::string_view function, uint32_t slot);
bool is_further_fact(std::string_view function, std::string_view key, std::string_view value);

}  // namespace theriac::refine
