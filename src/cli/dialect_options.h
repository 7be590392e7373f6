// The options that say what poison is, which `prove`, `run` and `eval` share.
#pragma once

#include <vector>

#include "cli/options.h"
#include "semantics/poison/semantics.h"

namespace theriac {

// --semantics=NAME
void add_semantics_option(OptionParser& parser, semantics::Semantics& chosen);
// The same, but it also takes `all`.
void add_semantics_option(OptionParser& parser, std::vector<semantics::Semantics>& chosen);
// --uninit=undef|poison
void add_uninit_option(OptionParser& parser, semantics::Dialect& dialect);

}  // namespace theriac
