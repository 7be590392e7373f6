// Chooses the version of LLVM that a module is written for, and adapts the module to it.
#include <fmt/format.h>

#include "api/theriac.h"
#include "base/output_file.h"
#include "bitcode/writer.h"
#include "compat/adapt.h"
#include "compat/downgrade.h"
#include "text/printer.h"

namespace theriac {
namespace {

// A version that was asked for must do. The input's own is only a default, and rises past an obstacle.
LlvmVersion raise_version(const Module& module, LlvmVersion wanted, bool is_required) {
  if (surely_reads(wanted, module)) return wanted;
  const Obstacle obstacle = find_obstacle(module);
  if (is_required && obstacle.since > wanted) {
    // What is pooled, such as a type, has no place of its own.
    const uint32_t offset = obstacle.source_offset != 0 ? obstacle.source_offset
                                                        : module.origin.source.first_mention(obstacle.word);
    throw InputError(offset, fmt::format("'{}'{} has no equivalent in LLVM {}; it needs --llvm={} or later",
                                         obstacle.word, obstacle.circumstance, wanted, obstacle.since));
  }
  return std::max(wanted, obstacle.since);
}

// The same for what newer versions have given up.
LlvmVersion lower_version(const Module& module, LlvmVersion wanted, bool is_required) {
  const std::optional<Removal> removal = find_removal(module);
  if (!removal || wanted <= removal->last) return wanted;
  if (!is_required && find_obstacle(module).since <= removal->last) return removal->last;
  throw InputError(module.origin.source.first_mention(removal->word),
                   fmt::format("'{}' has no equivalent in LLVM {}; it needs --llvm={} or earlier",
                               removal->word, wanted, removal->last));
}

struct Format {
  LlvmVersion version = kDefaultLlvm;
  bool is_as_read = false;  // the module is still what this version itself wrote
};

Format choose_format(const Module& module, const WriteOptions& options) {
  const Origin& origin = module.origin;
  if (module.types[kI8].abi_align != Align::of(1)) {
    throw InputError(origin.source.first_mention("datalayout"),
                     "this is DXIL's data layout, which pads 'i8'; no LLVM from 15 on reads it");
  }
  if (options.version && (*options.version < kOldestLlvm || *options.version > kNewestLlvm))
    throw std::invalid_argument(
        fmt::format("only LLVM {} to {} can be written for", kOldestLlvm, kNewestLlvm));
  const LlvmVersion own = own_version(module);
  const bool is_required = options.version.has_value();
  // The tool that has turned bitcode into text may have changed it too.
  const bool may_keep = options.is_unchanged && !origin.bitcode_version && !is_required;

  Format format{raise_version(module, options.version.value_or(own), is_required)};
  if (!may_keep) format.version = lower_version(module, format.version, is_required);
  format.is_as_read = may_keep && format.version >= own;
  return format;
}

}  // namespace

Written write(Module& module, FunctionRef<void(std::string_view)> sink, TaskPool& pool,
              const WriteOptions& options) {
  read_bodies(module, pool);
  module.settle_globals();
  const Format format = choose_format(module, options);
  const std::unique_ptr<Module> copy = options.may_spoil_module ? nullptr : std::make_unique<Module>(module);
  Module& adapted = copy ? *copy : module;
  if (!format.is_as_read) {
    pin_layout(adapted, format.version, [&](TypeId type) { return print_type(adapted, type); });
    drop_local_imports(adapted, format.version);
    move_local_nodes(adapted, format.version);
    weaken_promises(adapted, format.version);
    satisfy_verifier(adapted, format.version);
  }
  const bool keeps_debug_info =
      downgrade(adapted, format.version, format.is_as_read ? MetadataAge::kThatVersion : MetadataAge::kAny);
  if (options.as_bitcode) {
    bitcode::write_module(adapted, pool, sink, format.version);
  } else {
    print_module(adapted, pool, sink, format.version);
  }
  return {.version = format.version, .has_lost_debug_info = !keeps_debug_info};
}

Written write(Module& module, const std::string& path, TaskPool& pool, const WriteOptions& options) {
  OutputFile file(path);
  const Written written = write(module, [&](std::string_view piece) { file.write(piece); }, pool, options);
  file.commit();
  return written;
}

}  // namespace theriac
