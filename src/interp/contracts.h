// Checks what attributes and metadata promise about arguments, results and loaded values.
//
// A value that breaks `nonnull`, `align` or `range` becomes poison. One that breaks `noundef` or
// `dereferenceable` is undefined behavior. The first kind is applied first, so null for a `nonnull noundef`
// parameter stops the run.
#pragma once

#include <string>
#include <unordered_map>

#include "interp/layouts.h"
#include "interp/poison_history.h"

namespace theriac::interp {

class Contracts {
 public:
  Contracts(const Module& module, Layouts& layouts, Memory& memory, PoisonHistory& history)
      : module_(module), layouts_(layouts), memory_(memory), history_(history) {}

  // The reference stays valid.
  const Contract& of(AttributeListId list);

  // Each of these may turn cells into poison. The `registers` are those of the callee.
  void check_arguments(const Contract& contract, const Site& site, Cell* registers) {
    for (const Promise& promise : contract.parameters) {
      if (promise.index >= site.arguments.size()) return;
      const Site::Argument& argument = site.arguments[promise.index];
      if (needs_check(promise, {registers + argument.to, argument.cells}))
        check_argument(promise, argument.type, registers + argument.to);
    }
  }
  void check_result(const Contract& contract, TypeId function_type, std::span<Cell> cells) {
    if (needs_check(contract.result, cells))
      check(*contract.result.set, module_.types[function_type].element, cells.data(), "the result");
  }
  void check_loaded(const Function& fn, InstId load, Cell* cells);
  // For a call whose type is not the callee's.
  void check_signature(const Global& callee, const Site& site) const;

 private:
  // Most promises are `noundef` on a known scalar.
  static bool needs_check(const Promise& promise, std::span<const Cell> cells) {
    if (promise.set == nullptr || cells.empty()) return false;
    return !promise.only_noundef || cells.size() > 1 || cells[0].unknown != 0;
  }

  void check_argument(const Promise& promise, TypeId type, Cell* cells);
  void check(const AttributeSet& set, TypeId type, Cell* cells, std::string_view subject);
  std::string breach_of(const AttributeSet& set, const Layout::Piece& piece, uint64_t bits) const;
  bool is_dereferenceable(const Cell& pointer, uint64_t size);

  const Module& module_;
  Layouts& layouts_;
  Memory& memory_;
  PoisonHistory& history_;
  std::unordered_map<uint32_t, Contract> known_;  // by attribute list
};

}  // namespace theriac::interp
