// Running pipelines.
#include <algorithm>
#include <array>

#include "api/theriac.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "capi/proof_options.h"
#include "capi/registries.h"
#include "pipeline/remarks.h"
#include "refine/rule/answer.h"
#include "user_rules/session.h"
#include "validate/validator.h"

namespace theriac::capi {
namespace {

constexpr uint32_t kMaxThreads = 1024;

std::shared_ptr<const user_rules::RuleSet> proved_rules(const char* text, const ProofSetting& proof) try {
  // Any thread of the run may ask.
  const auto prover = [may_fork = refine::ForkPolicy::may_fork()](const rules::Question& question) {
    const refine::ForkPolicy policy(may_fork);
    return refine::answer(question);
  };
  return std::make_shared<user_rules::RuleSet>(std::vector{SourceFile("rules", text)},
                                               user_rules::ProofOptions{prover, proof.options.timeout});
} catch (const user_rules::RefusedRules& refusal) {
  throw Failure(THERIAC_BAD_INPUT, refusal.what());
}

// Other threads may be using the registry.
std::shared_ptr<Registry> copy_with_rules(Registry& registry, user_rules::Session& rules) {
  auto copy = std::make_shared<Registry>();
  const std::scoped_lock lock(registry.mutex);
  copy->passes = registry.passes;
  rules.join(copy->passes);
  return copy;
}

Pipeline pipeline_named(Registry& registry, std::string_view passes) {
  constexpr std::array<std::string_view, 6> kLevels = {"O0", "O1", "O2", "O3", "Os", "Oz"};
  const std::string_view level = passes.substr(passes.starts_with('-') ? 1 : 0);
  const std::scoped_lock lock(registry.mutex);
  if (std::ranges::count(kLevels, level) == 0) return parse_pipeline(registry.passes, passes);
  return parse_pipeline(registry.passes, "default<" + std::string(level) + ">");
}

// Whatever ends the run, the session is left in order.
RunResult run_in_session(Session& session, const Pipeline& pipeline, const RunOptions& options,
                         uint32_t threads) {
  const auto finish = [&] {
    session.is_optimizing = false;
    session.module.settle_globals();
    session.drop_promises_of_callers();
    session.forget_all();
  };
  TaskPool pool(threads);
  session.compact_edited_bodies();
  session.is_optimizing = session.is_changed = true;
  try {
    RunResult result = optimize(session.module, pipeline, pool, options);
    finish();
    return result;
  } catch (const std::runtime_error&) {
    finish();
    throw;
  } catch (...) {
    // A module pass may have stopped halfway.
    session.is_optimizing = false;
    session.is_broken = true;
    throw;
  }
}

std::string note_on_skipped_functions(const Module& module, const RunResult& run) {
  std::string note;
  for (const GlobalId id : run.skipped_for_optnone)
    note.append("note: @").append(module[id].name) += " is marked optnone and not optimized\n";
  return note;
}

theriac_optimization describe_run(const Module& module, const RunResult& run, const std::string& log,
                                  const refine::Tally& tally, Parcel& parcel) {
  using enum refine::Verdict::Kind;
  const std::vector<SourceRemark> remarks =
      run.remarks.empty() ? std::vector<SourceRemark>() : remarks_in_source(module, run.remarks);
  return {
      .log =
          parcel.text(log + warnings_as_text(module, run.remarks) + note_on_skipped_functions(module, run)),
      .remarks = parcel.list(remarks,
                             [&](const SourceRemark& remark) {
                               return theriac_remark{remark.kind == Remark::Kind::kMissed,
                                                     parcel.text(remark.pass),
                                                     parcel.text(remark.name),
                                                     parcel.text(remark.function),
                                                     parcel.text(remark.message),
                                                     parcel.place({remark.file, remark.line, remark.column})};
                             }),
      .remark_count = remarks.size(),
      .statistics = parcel.list(run.counts,
                                [&](const Report::Count& count) {
                                  return theriac_statistic{parcel.text(count.statistic.pass),
                                                           parcel.text(count.statistic.what), count.total};
                                }),
      .statistic_count = run.counts.size(),
      .proved = tally[kProved],
      .bounded = tally[kBounded],
      .undecided = tally[kUndecided]};
}

}  // namespace

extern "C" theriac_status theriac_optimize(theriac_module module, const char* passes,
                                           const theriac_optimize_options* options,
                                           theriac_optimization** result) {
  return guarded([&] {
    clear_if_given(result);
    const theriac_optimize_options chosen = options_or_defaults(options);
    if (chosen.threads > kMaxThreads)
      misuse("there can be at most " + std::to_string(kMaxThreads) + " threads");
    std::shared_ptr<Registry> registry = Registry::of(chosen.registry);
    const ProofSetting proof(&chosen.proof);
    std::string log;
    std::optional<user_rules::Session> own_rules;
    if (chosen.rules != nullptr) {
      const auto set = proved_rules(chosen.rules, proof);
      log = set->warnings();
      registry = copy_with_rules(*registry, own_rules.emplace(set));
    }
    const Pipeline pipeline = pipeline_named(*registry, required_text(passes, "the list of passes"));
    const AtModule at(module);
    if (at.session().is_optimizing) misuse("a pass cannot run a pipeline on its own module; optimize a copy");

    RunOptions run{.print_changed = chosen.print_changed,
                   .count = chosen.statistics,
                   .remark = chosen.remarks,
                   .log = [&](std::string_view text) { log += text; }};
    const SourceFile& source = at.module().origin.source;
    Validator validator(source, proof.options, [](const refine::Tally&, std::string_view) {});
    if (chosen.validate) validator.watch(run);
    const RunResult done =
        located_in(source, [&] { return run_in_session(at.session(), pipeline, run, chosen.threads); });
    if (result == nullptr) return;
    if (own_rules) log += own_rules->warnings();
    if (chosen.validate) log += validator.summary();
    Parcel parcel;
    *result = parcel.release_with(describe_run(at.module(), done, log, validator.tally(), parcel));
  });
}

}  // namespace theriac::capi
