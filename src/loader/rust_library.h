// Rust's standard library, from the bitcode that rustc ships in its rlibs for link-time optimization.
#pragma once

#include <deque>
#include <span>
#include <string>

#include "link/archive.h"

namespace theriac::loader {

// By its mangling, old or new.
bool is_rust_symbol(std::string_view name);

class RustLibrary : public link::Library {
 public:
  // The program decides whether a panic unwinds or aborts.
  explicit RustLibrary(std::span<const std::unique_ptr<Module>> program);

  std::unique_ptr<Module> next_member(std::string_view symbol) override;
  // Empty unless the linked module still lacks a symbol of Rust's.
  std::string note(const Module& linked) const;

 private:
  void open();

  bool may_unwind_ = false;
  bool is_open_ = false;
  std::string folder_;
  std::deque<link::Archive> crates_;
  std::string obstacle_;
};

}  // namespace theriac::loader
