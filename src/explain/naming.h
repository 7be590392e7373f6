// How reports refer to functions, blocks, variables and places in the source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/source.h"
#include "text/printer.h"

namespace theriac {

// A place in the program that the IR was compiled from. The line is zero if that is unknown.
struct SourcePlace {
  // "main.c:12:3", or empty.
  std::string text() const;

  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
};

SourcePlace place_of(const Module& module, MetadataId location);
// The file that the function is defined in; empty without debug information.
std::string file_of(const Function& fn);
// The same, from the folder in which it was compiled.
std::string path_of(const Function& fn);

// The name that the programmer would know, or else the symbol. `source` is the text of the module.
std::string demangled_name(const Global& global, const SourceFile& source);
inline std::string demangled_name(const Function& fn, const SourceFile& source) {
  return demangled_name(fn.global(), source);
}

// `entry` for a block with a name, and `%3` for one without.
std::string_view bare_label(const Function& fn, const FunctionPrinter& printer, BlockId block);
// The instruction on one line.
std::string one_line(FunctionPrinter& printer, InstId id);

}  // namespace theriac
