#pragma once

#include <string>
#include <string_view>

#include "text/reader.h"
#include "verify/verifier.h"

namespace theriac {

// A verified module, and its text.
struct Parsed {
  explicit Parsed(std::string_view text) : source("test.ll", text) {
    read_module(source, module);
    verify_module(module, VerifyLevel::kInternals);
  }

  Function& function(std::string_view name = "f") { return *module[module.find_global(name)].body; }

  SourceFile source;
  Module module;
};

}  // namespace theriac
