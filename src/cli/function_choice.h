#pragma once

#include <string>
#include <vector>

#include "base/source.h"
#include "ir/function.h"

namespace theriac {

// By symbol or source name.
bool defines_function(const Module& module, const SourceFile& source, const std::string& name);

// The functions that `--function NAME` selects, by symbol or source name; it throws UsageError if there is
// none. Without a name, all of them, but of a source file only those written in it.
std::vector<const Function*> chosen_functions(const Module& module, const SourceFile& source,
                                              const std::string& input, const std::string& name);

}  // namespace theriac
