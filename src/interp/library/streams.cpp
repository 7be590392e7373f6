#include "interp/library/streams.h"

#include <fcntl.h>
#include <stdio_ext.h>

#include "interp/library/variables.h"
#include "interp/library/waiting.h"

namespace theriac::interp {
namespace {

// Far above the numbers that the program gets from `open`.
constexpr int kFirstPreservedDescriptor = 200;

bool is_standard(const std::FILE* file) { return file == stdin || file == stdout || file == stderr; }

}  // namespace

Streams::~Streams() {
  for (const auto& [address, stream] : streams_) {
    if (!is_standard(stream.file)) std::fclose(stream.file);
  }
  for (const auto& [number, original] : preserved_) dup2(original.number(), number);
}

// The FILE is zeros, so an inline function finds the buffer empty, and calls `__uflow` or `__overflow`.
Cell Streams::open(std::FILE* file, std::function<void()> publish) {
  if (file == nullptr) return {};
  const Cell handle = library_.allocate_zeroed(sizeof(std::FILE), "a FILE");
  streams_[handle.bits] = {file, std::move(publish)};
  return handle;
}

Streams::Stream& Streams::operator[](const Cell& handle) {
  const auto found = streams_.find(known(handle, "the stream is"));
  if (found == streams_.end()) throw UndefinedBehavior{"the stream is not an open FILE"};
  return found->second;
}

int Streams::close(const Cell& handle, int (*close_file)(std::FILE*)) {
  const Stream stream = (*this)[handle];
  streams_.erase(handle.bits);
  if (stream.publish) stream.publish();
  preserve(fileno(stream.file));
  if (!is_standard(stream.file)) return close_file(stream.file);
  const int status = std::fflush(stream.file);
  return ::close(fileno(stream.file)) == 0 ? status : EOF;
}

void Streams::discard_output() {
  __fpurge(stdout);
  for (const auto& [address, stream] : streams_) __fpurge(stream.file);
}

void Streams::preserve(int descriptor) {
  if ((descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) || preserved_.contains(descriptor)) return;
  preserved_[descriptor] = FileDescriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, kFirstPreservedDescriptor));
}

StreamInUse::StreamInUse(Call& call, size_t index) : StreamInUse(call.library, call[index]) {}

StreamInUse::StreamInUse(Library& library, const Cell& handle)
    : library_(library), handle_(handle), file_(library.state<Streams>()[handle].file) {}

StreamInUse::~StreamInUse() {
  if (Object* object = library_.machine.memory().find(handle_))
    object->write(0, kIntBytes, from_signed(file_->_flags & (_IO_EOF_SEEN | _IO_ERR_SEEN)));
}

bool StreamInUse::await_input() const {
  const bool is_ready =
      file_->_IO_read_ptr < file_->_IO_read_end || std::feof(file_) != 0 || file_->_fileno < 0;
  if (is_ready || !may_be_interrupted(library_)) return true;
  // Reading would flush a prompt first.
  if (__flbf(stdout) != 0) std::fflush(stdout);
  return await_descriptor(library_, fileno(file_), POLLIN);
}

int StreamInUse::read_byte() const { return await_input() ? std::fgetc(file_) : EOF; }

StreamInUse standard_stream(Library& library, std::string_view name) {
  return {library, library.read_word(address_of_variable(library, name))};
}

}  // namespace theriac::interp
