// The second phase of linking, which builds the new module.
#include "link/linker.h"

#include <algorithm>

#include "ir/targets.h"
#include "link/importer.h"
#include "link/module_flags.h"
#include "link/reach.h"
#include "text/printer.h"
#include "verify/verifier.h"

namespace theriac::link {
namespace {

constexpr std::string_view kFlagsName = "llvm.module.flags";

const std::string& name_of(const Unit& unit) { return unit.module->origin.source.name(); }

bool states_layout(const Unit& unit) { return !unit.module->layout().text().empty(); }

// Empty for a triple such as "unknown-unknown-unknown".
std::string_view architecture_of(const Unit& unit) {
  const std::string_view architecture = Triple(unit.module->triple).architecture;
  return architecture == "unknown" ? "" : architecture;
}

[[noreturn]] void reject_unit(const Unit& unit, std::string_view word, const std::string& message) {
  const SourceFile& source = unit.module->origin.source;
  throw LinkError(source.render(source.is_binary() ? 0 : source.first_mention(word), "error", message));
}

class Joiner {
 public:
  Joiner(std::deque<Unit>& units, SymbolTable& symbols, const Options& options)
      : units_(units),
        symbols_(symbols),
        options_(options),
        result_{std::make_unique<Module>()},
        module_(*result_.module),
        structs_(module_.types) {}

  Linked run() {
    const Unit& leader = choose_target();
    for (const Unit& unit : units_) adopt(unit);
    for (Unit& unit : units_) create_globals(unit);
    for (Unit& unit : units_) set_counterparts(unit);
    for (const Copy& copy : copies_) fill(copy);
    if (!options_.is_for_running) join_named_metadata();
    for (const Unit& unit : units_) finish_metadata(unit);
    module_.types.set_layout(leader.module->layout());
    for (const Unit& unit : units_) check_layout(unit, leader);
    try {
      // Only together can two modules break a rule, as when one overrides a flag that the other requires.
      if (!options_.is_for_running) verify_globals(module_);
    } catch (const InputError& error) {
      throw LinkError(result_.sources.render(error));
    }
    return std::move(result_);
  }

 private:
  // A global of the new module, and where it comes from.
  struct Copy {
    GlobalId id;
    Mention original;
    const Symbol* symbol = nullptr;  // none for the nameless copy of an aliasee
  };

  Importer& importer(const Unit& unit) { return *importers_[&unit]; }

  // The first unit that says what its target is decides, and those that say nothing go along.
  const Unit& choose_target() {
    auto leader = std::ranges::find_if(units_, states_layout);
    const auto named =
        std::ranges::find_if(units_, [](const Unit& unit) { return !architecture_of(unit).empty(); });
    if (leader == units_.end()) leader = named != units_.end() ? named : units_.begin();
    module_.triple = (named != units_.end() ? named : leader)->module->triple;
    module_.types.set_layout(leader->module->layout());
    for (const Unit& unit : units_) {
      if (!architecture_of(unit).empty() && architecture_of(unit) != architecture_of(*named)) {
        reject_unit(unit, "target triple",
                    "this module is for " + unit.module->triple + ", but " + name_of(*named) + " is for " +
                        module_.triple);
      }
    }
    return *leader;
  }

  // Versions of LLVM spell the layout of one target differently, so only a difference that matters is an
  // error.
  void check_layout(const Unit& unit, const Unit& leader) {
    if (!states_layout(unit) || unit.module->layout().text() == module_.layout().text()) return;
    const TypeId changed = importer(unit).types().find_changed_layout();
    if (!changed && unit.module->layout().big_endian() == module_.layout().big_endian()) return;
    reject_unit(unit, "target datalayout",
                "the data layout of " + name_of(leader) + " would change " +
                    (changed ? "the type " + print_type(*unit.module, changed) : "the byte order") +
                    " of this module");
  }

  void adopt(const Unit& unit) {
    const Module& from = *unit.module;
    importers_[&unit] =
        std::make_unique<Importer>(from, module_, structs_, result_.sources.add(from.origin.source));
    if (&unit == &units_.front()) {
      module_.origin.source = from.origin.source;
      module_.source_filename = from.source_filename;
    }
    std::optional<unsigned>& version = module_.origin.notes.version;
    if (from.origin.notes.version) version = std::max(version.value_or(0), own_version(from));
    module_.semantic_interposition |= from.semantic_interposition;
    module_.assembly.insert(module_.assembly.end(), from.assembly.begin(), from.assembly.end());
    for (const InputWarning& warning : from.origin.notes.warnings)
      result_.warnings += from.origin.source.render(warning.offset, "warning", warning.message);
  }

  // A local name gives way to every name that other modules can see.
  std::string_view free_name(const Global& global) {
    std::string name(global.name);
    for (uint32_t number = module_.global_id_limit();
         global.has_local_linkage() && !name.empty() && (symbols_.has(name) || module_.find_global(name));
         ++number)
      name = std::string(global.name) + "." + std::to_string(number);
    return module_.keep(name);
  }

