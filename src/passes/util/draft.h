// Instructions that are planned as the replacement of a root, and made only if that pays. A rewrite can so
// build its result without first working out what it would cost.
#pragma once

#include <initializer_list>
#include <span>

#include "base/small_vector.h"
#include "ir/editor.h"
#include "ir/views.h"

namespace theriac {

// The operands of an instruction, or the arguments of a call.
inline std::span<const Value> inputs_of(const Function& fn, InstId id) {
  return fn.operands(id).subspan(fn[id].op == Opcode::kCall ? argument_position(0) : 0);
}
// Whether the value is a call of an intrinsic that only computes, and promises nothing but its flags.
bool is_plain_arithmetic_call(const Function& fn, Value value);

class Draft {
 public:
  // An existing value, a planned instruction, or nothing.
  class Item {
   public:
    Item() = default;
    Item(Value value) : value_(value) {}
    Item(InstId id) : value_(id) {}
    explicit operator bool() const { return value_ || step_ != 0; }
    friend bool operator==(Item, Item) = default;
    // None if the item is only planned.
    Value value() const { return value_; }

   private:
    friend class Draft;
    Value value_;
    uint32_t step_ = 0;  // counted from one
  };

  Draft(Editor& edit, InstId root) : edit_(edit), fn_(edit.function()), root_(root) {}

  // Constants are folded. If an operand is nothing, so is the result.
  Item add(const Operation& operation, std::span<const Item> operands,
           Intrinsic intrinsic = Intrinsic::kNone);
  Item add(const Operation& operation, std::initializer_list<Item> operands,
           Intrinsic intrinsic = Intrinsic::kNone) {
    return add(operation, std::span(operands), intrinsic);
  }
  // The operation or intrinsic of the model, with another type and other flags.
  Item add_like(InstId model, TypeId type, Flags flags, std::span<const Item> operands);
  Item add_like(InstId model, Flags flags, std::initializer_list<Item> operands) {
    return add_like(model, fn_[model].type, flags, std::span(operands));
  }

  // How many instructions fewer the root's block has with this result.
  int gain(Item result) const;
  // The replacement of the root, or none if there is no result or too little gain.
  Value commit(Item result, int least_gain = 1);

 private:
  struct Step {
    Operation operation;
    Intrinsic intrinsic;
    SmallVector<Item, 3> operands;
    Value made;
  };

  void collect(Item item, SmallVector<Item, 16>& reached) const;
  Value make(Item item);

  Editor& edit_;
  const Function& fn_;
  InstId root_;
  SmallVector<Step, 4> steps_;
};

}  // namespace theriac
