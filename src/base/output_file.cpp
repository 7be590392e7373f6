#include "base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <utility>

#include "base/error.h"

namespace theriac {
namespace {

// The temporary files that exist now. Global, because a signal handler takes no arguments.
std::array<std::atomic<const char*>, 8> unfinished_files;

void replace_unfinished_file(const char* old_path, const char* new_path) {
  for (auto& slot : unfinished_files) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

// Unlike realpath, this accepts a link to a file that does not exist yet.
std::string follow_links(std::string path) {
  std::array<char, PATH_MAX> buffer{};
  for (int links = 0; links < kMaxLinks; ++links) {
    const ssize_t size = readlink(path.c_str(), buffer.data(), buffer.size());
    if (size <= 0) break;
    path = buffer[0] == '/' ? "" : folder_of(path);
    path.append(buffer.data(), static_cast<size_t>(size));
  }
  return path;
}

}  // namespace

void remove_unfinished_files() {
  for (const auto& slot : unfinished_files) {
    if (const char* path = slot.load()) unlink(path);
  }
}

void write_file(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status{};
  if (path_ == "-" || path_ == "/dev/stdout") {
    path_ = "<stdout>";
    file_ = FileDescriptor(dup(STDOUT_FILENO));
  } else if (stat(path_.c_str(), &status) != 0) {
    if (errno == ENOENT) open_temporary();
  } else if (!S_ISREG(status.st_mode)) {
    file_ = FileDescriptor(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (access(path_.c_str(), W_OK) == 0) {
    open_temporary();
    fchmod(file_.number(), status.st_mode & 0777);
  }
  if (!file_) fail();
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  replace_unfinished_file(temporary_.c_str(), nullptr);
}

void OutputFile::open_temporary() {
  target_ = follow_links(path_);
  const std::string stem = folder_of(target_) + ".theriac-" + std::to_string(getpid()) + "-";
  for (unsigned attempt = 0; !file_; ++attempt) {
    temporary_ = stem + std::to_string(attempt);
    file_ = FileDescriptor(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_ && errno != EEXIST) fail();
  }
  replace_unfinished_file(nullptr, temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.number(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
}

void OutputFile::commit() {
  if (!file_.close()) fail();
  if (temporary_.empty()) return;
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  replace_unfinished_file(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void OutputFile::fail() const {
  const int error_number = errno;
  throw SystemError("cannot write '" + path_ + "'", error_number);
}

}  // namespace theriac
