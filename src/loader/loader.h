// Puts a program together for the interpreter: its own files, and as much of the standard libraries of C++
// and Rust as they reach. The C library is not linked, because the interpreter has models of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "link/archive.h"
#include "link/linker.h"

namespace theriac::loader {

class Program {
 public:
  // IR or an archive. Throws LinkError or SystemError, as `link` does.
  void add(const SourceFile& file);

  // Whether the files so far define `main`, and all that they use and no standard library has.
  bool is_complete() const;
  bool main_has_parameters() const;

  // May be called once.
  link::Linked link();
  // Afterwards: why a standard library that the program needs is missing, in whole lines. A run that never
  // calls into that library is none the worse for it.
  const std::string& notes() const { return notes_; }

 private:
  std::vector<std::unique_ptr<Module>> modules_;
  std::vector<std::unique_ptr<link::Archive>> archives_;
  std::string notes_;
};

}  // namespace theriac::loader
