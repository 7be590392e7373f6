// The conversions of C++ that depend on types at run time, read from the `type_info` objects of the Itanium
// ABI.
#pragma once

#include <map>
#include <optional>

#include "interp/library/library.h"

namespace theriac::interp {

class TypeInfos {
 public:
  explicit TypeInfos(Library& library) : library_(library) {}

  // What a handler of the wanted type receives, if it takes an exception. Null stands for `catch (...)`.
  std::optional<Cell> match(const Cell& object, const Cell& type, const Cell& wanted);
  // `dynamic_cast`, which gives null if it fails.
  Cell cast(const Cell& object, const Cell& type, const Cell& wanted);
  // As the source spells it.
  std::string name_of(const Cell& type);

 private:
  struct Base {
    Cell type;
    int64_t offset = 0;  // for a virtual base, of the entry in the virtual table that has the offset
    bool is_virtual = false;
    bool is_public = true;
  };
  // A subobject, and one way to reach it. Even without an address, it is told apart from the others by the
  // last virtual base on that way, and its offset from there.
  struct Part {
    Cell address;
    uint64_t virtual_base = 0;
    int64_t offset = 0;
    bool is_public = true;
  };

  std::string_view symbol_of(const Cell& type);
  bool is_kind(const Cell& type, std::string_view kind);
  const std::vector<Base>& bases_of(const Cell& type);
  void find_parts(const Part& part, const Cell& type, const Cell& wanted, std::vector<Part>& found);
  std::vector<Part> parts_of(const Cell& object, const Cell& type, const Cell& wanted);
  std::optional<Cell> public_base(const Cell& object, const Cell& type, const Cell& wanted);
  std::optional<Cell> convert_pointer(const Cell& pointer, Cell type, Cell wanted);

  Library& library_;
  std::map<uint64_t, std::vector<Base>> bases_;  // by the address of the type
};

}  // namespace theriac::interp
