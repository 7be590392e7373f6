// The cells of constants, which include the addresses of globals.
#pragma once

#include <vector>

#include "interp/pure_operations.h"

namespace theriac::interp {

class Constants {
 public:
  Constants(Module& module, Layouts& layouts, PureOperations& operations, PoisonHistory& history,
            CallStack& stack)
      : module_(module),
        layouts_(layouts),
        operations_(operations),
        history_(history),
        stack_(stack),
        addresses_(module.global_id_limit()) {}

  // A global that is given no address is null, as a missing `extern_weak` one must be.
  void set_address(GlobalId id, const Cell& address) { addresses_[id] = address; }
  const Cell& address(GlobalId id) const { return addresses_[id]; }
  // Poison in the constant, and any stop while computing it, are blamed on the user.
  std::vector<Cell> evaluate(Value constant, Place user = {});

 private:
  void append(Value value, std::vector<Cell>& cells);
  void append_expression(const Constant& expression, std::vector<Cell>& cells);

  Module& module_;
  Layouts& layouts_;
  PureOperations& operations_;
  PoisonHistory& history_;
  CallStack& stack_;
  IdVector<GlobalId, Cell> addresses_;
};

}  // namespace theriac::interp
