#include "passes/simplify/library_calls.h"

#include <bit>

#include "analysis/library.h"
#include "base/small_vector.h"
#include "ir/builder.h"
#include "semantics/fold_address.h"

namespace theriac::simplify {
namespace {

// The bytes from a constant address to the end of its array.
std::optional<std::string_view> constant_bytes(const Module& module, Value pointer) {
  if (!pointer.is_constant()) return std::nullopt;
  const ConstantAddress address = split_address(module, pointer);
  if (!address.base.is_global() || !module[address.base.global()].is_constant ||
      !module.has_definitive_initializer(address.base.global()))
    return std::nullopt;
  const Value contents = module[address.base.global()].initializer;
  const Type& type = module.types[module.type_of_constant(contents)];
  if (!type.is_array() || type.element != kI8 || static_cast<uint64_t>(address.offset) >= type.count)
    return std::nullopt;
  if (module.constants.is_zero(contents)) return std::string_view("\0", 1);
  if (module.constants.kind(contents) != ConstantKind::kBytes) return std::nullopt;
  return module.constants[contents].bytes.substr(static_cast<size_t>(address.offset));
}

std::optional<std::string_view> constant_string(const Module& module, Value pointer) {
  const std::optional<std::string_view> bytes = constant_bytes(module, pointer);
  return bytes && bytes->find('\0') != bytes->npos ? std::optional(bytes->substr(0, bytes->find('\0')))
                                                   : std::nullopt;
}

constexpr unsigned kMaxSignDepth = 6;

// Whether the float is never less than zero. It may be a NaN.
bool is_never_negative(const Function& fn, Value value, unsigned depth) {
  if (const std::optional<WideInt> bits = fn.constants().float_bits(value)) return !bits->is_negative();
  if (!value.is_local() || depth == 0) return false;
  const std::span<const Value> operands = fn.operands(value.inst());
  const auto holds_of = [&](size_t i) { return is_never_negative(fn, operands[i], depth - 1); };
  const auto holds_of_product = [&](size_t i) {
    return operands[i] == operands[i + 1] || (holds_of(i) && holds_of(i + 1));
  };
  const Intrinsic intrinsic = intrinsic_of(fn, value);
  switch (fn.op_of(value)) {
    case Opcode::kUIToFP: return true;
    case Opcode::kFPExt: return holds_of(0);
    case Opcode::kFAdd: return holds_of(0) && holds_of(1);
    case Opcode::kFMul: return holds_of_product(0);
    default:
      return intrinsic == Intrinsic::kFAbs || intrinsic == Intrinsic::kSqrt ||
             (intrinsic == Intrinsic::kFMulAdd && holds_of_product(1) && holds_of(3));
  }
}

Intrinsic exact_intrinsic_for(Library id) {
  switch (id) {
    case Library::kFAbs: return Intrinsic::kFAbs;
    case Library::kFloor: return Intrinsic::kFloor;
    case Library::kCeil: return Intrinsic::kCeil;
    case Library::kTrunc: return Intrinsic::kTrunc;
    case Library::kRound: return Intrinsic::kRound;
    case Library::kRint: return Intrinsic::kRint;
    case Library::kNearbyInt: return Intrinsic::kNearbyInt;
    case Library::kCopySign: return Intrinsic::kCopySign;
    default: return Intrinsic::kNone;
  }
}

class CallSimplifier {
 public:
  CallSimplifier(Editor& edit, InstId call)
      : edit_(edit),
        fn_(edit.function()),
        module_(edit.module()),
        call_(call),
        arguments_(CallRef(fn_, call).arguments()),
        builder_(edit, call) {}

  Value run(Library id) {
    using enum Library;
    switch (id) {
      case kMemcpy:
      case kMemmove:
        builder_.transfer(id == kMemcpy ? Intrinsic::kMemCpy : Intrinsic::kMemMove, arguments_[0], {},
                          arguments_[1], {}, arguments_[2]);
        return arguments_[0];
      case kMemset:
        builder_.fill(arguments_[0], {}, builder_.resize(arguments_[1], kI8, false), arguments_[2]);
        return arguments_[0];
      case kMemcmp:
      case kBcmp: return compare_memory();
      case kStrlen: return string(0) ? number(string(0)->size()) : Value{};
      case kStrcmp: return string(0) && string(1) ? order(*string(0), *string(1)) : Value{};
      case kStrcpy: return copy_string();
      case kPrintf: return is_unused() ? print() : Value{};
      case kFprintf: return is_unused() ? print_to_file() : Value{};
      case kFree:
      case kDelete: return fn_.constants().is_zero(arguments_[0]) ? erased() : Value{};
      case kAbs:
        if (fn_.type_of(arguments_[0]) != fn_[call_].type) return {};
        return builder_.intrinsic(Intrinsic::kAbs, fn_[call_].type, {arguments_[0], kTrue});
      case kSqrt:
        return sets_errno() && !is_never_negative(fn_, arguments_[0], kMaxSignDepth)
                   ? Value{}
                   : with_own_flags(builder_.intrinsic(Intrinsic::kSqrt, fn_[call_].type, arguments_));
      case kPow: return square();
      default: {
        const Intrinsic intrinsic = exact_intrinsic_for(id);
        return intrinsic == Intrinsic::kNone
                   ? Value{}
                   : with_own_flags(builder_.intrinsic(intrinsic, fn_[call_].type, arguments_));
      }
    }
  }

