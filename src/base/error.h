// The two ways in which a run fails through no fault of the program.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace theriac {

// A mistake at a byte offset of the text being read. `SourceFile::render` shows it to the user.
class InputError : public std::runtime_error {
 public:
  InputError(uint32_t offset, const std::string& message) : std::runtime_error(message), offset_(offset) {}

  uint32_t offset() const { return offset_; }

 private:
  uint32_t offset_;
};

// A file or a program that cannot be used. The message is complete, and names it.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  // Appends the description of an `errno` value.
  SystemError(const std::string& what_failed, int error_number);
};

}  // namespace theriac
