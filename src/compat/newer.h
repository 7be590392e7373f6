// Input from a version of LLVM that is later than any known one.
#pragma once

#include "base/error.h"
#include "base/source.h"
#include "compat/version.h"

namespace theriac {

// The error, with a note of that cause if the text names such a producer. It works on the text, because the
// error may have come before the metadata was read.
InputError blaming_newer_producer(const InputError& error, const SourceFile& source);
InputError blaming_newer_producer(const InputError& error, LlvmVersion producer);

}  // namespace theriac
