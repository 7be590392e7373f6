#include "interp/library/library.h"

#include <sys/utsname.h>

#include <cerrno>

#include "interp/library/byte_reader.h"
#include "interp/library/threads.h"
#include "interp/library/variables.h"
#include "ir/targets.h"

namespace theriac::interp {
namespace {

bool changes_the_process(std::string_view function) {
  constexpr std::array kFunctions = {"alarm",  "chdir",  "execl",    "execlp", "execv",  "execve",
                                     "execvp", "fchdir", "fork",     "putenv", "setenv", "setitimer",
                                     "ualarm", "umask",  "unsetenv", "vfork",  "wait",   "waitpid"};
  return std::ranges::find(kFunctions, function) != kFunctions.end();
}

bool uses_environment(std::string_view function) {
  constexpr std::array kFunctions = {"ctime",  "execl",     "execlp", "execv", "execve",  "execvp",
                                     "getenv", "localtime", "mktime", "popen", "putenv",  "secure_getenv",
                                     "setenv", "setlocale", "system", "tzset", "unsetenv"};
  return std::ranges::find(kFunctions, function) != kFunctions.end();
}

}  // namespace

Cell fail_with(int error, const Cell& result) {
  errno = error;
  return result;
}

void require_disjoint(const Call& call, const Cell& first, uint64_t first_size, const Cell& second,
                      uint64_t second_size) {
  if (first_size != 0 && second_size != 0 &&
      (second.bits - first.bits < first_size || first.bits - second.bits < second_size))
    throw UndefinedBehavior{"the source and destination of @" + std::string(call.name) + " overlap"};
}

Model Library::find(std::string_view name) {
  const Model model = find_model(name);
  if (model == nullptr) throw Failure{"cannot model the external function @" + std::string(name)};
  return model;
}

Cell Library::call(GlobalId callee, Call& call) {
  if (resolved_.get(callee) == nullptr) {
    if (machine.is_guest() && changes_the_process(call.name))
      throw Failure{"@" + std::string(call.name) +
                    " would act on the program that hosts the interpreter; use `theriac run`"};
    resolved_.grow_to(callee) = find(call.name);
    if (has_effects(call.name)) with_effects_.insert(callee);
    if (uses_environment(call.name)) users_of_environment_.insert(callee);
  }
  if (with_effects_.contains(callee)) machine.monitor().pledges.check_io(call.name);
  if (users_of_environment_.contains(callee)) adopt_environment(*this);
  errno = 0;
  const Cell result = resolved_[callee](call);
  if (const int error = errno; error != 0) set_error_number(error);
  deliver_signals(*this);
  // A model that has called back into the program must not find this call's error afterwards.
  errno = 0;
  return result;
}

Cell Library::errno_address() { return state<Threads>().errno_address(); }

int Library::error_number() {
  const uint32_t object = errno_address().object;
  return static_cast<int>(known(machine.memory().slot(object).read(0, kIntBytes), "errno is"));
}

void Library::set_error_number(int error) {
  const uint32_t object = errno_address().object;
  machine.memory().slot(object).write(0, kIntBytes, from_signed(error));
}

Cell Library::external_variable(std::string_view name) {
  return find_variable(name) != nullptr
             ? address_of_variable(*this, name)
             : machine.memory().allocate(Storage::kExternal, 0, kMallocAlignment, name);
}

void Library::run_exit_handlers() {
  state<Threads>().destroy_thread_locals();
  while (!exit_handlers.empty()) {
    const auto [function, argument] = exit_handlers.back();
    exit_handlers.pop_back();
    machine.call_back(function, {argument});
  }
}

Cell Library::own_function(std::string_view name) {
  const Module& module = machine.module();
  const GlobalId id = module.find_global(name);
  return id && module[id].body && !module[id].has_local_linkage() ? machine.constants().address(id) : Cell{};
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

std::string Library::read_until(const Cell& address, uint64_t limit, FunctionRef<bool(uint8_t)> is_end) {
  ByteReader reader(*this, address);
  std::string text;
  while (text.size() < limit) {
    const uint8_t byte = reader.next();
    if (is_end(byte)) break;
    text += static_cast<char>(byte);
  }
  reader.finish();
  return text;
}

std::string Library::read_string(const Cell& address, uint64_t limit) {
  return read_until(address, limit, [](uint8_t byte) { return byte == 0; });
}

std::string Library::read_known_bytes(const Cell& address, uint64_t size) {
  return read_until(address, size, [](uint8_t /*byte*/) { return false; });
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

void Library::require_room(const Cell& address, uint64_t size) {
  if (size != 0) machine.memory().locate(address, size, kUnaligned, Access::kWrite);
}

void Library::require_hosts_target(std::string_view function) const {
  const Triple triple(machine.module().triple);
  utsname host{};
  if (triple.architecture.empty() || triple.architecture == "unknown" ||
      (uname(&host) == 0 && triple.architecture == host.machine &&
       machine.module().triple.find("linux") != std::string::npos))
    return;
  throw Failure{"cannot model @" + std::string(function) + " for " + machine.module().triple};
}

Cell Library::allocate_zeroed(uint64_t size, std::string_view name) {
  const Cell address = machine.memory().allocate(Storage::kRuntime, size, kMallocAlignment, name);
  machine.access().fill(address, {}, size);
  return address;
}

Cell Library::static_object(std::string_view name, uint64_t size) {
  auto found = statics.find(name);
  if (found == statics.end()) {
    found = statics.emplace(name, Cell{}).first;
    found->second = allocate_zeroed(size, found->first);
  }
  return found->second;
}

Cell Library::keep_string(const std::string& text) {
  const Cell address = allocate_zeroed(text.size() + 1, "a string");
  write_string(address, text);
  return address;
}

Cell Library::shared_string(const char* text) {
  if (text == nullptr) return {};
  Cell& address = shared_strings_[text];
  if (address.bits == 0) address = keep_string(text);
  return address;
}

Cell Library::allocate_for_program(std::string_view bytes) {
  const Cell own_malloc = own_function("malloc");
  const Cell block = own_malloc.bits != 0
                         ? machine.call_back(own_malloc, {Cell{bytes.size()}})
                         : machine.memory().allocate(Storage::kMalloc, bytes.size(), kMallocAlignment);
  if (block.bits != 0) write_bytes(block, bytes);
  return block;
}

Object& Library::heap_block(const Cell& pointer, Storage storage) {
  known(pointer, "free of a pointer that is");
  Object* object = machine.memory().find(pointer);
  if (object == nullptr && pointer.object == 0)
    throw UndefinedBehavior{"invalid free of an address in no live object"};
  if (object == nullptr || (object->released && object->storage != Storage::kStack))
    throw UndefinedBehavior{"double free", 0,
                            object != nullptr ? history_of(*object) : std::vector<Remark>()};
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

}  // namespace theriac::interp
