// How the reports spell the values, blocks and instructions of a function.
#pragma once

#include <memory>
#include <string>

#include "explain/naming.h"

namespace theriac {

// An instruction, or a MemoryPhi or liveOnEntry, which have none.
struct Mention {
  std::string access;  // empty if it writes no memory, and in a report on loops
  std::string instruction;
  std::string block;
  SourcePlace place;
  InstId id;
};

// The numbers of values and blocks that have no name.
enum class LocalNumbers : uint8_t {
  kRenumbered,  // as FunctionPrinter and `opt` give them
  kAsWritten,   // as the text of the input has them, which may skip some
};

class ReportPrinter {
 public:
  ReportPrinter(const Function& fn, LocalNumbers numbers);

  std::string value(Value value) { return unmarked(printer_.value(value)); }
  std::string typed_value(Value value) { return unmarked(printer_.typed_value(value)); }
  // Empty for none.
  std::string block(BlockId id) const { return id ? unmarked(std::string(printer_.block(id))) : ""; }
  std::string instruction(InstId id) { return unmarked(one_line(printer_, id)); }
  Mention mention(InstId id);
  // Its names are not for the user to see.
  const FunctionPrinter& plain() const { return printer_; }

 private:
  std::string unmarked(std::string text) const;

  const Function& fn_;
  std::unique_ptr<Function> numbered_;  // null if the printer's own numbers are wanted
  FunctionPrinter printer_;
};

}  // namespace theriac
