#include "interp/library/library.h"

#include <cerrno>

namespace theriac::interp {

const Cell& Call::operator[](size_t index) const {
  if (index >= arguments.size())
    throw UndefinedBehavior{"@" + std::string(name) + " is called with too few arguments"};
  return arguments[index];
}

uint64_t Call::number(size_t index) const {
  return known((*this)[index], "an argument of a library function is");
}

std::string Call::string(size_t index, uint64_t limit) const {
  return library.read_string((*this)[index], limit);
}

Library::Library(Machine& owner) : machine(owner) {
  for (const auto add : {add_stdlib, add_strings, add_stdio, add_formats, add_math, add_time, add_unwinding})
    add(models_);
}

Library::~Library() {
  for (const auto& [address, file] : streams) {
    if (file != stdin && file != stdout && file != stderr) std::fclose(file);
  }
}

Model Library::find(std::string_view name) const {
  std::string_view standard_name = name;
  // glibc's headers rename some functions.
  for (const std::string_view prefix : {"__isoc99_", "__isoc23_"}) {
    if (name.starts_with(prefix)) standard_name.remove_prefix(prefix.size());
  }
  const auto found = models_.find(std::string(standard_name));
  if (found == models_.end()) throw Failure{"cannot model the external function @" + std::string(name)};
  return found->second;
}

Cell Library::call(GlobalId callee, Call& call) {
  if (resolved_.get(callee) == nullptr) resolved_.grow_to(callee) = find(call.name);
  errno = 0;
  const Cell result = resolved_[callee](call);
  if (const int error = errno; error != 0) write_word(errno_address(), from_signed(error), kIntBytes);
  return result;
}

Cell Library::errno_address() {
  Cell& address = statics["errno"];
  if (address.bits == 0) address = allocate_zeroed(kIntBytes, "errno");
  return address;
}

Cell Library::external_variable(std::string_view name) {
  std::FILE* file = name == "stdin" ? stdin : name == "stdout" ? stdout : name == "stderr" ? stderr : nullptr;
  if (file == nullptr) return machine.memory().allocate(Storage::kExternal, 0, kMallocAlignment, name);
  const Cell variable = allocate_zeroed(kPointerBytes, name);
  write_word(variable, open_stream(file));
  return variable;
}

void Library::run_exit_handlers() {
  while (!exit_handlers.empty()) {
    const auto [function, argument] = exit_handlers.back();
    exit_handlers.pop_back();
    machine.call_back(function, {argument});
  }
}

Cell Library::read_word(const Cell& address, uint32_t size) {
  const Region region = machine.access().locate(address, size, kUnaligned, Access::kRead);
  return region.object->read(region.offset, size);
}

void Library::write_word(const Cell& address, const Cell& value, uint32_t size) {
  const Region region = machine.access().locate(address, size, kUnaligned, Access::kWrite);
  region.object->write(region.offset, size, value);
}

uint8_t Library::read_byte(const Cell& address) {
  return static_cast<uint8_t>(known(read_word(address, 1), "a library function reads a byte that is"));
}

std::string Library::read_string(const Cell& address, uint64_t limit) {
  std::string text;
  while (text.size() < limit) {
    const uint8_t byte = read_byte(address.plus(text.size()));
    if (byte == 0) break;
    text += static_cast<char>(byte);
  }
  return text;
}

std::string Library::read_bytes(const Cell& address, uint64_t size) {
  if (size == 0) return "";
  const Region region = machine.access().locate(address, size, kUnaligned, Access::kRead);
  std::string bytes(region.bytes(), region.bytes() + size);
  for (uint64_t i = 0; i < size; ++i) {
    if (region.object->unknown[region.offset + i] == 0) continue;
    if (const Cell byte = region.object->read(region.offset + i, 1); byte.has_poison())
      reject_unknown(byte, "the output is");
    machine.choices().note();
  }
  return bytes;
}

void Library::write_bytes(const Cell& address, std::string_view bytes) {
  if (bytes.empty()) return;
  const Region region = machine.access().locate(address, bytes.size(), kUnaligned, Access::kWrite);
  region.object->fill(region.offset, bytes.size(), {});
  bytes.copy(reinterpret_cast<char*>(region.bytes()), bytes.size());
}

Cell Library::allocate_zeroed(uint64_t size, std::string_view name) {
  const Cell address = machine.memory().allocate(Storage::kRuntime, size, kMallocAlignment, name);
  machine.access().fill(address, {}, size);
  return address;
}

Cell Library::keep_string(const std::string& text) {
  const Cell address = allocate_zeroed(text.size() + 1, "a string");
  write_string(address, text);
  return address;
}

Object& Library::heap_block(const Cell& pointer, Storage storage) {
  known(pointer, "free of a pointer that is");
  Object* object = machine.memory().find(pointer);
  if (object == nullptr && pointer.object == 0)
    throw UndefinedBehavior{"invalid free of an address in no live object"};
  if (object == nullptr || (object->released && object->storage != Storage::kStack))
    throw UndefinedBehavior{"double free"};
  if (!is_heap(object->storage)) throw UndefinedBehavior{"invalid free of " + object->description()};
  if (object->base != pointer.bits)
    throw UndefinedBehavior{"invalid free of a pointer that is not to the start of " + object->description()};
  if (object->storage != storage)
    throw UndefinedBehavior{"invalid free: malloc, new and new[] pair with free, delete and delete[]"};
  return *object;
}

void Library::release(const Cell& pointer, Storage storage) {
  if (pointer.bits != 0 || pointer.unknown != 0) machine.memory().release(heap_block(pointer, storage));
}

Cell Library::open_stream(std::FILE* file) {
  if (file == nullptr) return {};
  const Cell handle = machine.memory().allocate(Storage::kExternal, 0, kMallocAlignment, "FILE");
  streams[handle.bits] = file;
  return handle;
}

std::FILE* Library::stream(const Cell& handle) {
  const auto found = streams.find(known(handle, "the stream is"));
  if (found == streams.end()) throw UndefinedBehavior{"the stream is not an open FILE"};
  return found->second;
}

}  // namespace theriac::interp
