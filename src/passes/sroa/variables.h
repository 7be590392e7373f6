// Stack memory that is always read and written whole, and so can become SSA values.
#pragma once

#include <deque>
#include <vector>

#include "passes/util/ssa_builder.h"

namespace theriac::sroa {

struct Variable {
  // Either `load` is to be replaced by the variable's value, or `stored` becomes that value.
  struct Access {
    InstId place;
    InstId load;
    Value stored;
  };

  TypeId type;
  std::string_view name;
  bool is_in_program_order = true;
  std::vector<Access> accesses;
  std::vector<DebugRecord> descriptions;  // the `#dbg_value` records that each new value gets
};

class Variables {
 public:
  explicit Variables(PassContext& context) : context_(context), fn_(context.fn), builder_(context) {}

  Variable& add(TypeId type, std::string_view name, bool is_in_program_order);
  // Replaces the loads of all variables, and forgets them. The places must still be in the function.
  void promote_all();

 private:
  void sort(Variable& variable);
  void promote(const Variable& variable);
  void replace(InstId load, Value value);
  void describe(const Variable& variable, InstId place, Value value);

  PassContext& context_;
  const Function& fn_;
  SsaBuilder builder_;
  std::deque<Variable> variables_;  // those past `count_` only keep their storage
  size_t count_ = 0;
  std::vector<InstId> exposed_loads_;
};

}  // namespace theriac::sroa
