#include "base/error.h"

#include <system_error>

namespace theriac {

SystemError::SystemError(const std::string& what_failed, int error_number)
    : std::runtime_error(what_failed + ": " + std::generic_category().message(error_number)) {}

}  // namespace theriac