 private:
  std::optional<std::string_view> string(size_t argument) const {
    return constant_string(module_, arguments_[argument]);
  }
  Value number(size_t value) const {
    return module_.constants.integer(fn_[call_].type, static_cast<int64_t>(value));
  }
  Value size(size_t value) const {
    return module_.constants.integer(module_.types.integer(module_.types.index_width(kPtr)),
                                     static_cast<int64_t>(value));
  }
  Value order(std::string_view a, std::string_view b) const {
    return module_.constants.integer(fn_[call_].type, std::clamp(a.compare(b), -1, 1));
  }
  bool is_unused() const { return fn_[call_].use_count == 0; }
  bool sets_errno() const { return CallRef(fn_, call_).memory() != MemoryEffects::none(); }

  Value erased() {
    edit_.erase(call_);
    return call_;
  }

  Value with_own_flags(InstId id) {
    edit_.set_flags(id, fn_[call_].flags);
    return id;
  }

  // Calls another function instead, if the library has it.
  Value replace_by(Library id, std::initializer_list<Value> arguments) {
    const GlobalId callee = declare_library_function(fn_, id);
    const auto type_of = [&](Value value) { return fn_.type_of(value); };
    if (!callee ||
        !std::ranges::equal(arguments, module_.types[module_[callee].value_type].members, {}, type_of))
      return {};
    builder_.call(callee, arguments);
    return erased();
  }

  // Named after the format, so that every thread asks for the same.
  Value without_newline(std::string_view text) {
    const ConstantAddress format = split_address(module_, arguments_[0]);
    const std::string name = std::string(module_[format.base.global()].name) + ".line";
    if (format.offset != 0 || module_[format.base.global()].name.empty()) return {};
    const Value contents = module_.constants.bytes(std::string(text.substr(0, text.size() - 1)) + '\0');
    const GlobalId line = module_.find_or_create({.name = name,
                                                  .linkage = Linkage::kPrivate,
                                                  .unnamed_addr = UnnamedAddr::kGlobal,
                                                  .is_definition = true,
                                                  .is_constant = true,
                                                  .align = Align{},
                                                  .address_type = fn_.type_of(arguments_[0]),
                                                  .value_type = fn_.type_of(contents),
                                                  .initializer = contents});
    return constant_string(module_, line) == text.substr(0, text.size() - 1) ? Value(line) : Value{};
  }

  Value print() {
    const std::optional<std::string_view> format = string(0);
    if (!format) return {};
    if (arguments_.size() == 2 && *format == "%s\n") return replace_by(Library::kPuts, {arguments_[1]});
    if (arguments_.size() == 2 && *format == "%c") return replace_by(Library::kPutchar, {arguments_[1]});
    if (format->find('%') != format->npos) return {};
    if (format->empty()) return erased();
    if (format->size() == 1)
      return replace_by(Library::kPutchar, {number(static_cast<unsigned char>(format->front()))});
    const Value line = format->ends_with('\n') ? without_newline(*format) : Value{};
    return line ? replace_by(Library::kPuts, {line}) : Value{};
  }

  Value print_to_file() {
    const std::optional<std::string_view> format = string(1);
    if (!format) return {};
    if (arguments_.size() == 3 && *format == "%s")
      return replace_by(Library::kFputs, {arguments_[2], arguments_[0]});
    if (format->find('%') != format->npos) return {};
    return replace_by(Library::kFwrite, {arguments_[1], size(format->size()), size(1), arguments_[0]});
  }

  Value copy_string() {
    const std::optional<std::string_view> text = string(1);
    if (!text) return {};
    builder_.transfer(Intrinsic::kMemCpy, arguments_[0], {}, arguments_[1], {}, size(text->size() + 1));
    return arguments_[0];
  }

  Value compare_memory() {
    const std::optional<uint64_t> length = module_.constants.unsigned_value(arguments_[2]);
    if (length == 0U || arguments_[0] == arguments_[1]) return number(0);
    if (!length) return {};
    const std::optional<std::string_view> left = constant_bytes(module_, arguments_[0]);
    const std::optional<std::string_view> right = constant_bytes(module_, arguments_[1]);
    if (left && right && left->size() >= *length && right->size() >= *length)
      return order(left->substr(0, *length), right->substr(0, *length));
    const auto load = [&](size_t argument) {
      return builder_.load(TypeId(static_cast<uint32_t>(8 * *length)), arguments_[argument], {});
    };
    if (*length == 1) {
      const Value first = builder_.resize(load(0), fn_[call_].type, false);
      return builder_.binary(Opcode::kSub, first, builder_.resize(load(1), fn_[call_].type, false),
                             Flags::kNsw);
    }
    // If only equality is asked for, the order of the bytes does not matter.
    const InstId test = fn_.as(Opcode::kICmp, fn_.next(call_));
    if (*length > 8 || !std::has_single_bit(*length) || !fn_.has_one_use(call_) || !test ||
        !is_equality(fn_[test].predicate()) || fn_.operand(test, 0) != call_ ||
        !module_.constants.is_zero(fn_.operand(test, 1)))
      return {};
    const Value first = load(0);
    return builder_.resize(builder_.compare(Predicate::kNe, first, load(1)), fn_[call_].type, false);
  }

  Value square() {
    return is_square_by_pow(fn_, call_) && !sets_errno()
               ? with_own_flags(builder_.binary(Opcode::kFMul, arguments_[0], arguments_[0]))
               : Value{};
  }

  Editor& edit_;
  const Function& fn_;
  Module& module_;
  InstId call_;
  SmallVector<Value, 4> arguments_;
  Builder builder_;
};

}  // namespace

Value simplify_library_call(Editor& edit, InstId call) {
  const Library id = library_function(edit.function(), call);
  return id == Library::kNone || id == Library::kOther ? Value{} : CallSimplifier(edit, call).run(id);
}

}  // namespace theriac::simplify
