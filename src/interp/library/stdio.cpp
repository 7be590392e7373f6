// <stdio.h>, but for formats.
#include <stdio_ext.h>

#include <cerrno>
#include <cstdlib>

#include "interp/library/host.h"

namespace theriac::interp {
namespace {

Streams& streams_of(const Call& call) { return call.library.state<Streams>(); }

uint64_t total_size(const Call& call) {
  uint64_t size = 0;
  return __builtin_mul_overflow(call.number(1), call.number(2), &size) ? UINT64_MAX : size;
}

Cell read_items(Call& call) {
  const uint64_t size = total_size(call);
  const StreamInUse stream(call, 3);
  call.library.require_room(call[0], size);
  if (size == 0) return {};
  const std::string bytes = stream.read(size);
  call.library.write_bytes(call[0], bytes);
  return {bytes.size() / call.number(1)};
}

Cell write_items(Call& call) {
  const std::string bytes = call.library.read_bytes(call[0], total_size(call));
  const StreamInUse stream(call, 3);
  return {bytes.empty() ? 0 : stream.write(bytes) / call.number(1)};
}

Cell write_character(const StreamInUse& stream, int character) {
  const auto byte = static_cast<char>(character);
  return from_signed(stream.write({&byte, 1}) == 1 ? static_cast<uint8_t>(byte) : EOF);
}

// The result for success is glibc's.
Cell write_text(Call& call) {
  const std::string text = call.string(0);
  return from_signed(StreamInUse(call, 1).write(text) == text.size() ? 1 : EOF);
}

// Only these locks count as ordering the threads. Those that the other functions take would hide races by
// chance.
Cell lock_stream(Call& call, bool may_wait) {
  Machine& machine = call.library.machine;
  machine.monitor().pledges.check_synchronization();
  machine.scheduler().offer_turn();
  if (may_wait) {
    streams_of(call).lock(call[0]);
  } else if (!streams_of(call).try_lock(call[0])) {
    return from_signed(EBUSY);
  }
  machine.monitor().races.acquire(call[0]);
  return {};
}

Cell unlock_stream(Call& call) {
  const Streams::Stream& stream = streams_of(call)[call[0]];
  if (stream.depth == 0 || stream.owner != call.library.machine.stack().thread())
    throw UndefinedBehavior{"unlock of a stream that the thread does not hold"};
  call.library.machine.monitor().races.release(call[0]);
  streams_of(call).unlock(call[0]);
  return {};
}

std::string read_through(const StreamInUse& stream, char delimiter, uint64_t limit) {
  std::string line;
  while (line.size() < limit && !line.ends_with(delimiter)) {
    const int byte = stream.read_byte();
    if (byte == EOF) break;
    line += static_cast<char>(byte);
  }
  return line;
}

Cell read_line(Call& call) {
  const StreamInUse stream(call, 2);
  const int capacity = call.integer(1);
  if (capacity <= 0) return {};
  const std::string line = read_through(stream, '\n', capacity - 1);
  if (line.empty() && capacity > 1) return {};
  call.library.write_string(call[0], line);
  return call[0];
}

// As glibc does, it allocates a first buffer even if there is nothing to read, and at least doubles a small
// one.
Cell read_whole_line(Call& call, char delimiter, size_t stream_index) {
  constexpr uint64_t kFirstCapacity = 120;
  Library& library = call.library;
  std::string line = read_through({call, stream_index}, delimiter, UINT64_MAX);
  const Cell result = from_signed(line.empty() ? -1 : static_cast<int64_t>(line.size()));
  const Cell buffer = library.read_word(call[0]);
  const uint64_t capacity = known(buffer, "the buffer is") == 0 ? 0 : library.read_as<uint64_t>(call[1]);
  if (capacity > line.size()) {
    if (!line.empty()) library.write_string(buffer, line);
    return result;
  }
  if (const Cell own_free = library.own_function("free"); own_free.bits != 0) {
    library.machine.call_back(own_free, {buffer});
  } else {
    library.release(buffer, Storage::kMalloc);
  }
  line.resize(std::max({line.size() + 1, 2 * capacity, kFirstCapacity}));
  library.write_word(call[0], library.allocate_for_program(line));
  library.write_as(call[1], line.size());
  return result;
}

Cell reopen(Call& call) {
  const StreamInUse stream(call, 2);
  const std::optional<std::string> path = call.string_or_null(0);
  streams_of(call).preserve(fileno(stream.file()));
  return std::freopen(c_str(path), call.string(1).c_str(), stream.file()) != nullptr ? call[2] : Cell{};
}

Cell flush(Call& call) {
  if (call.number(0) == 0) return from_signed(std::fflush(nullptr));
  if (const std::function<void()>& publish = streams_of(call)[call[0]].publish) publish();
  const StreamInUse stream(call, 0);
  if (__fpending(stream.file()) != 0) stream.await_output();
  return from_signed(std::fflush(stream.file()));
}

// The program's own buffer stays unused, so that the host never holds a pointer to it.
Cell set_buffering(Call& call, int mode) {
  return from_signed(std::setvbuf(StreamInUse(call, 0).file(), nullptr, mode, 0));
}

// The host works on a copy of the buffer.
Cell open_on_buffer(Call& call) {
  Library& library = call.library;
  const Cell buffer = call[0];
  const std::string mode = call.string(2);
  const uint64_t size = call.number(1);
  if (call.number(0) == 0) return streams_of(call).open(fmemopen(nullptr, size, mode.c_str()));
  if (mode != "r" && mode != "rb" && mode != "w" && mode != "wb")
    throw Failure{"cannot model @fmemopen in the mode \"" + mode + "\""};
  if (mode[0] == 'w') library.require_room(buffer, size);
  const auto copy =
      std::make_shared<std::string>(mode[0] == 'r' ? library.read_bytes(buffer, size) : std::string(size, 0));
  std::FILE* file = fmemopen(copy->data(), size, mode.c_str());
  return streams_of(call).open(file, [&library, buffer, copy, file, writes = mode[0] == 'w'] {
    std::fflush(file);
    if (writes) library.write_bytes(buffer, copy->substr(0, std::ftell(file) + 1));
  });
}

Cell open_growing_buffer(Call& call) {
  struct Buffer {
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { std::free(bytes); }

    char* bytes = nullptr;
    size_t size = 0;
    Cell published;
  };
  Library& library = call.library;
  const auto buffer = std::make_shared<Buffer>();
  std::FILE* file = open_memstream(&buffer->bytes, &buffer->size);
  return streams_of(call).open(file, [&library, buffer, file, pointer = call[0], size = call[1]] {
    std::fflush(file);
    library.release(buffer->published, Storage::kMalloc);
    buffer->published = library.allocate_for_program(std::string(buffer->bytes, buffer->size) + '\0');
    library.write_word(pointer, buffer->published);
    library.write_as(size, buffer->size);
  });
}

Cell print_error(Call& call) {
  const std::string prefix = call.string_or_null(0).value_or("");
  const char* message = std::strerror(call.library.error_number());
  std::fprintf(standard_stream(call.library, "stderr").file(), "%s%s%s\n", prefix.c_str(),
               prefix.empty() ? "" : ": ", message);
  return {};
}

Cell put_line(Call& call) {
  const std::string line = call.string(0) + '\n';
  const StreamInUse stream = standard_stream(call.library, "stdout");
  return from_signed(stream.write(line) != line.size() ? EOF : static_cast<int64_t>(line.size()));
}

}  // namespace

void add_stdio(Models& models) {
  models["fopen"] = [](Call& c) {
    return streams_of(c).open(std::fopen(c.string(0).c_str(), c.string(1).c_str()));
  };
  models["fdopen"] = [](Call& c) { return streams_of(c).open(fdopen(c.integer(0), c.string(1).c_str())); };
  models["tmpfile"] = [](Call& c) { return streams_of(c).open(std::tmpfile()); };
  models["popen"] = [](Call& c) {
    // NOLINTNEXTLINE(bugprone-command-processor): the program asks for a shell
    return streams_of(c).open(popen(c.string(0).c_str(), c.string(1).c_str()));
  };
  models["freopen"] = reopen;
  models["fmemopen"] = open_on_buffer;
  models["open_memstream"] = open_growing_buffer;
  models["fclose"] = [](Call& c) { return from_signed(streams_of(c).close(c[0], std::fclose)); };
  models["pclose"] = [](Call& c) { return from_signed(streams_of(c).close(c[0], pclose)); };
  models["fflush"] = flush;
  models["setvbuf"] = [](Call& c) { return set_buffering(c, c.integer(2)); };
  models["setbuf"] =
      models["setbuffer"] = [](Call& c) { return set_buffering(c, c.number(1) == 0 ? _IONBF : _IOFBF); };
  models["setlinebuf"] = [](Call& c) { return set_buffering(c, _IOLBF); };

  models["fread"] = read_items;
  models["fgets"] = read_line;
  models["getline"] = [](Call& c) { return read_whole_line(c, '\n', 2); };
  models["getdelim"] =
      models["__getdelim"] = [](Call& c) { return read_whole_line(c, static_cast<char>(c.number(2)), 3); };
  models["getchar"] = [](Call& c) { return from_signed(standard_stream(c.library, "stdin").read_byte()); };
  models["fgetc"] = models["getc"] =
      models["__uflow"] = [](Call& c) { return from_signed(StreamInUse(c, 0).read_byte()); };
  models["ungetc"] = host<ungetc>;

  models["fwrite"] = write_items;
  models["puts"] = put_line;
  models["fputs"] = write_text;
  models["fputc"] = models["putc"] = [](Call& c) { return write_character({c, 1}, c.integer(0)); };
  models["putchar"] = [](Call& c) {
    return write_character(standard_stream(c.library, "stdout"), c.integer(0));
  };
  models["__overflow"] = [](Call& c) { return write_character({c, 0}, c.integer(1)); };
  models["perror"] = print_error;

  models["feof"] = host<feof>;
  models["ferror"] = host<ferror>;
  models["clearerr"] = host<clearerr>;
  models["fileno"] = host<fileno>;
  models["ftell"] = models["ftello"] = host<ftell>;
  models["fseek"] = models["fseeko"] = host<fseek>;
  models["fgetpos"] = host<fgetpos>;
  models["fsetpos"] = host<fsetpos>;
  models["rewind"] = [](Call& c) {
    std::rewind(StreamInUse(c, 0).file());  // NOLINT(bugprone-unsafe-functions): the program asks for it
    return Cell{};
  };
  models["flockfile"] = [](Call& c) { return lock_stream(c, true); };
  models["ftrylockfile"] = [](Call& c) { return lock_stream(c, false); };
  models["funlockfile"] = unlock_stream;
}

}  // namespace theriac::interp
