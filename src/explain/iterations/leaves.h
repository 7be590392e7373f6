// What the symbols of a loop's formulas stand for, and what the user calls them.
#pragma once

#include "explain/iteration_report.h"
#include "explain/iterations/working_copy.h"
#include "explain/symbolic/facts.h"

namespace theriac::iterations {

using symbolic::Formula;

// How well a name serves the reader, from the best on.
enum class Rank : uint8_t {
  kVariable,     // one that the loop does not change, or without debug information an argument
  kMemory,       // a field, an element or a global
  kIncidental,   // a variable that the loop changes, that is out of scope, or that the compiler has made up
  kInstruction,  // a value of the IR, which needs a legend
  kNameless,
};

struct Leaf {
  Rank rank = Rank::kNameless;
  SourceObject source;  // its name, and its type if that is known
  std::string value;    // its name in the IR
  InstId instruction;   // of the original, which computes it
  Formula address;      // if it is what memory holds
  uint32_t width = 0;
  bool is_signed = false;
  bool is_pointer = false;
  bool is_object = false;    // it is the address of what `source` names
  bool starts_over = false;  // it counts an inner loop, from the same start in each iteration
  InstId writer;             // of the original; it may change what `instruction` reads
};

class Leaves {
 public:
  Leaves(WorkingCopy& copy, LoopId loop, ReportPrinter& printer);

  void set(Formula symbol, Leaf leaf) { leaves_[symbol->serial] = std::move(leaf); }
  Leaf& operator[](Formula symbol) { return leaves_[symbol->serial]; }
  // The worst of its symbols.
  Rank rank_of(Formula formula);
  // Whether it takes the same values in each iteration, as far as the inner loops run.
  bool is_repeated(Formula formula);

  // leaves.cpp
  // The best name for a value of the copy that is the same in all iterations.
  Leaf name_value(Value value);
  // For a phi of the header.
  Leaf name_variable(InstId phi);
  // For what the memory at an invariant address holds.
  Leaf name_memory(Formula address, TypeId type);
  // The instruction in the original loop whose result the value is, if there is one.
  InstId original_in_loop(Value value) const;
  // A call of the original as the source would have it. It has no name unless each argument has one.
  SourceObject spell_call(InstId call, FunctionRef<Formula(Value)> read);

  // trees.cpp
  // No symbol may be nameless.
  CountTree tree_of(Formula formula, symbolic::Facts& facts);
  std::string text_of(Formula formula);
  // Says what the names in the formulas mean.
  Names legend_of(std::span<const Formula> formulas);

 private:
  Leaf name_holder(const SlotVariable& variable) const;
  Leaf name_object(Value object);
  std::optional<SourceObject> find_source(Formula address, Scalar scalar);
  InstId original_above_loop(Value value);

  WorkingCopy& copy_;
  const Function& fn_;
  const LoopInfo& loops_;
  LoopId loop_;
  ReportPrinter& printer_;
  HashMap<uint32_t, Leaf> leaves_;  // by the symbol's serial number
  HashMap<InstId, InstId> results_in_loop_;
};

}  // namespace theriac::iterations
