#include "compat/newer.h"

#include <fmt/format.h>

#include <algorithm>

#include "compat/version.h"

namespace theriac {

InputError blaming_newer_producer(const InputError& error, const SourceFile& source) {
  // The reader of bitcode knows its producer from the start, and has said so.
  if (source.is_binary()) return error;
  const std::string_view text = source.text();
  LlvmVersion newest = 0;
  // Producers are named in numbered nodes, each of which has a line of its own.
  for (size_t start = 0; (start = text.find("\n!", start)) != std::string_view::npos;) {
    ++start;
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    if (line.find(" = !{!\"") != line.npos || line.find("producer: ") != line.npos)
      newest = std::max(newest, version_of_producer(line).value_or(0));
  }
  return blaming_newer_producer(error, newest);
}

InputError blaming_newer_producer(const InputError& error, LlvmVersion producer) {
  if (producer <= kNewestLlvm) return error;
  return {
      error.offset(),
      fmt::format(
          "{}; the producer of this module, LLVM {}, is newer than LLVM {}, the latest that theriac knows",
          error.what(), producer, kNewestLlvm)};
}

}  // namespace theriac
