// Checks what attributes and metadata promise about arguments, results and loaded values.
//
// A value that breaks `nonnull`, `align`, `range` or `nofpclass` becomes poison. One that breaks `noundef` or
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
        check(promise.value, argument.type, registers + argument.to, {"argument", promise.index + 1});
    }
  }
  void check_result(const Contract& contract, TypeId function_type, std::span<Cell> cells) {
    if (needs_check(contract.result, cells))
      check(contract.result.value, module_.types[function_type].element, cells.data(), {"the result"});
  }
  void check_metadata(const ValueTerms& terms, TypeId type, Cell* cells) {
    if (terms.noundef || terms.says_more_than_noundef()) check(terms, type, cells, {"the value"});
  }
  // `nnan` and `ninf`, for an instruction that does not compute its result.
  void check_fast_math(Flags flags, TypeId type, Cell* cells);
  // The bundles of the `llvm.assume` at which the frame stands.
  void check_assumptions(const Frame& frame);

 private:
  // What a report calls the value.
  struct Subject {
    std::string text() const {
      return number == 0 ? std::string(name) : std::string(name) + " " + std::to_string(number);
    }

    std::string_view name;
    uint32_t number = 0;
  };

  // Most promises are `noundef` on a known scalar.
  static bool needs_check(const Promise& promise, std::span<const Cell> cells) {
    if (promise.set == nullptr || cells.empty()) return false;
    return promise.value.says_more_than_noundef() || cells.size() > 1 || cells[0].unknown != 0;
  }

  void check(const ValueTerms& terms, TypeId type, Cell* cells, Subject subject);
  std::string breach_of(const ValueTerms& terms, TypeId type, const WideInt& bits) const;
  void check_lane(const ValueTerms& terms, TypeId type, const Layout::Piece& piece, Cell* cells,
                  Subject subject);
  void check_pointee(const ValueTerms& terms, const Cell& pointer, Subject subject);
  void check_bundle(std::string_view tag, std::span<const Operand> in);

  const Module& module_;
  Layouts& layouts_;
  Memory& memory_;
  PoisonHistory& history_;
  std::unordered_map<uint32_t, Contract> known_;  // by attribute list
};

}  // namespace theriac::interp
