#include "cli/output.h"

#include <fmt/format.h>

#include "base/output_file.h"
#include "cli/bitcode.h"
#include "cli/console.h"
#include "text/adapt.h"
#include "text/downgrade.h"
#include "text/printer.h"

namespace theriac {
namespace {

uint32_t first_mention(const SourceFile& source, std::string_view word) {
  const size_t offset = source.text().find(word);
  return offset != std::string_view::npos ? static_cast<uint32_t>(offset) : 0;
}

// The version that was asked for must do. The input's own is only a default, and yields to an obstacle.
LlvmVersion choose_version(const Module& module, const SourceFile& source, LlvmVersion wanted,
                           bool is_required) {
  if (wanted >= kNewestLlvm) return kNewestLlvm;
  const Obstacle obstacle = find_obstacle(module);
  if (is_required && obstacle.since > wanted) {
    // What is pooled, such as a type, has no place of its own.
    const uint32_t offset =
        obstacle.source_offset != 0 ? obstacle.source_offset : first_mention(source, obstacle.word);
    throw InputError(offset, fmt::format("'{}'{} has no equivalent in LLVM {}; it needs --llvm={} or later",
                                         obstacle.word, obstacle.circumstance, wanted, obstacle.since));
  }
  return std::max(wanted, obstacle.since);
}

// The same for what newer versions have given up.
LlvmVersion limit_version(const Module& module, const SourceFile& source, LlvmVersion wanted,
                          bool is_required) {
  const std::optional<Removal> removal = find_removal(module);
  if (!removal || wanted <= removal->last) return wanted;
  if (!is_required && find_obstacle(module).since <= removal->last) return removal->last;
  throw InputError(first_mention(source, removal->word),
                   fmt::format("'{}' has no equivalent in LLVM {}; it needs --llvm={} or earlier",
                               removal->word, wanted, removal->last));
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
  if (module.types[kI8].abi_align != Align::of(1)) {
    throw InputError(first_mention(source, "datalayout"),
                     "this is DXIL's data layout, which pads 'i8'; no LLVM from 15 on reads it");
  }
  const bool is_required = options.version.has_value();
  LlvmVersion version = choose_version(module, source, options.version.value_or(origin.version), is_required);
  if (is_required || origin.is_changed) version = limit_version(module, source, version, is_required);
  std::optional<Assembler> assembler;
  if (options.wants_bitcode()) {
    assembler = find_assembler(version, is_required);
    if (assembler->version < version) version = choose_version(module, source, assembler->version, true);
  }

  const bool is_as_read = !origin.is_changed && !is_required && version >= origin.version;
  if (!is_as_read) {
    pin_layout(module, version);
    drop_local_imports(module, version);
  }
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
