// Reads LLVM bitcode, from version 13 on, straight into the IR. Everything here throws InputError at the
// first mistake, with the offset of its record.
//
// As with text, the reader checks what it needs to build the IR, and the rest is the verifier's job.
#pragma once

#include <optional>
#include <string_view>

#include "base/source.h"
#include "text/reader.h"

namespace theriac::bitcode {

struct Contents {
  std::string_view bytes;  // without a wrapper or an object around them
  // Nothing if the bitcode is from before LLVM 3.8, or from a compiler that numbers its versions itself.
  std::optional<LlvmVersion> version;
  bool is_too_old = false;  // for `read_outline`
};
// The file must be one for which `may_hold_bitcode` is true.
Contents inspect(const SourceFile& file);

// Fills an empty module with all but the bodies of its functions, which wait in `Module::unread_bodies`.
void read_outline(const SourceFile& source, Module& module, OldIntrinsics old = OldIntrinsics::kUpgrade);

// The same bytes, as a file whose messages name functions and instructions instead of lines.
SourceFile with_named_places(const SourceFile& file);

}  // namespace theriac::bitcode
