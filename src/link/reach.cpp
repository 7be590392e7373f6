#include "link/reach.h"

#include <algorithm>

#include "analysis/references.h"
#include "compat/newer.h"
#include "verify/verifier.h"

namespace theriac::link {
namespace {

bool defines(const Module& module, std::string_view name) {
  const GlobalId id = module.find_global(name);
  return id && module[id].is_definition && !module[id].has_local_linkage() &&
         module[id].linkage != Linkage::kAvailableExternally;
}

class Reacher {
 public:
  Reacher(std::deque<Unit>& units, SymbolTable& symbols, std::span<Library* const> libraries,
          const Options& options)
      : units_(units),
        symbols_(symbols),
        libraries_(libraries),
        options_(options),
        unused_members_(libraries.size()) {}

  void run() {
    for (Unit& unit : units_) symbols_.add(unit);
    for (Unit& unit : units_) add_roots(unit);
    while (!unscanned_.empty() || !undefined_.empty()) {
      if (!unscanned_.empty()) {
        const Mention mention = unscanned_.front();
        unscanned_.pop_front();
        scan(mention);
      } else {
        Symbol& symbol = *undefined_.front();
        undefined_.pop_front();
        if (is_missing(symbol)) seek(symbol);
      }
    }
    readers_.clear();
    for (const Unit& unit : units_) {
      unit.module->settle_globals();
      unit.module->finish_reading();
    }
  }

 private:
  // All of an input is kept. Of a library's member, only its constructors and the like are sure to be needed.
  void add_roots(Unit& unit) {
    for (const GlobalId id : unit.module->globals()) {
      const Mention mention{&unit, id};
      Symbol& symbol = symbols_.of(unit, id);
      if (mention.global().linkage == Linkage::kAppending) {
        symbol.is_reached = true;
        unscanned_.push_back(mention);
      } else if (!unit.is_from_library) {
        if (!symbols_.is_discarded(mention)) visit(mention);
      } else if (symbol.is_reached && symbol.chosen == mention) {
        unscanned_.push_back(mention);
      }
    }
  }

  // The interpreter can run an `available_externally` body, but a code generator emits nothing for it.
  bool is_missing(const Symbol& symbol) const {
    return !symbol.is_defined() ||
           (symbol.strength == Strength::kAvailableExternally && !options_.is_for_running);
  }

  void visit(Mention mention) {
    Symbol& symbol = symbols_.of(*mention.unit, mention.id);
    const Global& global = mention.global();
    if (symbol.is_defined() && !symbol.is_reached) unscanned_.push_back(symbol.chosen);
    if (is_missing(symbol) && global.linkage != Linkage::kExternWeak && !global.is_intrinsic() &&
        !std::exchange(symbol.is_sought, true))
      undefined_.push_back(&symbol);
    symbol.is_reached = true;
  }

  void scan(Mention mention) {
    const Module& module = *mention.unit->module;
    const Global& global = mention.global();
    std::vector<Reference> found;
    // A finder remembers constants by their ids, which mean something else in each module.
    ReferenceFinder finder;
    if (global.linkage == Linkage::kAppending) {
      for (const Value element : symbols_.kept_elements(mention))
        finder.scan_constant(module.constants, element, found);
    } else {
      if (global.is_function() && !global.body) read_body(mention);
      if (global.body) finder.scan_body(*global.body, found);
      finder.scan_header(module, mention.id, found);
    }
    if (const GlobalId aliasee = replaced_aliasee(symbols_, mention))
      unscanned_.push_back({mention.unit, aliasee});
    for (const Reference& reference : found) visit({mention.unit, reference.target});
  }

  void read_body(Mention function) {
    Module& module = *function.unit->module;
    std::unique_ptr<BodySource::Reader>& reader = readers_[&module];
    if (!reader) reader = module.unread_bodies->new_reader();
    try {
      reader->read(function.id, scratch_);
      module[function.id].body = std::make_unique<Function>(scratch_);
      verify_function(*module[function.id].body, dominators_);
    } catch (const InputError& error) {
      throw LinkError(module.origin.source.render(blaming_newer_producer(error, module.origin.source)));
    }
  }

  void seek(const Symbol& symbol) {
    const std::string_view name = symbol.chosen.global().name;
    for (size_t i = 0; i < libraries_.size(); ++i) {
      std::unique_ptr<Module> member = member_defining(i, name);
      if (!member) continue;
      Unit& unit = units_.emplace_back(Unit{std::move(member), true});
      symbols_.add(unit);
      return add_roots(unit);
    }
  }

  std::unique_ptr<Module> member_defining(size_t library, std::string_view name) {
    std::vector<std::unique_ptr<Module>>& unused = unused_members_[library];
    for (std::unique_ptr<Module>& member : unused) {
      if (member && defines(*member, name)) return std::move(member);
    }
    while (std::unique_ptr<Module> member = libraries_[library]->next_member(name)) {
      if (defines(*member, name)) return member;
      unused.push_back(std::move(member));
    }
    return nullptr;
  }

  std::deque<Unit>& units_;
  SymbolTable& symbols_;
  std::span<Library* const> libraries_;
  const Options& options_;
  std::vector<std::vector<std::unique_ptr<Module>>> unused_members_;  // for each library
  std::deque<Mention> unscanned_;
  std::deque<Symbol*> undefined_;
  HashMap<const Module*, std::unique_ptr<BodySource::Reader>> readers_;
  Function scratch_;
  DominatorTree dominators_;
};

}  // namespace

void reach(std::deque<Unit>& units, SymbolTable& symbols, std::span<Library* const> libraries,
           const Options& options) {
  Reacher(units, symbols, libraries, options).run();
}

GlobalId replaced_aliasee(SymbolTable& symbols, Mention alias) {
  const Global& global = alias.global();
  if (global.kind != GlobalKind::kAlias || !global.initializer.is_global()) return {};
  const Mention target{alias.unit, global.initializer.global()};
  const Linkage linkage = target.global().linkage;
  const bool may_differ = linkage == Linkage::kWeak || linkage == Linkage::kLinkOnce;
  return may_differ && symbols.of(*target.unit, target.id).chosen != target ? target.id : GlobalId{};
}

}  // namespace theriac::link
