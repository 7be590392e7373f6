// Reading, copying and writing modules.
#include "analysis/library.h"
#include "api/theriac.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "driver/front_ends.h"

namespace theriac::capi {
namespace {

// All bodies are read at once, so that bad input fails here and not at some later call.
std::unique_ptr<Module> read_whole(const SourceFile& file) {
  const Input input = located_in(file, [&] { return Input::decode(file); });
  return located_in(input.source, [&] {
    std::unique_ptr<Module> module = load(input);
    TaskPool pool(1);
    read_bodies(*module, pool);
    return module;
  });
}

// Clang's loops keep the blocks that the source suggests. Rust has `noalias` only with all hints.
driver::Hints hints_for(std::string_view path) {
  return path.ends_with(".rs") ? driver::Hints::kKept : driver::Hints::kPlainLoops;
}

std::unique_ptr<Module> read_path(const std::string& path, const std::vector<std::string>& flags) {
  if (driver::is_source_program(path)) {
    std::unique_ptr<Module> module = read_whole(driver::compile_to_ir(path, hints_for(path), flags));
    infer_library_attributes(*module);
    return module;
  }
  if (!flags.empty()) misuse("flags apply only to a C, C++ or Rust file");
  // The bytes are copied, because a host cannot promise that nobody writes into a mapped file.
  const SourceFile mapped = SourceFile::open(path);
  return read_whole({mapped.name(), mapped.text()});
}

template <typename Destination>
void write_copy(theriac_module module, const theriac_write_options* options, const Destination& destination) {
  const theriac_write_options chosen = options_or_defaults(options);
  const std::unique_ptr<Module> copy = AtModule(module).session().copy();
  WriteOptions format{.as_bitcode = chosen.bitcode, .may_spoil_module = true};
  if (chosen.llvm_version != 0) format.version = chosen.llvm_version;
  TaskPool pool(1);
  located_in(copy->origin.source, [&] { write(*copy, destination, pool, format); });
}

}  // namespace

extern "C" {

theriac_status theriac_load(const char* path, const char* const* flags, theriac_module* module) {
  return guarded([&] {
    clear(module);
    const std::shared_ptr<Session> session =
        Session::open(read_path(std::string(required_text(path, "the path")), words_of(flags)));
    if (driver::is_source_program(path)) session->source_program = path;
    *module = session->handle();
  });
}

theriac_status theriac_parse(const void* bytes, size_t size, const char* name, theriac_module* module) {
  return guarded([&] {
    clear(module);
    if (bytes == nullptr && size != 0) misuse("the bytes are NULL");
    if (size > SourceFile::kMaxSize) misuse("the input is too large; the limit is 4 GiB");
    const SourceFile file(name != nullptr ? name : "<memory>", {static_cast<const char*>(bytes), size});
    *module = Session::open(read_whole(file))->handle();
  });
}

theriac_status theriac_copy(theriac_module module, theriac_module* copy) {
  return guarded([&] {
    clear(copy);
    const AtModule at(module);
    const std::shared_ptr<Session> session = Session::open(at.session().copy());
    session->is_changed = at.session().is_changed;
    session->source_program = at.session().source_program;
    *copy = session->handle();
  });
}

// This does without an Entry, which would refuse a module that an internal error has spoiled.
theriac_status theriac_dispose(theriac_module module) {
  return guarded([&] {
    if (module == nullptr) return;
    const uint32_t ticket = Handle::decode(module, HandleKind::kModule).ticket;
    const std::shared_ptr<Session> session = std::dynamic_pointer_cast<Session>(holder_of(ticket));
    if (!session) fail_stale(HandleKind::kModule);
    const std::scoped_lock lock(session->mutex);
    if (session->ticket() != ticket) fail_stale(HandleKind::kModule);
    if (session->is_optimizing) misuse("a module cannot be disposed of while a pass runs on it");
    session->close();
  });
}

theriac_status theriac_describe_module(theriac_module module, theriac_module_info** info) {
  return guarded([&] {
    clear(info);
    const AtModule at(module);
    const Origin& origin = at.module().origin;
    std::string warnings;
    for (const InputWarning& warning : origin.notes.warnings)
      warnings += origin.source.render(warning.offset, "warning", warning.message);
    Parcel parcel;
    *info = parcel.release_with(
        theriac_module_info{parcel.text(origin.source.name()), parcel.text(at.module().triple),
                            parcel.text(at.module().layout().text()), parcel.text(warnings)});
  });
}

theriac_status theriac_write(theriac_module module, const theriac_write_options* options, char** bytes,
                             size_t* size) {
  return guarded([&] {
    clear_if_given(size);
    clear(bytes);
    std::string output;
    const auto append = [&](std::string_view piece) { output += piece; };
    write_copy(module, options, FunctionRef<void(std::string_view)>(append));
    *bytes = released_text(output);
    if (size != nullptr) *size = output.size();
  });
}

theriac_status theriac_write_file(theriac_module module, const theriac_write_options* options,
                                  const char* path) {
  return guarded([&] { write_copy(module, options, std::string(required_text(path, "the path"))); });
}
}

}  // namespace theriac::capi
