// Decides which of the globals that share a name stands for them all.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "ir/module.h"

namespace theriac::link {

struct Symbol;

// A module that takes part in the link.
struct Unit {
  // A message about one of its globals, in whole lines.
  std::string render(GlobalId id, std::string_view severity, std::string_view message) const;

  std::unique_ptr<Module> module;
  bool is_from_library = false;
  IdVector<GlobalId, Symbol*> symbols;
};

// A global of one unit.
struct Mention {
  const Global& global() const { return (*unit->module)[id]; }
  friend bool operator==(Mention, Mention) = default;

  Unit* unit = nullptr;
  GlobalId id;
};

// How well a global can stand for its name, from worst to best.
enum class Strength : uint8_t { kDeclaration, kAvailableExternally, kLinkOnce, kWeak, kCommon, kStrong };

// All globals of one name, or a single one that other units cannot see.
struct Symbol {
  bool is_defined() const { return strength != Strength::kDeclaration; }
  // The header of the chosen global, with what the others add to it. It still uses the ids of its unit.
  GlobalHeader merged_header() const;

  Mention chosen;
  Strength strength = Strength::kDeclaration;
  std::vector<Mention> mentions;  // in the order of the units; with appending linkage, all of them count
  bool is_reached = false;
  bool is_sought = false;  // in the libraries
  GlobalId result;         // in the linked module
};

class SymbolTable {
 public:
  // Throws LinkError if a global of the unit conflicts with an earlier one.
  void add(Unit& unit);
  // Also for the declarations that reading a body has added to the unit.
  Symbol& of(Unit& unit, GlobalId id);
  bool has(std::string_view name) const { return named_.contains(name); }

  // Whether another unit's comdat of the same name has taken the place of the global's own.
  bool is_discarded(Mention mention) const;
  // The elements of an appending array that are linked. A constructor goes if the variable that it is for
  // does.
  std::vector<Value> kept_elements(Mention array);

 private:
  void claim_comdats(Unit& unit);
  Strength strength_of(Mention mention) const;
  void offer(Symbol& symbol, Mention mention);

  std::deque<Symbol> symbols_;
  HashMap<std::string_view, Symbol*> named_;
  HashMap<std::string_view, Unit*> comdat_owners_;
};

}  // namespace theriac::link
