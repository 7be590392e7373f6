// The shape that loop passes expect, and what they all ask about a loop.
#pragma once

#include <vector>

#include "cfg/loops.h"
#include "passes/pass.h"

namespace theriac {

// Gives each loop a preheader, one latch and exit blocks of its own, unless an edge that cannot be split
// is in the way.
const LoopInfo& prepare_loops(PassContext& context);

// Whether `prepare_loops` could give the loop a preheader and one latch.
inline bool is_prepared(const LoopInfo& loops, LoopId loop) {
  return loops.preheader(loop) && loops.latch(loop);
}

// An irreducible cycle is no loop, so even an innermost loop may hold one, and run a block twice in an
// iteration.
bool holds_irreducible_cycle(const Function& fn, const LoopInfo& loops, LoopId loop);

// The instructions of the loop that something outside of it uses, a phi of an exit block included.
std::vector<InstId> values_used_outside(const Function& fn, const LoopInfo& loops, LoopId loop);

// What an instruction of the loop holds when the loop is left, computed before the loop.
struct ExitValue {
  LoopId loop;
  InstId original;
  Value computed;
};
// Makes the code outside of each loop use the computed value. This takes a scan of the function.
void replace_uses_outside(PassContext& context, const LoopInfo& loops, std::span<const ExitValue> values);

// The sum of `duplication_cost` over the loop's blocks.
uint32_t loop_size(const Function& fn, const LoopInfo& loops, LoopId loop, uint32_t limit);

// The number in a hint such as "llvm.loop.unroll.count".
std::optional<uint64_t> hinted_number(const Function& fn, const LoopInfo& loops, LoopId loop,
                                      std::string_view name);
// Adds a hint, with a number if there is one, to the hints on a latch's branch.
void add_hint(Editor& edit, InstId branch, std::string_view name, Value number = {});

// A batch of edits on one LoopInfo may change only loops that do not contain each other.
class LoopClaims {
 public:
  explicit LoopClaims(const LoopInfo& loops) : loops_(loops), is_taken_(loops.id_limit()) {}

  // Whether neither the loop nor one inside it is claimed. Ask from the innermost loops outwards.
  bool is_free(LoopId loop) const { return !is_taken_[loop]; }
  void claim(LoopId loop) {
    for (; loop && !is_taken_[loop]; loop = loops_.parent(loop)) is_taken_[loop] = true;
  }

 private:
  const LoopInfo& loops_;
  IdVector<LoopId, bool> is_taken_;
};

// A remark about a whole loop stands at the start of its source range.
Place place_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop);

}  // namespace theriac
