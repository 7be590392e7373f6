// Proving and running. Both work on copies, so the user's modules and handles stay as they are.
#include "refine/prove.h"

#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "capi/proof_options.h"
#include "interp/interpreter.h"
#include "refine/modules.h"
#include "refine/report.h"
#include "text/reader.h"
#include "validate/replay.h"

namespace theriac::capi {
namespace {

// A module that has been changed is printed and read again, so that the places in a report are lines of the
// text that the user can see.
std::unique_ptr<Module> copy_with_true_places(const Entry& at) {
  at.require_layout();
  std::unique_ptr<Module> copy = at.session().copy();
  if (!at.session().is_changed) return copy;
  const SourceFile text(copy->origin.source.name() + " (as changed)", print_module(*copy));
  copy = std::make_unique<Module>();
  located_in(text, [&] { read_module(text, *copy); });
  return copy;
}

std::string symbol_of(const AtFunction& at) {
  at.require_body();
  if (at.module()[at.id].name.empty()) misuse("this needs a function with a name");
  return std::string(at.module()[at.id].name);
}

using Item = refine::ModuleComparison::Item;

theriac_proof* prove_items(const Module& source, const Module& target, const refine::GlobalMap& globals,
                           std::span<const Item> items, const refine::Options& options) {
  if (items.empty()) misuse("the two modules define no function of the same name");
  refine::Verdict::Kind worst = refine::Verdict::Kind::kProved;
  std::string text;
  std::string json;
  const auto prove = [&](size_t i) {
    return items[i].verdict ? *items[i].verdict
                            : refine::prove_pair({*items[i].source, *items[i].target, globals}, options);
  };
  const auto report = [&](size_t i, refine::Verdict verdict) {
    const refine::Subject subject{items[i].name, &source.origin.source, &target.origin.source};
    if (verdict.counterexample && items[i].source != nullptr) {
      verdict.counterexample->replay =
          replay(subject, *items[i].source, *items[i].target, *verdict.counterexample, options.dialect);
    }
    worst = std::max(worst, verdict.kind);
    text += refine::to_text(subject, verdict);
    json += refine::to_json(subject, verdict);
  };
  refine::run_isolated({.count = items.size(),
                        .seconds = [&](size_t) { return options.timeout; },
                        .prove = prove,
                        .report = report});
  Parcel parcel;
  return parcel.release_with(
      theriac_proof{parcel.text(refine::kind_name(worst)), parcel.text(text), parcel.text(json)});
}

// With a name, only that function and what it needs.
theriac_proof* prove_modules(Module& source, Module& target, const std::string& name,
                             const refine::Options& options) {
  refine::ModuleComparison comparison(source, target);
  std::vector<Item> items = comparison.items({&options, 1}, 1, std::span(&name, name.empty() ? 0 : 1));
  if (!name.empty()) {
    std::erase_if(items, [&](const Item& item) { return item.name != "@" + name; });
  }
  return prove_items(source, target, comparison.globals(), items, options);
}

const char* kind_of_ending(const interp::Ending& ending, bool has_returned) {
  switch (ending.kind) {
    case interp::Ending::Kind::kExit: return has_returned ? "returned" : "exited";
    case interp::Ending::Kind::kUndefinedBehavior: return "undefined";
    default: return "failed";
  }
}

}  // namespace

extern "C" {

theriac_status theriac_prove(theriac_module before, theriac_module after,
                             const theriac_proof_options* options, theriac_proof** proof) {
  return guarded([&] {
    clear(proof);
    const ProofSetting setting(options);
    // The modules are locked one after the other, so two threads cannot wait for each other.
    const std::unique_ptr<Module> source = copy_with_true_places(AtModule(before));
    const std::unique_ptr<Module> target = copy_with_true_places(AtModule(after));
    *proof = prove_modules(*source, *target, "", setting.options);
  });
}

theriac_status theriac_prove_functions(theriac_value before, theriac_value after,
                                       const theriac_proof_options* options, theriac_proof** proof) {
  return guarded([&] {
    clear(proof);
    const ProofSetting setting(options);
    const std::string source_name = symbol_of(AtFunction(before));
    const std::string target_name = symbol_of(AtFunction(after));
    const std::unique_ptr<Module> source = copy_with_true_places(AtFunction(before));
    if (Handle::decode(before, HandleKind::kValue).ticket ==
        Handle::decode(after, HandleKind::kValue).ticket) {
      const Item item{"@" + source_name, (*source)[source->find_global(source_name)].body.get(),
                      (*source)[source->find_global(target_name)].body.get()};
      if (item.source == nullptr || item.target == nullptr) fail_stale(HandleKind::kValue);
      *proof = prove_items(*source, *source, {*source, *source}, {&item, 1}, setting.options);
      return;
    }
    if (source_name != target_name) {
      misuse("functions of two modules must have the same name, unlike " + quoted(source_name) + " and " +
             quoted(target_name));
    }
    *proof = prove_modules(*source, *copy_with_true_places(AtFunction(after)), source_name, setting.options);
  });
}

theriac_status theriac_run(theriac_value function, const char* const* arguments,
                           const theriac_run_options* options, theriac_ending** ending) {
  return guarded([&] {
    clear(ending);
    const theriac_run_options chosen = options_or_defaults(options);
    interp::Settings settings{.function = symbol_of(AtFunction(function)),
                              .arguments = words_of(arguments),
                              .max_steps = chosen.max_steps,
                              .seed = chosen.seed};
    if (chosen.max_memory != 0) settings.max_memory = chosen.max_memory;
    if (chosen.as_program && std::exchange(settings.function, "") != "main")
      misuse("a program starts at @main");
    const bool is_void = AtFunction(function).fn().result_type() == kVoid;
    const std::unique_ptr<Module> copy = copy_with_true_places(AtFunction(function));
    const interp::Ending end = interp::interpret(*copy, copy->origin.source, settings);
    const bool has_returned = !chosen.as_program && (is_void ? end.status == 0 : !end.result.empty());
    Parcel parcel;
    *ending = parcel.release_with(theriac_ending{kind_of_ending(end, has_returned), parcel.text(end.result),
                                                 end.status, parcel.text(end.report)});
  });
}
}

}  // namespace theriac::capi
