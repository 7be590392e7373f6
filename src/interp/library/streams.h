// The program's open streams, which are the host's own.
#pragma once

#include <cstdio>
#include <map>

#include "base/file_descriptor.h"
#include "interp/library/library.h"

namespace theriac::interp {

class Streams {
 public:
  struct Stream {
    std::FILE* file = nullptr;
    // Of `fmemopen` and `open_memstream`: tells the program what has been written so far.
    std::function<void()> publish;
    // The lock, which each function holds while it works, and `flockfile` for longer.
    ThreadId owner = 0;
    uint32_t depth = 0;
  };

  explicit Streams(Library& library) : library_(library) {}
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  // Closes what is still open, and gives the interpreter its standard streams back.
  ~Streams();

  // The program's `FILE*`. Null stays null.
  Cell open(std::FILE* file, std::function<void()> publish = {});
  // Throws UndefinedBehavior unless the stream is open.
  Stream& operator[](const Cell& handle);
  int close(const Cell& handle, int (*close_file)(std::FILE*));
  // A thread may take the lock of a stream several times. `lock` waits for it, and `unlock` allows a stream
  // that has been closed meanwhile.
  bool try_lock(const Cell& handle);
  Stream& lock(const Cell& handle);
  void unlock(const Cell& handle);
  // In the child of a `fork`, the other threads will never unlock anything.
  void free_others_locks();
  // Drops what the buffers hold, as the end of a process does.
  void discard_output();
  // To be called before the program closes or replaces a descriptor, since the interpreter may still have to
  // report through that one.
  void preserve(int descriptor);

 private:
  Library& library_;
  std::map<uint64_t, Stream> streams_;
  std::map<int, FileDescriptor> preserved_;
};

// The stream that is an argument of a call, locked. Afterwards its flags show in the program's FILE, where
// the inline functions of glibc's headers look for them.
class StreamInUse {
 public:
  StreamInUse(Call& call, size_t index);
  StreamInUse(Library& library, const Cell& handle);
  StreamInUse(const StreamInUse& other) : StreamInUse(other.library_, other.handle_) {}
  StreamInUse& operator=(const StreamInUse&) = delete;
  ~StreamInUse();

  std::FILE* file() const { return file_; }
  // As `getc`, but signals are handled while it waits.
  int read_byte() const;
  // The same for `fread`, and for `fwrite`, which returns how many bytes it took.
  std::string read(size_t size) const;
  size_t write(std::string_view bytes) const;
  // Returns false, with `errno` set, if a signal has interrupted the wait.
  bool await_input() const;
  // Comes before the host may write the buffer out.
  void await_output() const;

 private:
  Library& library_;
  Cell handle_;
  std::FILE* file_;
};

// What the variable `stdin`, `stdout` or `stderr` holds now.
StreamInUse standard_stream(Library& library, std::string_view name);

}  // namespace theriac::interp
