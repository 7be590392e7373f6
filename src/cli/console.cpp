#include "cli/console.h"

#include <cstdio>

#include "base/output_file.h"

namespace theriac {

void print_out(std::string_view text) { OutputFile("-").write(text); }

void print_err(std::string_view text) {
  // There is nowhere left to report a failure.
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

}  // namespace theriac
