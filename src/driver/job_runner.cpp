// What the parts of a split job print is held back until all have succeeded. The back end sees only IR, so
// it knows neither source lines nor diagnostic pragmas, and it may object to code that LLVM would have
// removed. Whenever it objects, clang's original job runs instead, and only that one's messages appear.
#include "driver/job_runner.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "base/output_file.h"
#include "driver/compilation.h"
#include "driver/middle_end.h"
#include "driver/obstacles.h"
#include "pipeline/remarks.h"

namespace theriac::driver {
namespace {

// Whether the choice of colors is left to the terminal.
bool has_automatic_color(const CommandLine& command) {
  bool is_automatic = true;
  for (const Option option : command.options()) {
    const std::string& name = option[0];
    if (name.starts_with("-fdiagnostics-color") || name == "-fno-diagnostics-color" ||
        name == "-fcolor-diagnostics" || name == "-fno-color-diagnostics")
      is_automatic = name == "-fdiagnostics-color=auto";
  }
  return is_automatic;
}

// Whether the output is one in which written bytes cannot be taken back.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || path == "/dev/stdout" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/") || std::filesystem::is_other(path, ignored);
}

}  // namespace

JobRunner::JobRunner(const Host& host, const Workspace& workspace, const CommandLine& command,
                     LlvmVersion version)
    : host_(host),
      workspace_(workspace),
      version_(version),
      is_verbose_(command.has("-v") || command.has("--verbose")),
      // Clang listed its jobs into a file, and so chose no colors.
      adds_color_(host.shows_color && has_automatic_color(command)) {}

int JobRunner::run(const Schedule& schedule) {
  host_.print_message((is_verbose_ ? schedule.banner : "") + schedule.messages);
  int first_failure = 0;
  std::set<std::string> missing;
  for (const Job& job : schedule.jobs) {
    const std::string output(job.value("-o").value_or("-"));
    const bool is_ready =
        std::ranges::none_of(job.words, [&](const std::string& word) { return missing.contains(word); });
    const int status = is_ready ? run_job(job) : 1;
    if (status == 0) continue;
    if (first_failure == 0) first_failure = status;
    if (output != "-") missing.insert(output);
    std::error_code ignored;
    if (is_ready && !is_stream(output) && std::filesystem::is_regular_file(output, ignored))
      std::filesystem::remove(output, ignored);
  }
  return first_failure;
}

int JobRunner::run_job(Job job) {
  if (job.is_compiler() && adds_color_) job.words.insert(job.words.begin() + 2, "-fcolor-diagnostics");
  return optimization_level(job) == 0 ? execute(job) : run_split(job);
}

int JobRunner::run_split(const Job& job) {
  if (job.reads_standard_input()) workspace_.keep_standard_input(host_);
  const std::string before = workspace_.file("before.bc");
  const ProcessResult front = execute_held_back(front_end(job, before));
  if (front.status != 0) {
    release(front);
    return conclude(job, front.status);
  }

  const RemarkFilter filter{.passed = std::string(remark_pattern(job, "pass")),
                            .missed = std::string(remark_pattern(job, "pass-missed")),
                            .names_clang_option = true};
  const MiddleEndOptions options{.version = version_,
                                 .level = optimization_level(job),
                                 .vectorizes_loops = job.has("-vectorize-loops"),
                                 .vectorizes_straight_lines = job.has("-vectorize-slp"),
                                 .wants_remarks = filter.selects_any(),
                                 .writes_text = job.has("-emit-llvm")};
  std::string remarks;
  const Optimized optimized =
      run_middle_end(SourceFile::open(before), options, [&](const Module& module, const RunResult& result) {
        remarks = remarks_as_text(module, result.remarks, filter);
        if (!job.has("-w") && !job.has("-Wno-pass-failed"))
          remarks += warnings_as_text(module, result.remarks);
      });

  const std::string output(job.value("-o").value_or("-"));
  const bool is_finished = options.writes_text && !optimized.obstacle;
  const bool holds_code = !is_finished && is_stream(output);
  const std::string code = holds_code ? "-" : output;
  ProcessResult back{};
  if (optimized.obstacle) {
    back = execute_held_back(back_end(job, before, code, LlvmPasses::kRun));
  } else if (is_finished) {
    write_file(output, optimized.ir);
  } else {
    const std::string after = workspace_.file("after.bc");
    write_file(after, optimized.ir);
    back = execute_held_back(back_end(job, after, code, LlvmPasses::kSkipped));
  }
  if (back.status != 0 || back.errors.find("warning: ") != std::string::npos) {
    if (is_verbose_) host_.print_message(back.errors);
    return start_over(
        job, optimized.obstacle.value_or(back.status != 0 ? "the back end rejects theriac's IR"
                                                          : "the back end warns about theriac's IR"));
  }
  release(front);
  if (optimized.obstacle) {
    note(*optimized.obstacle);
  } else {
    host_.print_message((job.has("-w") ? "" : optimized.warnings) + remarks);
  }
  if (holds_code) OutputFile(output).write(std::exchange(back.output, {}));
  release(back);
  return 0;
}

// If clang fails too, the fault is the program's, and needs no note.
int JobRunner::start_over(const Job& job, std::string_view reason) {
  if (job.reads_standard_input()) Workspace::rewind_standard_input();
  const int status = execute(job);
  if (status == 0) note(reason);
  return status;
}

void JobRunner::note(std::string_view reason) {
  if (!std::exchange(has_noted_, true)) host_.print_message(fallback_note(reason));
}

int JobRunner::execute(const Job& job) const {
  if (host_.is_interrupted()) return 1;
  if (is_verbose_) host_.print_message(job.text());
  return conclude(job, run_attached(job.words));
}

ProcessResult JobRunner::execute_held_back(const Job& job) const {
  if (host_.is_interrupted()) return {.status = 1};
  if (is_verbose_) host_.print_message(job.text());
  return run_capturing(job.words);
}

// Turns the exit status of a job into clang's, and reports a failure that the job has not reported itself.
int JobRunner::conclude(const Job& job, int status) const {
  constexpr int kSignalBase = 128;
  if (status == 0 || host_.is_interrupted() || (job.is_compiler() && status == 1)) return status;
  const char* tool = job.is_compiler()                    ? "clang"
                     : job.has("-c") || job.has("-cc1as") ? "assembler"
                                                          : "linker";
  const std::string how = status > kSignalBase ? "due to signal " + std::to_string(status - kSignalBase)
                                               : "with exit code " + std::to_string(status);
  host_.print_message("theriac: error: " + (tool + (" command failed " + how)) +
                      " (use -v to see invocation)\n");
  return status > kSignalBase ? 1 : status;
}

void JobRunner::release(const ProcessResult& held) const {
  host_.print_message(held.errors);
  host_.print_output(held.output);
}

}  // namespace theriac::driver
