#include "driver/middle_end.h"

#include "api/theriac.h"
#include "base/check.h"
#include "driver/obstacles.h"
#include "user_rules/build.h"

namespace theriac::driver {
namespace {

Pipeline pipeline_for(const MiddleEndOptions& options, const PassRegistry& passes) {
  Pipeline pipeline = parse_pipeline(passes, "default<O" + std::to_string(options.level) + ">");
  std::erase_if(pipeline.steps, [&](const Step& step) {
    return step.pass->name == "slp-vectorizer" && !options.vectorizes_straight_lines;
  });
  for (Step& step : pipeline.steps) {
    if (step.pass->name == "loop-vectorize" && !options.vectorizes_loops)
      step.options.set("only-requested", "1");
  }
  return pipeline;
}

std::optional<std::string> obstacle_in_declarations(const Module& module) {
  for (const GlobalId id : module.globals()) {
    if (std::optional<std::string> obstacle = obstacle_in_declaration(module[id].name)) return obstacle;
  }
  return std::nullopt;
}

}  // namespace

Optimized run_middle_end(const SourceFile& bitcode, const MiddleEndOptions& options, Inspector inspect) {
  PassRegistry passes = standard_passes();
  std::optional<user_rules::Session> session;
  if (const auto rules = user_rules::rules_in_environment()) session.emplace(rules).join(passes);
  // The build system has the other cores.
  TaskPool pool(1);
  try {
    const std::unique_ptr<Module> module = load(Input::decode(bitcode));
    if (std::optional<std::string> obstacle = obstacle_in_declarations(*module))
      return {.obstacle = std::move(obstacle)};
    inspect(*module, optimize(*module, pipeline_for(options, passes), pool,
                              {.remark = options.wants_remarks, .output_version = options.version}));
    Optimized optimized{.warnings = session ? session->warnings() : ""};
    const Written written =
        write(*module, [&](std::string_view piece) { optimized.ir += piece; }, pool,
              {.version = options.version, .as_bitcode = !options.writes_text, .may_spoil_module = true});
    if (written.has_lost_debug_info) return {.obstacle = "theriac cannot write this debug information"};
    return optimized;
  } catch (const InputError& error) {
    return {.obstacle = std::string("theriac cannot handle this IR (") + error.what() + ")"};
  } catch (const InternalError& error) {
    // The user's build should not stop for a fault of ours.
    const std::string_view message = error.what();
    return {.obstacle = "theriac has failed (" + std::string(message.substr(0, message.find('\n'))) + ")"};
  }
}

}  // namespace theriac::driver
