#include "bitcode/reader.h"

#include "bitcode/container.h"
#include "bitcode/read/bodies.h"
#include "bitcode/read/body_reader.h"
#include "bitcode/read/module_reader.h"
#include "compat/newer.h"

namespace theriac::bitcode {
namespace {

Stream stream_of(const SourceFile& file) {
  const std::string_view bytes = find_bitcode(file.text());
  return {bytes, static_cast<uint32_t>(bytes.data() - file.text().data())};
}

// In a sound file, a carriage return precedes only one line feed in 256.
bool has_converted_line_ends(std::string_view bytes) {
  const size_t first = bytes.find('\n');
  for (size_t at = first; at != bytes.npos; at = bytes.find('\n', at + 1)) {
    if (at == 0 || bytes[at - 1] != '\r') return false;
  }
  return first != bytes.npos;
}

// What is not understood in the file of a later LLVM is more likely new than damaged.
template <typename Read>
void read_with_hint(std::optional<LlvmVersion> version, const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    throw blaming_newer_producer(error, version.value_or(kNewestLlvm));
  }
}

class Reader : public BodySource::Reader {
 public:
  explicit Reader(const ModuleTables& tables) : version_(tables.version), reader_(tables) {}
  void read(GlobalId id, Function& function) override {
    read_with_hint(version_, [&] { reader_.read(id, function); });
  }

 private:
  std::optional<LlvmVersion> version_;
  BodyReader reader_;
};

}  // namespace

Bodies::Bodies(Module& module, OldIntrinsics old)
    : tables_{.module = module,
              .stream = stream_of(module.origin.source),
              .upgrades_intrinsics = old == OldIntrinsics::kUpgrade} {
  module.metadata.set_decoder(decode_debug_record);
  tables_.version = version_in(read_producer(tables_.stream));
  read_with_hint(tables_.version,
                 [&] { notes_ = ModuleReader(tables_, outline_file(tables_.stream)).run(); });
}

std::unique_ptr<BodySource::Reader> Bodies::new_reader() const {
  return std::make_unique<bitcode::Reader>(tables_);
}

uint32_t Bodies::body_size(GlobalId id) const {
  const BlockPlace place = tables_.bodies.get(id);
  return place ? static_cast<uint32_t>((place.end - place.start) / 8 + 1) : 0;
}

uint32_t Bodies::body_offset(GlobalId id) const {
  return static_cast<uint32_t>(tables_.stream.file_offset + tables_.bodies.get(id).start / 8);
}

Contents inspect(const SourceFile& file) {
  const Stream stream = stream_of(file);
  const std::string producer = read_producer(stream);
  const std::optional<LlvmVersion> version = version_in(producer);
  return {stream.bytes, version,
          version ? *version < kOldestRead : producer.empty() && !has_string_table(stream)};
}

void read_outline(const SourceFile& source, Module& module, OldIntrinsics old) {
  module.origin.source = source;
  try {
    module.unread_bodies = std::make_unique<Bodies>(module, old);
  } catch (const InputError&) {
    if (!has_converted_line_ends(source.text())) throw;
    throw InputError(static_cast<uint32_t>(source.text().find('\n') - 1),
                     "the line ends of this bitcode were converted to CRLF, as if it were text; copy it as "
                     "binary, and mark it 'binary' in .gitattributes");
  }
  module.origin.notes.version = module.unread_bodies->notes().version;
}

}  // namespace theriac::bitcode
