#pragma once

#include <string>

#include "analysis/memory_ssa.h"
#include "text/printer.h"

namespace theriac {

// MemorySSA in LLVM's notation. The defs are numbered in layout order, and then the phis.
class AccessNames {
 public:
  AccessNames(const MemorySsa& memory, const FunctionPrinter& printer);

  // "3" or "liveOnEntry". Empty for a use.
  std::string name(AccessId id) const;
  // Appends "3 = MemoryDef(2)", "MemoryUse(2)" or "4 = MemoryPhi({entry,1},{loop,3})". A use names `above`.
  void append_definition(std::string& out, AccessId id, AccessId above) const;

 private:
  const MemorySsa& memory_;
  const FunctionPrinter& printer_;
  IdVector<AccessId, uint32_t> numbers_;
};

}  // namespace theriac
