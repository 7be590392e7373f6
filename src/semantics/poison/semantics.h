// The rival definitions of poison, by name. docs/semantics.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "semantics/operation.h"

namespace theriac::semantics {

// A position in the list of registry.h. The default is `value`, which is LLVM's.
class Semantics {
 public:
  Semantics() = default;
  static std::vector<Semantics> all();
  static std::optional<Semantics> named(std::string_view name);

  size_t index() const { return index_; }
  bool is_default() const { return index_ == 0; }
  std::string_view name() const;
  // See Definition.
  bool is_bitwise() const;

 private:
  explicit Semantics(size_t index) : index_(static_cast<uint8_t>(index)) {}

  uint8_t index_ = 0;
};

// What a run or a proof takes poison to be.
struct Dialect {
  Semantics semantics;
  bool fresh_memory_is_poison = false;  // and not undef
};

// Whether the definitions have a say in the operation. Floats and intrinsics follow `value` in all of them.
inline bool is_contested(const Operation& op) {
  return op.op != Opcode::kCall && !op.operand.is_float() && !op.result.is_float();
}

}  // namespace theriac::semantics
