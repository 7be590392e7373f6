#include "text/reader.h"

#include <vector>

#include "compat/newer.h"
#include "compat/upgrade.h"
#include "ir/targets.h"
#include "text/read/body_parser.h"
#include "text/read/mistakes.h"
#include "text/read/module_parser.h"

namespace theriac {
namespace {

class TextBodyReader : public BodySource::Reader {
 public:
  explicit TextBodyReader(const ModuleSymbols& symbols) : parser_(symbols) {}

  void read(GlobalId id, Function& function) override { parser_.read(id, function); }

 private:
  BodyParser parser_;
};

class TextBodies : public BodySource {
 public:
  TextBodies(Module& module, OldIntrinsics old)
      : symbols_{.source = module.origin.source,
                 .module = module,
                 .upgrades_intrinsics = old == OldIntrinsics::kUpgrade} {
    ModuleParser(symbols_).run();
  }

  std::unique_ptr<Reader> new_reader() const override { return std::make_unique<TextBodyReader>(symbols_); }

  uint32_t body_size(GlobalId id) const override {
    const BodyText body = symbols_.bodies.get(id);
    return body.end - body.start;
  }

  InputNotes notes() const override {
    const Findings& findings = symbols_.findings;
    InputNotes notes;
    if (symbols_.producer || findings.syntax() > kDefaultLlvm)
      notes.version = std::min(std::max(symbols_.producer.value_or(0), findings.syntax()), kNewestLlvm);
    const auto warn = [&](Findings::Loss loss, std::string_view message) {
      if (const std::optional<uint32_t> offset = findings.first(loss))
        notes.warnings.push_back({*offset, message});
    };
    warn(Findings::Loss::kOldDebugInfo, kOldDebugInfoWarning);
    warn(Findings::Loss::kCutMetadata,
         "this metadata is not defined, as if the end of the file were cut off; what depends on it is "
         "dropped");
    warn(Findings::Loss::kUnknownLayout, kUnknownLayoutWarning);
    return notes;
  }

 private:
  ModuleSymbols symbols_;
};

}  // namespace

void read_outline(const SourceFile& source, Module& module, OldIntrinsics old) {
  module.origin.source = source;
  try {
    module.unread_bodies = std::make_unique<TextBodies>(module, old);
    module.origin.notes.version = module.unread_bodies->notes().version;
  } catch (const InputError& error) {
    // A text that fails at its first token is no IR at all, and already has a better message.
    if (error.offset() > Scanner(source).offset()) refuse_html_entities(source.text());
    throw blaming_newer_producer(error, source);
  }
}

void require_known_layout(const Module& module) {
  if (has_known_layout(module)) return;
  throw InputError(module.origin.source.first_mention(module.triple),
                   "the sizes and byte order of this target are unknown; add a 'target datalayout'");
}

InputNotes read_all_bodies(Module& module, TaskPool& pool) {
  require_known_layout(module);
  const BodySource& bodies = *module.unread_bodies;
  std::vector<std::unique_ptr<BodySource::Reader>> readers(pool.size());
  for (auto& reader : readers) reader = bodies.new_reader();
  // Reading into one function and copying it is faster than growing the arrays of each.
  std::vector<Function> scratch(pool.size());

  const std::span<const GlobalId> globals = module.globals();
  pool.for_each(globals.size(), [&](size_t index, unsigned worker) {
    if (bodies.body_size(globals[index]) == 0) return;
    try {
      readers[worker]->read(globals[index], scratch[worker]);
    } catch (const InputError& error) {
      throw blaming_newer_producer(error, module.origin.source);
    }
    module[globals[index]].body = std::make_unique<Function>(scratch[worker]);
  });
  readers.clear();
  module.settle_globals();
  module.finish_reading();
  return module.origin.notes;
}

InputNotes read_module(const SourceFile& source, Module& module, TaskPool& pool) {
  read_outline(source, module);
  return read_all_bodies(module, pool);
}

InputNotes read_module(const SourceFile& source, Module& module) {
  TaskPool pool(1);
  return read_module(source, module, pool);
}

}  // namespace theriac
