// Proving. It works on copies, so the user's modules and handles stay as they are.
#include "refine/prove.h"

#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "capi/proof_options.h"
#include "refine/modules.h"
#include "refine/report.h"
#include "text/reader.h"

namespace theriac::capi {
namespace {

std::unique_ptr<Module> copy_with_true_places(const Entry& at) {
  at.require_layout();
  if (!at.session().is_changed) return at.session().copy();
  const SourceFile text = at.session().current_source();
  auto copy = std::make_unique<Module>();
  located_in(text, [&] { read_module(text, *copy); });
  return copy;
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
  const auto report = [&](size_t i, const refine::Verdict& verdict) {
    const refine::Subject subject{items[i].name, &source.origin.source, &target.origin.source};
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
    const std::string source_name = AtFunction(before).symbol();
    const std::string target_name = AtFunction(after).symbol();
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
}

}  // namespace theriac::capi
