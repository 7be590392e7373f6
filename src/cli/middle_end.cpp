#include "cli/middle_end.h"

#include "cli/output.h"
#include "cli/remark_options.h"
#include "driver/compilation.h"
#include "driver/obstacles.h"
#include "pipeline/run.h"

namespace theriac {
namespace {

Pipeline pipeline_for(const driver::Job& job) {
  Pipeline pipeline = parse_pipeline("default<O" + std::to_string(driver::optimization_level(job)) + ">");
  std::erase_if(pipeline.steps, [&](const Step& step) {
    return (step.pass->name == "loop-vectorize" && !job.has("-vectorize-loops")) ||
           (step.pass->name == "slp-vectorizer" && !job.has("-vectorize-slp"));
  });
  return pipeline;
}

std::optional<std::string> find_obstacle(const Module& module) {
  for (const GlobalId id : module.globals()) {
    if (std::optional<std::string> obstacle = driver::obstacle_in_declaration(module[id].name))
      return obstacle;
  }
  return std::nullopt;
}

}  // namespace

Optimized optimize_for(const driver::Job& job, LlvmVersion version, const std::string& from,
                       const std::string& to) {
  const RemarkOptions remarks = RemarkOptions::of_clang(driver::remark_pattern(job, "pass"),
                                                        driver::remark_pattern(job, "pass-missed"));
  const SourceFile source = SourceFile::open(from);
  // The build system has the other cores.
  TaskPool pool(1);
  Module module;
  try {
    const RunResult result =
        read_and_run(source, module, pipeline_for(job), {.remark = remarks.wants_any()}, pool);
    if (std::optional<std::string> obstacle = find_obstacle(module)) return {.obstacle = std::move(obstacle)};
    write_module(module, source, {version}, {.path = to, .wants_text = true, .version = version}, pool);
    return {.remarks = remarks.as_text(source, module, result.remarks)};
  } catch (const InputError& error) {
    return {.obstacle = std::string("theriac cannot handle this IR (") + error.what() + ")"};
  }
}

}  // namespace theriac
