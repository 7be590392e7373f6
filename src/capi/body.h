// One function's body as the C interface sees it: its handles, its editor, and what has been computed from
// it.
#pragma once

#include <theriac.h>

#include <optional>
#include <vector>

#include "analysis/analyses.h"
#include "analysis/hoisting.h"
#include "capi/handles.h"
#include "capi/iterations.h"
#include "capi/promises.h"
#include "explain/access_names.h"
#include "ir/editor.h"
#include "text/printer.h"

namespace theriac::capi {

// The verdicts on all instructions of one loop, each on the assumption that those before it have moved if
// they can.
struct HoistingVerdicts {
  BlockId header;
  Hoisting hoisting;
  HashMap<InstId, HoistVerdict> verdicts;
  uint32_t version = 0;  // of the body, for which they hold
};

class Body {
 public:
  Body(Function& function, uint32_t ticket, uint32_t module_ticket)
      : fn(function),
        function_(function),
        editor_(function),
        ticket_(ticket),
        module_ticket_(module_ticket) {}

  uint32_t ticket() const { return ticket_; }
  // Each gives null for none.
  theriac_value handle(Value value) const;
  theriac_value handle(InstId id) const { return id ? handle(Value(id)) : nullptr; }
  theriac_block handle(BlockId block) const;
  theriac_loop handle(LoopId loop);
  theriac_edge handle(Edge edge) const {
    return {handle(edge.block), handle(fn.successor(edge.block, edge.index)), edge.index};
  }
  // A function that converts any of those.
  auto to_handle() {
    return [this](auto item) { return handle(item); };
  }

  Analyses& analyses() { return analyses_ ? *analyses_ : analyses_.emplace(fn); }
  // For a change that the function's versions do not show, such as one to the attributes of a callee.
  void forget_analyses();
  FunctionPrinter& printer();
  const AccessNames& access_names();
  // `edits` counts those of the whole module.
  Iterations& iterations(const ShapeFinder& shapes, uint32_t edits);
  HoistingVerdicts& hoisting(LoopId loop);
  // Spares `hoisting` a new scan of the loop, if the edit that was just made has done as a verdict allows.
  void note_move(InstId id, uint32_t version_before);

  // Each once. The IR has no use lists, and an index that had to be rebuilt after each edit would make a pass
  // quadratic. So edits add to this one, and it drops outdated entries when it is asked.
  std::vector<InstId> users(InstId id);
  void note_use(InstId user, Value operand);
  void forget_users() { users_.clear(); }

  // Whether it handles exceptions in the manner of Windows.
  bool has_funclets();

  Editor& editor() { return editor_; }
  bool is_edited() const { return fn.versions().body != first_version_; }
  // Goes back to a copy of the function.
  void restore(const Function& copy);

  const Function& fn;
  // What edits have dropped already, so that the next one need not look again.
  Breach lost_promises;
  bool has_lost_tail_marks = false;

 private:
  template <typename T>
  struct Versioned {
    bool is_for(const Function& function) const { return value && version == function.versions().body; }

    std::optional<T> value;
    uint32_t version = 0;
  };

  Function& function_;
  Editor editor_;  // never asked to erase what is dead, so that only what the user erases goes away
  uint32_t ticket_;
  uint32_t module_ticket_;
  uint32_t first_version_ = fn.versions().body;
  std::optional<bool> has_funclets_;
  std::optional<Analyses> analyses_;
  Versioned<FunctionPrinter> printer_;
  Versioned<AccessNames> access_names_;
  Versioned<Iterations> iterations_;
  HashMap<BlockId, std::unique_ptr<HoistingVerdicts>> hoisting_;  // by header
  BlockId last_hoisting_;                        // the header of the loop that was asked about last
  IdVector<InstId, std::vector<InstId>> users_;  // empty until it is needed
};

}  // namespace theriac::capi
