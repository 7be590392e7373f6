#include "capi/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <vector>

#include "base/strings.h"
#include "capi/errors.h"
#include "ir/spellings.h"
#include "ir/type_rules.h"

namespace theriac::capi {
namespace {

// The words after the opcode may come in any order. Each is taken out as it is understood.
class Modifiers {
 public:
  explicit Modifiers(std::string_view text) {
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words_.back().size())))
      words_.push_back(text.substr(0, text.find(' ')));
  }

  std::string_view take_first() { return words_.empty() ? "" : take(words_.begin()); }
  // The first word that is among the spellings, as its position there.
  template <typename Enum>
  std::optional<Enum> take_one_of(std::span<const std::string_view> spellings) {
    const auto word = std::ranges::find_first_of(words_, spellings);
    if (word == words_.end()) return std::nullopt;
    return static_cast<Enum>(std::ranges::find(spellings, take(word)) - spellings.begin());
  }
  Flags take_flags(Opcode op) {
    Flags flags = Flags::kNone;
    for (const MaskSpelling& flag : kFlagWords) {
      if (has(allowed_flags(op), Flags(flag.bits)) && std::erase(words_, flag.word) != 0)
        flags |= Flags(flag.bits);
    }
    return flags;
  }
  std::optional<Align> take_alignment() {
    const auto word = std::ranges::find(words_, "align");
    if (word == words_.end()) return std::nullopt;
    const auto next = words_.erase(word);
    const std::string_view digits = next == words_.end() ? "" : take(next);
    uint64_t bytes = 0;
    if (std::from_chars(digits.begin(), digits.end(), bytes).ptr != digits.end() ||
        !std::has_single_bit(bytes) || bytes > uint64_t{1} << Align::kMaxLog2)
      misuse("'align' needs a power of two");
    return Align::of(bytes);
  }
  void finish(Opcode op) const {
    if (!words_.empty()) misuse(quoted(opcode_name(op)) + " does not take " + quoted(words_[0]));
  }

 private:
  std::string_view take(std::vector<std::string_view>::iterator word) {
    const std::string_view taken = *word;
    words_.erase(word);
    return taken;
  }

  std::vector<std::string_view> words_;
};

struct Arity {
  size_t least;
  size_t most;
};

// Nothing for what `theriac_insert` does not make.
std::optional<Arity> arity_of(Opcode op) {
  using enum Opcode;
  if (is_binary(op) || is_compare(op)) return Arity{2, 2};
  if (is_cast(op)) return Arity{1, 1};
  switch (op) {
    case kFence: return Arity{0, 0};
    case kAlloca: return Arity{0, 1};
    case kFNeg:
    case kFreeze:
    case kLoad: return Arity{1, 1};
    case kExtractElement:
    case kStore:
    case kAtomicRmw: return Arity{2, 2};
    case kSelect:
    case kInsertElement:
    case kShuffleVector:
    case kCmpXchg: return Arity{3, 3};
    case kPhi: return Arity{0, SIZE_MAX};
    case kGetElementPtr: return Arity{1, SIZE_MAX};
    case kExtractValue: return Arity{2, SIZE_MAX};
    case kInsertValue: return Arity{3, SIZE_MAX};
    default: return std::nullopt;
  }
}

void check_shape(const Function& fn, Opcode op, TypeId type, size_t count) {
  using enum Opcode;
  const std::string name = quoted(opcode_name(op));
  const std::optional<Arity> arity = arity_of(op);
  if (!arity)
    misuse(name + " cannot be inserted in this way; calls and terminators have functions of their own");
  if (count < arity->least || count > arity->most) {
    misuse(fmt::format("{} takes {}{} operands, not {}", name, arity->least,
                       arity->least == arity->most ? "" : " or more", count));
  }
  const bool needs_type = is_cast(op) || op == kLoad || op == kPhi || op == kAlloca || op == kGetElementPtr;
  if (needs_type != static_cast<bool>(type)) misuse(name + (needs_type ? " needs a type" : " takes no type"));
  if (type && !fn.types()[type].sized) throw InputError(0, name + " needs a type with a size");
}

// A load, a store, an atomic operation or a fence.
void read_access(const Function& fn, Modifiers& words, std::span<const Value> operands,
                 Operation& operation) {
  using enum Opcode;
  const Opcode op = operation.op;
  const TypeId accessed = op == kLoad    ? operation.type
                          : op == kFence ? kI8
                                         : fn.type_of(operands[op == kStore ? 0 : 1]);
  const Type& layout = fn.types()[accessed];
  AccessInfo access;
  if (op == kAtomicRmw) {
    const std::optional<RmwOperation> update = words.take_one_of<RmwOperation>(kRmwWords);
    if (!update) misuse("'atomicrmw' needs an operation, as in 'atomicrmw add monotonic'");
    access.operation = *update;
  }
  const bool is_atomic = words.take_one_of<int>(std::array<std::string_view, 1>{"atomic"}) || op >= kCmpXchg;
  if (is_atomic) access.ordering = words.take_one_of<Ordering>(kOrderingWords).value_or(Ordering::kSeqCst);
  if (op == kCmpXchg)
    access.failure_ordering = words.take_one_of<Ordering>(kOrderingWords).value_or(Ordering::kSeqCst);
  const bool is_word =
      std::has_single_bit(layout.store_size()) && layout.store_size() >> Align::kMaxLog2 == 0;
  if (op != kFence)
    access.align = words.take_alignment().value_or(is_atomic && is_word ? Align::of(layout.store_size())
                                                                        : layout.abi_align);
  operation.extra = access.pack();
  operation.type = op == kCmpXchg                 ? fn.types().structure(std::array{accessed, kI1})
                   : op == kStore || op == kFence ? kVoid
                                                  : accessed;
}

}  // namespace

Operation read_operation(const Function& fn, std::string_view words, TypeId type,
                         std::span<const Value> operands) {
  Modifiers modifiers(words);
  const std::string_view first = modifiers.take_first();
  const std::optional<Opcode> op = opcode_named(first);
  if (!op) misuse(quoted(first) + " is not an instruction");
  check_shape(fn, *op, type, operands.size());
  Operation operation{*op, type, modifiers.take_flags(*op)};
  if (is_compare(*op)) {
    const std::optional<Predicate> predicate = predicate_named(*op, modifiers.take_first());
    if (!predicate) misuse("a comparison needs a predicate, as in 'icmp slt' or 'fcmp olt'");
    operation.extra = static_cast<uint32_t>(*predicate);
  }
  if (*op == Opcode::kGetElementPtr) operation.extra = type.index();
  if (is_pure(*op)) {
    const Typing typing = type_of_operation(fn.module(), &fn, operation, operands);
    if (typing.error != nullptr) throw InputError(0, quoted(first) + " " + typing.error);
    operation.type = typing.type;
  } else if (*op == Opcode::kAlloca) {
    operation.extra =
        AllocaInfo{type, modifiers.take_alignment().value_or(fn.types()[type].preferred_align)}.pack();
    operation.type = fn.types().pointer(fn.module().layout().alloca_address_space());
  } else if (*op != Opcode::kPhi) {
    read_access(fn, modifiers, operands, operation);
  }
  modifiers.finish(*op);
  return operation;
}

Flags read_flags(Opcode op, std::string_view words) {
  Modifiers modifiers(words);
  const Flags flags = modifiers.take_flags(op);
  modifiers.finish(op);
  return flags;
}

}  // namespace theriac::capi
