#include "driver/middle_end.h"

#include "api/theriac.h"
#include "base/output_file.h"
#include "driver/compilation.h"
#include "driver/obstacles.h"
#include "pipeline/remarks.h"

namespace theriac::driver {
namespace {

Pipeline pipeline_for(const Job& job, const PassRegistry& passes) {
  Pipeline pipeline = parse_pipeline(passes, "default<O" + std::to_string(optimization_level(job)) + ">");
  std::erase_if(pipeline.steps, [&](const Step& step) {
    return step.pass->name == "slp-vectorizer" && !job.has("-vectorize-slp");
  });
  for (Step& step : pipeline.steps) {
    if (step.pass->name == "loop-vectorize" && !job.has("-vectorize-loops"))
      step.options.set("only-requested", "1");
  }
  return pipeline;
}

std::optional<std::string> find_obstacle(const Module& module) {
  for (const GlobalId id : module.globals()) {
    if (std::optional<std::string> obstacle = obstacle_in_declaration(module[id].name)) return obstacle;
  }
  return std::nullopt;
}

}  // namespace

Optimized optimize_for(const Job& job, LlvmVersion version, const std::string& from, const std::string& to) {
  const RemarkFilter filter{.passed = std::string(remark_pattern(job, "pass")),
                            .missed = std::string(remark_pattern(job, "pass-missed")),
                            .names_clang_option = true};
  const PassRegistry passes = standard_passes();
  // The build system has the other cores.
  TaskPool pool(1);
  try {
    const std::unique_ptr<Module> module = load({SourceFile::open(from)});
    const RunResult result = optimize(*module, pipeline_for(job, passes), pool,
                                      {.remark = filter.selects_any(), .output_version = version});
    if (std::optional<std::string> obstacle = find_obstacle(*module))
      return {.obstacle = std::move(obstacle)};
    std::string remarks = remarks_as_text(*module, result.remarks, filter);
    std::string text;
    const auto append = [&](std::string_view piece) { text += piece; };
    if (write(*module, append, pool, {.version = version, .may_spoil_module = true}).has_lost_debug_info)
      return {.obstacle = "theriac cannot write this debug information"};
    write_file(to, text);
    return {.remarks = std::move(remarks)};
  } catch (const InputError& error) {
    return {.obstacle = std::string("theriac cannot handle this IR (") + error.what() + ")"};
  }
}

}  // namespace theriac::driver
