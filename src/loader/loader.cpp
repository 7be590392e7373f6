#include "loader/loader.h"

#include <dlfcn.h>

#include <algorithm>

#include "interp/interpreter.h"
#include "loader/cxx_runtime.h"
#include "loader/rust_library.h"
#include "verify/verifier.h"

namespace theriac::loader {
namespace {

bool is_standard(std::string_view symbol) { return is_cxx_symbol(symbol) || is_rust_symbol(symbol); }

template <typename Test>
bool declares_any(const Module& module, const Test& is_wanted) {
  return std::ranges::any_of(module.globals(), [&](GlobalId id) {
    const Global& global = module[id];
    return !global.is_definition && !global.is_intrinsic() && global.linkage != Linkage::kExternWeak &&
           is_wanted(global.name) && !interp::has_model(global.name);
  });
}

// A module that needs no other keeps its own names and numbers, which the user sees in reports.
link::Linked complete_alone(std::unique_ptr<Module> module) {
  const SourceFile source = module->origin.source;
  std::string warnings;
  try {
    TaskPool pool(1);
    for (const InputWarning& warning : read_all_bodies(*module, pool).warnings)
      warnings += source.render(warning.offset, "warning", warning.message);
    verify_module(*module);
  } catch (const InputError& error) {
    throw link::LinkError(warnings + source.render(error));
  }
  return {std::move(module), source, warnings};
}

}  // namespace

void Program::add(const SourceFile& file) {
  if (link::is_archive(file)) return archives_.push_back(std::make_unique<link::Archive>(file));
  modules_.push_back(link::load_for_linking({file}));
  try {
    require_known_layout(*modules_.back());
  } catch (const InputError& error) {
    throw link::LinkError(file.render(error));
  }
}

bool Program::is_complete() const {
  const auto is_defined = [&](std::string_view name) {
    return std::ranges::any_of(modules_, [&](const std::unique_ptr<Module>& module) {
      return (*module)[module->find_global(name)].is_definition;
    });
  };
  const auto is_missing = [&](std::string_view name) {
    return !is_defined(name) && !is_standard(name) &&
           dlsym(RTLD_DEFAULT, std::string(name).c_str()) == nullptr;
  };
  return is_defined("main") && std::ranges::none_of(modules_, [&](const std::unique_ptr<Module>& module) {
           return declares_any(*module, is_missing);
         });
}

bool Program::main_has_parameters() const {
  return std::ranges::any_of(modules_, [](const std::unique_ptr<Module>& module) {
    return !module->types[(*module)[module->find_global("main")].value_type].members.empty();
  });
}

link::Linked Program::link() {
  if (modules_.empty()) throw SystemError("archives alone are no program; name a file that defines @main");
  if (modules_.size() == 1 && archives_.empty() && !declares_any(*modules_[0], is_standard))
    return complete_alone(std::move(modules_[0]));
  CxxRuntime cxx(*modules_[0]);
  RustLibrary rust(modules_);
  std::vector<link::Library*> libraries;
  libraries.reserve(archives_.size() + 2);
  for (const std::unique_ptr<link::Archive>& archive : archives_) libraries.push_back(archive.get());
  libraries.insert(libraries.end(), {&cxx, &rust});
  link::Linked linked = link::link_modules(std::move(modules_), libraries, {.is_for_running = true});
  notes_ = cxx.note() + rust.note(*linked.module);
  return linked;
}

}  // namespace theriac::loader