  void create_globals(Unit& unit) {
    for (const GlobalId id : unit.module->globals()) {
      const Mention mention{&unit, id};
      Symbol& symbol = symbols_.of(unit, id);
      if (!symbol.is_reached || symbol.chosen != mention) continue;
      symbol.result = module_.add_global({.name = free_name(mention.global())});
      copies_.push_back({symbol.result, mention, &symbol});
      if (const GlobalId aliasee = replaced_aliasee(symbols_, mention)) {
        own_aliasees_[symbol.result] = module_.add_global({});
        copies_.push_back({own_aliasees_[symbol.result], {&unit, aliasee}});
      }
    }
  }

  void set_counterparts(Unit& unit) {
    for (const GlobalId id : unit.module->globals()) {
      const Symbol& symbol = symbols_.of(unit, id);
      importer(unit).set_counterpart(id, symbol.result);
      const Global& global = (*unit.module)[id];
      if (options_.is_for_running && symbol.chosen.unit != &unit && !global.is_intrinsic() &&
          !global.is_definition)
        importer(unit).keep_promises_of(id);
    }
  }

  void fill(const Copy& copy) {
    GlobalHeader original = copy.original.global();
    if (copy.symbol != nullptr) original = copy.symbol->merged_header();
    const bool appends = original.linkage == Linkage::kAppending;
    if (appends) original.initializer = {};
    if (copy.symbol == nullptr) {
      original.linkage = Linkage::kPrivate;
      original.visibility = Visibility::kDefault;
      original.comdat = {};
    }
    Importer& from = importer(*copy.original.unit);
    GlobalHeader header = from.header(original);
    header.name = module_[copy.id].name;
    header.comdat = original.comdat && !symbols_.is_discarded(copy.original)
                        ? comdat(copy.original.unit->module->comdats[original.comdat])
                        : ComdatId{};
    if (const GlobalId aliasee = own_aliasees_.get(copy.id)) header.initializer = aliasee;
    if (appends) append_arrays(*copy.symbol, header);
    static_cast<GlobalHeader&>(module_[copy.id]) = header;
    if (header.is_function() && header.is_definition) from.body(*copy.original.global().body, copy.id);
  }

  ComdatId comdat(const Comdat& original) {
    ComdatId& id = comdats_[original.name];
    if (!id) id = module_.comdats.push_back({module_.keep(original.name), original.selection});
    return id;
  }

  void append_arrays(const Symbol& symbol, GlobalHeader& header) {
    const TypeId element_type = module_.types[header.value_type].element;
    std::vector<Value> elements;
    for (const Mention part : symbol.mentions) {
      Importer& from = importer(*part.unit);
      if (module_.types[from.type(part.global().value_type)].element != element_type) {
        throw LinkError(part.unit->render(
            part.id, "error",
            "the elements of this array have another type in " + name_of(*symbol.chosen.unit)));
      }
      for (const Value element : symbols_.kept_elements(part)) elements.push_back(from.constant(element));
    }
    header.value_type = module_.types.array(element_type, elements.size());
    header.initializer = module_.constants.aggregate(header.value_type, elements);
  }

  void finish_metadata(const Unit& unit) {
    try {
      importer(unit).finish_metadata();
    } catch (const InputError& error) {
      throw LinkError(unit.module->origin.source.render(error));
    }
  }

  void join_named_metadata() {
    ModuleFlags flags(module_);
    HashMap<std::string_view, size_t> positions;
    for (const Unit& unit : units_) {
      std::vector<MetadataId> own_flags;
      for (const NamedMetadata& list : unit.module->named_metadata) {
        const auto [position, is_new] = positions.insert(list.name, module_.named_metadata.size());
        if (is_new) module_.named_metadata.push_back({list.name});
        std::vector<MetadataId>& all =
            list.name == kFlagsName ? own_flags : module_.named_metadata[*position].operands;
        for (const MetadataId node : list.operands) all.push_back(importer(unit).metadata(node));
      }
      finish_metadata(unit);
      flags.add(name_of(unit), own_flags, result_.warnings);
    }
    if (const size_t* position = positions.find(kFlagsName))
      module_.named_metadata[*position].operands = flags.merged();
  }

  std::deque<Unit>& units_;
  SymbolTable& symbols_;
  const Options& options_;
  Linked result_;
  Module& module_;
  StructTable structs_;
  HashMap<const Unit*, std::unique_ptr<Importer>> importers_;
  HashMap<std::string_view, ComdatId> comdats_;
  HashMap<GlobalId, GlobalId> own_aliasees_;
  std::vector<Copy> copies_;
};

}  // namespace

std::unique_ptr<Module> load_for_linking(const Input& input) {
  try {
    return load(input);
  } catch (const InputError& error) {
    throw LinkError(input.source.render(error));
  }
}

Linked link_modules(std::vector<std::unique_ptr<Module>> inputs, std::span<Library* const> libraries,
                    const Options& options) {
  std::deque<Unit> units;
  for (std::unique_ptr<Module>& input : inputs) units.push_back({std::move(input)});
  SymbolTable symbols;
  reach(units, symbols, libraries, options);
  return Joiner(units, symbols, options).run();
}

}  // namespace theriac::link
