#include "interp/library/streams.h"

#include <fcntl.h>
#include <stdio_ext.h>

#include "interp/library/pipes.h"
#include "interp/library/threads.h"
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
  StreamInUse(library_, handle).await_output();
  const Stream stream = (*this)[handle];
  streams_.erase(handle.bits);
  if (stream.publish) stream.publish();
  preserve(fileno(stream.file));
  if (!is_standard(stream.file)) return close_file(stream.file);
  const int status = std::fflush(stream.file);
  return ::close(fileno(stream.file)) == 0 ? status : EOF;
}

bool Streams::try_lock(const Cell& handle) {
  Stream& stream = (*this)[handle];
  if (stream.depth != 0 && stream.owner != library_.machine.stack().thread()) return false;
  stream.owner = library_.machine.stack().thread();
  ++stream.depth;
  return true;
}

Streams::Stream& Streams::lock(const Cell& handle) {
  while (!try_lock(handle)) wait_for_wake(library_, handle.bits, "the lock of a stream");
  return (*this)[handle];
}

void Streams::unlock(const Cell& handle) {
  const auto found = streams_.find(handle.bits);
  if (found == streams_.end() || --found->second.depth == 0) library_.machine.scheduler().wake(handle.bits);
}

void Streams::free_others_locks() {
  for (auto& [address, stream] : streams_) {
    if (stream.owner != library_.machine.stack().thread()) stream.depth = 0;
  }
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
    : library_(library), handle_(handle), file_(library.state<Streams>().lock(handle).file) {}

StreamInUse::~StreamInUse() {
  library_.state<Streams>().unlock(handle_);
  if (__freading(file_) != 0) order_through(library_, file_->_fileno, Access::kRead);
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

// The host would block until it has all the bytes, so it is asked only for those that it has already.
std::string StreamInUse::read(size_t size) const {
  std::string bytes(size, 0);
  size_t count = 0;
  while (count < size && await_input()) {
    const size_t buffered = std::max<ptrdiff_t>(file_->_IO_read_end - file_->_IO_read_ptr, 1);
    const size_t wanted = may_be_interrupted(library_) ? std::min(buffered, size - count) : size - count;
    const size_t got = std::fread(bytes.data() + count, 1, wanted, file_);
    count += got;
    if (got < wanted) break;
  }
  bytes.resize(count);
  return bytes;
}

void StreamInUse::await_output() const {
  if (__fwriting(file_) == 0) return;
  order_through(library_, file_->_fileno, Access::kWrite);
  if (!may_wait_for_reader(library_, file_->_fileno)) return;
  while (!await_descriptor(library_, file_->_fileno, POLLOUT)) continue;
}

// A part is smaller than the host's buffer, so it makes the host write no more than a ready pipe has room
// for.
size_t StreamInUse::write(std::string_view bytes) const {
  constexpr size_t kPartBytes = 1024;
  const size_t limit = may_wait_for_reader(library_, file_->_fileno) ? kPartBytes : bytes.size();
  size_t written = 0;
  while (written < bytes.size()) {
    const std::string_view part = bytes.substr(written, limit);
    if (__flbf(file_) != 0 || __fpending(file_) + part.size() >= __fbufsize(file_)) await_output();
    const size_t count = std::fwrite(part.data(), 1, part.size(), file_);
    written += count;
    if (count < part.size()) break;
  }
  return written;
}

StreamInUse standard_stream(Library& library, std::string_view name) {
  return {library, library.read_word(address_of_variable(library, name))};
}

}  // namespace theriac::interp
