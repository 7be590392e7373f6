// The inputs of the commands that link.
#pragma once

#include <string>

#include "base/source.h"
#include "cli/front_end_options.h"

namespace theriac {

// Whether the name ends like that of a source file, IR, an object or an archive.
bool is_linkable(std::string_view path);

// As `open_program`, but an archive stays as it is, and a flag need not apply to this very file.
SourceFile open_for_linking(const std::string& path, const FrontEndOptions& front_end);

}  // namespace theriac
