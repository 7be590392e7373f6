#include "base/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <span>

#include "base/error.h"
#include "base/file_descriptor.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only some C libraries declare it

namespace theriac {
namespace {

// Nameless files stand in for pipes: neither side can block the other, and no signal can arise.
FileDescriptor scratch_file(std::string_view contents) {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/theriac-XXXXXX";
  FileDescriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (!file) throw SystemError("cannot create a temporary file", errno);
  unlink(path.c_str());
  for (size_t done = 0; done < contents.size();) {
    const ssize_t count =
        pwrite(file.number(), contents.data() + done, contents.size() - done, static_cast<off_t>(done));
    if (count < 0) throw SystemError("cannot write a temporary file", errno);
    done += static_cast<size_t>(count);
  }
  return file;
}

std::string contents_of(const FileDescriptor& file) {
  std::string text;
  std::array<char, 1 << 14> chunk{};
  while (const ssize_t count =
             pread(file.number(), chunk.data(), chunk.size(), static_cast<off_t>(text.size()))) {
    if (count < 0) throw SystemError("cannot read a temporary file", errno);
    text.append(chunk.data(), static_cast<size_t>(count));
  }
  return text;
}

std::vector<char*> argument_vector(const std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

pid_t spawn(const std::vector<std::string>& command, std::span<const FileDescriptor> streams) {
  std::vector<char*> arguments = argument_vector(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (size_t i = 0; i < streams.size(); ++i) {
    if (streams[i]) posix_spawn_file_actions_adddup2(&actions, streams[i].number(), static_cast<int>(i));
  }
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw SystemError("cannot run '" + command[0] + "'", error);
  return child;
}

int wait_for(pid_t child, const std::string& name) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw SystemError("cannot wait for '" + name + "'", errno);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

ProcessResult capture(const std::vector<std::string>& command, FileDescriptor input) {
  const std::array streams = {std::move(input), scratch_file(""), scratch_file("")};
  return {.status = wait_for(spawn(command, streams), command[0]),
          .output = contents_of(streams[STDOUT_FILENO]),
          .errors = contents_of(streams[STDERR_FILENO])};
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command, std::string_view input) {
  return capture(command, scratch_file(input));
}

ProcessResult run_capturing(const std::vector<std::string>& command) { return capture(command, {}); }

std::optional<std::string> find_on_path(const std::string& name) {
  const char* variable = std::getenv("PATH");
  std::string_view folders = variable != nullptr ? variable : "";
  while (!folders.empty()) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
    std::string path = std::string(folder.empty() ? "." : folder) + "/" + name;
    if (access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

int run_attached(const std::vector<std::string>& command) { return wait_for(spawn(command, {}), command[0]); }

void replace_process(const std::vector<std::string>& command) {
  execvp(command.at(0).c_str(), argument_vector(command).data());
  throw SystemError("cannot run '" + command[0] + "'", errno);
}

}  // namespace theriac
