// Reads a block of constants, of the module or of a function.
//
// A constant may name one that comes later in its block. So those with operands wait until the block ends,
// and are then built from the inside out.
#pragma once

#include <vector>

#include "base/small_vector.h"
#include "bitcode/read/tables.h"

namespace theriac::bitcode {

struct BlockAddress {
  GlobalId function;
  uint64_t block = 0;
  uint32_t offset = 0;
};
BlockAddress read_block_address(const ModuleTables& tables, Record& record);

class ConstantReader {
 public:
  struct Findings {
    bool has_old_expressions = false;  // see compat/old_expressions.h
    bool has_large_constants = false;  // see Extent::kFreeParts
    std::vector<BlockAddress> block_addresses;
    HashMap<Value, Extent> extents;
  };

  ConstantReader(const ModuleTables& tables, Numbered<Value>& values)
      : tables_(tables), module_(tables.module), values_(values), cursor_(tables.stream) {}

  // Appends the constants to the values.
  void read(const BlockPlace& place);
  // Of the last block.
  Findings& findings() { return findings_; }

 private:
  struct Waiting {
    TypeId type;
    uint32_t code = 0;  // zero unless it is still to be built
    uint32_t offset = 0;
    size_t first_operand = 0;
    size_t operand_count = 0;
  };
  // A constant that is being built.
  struct Draft {
    Record record;
    TypeId type;
    SmallVector<Value> operands;
    Extent extent;
  };

  // Returns no value if the constant has operands.
  Value read_leaf(Record& record, TypeId type);
  Value read_integer(Record& record, TypeId type);
  Value read_float(Record& record, TypeId type);
  Value read_string(Record& record, TypeId type);
  Value read_data(Record& record, TypeId type);
  Value read_assembly(Record& record);

  Value finished(uint64_t number, const Record& user);
  void add_operand(Draft& draft);
  void add_typed_operand(Draft& draft);
  Value build(Draft& draft);
  Value build_aggregate(Draft& draft);
  Value build_address(Draft& draft);
  Value build_pointer_authentication(Draft& draft);
  Value build_operation(Draft& draft);
  Value expression(Draft& draft, const Operation& operation, std::string_view range = {});
  Value as_splat(const Draft& shuffle);

  const ModuleTables& tables_;
  Module& module_;
  Numbered<Value>& values_;
  Cursor cursor_;
  Findings findings_;

  size_t first_number_ = 0;
  std::vector<Waiting> waiting_;  // for each constant of the block
  std::vector<uint64_t> waiting_operands_;
  unsigned depth_ = 0;
};

}  // namespace theriac::bitcode
