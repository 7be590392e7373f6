// The cells of constants, which include the addresses of globals.
#pragma once

#include <vector>

#include "interp/harness.h"
#include "interp/pure_operations.h"

namespace theriac::interp {

class Constants {
 public:
  Constants(Module& module, Layouts& layouts, PureOperations& operations, PoisonHistory& history,
            CallStack& stack, Memory& memory, Borrows& borrows)
      : module_(module),
        layouts_(layouts),
        operations_(operations),
        history_(history),
        stack_(stack),
        memory_(memory),
        borrows_(borrows),
        addresses_(module.global_id_limit()) {}

  // A global that is given no address is null, as a missing `extern_weak` one must be.
  void set_address(GlobalId id, const Cell& address) { addresses_[id] = address; }
  const Cell& address(GlobalId id) const { return addresses_[id]; }
  // In place of `set_address`, for a run that needs few of the globals.
  void create_on_first_use(Harness& harness) { harness_ = &harness; }
  // Poison in the constant, and any stop while computing it, are blamed on the user.
  std::vector<Cell> evaluate(Value constant, Place user = {});

  // Whether the constant mentions a thread-local variable.
  bool depends_on_thread(Value constant) const;
  // The main thread has the variables at the addresses above. Once those are initialized, this keeps their
  // values for the copies that the other threads get on first use.
  void remember_thread_locals();
  // For a thread that ends.
  void release_thread_locals();

 private:
  Cell copy_of(const Cell& variable, GlobalId id);
  Cell address_in_thread(GlobalId id);
  void append(Value value, std::vector<Cell>& cells);
  void append_expression(const Constant& expression, std::vector<Cell>& cells);

  Module& module_;
  Layouts& layouts_;
  PureOperations& operations_;
  PoisonHistory& history_;
  CallStack& stack_;
  Memory& memory_;
  Borrows& borrows_;
  Harness* harness_ = nullptr;
  IdVector<GlobalId, Cell> addresses_;
  HashMap<GlobalId, Cell> first_values_;
  std::map<ThreadId, std::map<uint32_t, Cell>> thread_locals_;  // by the index of the global
};

}  // namespace theriac::interp
