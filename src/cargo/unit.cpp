#include "cargo/unit.h"

#include <algorithm>

#include "user_rules/build.h"

namespace theriac::cargo {

OptimizedUnit optimize_unit(const SourceFile& bitcode, const UnitOptions& options) {
  PassRegistry passes = standard_passes();
  std::optional<user_rules::Session> session;
  if (const auto rules = user_rules::rules_in_environment()) session.emplace(rules).join(passes);
  // Unrolled and vectorized loops would keep their functions from being inlined, and be unrolled again.
  const uint64_t level = options.is_before_lto ? 1 : options.level;
  Pipeline pipeline = parse_pipeline(passes, "default<O" + std::to_string(level) + ">");
  std::erase_if(pipeline.steps, [&](const Step& step) {
    return std::ranges::find(options.omitted_passes, step.pass->name) != options.omitted_passes.end();
  });
  // Rustc holds one token of the job server for this unit.
  TaskPool pool(1);
  const std::unique_ptr<Module> module = load(Input::decode(bitcode));
  optimize(*module, pipeline, pool, {.output_version = options.version});
  std::string result;
  const Written written = write(*module, [&](std::string_view piece) { result += piece; }, pool,
                                {.version = options.version, .as_bitcode = true, .may_spoil_module = true});
  if (written.has_lost_debug_info) throw InputError(0, "theriac cannot write this debug information");
  return {std::move(result), session ? session->warnings() : ""};
}

}  // namespace theriac::cargo
