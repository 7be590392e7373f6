#include "cli/linker_input.h"

#include <algorithm>
#include <array>

#include "driver/front_ends.h"
#include "link/archive.h"

namespace theriac {

bool is_linkable(std::string_view path) {
  constexpr std::array kExtensions = {".ll", ".bc", ".o", ".a", ".rlib"};
  return driver::is_source_program(path) ||
         std::ranges::any_of(kExtensions, [&](const char* extension) { return path.ends_with(extension); });
}

SourceFile open_for_linking(const std::string& path, const FrontEndOptions& front_end) {
  if (driver::is_source_program(path))
    return driver::compile_to_ir(path, driver::Hints::kKept, front_end.words_for(path));
  const SourceFile file = SourceFile::open(path);
  return link::is_archive(file) ? file : Input::decode(file).source;
}

}  // namespace theriac
