// How a value of each type divides into cells, and where those lie in memory. For example, {i8, i128} has
// three pieces: 8 bits at bit 0, and 64 bits each at bits 128 and 192. Padding has no cells.
#pragma once

#include <memory>
#include <vector>

#include "interp/cell.h"
#include "ir/module.h"

namespace theriac::interp {

struct Layout {
  // What one cell holds.
  struct Piece {
    uint64_t bit_offset = 0;
    uint32_t width = 0;
    uint32_t lane_width = 0;  // of the scalar that starts here; zero if the piece continues one
    bool is_pointer = false;
    bool is_byte = false;    // it keeps the poison of each bit, and the provenance of a pointer
    bool is_packed = false;  // it shares bytes with the other lanes of a vector
  };

  uint32_t cells() const { return static_cast<uint32_t>(pieces.size()); }

  std::vector<Piece> pieces;
  uint64_t size = 0;  // the bytes that a store writes
};

// Computes each layout when it is first needed. The references stay valid.
class Layouts {
 public:
  explicit Layouts(const Module& module) : module_(module) {}

  // Throws Failure for a type that the interpreter cannot model.
  const Layout& of(TypeId type);
  uint32_t cells(TypeId type) { return of(type).cells(); }
  const TypeTable& types() const { return module_.types; }

 private:
  void add_pieces(Layout& layout, TypeId type, uint64_t bit_offset, bool is_packed) const;

  const Module& module_;
  IdVector<TypeId, std::unique_ptr<Layout>> known_;
};

}  // namespace theriac::interp
