#include "text/reader.h"

#include <vector>

#include "text/read/body_parser.h"
#include "text/read/mistakes.h"
#include "text/read/module_parser.h"

namespace theriac {

ModuleReader::ModuleReader(const SourceFile& source, Module& module, OldIntrinsics old)
    : symbols_(new ModuleSymbols{
          .source = source, .module = module, .upgrades_intrinsics = old == OldIntrinsics::kUpgrade}) {
  try {
    ModuleParser(*symbols_).run();
  } catch (const InputError& error) {
    // What fails at its first token is no IR at all, and has a better message.
    if (error.offset() > Scanner(source).offset()) refuse_html_entities(source.text());
    throw;
  }
}

ModuleReader::~ModuleReader() = default;

uint32_t ModuleReader::body_size(GlobalId id) const {
  const BodyText body = symbols_->bodies.get(id);
  return body.end - body.start;
}

InputNotes ModuleReader::notes() const {
  const Findings& findings = symbols_->findings;
  InputNotes notes;
  if (symbols_->producer)
    notes.version = std::min(std::max(*symbols_->producer, findings.syntax()), kNewestLlvm);
  const auto warn = [&](Findings::Loss loss, std::string_view message) {
    if (const std::optional<uint32_t> offset = findings.first(loss))
      notes.warnings.push_back({*offset, message});
  };
  warn(Findings::Loss::kOldDebugInfo,
       "the debug information is too old to upgrade, or malformed, and is dropped");
  warn(Findings::Loss::kCutMetadata,
       "this metadata is not defined, as if the end of the file were cut off; what depends on it is dropped");
  return notes;
}

BodyReader::BodyReader(const ModuleReader& module)
    : parser_(std::make_unique<BodyParser>(*module.symbols_)) {}

BodyReader::BodyReader(BodyReader&& other) noexcept = default;

BodyReader::~BodyReader() = default;

void BodyReader::read(GlobalId id, Function& function) { parser_->read(id, function); }

InputNotes read_module(const SourceFile& source, Module& module, TaskPool& pool) {
  const ModuleReader reader(source, module);
  std::vector<BodyReader> readers;
  readers.reserve(pool.size());
  for (unsigned i = 0; i < pool.size(); ++i) readers.emplace_back(reader);
  // Reading into one function and copying it is faster than growing the arrays of each.
  std::vector<Function> scratch(pool.size());

  const std::span<const GlobalId> globals = module.globals();
  pool.for_each(globals.size(), [&](size_t index, unsigned worker) {
    if (reader.body_size(globals[index]) == 0) return;
    readers[worker].read(globals[index], scratch[worker]);
    module[globals[index]].body = std::make_unique<Function>(scratch[worker]);
  });
  module.settle_globals();
  return reader.notes();
}

InputNotes read_module(const SourceFile& source, Module& module) {
  TaskPool pool(1);
  return read_module(source, module, pool);
}

}  // namespace theriac
