// Finds the bitcode in a file: all of it, what Apple's wrapper header points to, or a section of an object.
#pragma once

#include <string_view>

namespace theriac::bitcode {

// Whether the first bytes are those of bitcode, of the wrapper, or of an ELF, Mach-O, COFF or WebAssembly
// object.
bool may_hold_bitcode(std::string_view file);
// Whether the file was meant to be bitcode, but is empty, or was converted to some encoding of text.
bool is_spoiled_bitcode(std::string_view name, std::string_view text);
// A part of the file that begins with the magic number. Throws InputError if there is none.
std::string_view find_bitcode(std::string_view file);

}  // namespace theriac::bitcode
