#include "cli/output.h"

#include <fmt/format.h>

#include "base/output_file.h"
#include "cli/bitcode.h"
#include "cli/console.h"
#include "text/downgrade.h"
#include "text/printer.h"

namespace theriac {
namespace {

// The version that was asked for must do. The input's own is only a default, and yields to an obstacle.
LlvmVersion choose_version(const Module& module, LlvmVersion wanted, bool is_required) {
  if (wanted >= kNewestLlvm) return kNewestLlvm;
  const Obstacle obstacle = find_obstacle(module);
  if (is_required && obstacle.since > wanted) {
    throw InputError(obstacle.source_offset,
                     fmt::format("{} has no equivalent in LLVM {}; it needs --llvm={} or later",
                                 obstacle.what, wanted, obstacle.since));
  }
  return std::max(wanted, obstacle.since);
}

}  // namespace

void OutputOptions::add_to(OptionParser& parser) {
  parser.add("-o FILE", "write to FILE instead of standard output; bitcode if it ends in .bc", path);
  parser.add("-S", "write text, whatever the file is called", wants_text);
  parser.add(
      "--llvm=N", "write what LLVM N reads, from 15 to 22 (default: the input's version, or 22)",
      [this](std::string_view text) {
        const uint64_t number = parse_number("--llvm", text);
        if (number < kOldestLlvm || number > kNewestLlvm)
          throw UsageError(fmt::format("--llvm takes a version from {} to {}", kOldestLlvm, kNewestLlvm));
        version = static_cast<LlvmVersion>(number);
      });
}

void write_module(Module& module, const SourceFile& source, Origin origin, const OutputOptions& options,
                  TaskPool& pool) {
  const bool is_required = options.version.has_value();
  LlvmVersion version = choose_version(module, options.version.value_or(origin.version), is_required);
  std::optional<Assembler> assembler;
  if (options.wants_bitcode()) {
    assembler = find_assembler(version, is_required);
    if (assembler->version < version) version = choose_version(module, assembler->version, true);
  }

  const bool is_as_read = !origin.is_changed && !is_required && version >= origin.version;
  if (!downgrade(module, version, is_as_read ? Provenance::kThatVersion : Provenance::kAny)) {
    print_err(fmt::format("{}: warning: LLVM {} cannot express the debug information, so it is dropped\n",
                          source.name(), version));
  }
  OutputFile output(options.path);
  if (assembler) {
    std::string text;
    print_module(module, pool, [&](std::string_view piece) { text += piece; }, version);
    output.write(assemble(*assembler, text));
  } else {
    print_module(module, pool, [&](std::string_view piece) { output.write(piece); }, version);
  }
  output.commit();
}

}  // namespace theriac
