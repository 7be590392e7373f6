#pragma once

#include <string>
#include <string_view>

#include "base/file_descriptor.h"

namespace theriac {

// The symbolic links that Linux follows in a row.
constexpr int kMaxLinks = 40;

// Where `-o` points. A regular file is replaced only by `commit`: until then the bytes go to a
// temporary file beside it, which an error removes. Standard output ("-"), devices
// and pipes are written in place. Every member throws SystemError on failure.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  // Not buffered: pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  void open_temporary();
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     // the path with symbolic links followed
  std::string temporary_;  // empty when writing in place, and once committed
  FileDescriptor file_;
};

// The same for a text that is complete.
void write_file(const std::string& path, std::string_view text);

// Removes the temporary file of each OutputFile. It is for a program's handler of fatal signals.
void remove_unfinished_files();

}  // namespace theriac
