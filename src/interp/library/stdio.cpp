// Streams, which are the host's own.
#include "interp/library/library.h"

namespace theriac::interp {
namespace {

std::FILE* stream(Call& call, size_t index) { return call.library.stream(call[index]); }

uint64_t total_size(const Call& call) {
  uint64_t size = 0;
  return __builtin_mul_overflow(call.number(1), call.number(2), &size) ? UINT64_MAX : size;
}

Cell read_items(Call& call) {
  const uint64_t size = total_size(call);
  if (size == 0) return {};
  call.library.machine.access().locate(call[0], size, kUnaligned, Access::kWrite);
  std::string bytes(size, 0);
  bytes.resize(std::fread(bytes.data(), 1, size, stream(call, 3)));
  call.library.write_bytes(call[0], bytes);
  return {bytes.size() / call.number(1)};
}

Cell write_items(Call& call) {
  const std::string bytes = call.library.read_bytes(call[0], total_size(call));
  return {std::fwrite(bytes.data(), call.number(1), call.number(2), stream(call, 3))};
}

Cell read_line(Call& call) {
  std::FILE* file = stream(call, 2);
  std::string line;
  while (static_cast<int64_t>(line.size()) + 1 < call.integer(1) && !line.ends_with('\n')) {
    const int byte = std::fgetc(file);
    if (byte == EOF && line.empty()) return {};
    if (byte == EOF) break;
    line += static_cast<char>(byte);
  }
  call.library.write_string(call[0], line);
  return call[0];
}

// The standard streams stay open, for the interpreter's own report.
Cell close_stream(Call& call) {
  std::FILE* file = stream(call, 0);
  call.library.streams.erase(call[0].bits);
  if (file == stdin) return {};
  return from_signed(file == stdout || file == stderr ? std::fflush(file) : std::fclose(file));
}

}  // namespace

void add_stdio(Models& models) {
  models["fopen"] = models["fopen64"] = [](Call& c) {
    return c.library.open_stream(std::fopen(c.string(0).c_str(), c.string(1).c_str()));
  };
  models["tmpfile"] = [](Call& c) { return c.library.open_stream(std::tmpfile()); };
  models["fclose"] = close_stream;
  models["fread"] = read_items;
  models["fwrite"] = write_items;
  models["fgets"] = read_line;
  models["puts"] = [](Call& c) { return from_signed(std::puts(c.string(0).c_str())); };
  models["fputs"] = [](Call& c) { return from_signed(std::fputs(c.string(0).c_str(), stream(c, 1))); };
  models["putchar"] = [](Call& c) { return from_signed(std::putchar(c.integer(0))); };
  models["fputc"] =
      models["putc"] = [](Call& c) { return from_signed(std::fputc(c.integer(0), stream(c, 1))); };
  models["getchar"] = [](Call&) { return from_signed(std::getchar()); };
  models["fgetc"] = models["getc"] = [](Call& c) { return from_signed(std::fgetc(stream(c, 0))); };
  models["ungetc"] = [](Call& c) { return from_signed(std::ungetc(c.integer(0), stream(c, 1))); };
  models["fflush"] = [](Call& c) {
    return from_signed(std::fflush(c.number(0) == 0 ? nullptr : stream(c, 0)));
  };
  models["feof"] = [](Call& c) { return from_signed(std::feof(stream(c, 0))); };
  models["ferror"] = [](Call& c) { return from_signed(std::ferror(stream(c, 0))); };
  models["ftell"] = [](Call& c) { return from_signed(std::ftell(stream(c, 0))); };
  models["fseek"] = [](Call& c) { return from_signed(std::fseek(stream(c, 0), c.number(1), c.integer(2))); };
  models["rewind"] = [](Call& c) {
    std::clearerr(stream(c, 0));
    return from_signed(std::fseek(stream(c, 0), 0, SEEK_SET));
  };
  models["setvbuf"] = models["setbuf"] = [](Call&) { return Cell{}; };
}

}  // namespace theriac::interp
