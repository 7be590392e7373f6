#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/align.h"

namespace theriac {

// The sizes and alignments of a target's primitive types. TypeTable derives the rest.
class DataLayout {
 public:
  struct Alignment {
    uint32_t bits = 0;  // of the type that this entry is for
    Align abi;
    Align preferred;
  };
  struct Pointer {
    uint32_t address_space = 0;
    Alignment size;
    uint32_t index_bits = 0;
    bool non_integral = false;
    std::string name;
  };

  // The LangRef's defaults.
  DataLayout();
  // Overrides the defaults with a `target datalayout` string. Returns what is wrong with it, if anything.
  std::optional<std::string> parse(std::string_view text);
  // The same for a layout that the module implies but does not state, which `text` then leaves out.
  void assume(std::string_view text) {
    parse(text);
    text_.clear();
  }

  const std::string& text() const { return text_; }
  bool big_endian() const { return big_endian_; }
  uint32_t program_address_space() const { return program_space_; }
  uint32_t globals_address_space() const { return globals_space_; }
  uint32_t alloca_address_space() const { return alloca_space_; }
  std::optional<uint32_t> address_space_named(std::string_view name) const;

  const Pointer& pointer(uint32_t address_space) const;
  Alignment integer(uint32_t bits) const;
  Alignment floating(uint32_t bits) const;
  Alignment vector(uint64_t bits) const;
  // The same, except under `ve`, where a vector of a size that is not listed is aligned like its element.
  Alignment vector(uint64_t bits, Alignment element) const;
  Alignment aggregate() const { return aggregate_; }

  bool is_native_integer(uint32_t bits) const;
  // Zero if the layout names none.
  uint32_t widest_native_integer() const;

 private:
  void parse_specification(std::string_view specification);
  void parse_pointer(std::string_view head, const std::vector<std::string_view>& fields);
  Pointer& pointer_entry(uint32_t address_space);

  std::string text_;
  bool big_endian_ = false;
  bool vectors_align_like_elements_ = false;
  uint32_t program_space_ = 0;
  uint32_t globals_space_ = 0;
  uint32_t alloca_space_ = 0;
  Alignment aggregate_;
  std::vector<Pointer> pointers_;
  std::vector<Alignment> integers_;  // by size, like the next two
  std::vector<Alignment> floats_;
  std::vector<Alignment> vectors_;
  std::vector<uint32_t> native_integers_;
  std::vector<uint32_t> non_integral_spaces_;
};

}  // namespace theriac
