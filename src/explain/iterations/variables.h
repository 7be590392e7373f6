// What the user's variables hold at the start of each loop's header.
//
// A name is only right for a value if the variable still holds it there. So each header gets a load of the
// variables around it, a probe, and the promotion of the stack slots shows what each probe reads. A variable
// of optimized code has only debug records; it gets a slot, and each record becomes a store.
#pragma once

#include <deque>

#include "cfg/loops.h"
#include "explain/iterations/scopes.h"
#include "explain/iterations/source_types.h"
#include "ir/editor.h"

namespace theriac::iterations {

// A number or pointer in a stack slot.
struct SlotVariable {
  InstId slot;
  int64_t offset = 0;
  TypeId type;
  SourceObject source;         // the name is empty if there is none
  bool is_artificial = false;  // the compiler has made it up, or it belongs to an inlined function
  MetadataId node;             // in the debug information, unless it is artificial
};

struct Holder {
  const SlotVariable* variable = nullptr;
  Value value;
  bool is_in_scope = true;
};

class SlotVariables {
 public:
  struct Declaration {
    SourceObject source;
    BlockId block;
    bool is_artificial = false;
    MetadataId node;  // null if it is artificial
  };

  explicit SlotVariables(const MetadataTable& metadata) : scopes_(metadata) {}

  // The analyses are those of the function as it is.
  void add_probes(Editor& edit, const DominatorTree& dominators, const LoopInfo& loops);
  // Call this once the slots are promoted.
  void read_probes(Editor& edit);

  // Those that are used nearest to the loop's tests come first.
  std::span<const Holder> holders_at(BlockId header) const { return holders_[header]; }
  // Null unless debug information says that this is the address of a variable.
  const Declaration* declaration_of(Value address) const { return declarations_.find(address); }
  bool has_source_names() const { return has_source_names_; }
  // Whether the name of the variable or global at this address means something else at the loop.
  bool is_hidden(Value address, std::string_view name, BlockId header) const;

 private:
  void read_record(Editor& edit, RecordId id, InstId place);
  void store_record(Editor& edit, RecordId id, const Declaration& declaration, InstId place);
  const SlotVariable* variable_used_by(const Function& fn, InstId id);
  std::vector<const SlotVariable*> variables_near(const Function& fn, const DominatorTree& dominators,
                                                  const LoopInfo& loops, LoopId loop);

  std::deque<SlotVariable> variables_;
  HashMap<std::tuple<InstId, int64_t, TypeId>, const SlotVariable*> by_place_;
  HashMap<Value, Declaration> declarations_;
  HashMap<std::pair<MetadataId, MetadataId>, const SlotVariable*> by_record_;  // variable and inlined call
  IdVector<BlockId, std::vector<Holder>> holders_;
  Scopes scopes_;
  HashMap<BlockId, MetadataId> places_;  // of the loops in the source, by their headers
  bool has_source_names_ = false;
};

}  // namespace theriac::iterations
