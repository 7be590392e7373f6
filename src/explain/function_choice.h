#pragma once

#include <string>
#include <vector>

#include "ir/function.h"

namespace theriac {

// By symbol or source name.
bool defines_function(const Module& module, const std::string& name);

struct FunctionChoice {
  std::string name;  // a symbol or a source name; empty for all functions
  std::string file;  // if there is no name: the source file that they must be written in; empty for any
};

std::vector<const Function*> chosen_functions(const Module& module, const FunctionChoice& choice);

}  // namespace theriac
