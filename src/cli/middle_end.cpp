#include "cli/middle_end.h"

#include "cli/output.h"
#include "cli/remark_options.h"
#include "driver/compilation.h"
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

}  // namespace

std::optional<std::string> optimize_for(const driver::Job& job, LlvmVersion version, const std::string& from,
                                        const std::string& to) {
  const RemarkOptions remarks = RemarkOptions::of_clang(
      job.joined_value("-Rpass=").value_or(job.has("-Rpass") ? "." : ""),
      job.joined_value("-Rpass-missed=").value_or(job.has("-Rpass-missed") ? "." : ""));
  const SourceFile source = SourceFile::open(from);
  // The build system has the other cores.
  TaskPool pool(1);
  Module module;
  try {
    const RunResult result =
        read_and_run(source, module, pipeline_for(job), {.remark = remarks.wants_any()}, pool);
    if (!result.unsplit_coroutines.empty()) return "coroutines need LLVM's own optimizer";
    write_module(module, source, {version}, {.path = to, .wants_text = true, .version = version}, pool);
    remarks.write(source, module, result.remarks);
  } catch (const InputError& error) {
    return std::string("theriac cannot handle this IR (") + error.what() + ")";
  }
  return std::nullopt;
}

}  // namespace theriac
