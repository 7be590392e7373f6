// Chooses the debug records that are worth keeping when a body is stored.
//
// Inlining copies a record for every parameter of every small function, and then most of that code folds
// away. Without pruning, the records and their locations are most of a C++ module. A record is left out if
//
// - no instruction is left of the inlined call that its variable belongs to. A back end makes no scope for
//   such a call, and so has no place for the variable;
// - a later record at the same point describes the same bits, or an earlier one in the block says the same;
// - it takes a value from a variable that never has one. One such record stays, so that a debugger can still
//   say that the variable was optimized out.
//
// A debugger uses only the scope and the inlined call of a record's location. So a record takes over the
// location of an instruction that agrees with it in those two, and its own need not be printed.
#pragma once

#include <span>
#include <vector>

#include "base/hash_map.h"
#include "ir/function.h"

namespace theriac {

// A body that no pass has edited keeps all its records, so that the input is printed back as it was.
enum class RedundantRecords : uint8_t { kKeep, kDrop };

class RecordPruner {
 public:
  struct Entry {
    BlockId block;
    InstId after;  // none at the start of the block
    DebugRecord record;
    uint32_t first_operand = 0;
    uint32_t operand_count = 0;
    uint32_t previous = 0;  // one more than the index of the variable's entry before this one
    bool is_kept = true;
  };

  // The records in layout order. Operands that were erased are salvaged.
  std::span<const Entry> prune(const Function& fn, RedundantRecords redundant);
  std::span<const Value> operands(const Entry& entry) const {
    return std::span(operands_).subspan(entry.first_operand, entry.operand_count);
  }

 private:
  // A scope or a variable, within one inlined call.
  using Instance = uint64_t;
  struct History {
    uint32_t last = 0;  // one more than the index of its last entry
    bool has_value = false;
  };

  void find_live_scopes();
  void add_record(BlockId block, InstId after, RecordId id);
  MetadataId shared_location(MetadataId location, const Location& place);
  bool adds_information(const Entry& entry);
  bool is_unavailable(const Entry& entry) const;
  void drop_records_without_values(const History& history);

  const Function* fn_ = nullptr;
  bool drops_ = false;
  std::vector<Entry> entries_;
  std::vector<Value> operands_;
  IdSet<MetadataId> live_calls_;
  HashMap<Instance, MetadataId> shared_locations_;
  std::pair<Instance, MetadataId> last_shared_;  // neighbors mostly have the same scope
  HashMap<Instance, uint32_t> history_numbers_;
  std::vector<History> histories_;
};

}  // namespace theriac
