#pragma once

#include <string>

#include "interp/library/library.h"

namespace theriac::interp {

// Up to the first zero, or `limit` characters.
std::wstring read_wide_string(Library& library, const Cell& address, uint64_t limit = UINT64_MAX);

}  // namespace theriac::interp
