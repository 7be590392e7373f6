#include "link/symbols.h"

#include <algorithm>

#include "link/linker.h"

namespace theriac::link {
namespace {

uint64_t size_of(Mention variable) {
  return variable.unit->module->types[variable.global().value_type].alloc_size();
}

uint32_t address_space_of(Mention mention) {
  return mention.unit->module->types[mention.global().address_type].address_space;
}

// The size of the variable that has the comdat's name.
uint64_t size_of_key(Unit& unit, std::string_view comdat) {
  const GlobalId key = unit.module->find_global(comdat);
  return key && (*unit.module)[key].is_variable() ? size_of({&unit, key}) : 0;
}

[[noreturn]] void reject_pair(Mention earlier, Mention later, const std::string& problem) {
  throw LinkError(later.unit->render(later.id, "error", "@" + std::string(later.global().name) + problem) +
                  earlier.unit->render(earlier.id, "note", "the other one is here"));
}

void check_agreement(Mention earlier, Mention later) {
  const Global& a = earlier.global();
  const Global& b = later.global();
  if ((a.linkage == Linkage::kAppending) != (b.linkage == Linkage::kAppending))
    reject_pair(earlier, later, " has appending linkage in only one of two modules");
  if ((a.thread_local_mode == ThreadLocal::kNone) != (b.thread_local_mode == ThreadLocal::kNone))
    reject_pair(earlier, later, " is thread-local in only one of two modules");
  if (address_space_of(earlier) != address_space_of(later))
    reject_pair(earlier, later, " is in different address spaces in two modules");
}

GlobalHeader as_declaration(Mention mention) {
  const Global& global = mention.global();
  const bool is_function = mention.unit->module->types[global.value_type].kind == TypeKind::kFunction;
  return {.name = global.name,
          .kind = is_function ? GlobalKind::kFunction : GlobalKind::kVariable,
          .thread_local_mode = global.thread_local_mode,
          .is_constant = global.is_constant,
          .address_type = global.address_type,
          .value_type = global.value_type,
          .attributes = global.attributes,
          .calling_convention = global.calling_convention,
          .source_offset = global.source_offset};
}

}  // namespace

std::string Unit::render(GlobalId id, std::string_view severity, std::string_view message) const {
  return module->origin.source.render((*module)[id].source_offset, severity, message);
}

GlobalHeader Symbol::merged_header() const {
  GlobalHeader header = chosen.global();
  if (header.is_definition && !is_defined()) header = as_declaration(chosen);
  for (const Mention mention : mentions) {
    const Global& other = mention.global();
    if (other.visibility == Visibility::kHidden || header.visibility == Visibility::kDefault)
      header.visibility = other.visibility;
    header.unnamed_addr = std::min(header.unnamed_addr, other.unnamed_addr);
    // Code in the other unit may rely on its own idea of the alignment.
    if (header.is_variable() && header.align && other.align && other.is_definition)
      header.align = std::max(*header.align, *other.align);
    if (header.linkage == Linkage::kExternWeak && other.linkage != Linkage::kExternWeak)
      header.linkage = Linkage::kExternal;
    // The first comdat wins, but the symbol must stay if a later one said so.
    if (header.linkage == Linkage::kLinkOnceOdr && other.linkage == Linkage::kWeakOdr)
      header.linkage = Linkage::kWeakOdr;
    if (header.linkage == Linkage::kLinkOnce && other.linkage == Linkage::kWeak)
      header.linkage = Linkage::kWeak;
    if (!is_defined()) header.is_constant &= other.is_constant;
  }
  if (header.visibility != Visibility::kDefault) header.dll_storage = DllStorage::kDefault;
  return header;
}

void SymbolTable::add(Unit& unit) {
  claim_comdats(unit);
  for (const GlobalId id : unit.module->globals()) of(unit, id);
}

Symbol& SymbolTable::of(Unit& unit, GlobalId id) {
  if (Symbol* known = unit.symbols.get(id)) return *known;
  const Global& global = (*unit.module)[id];
  const bool is_shared = !global.has_local_linkage() && !global.name.empty();
  Symbol* symbol = is_shared ? named_.get(global.name) : nullptr;
  if (symbol == nullptr) symbol = &symbols_.emplace_back();
  if (is_shared) named_[global.name] = symbol;
  unit.symbols.grow_to(id) = symbol;
  offer(*symbol, {&unit, id});
  return *symbol;
}

void SymbolTable::claim_comdats(Unit& unit) {
  for (uint32_t i = 1; i < unit.module->comdats.size(); ++i) {
    const Comdat& comdat = unit.module->comdats[ComdatId(i)];
    if (comdat.selection == Comdat::Selection::kNoDeduplicate) continue;
    Unit*& owner = comdat_owners_[comdat.name];
    if (owner == nullptr) owner = &unit;
    if (comdat.selection == Comdat::Selection::kAny) continue;
    const uint64_t size = size_of_key(unit, comdat.name);
    const uint64_t earlier_size = size_of_key(*owner, comdat.name);
    if (comdat.selection != Comdat::Selection::kLargest && size != earlier_size) {
      throw LinkError(unit.module->origin.source.name() + ": error: the comdat $" + std::string(comdat.name) +
                      " has another size in " + owner->module->origin.source.name() + "\n");
    }
    if (size <= earlier_size) continue;
    Unit& loser = *std::exchange(owner, &unit);
    for (const GlobalId id : loser.module->globals()) {
      Symbol& symbol = of(loser, id);
      if (symbol.chosen.unit == &loser) symbol.strength = strength_of(symbol.chosen);
    }
  }
}

bool SymbolTable::is_discarded(Mention mention) const {
  const Module& module = *mention.unit->module;
  const Global& global = mention.global();
  const bool is_plain_alias = global.kind == GlobalKind::kAlias && global.initializer.is_global();
  const ComdatId comdat = is_plain_alias ? module[global.initializer.global()].comdat : global.comdat;
  const Unit* owner = comdat ? comdat_owners_.get(module.comdats[comdat].name) : nullptr;
  return owner != nullptr && owner != mention.unit;
}

Strength SymbolTable::strength_of(Mention mention) const {
  const Global& global = mention.global();
  if (!global.is_definition || (is_discarded(mention) && !global.has_local_linkage()))
    return Strength::kDeclaration;
  switch (global.linkage) {
    case Linkage::kAvailableExternally: return Strength::kAvailableExternally;
    case Linkage::kLinkOnce:
    case Linkage::kLinkOnceOdr: return Strength::kLinkOnce;
    case Linkage::kWeak:
    case Linkage::kWeakOdr: return Strength::kWeak;
    case Linkage::kCommon: return Strength::kCommon;
    default: return Strength::kStrong;
  }
}

void SymbolTable::offer(Symbol& symbol, Mention mention) {
  const Strength strength = strength_of(mention);
  symbol.mentions.push_back(mention);
  bool is_better = symbol.mentions.size() == 1 || strength > symbol.strength;
  if (symbol.mentions.size() > 1) {
    check_agreement(symbol.chosen, mention);
    if (strength == Strength::kCommon && symbol.strength == strength)
      is_better = size_of(mention) > size_of(symbol.chosen);
    // A library only fills the gaps that the inputs leave.
    if (strength == Strength::kStrong && symbol.strength == strength && !mention.unit->is_from_library &&
        mention.global().linkage != Linkage::kAppending)
      reject_pair(symbol.chosen, mention, " is defined twice");
  }
  if (!is_better) return;
  symbol.chosen = mention;
  symbol.strength = strength;
}

std::vector<Value> SymbolTable::kept_elements(Mention array) {
  constexpr uint64_t kKeyField = 2;
  Module& module = *array.unit->module;
  const Global& global = array.global();
  const bool has_keys = global.name == "llvm.global_ctors" || global.name == "llvm.global_dtors";
  std::vector<Value> elements;
  for (uint64_t i = 0; global.initializer && i < module.types[global.value_type].count; ++i) {
    const Value element = module.constants.element(global.initializer, i);
    if (const Value key = has_keys ? module.constants.element(element, kKeyField) : Value{};
        key.is_global() && module[key.global()].is_definition) {
      const Mention own{array.unit, key.global()};
      if (is_discarded(own) || of(*own.unit, own.id).chosen != own) continue;
    }
    elements.push_back(element);
  }
  return elements;
}

}  // namespace theriac::link
