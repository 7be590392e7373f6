// Simplifies calls of the C library by what the standard says that they do:
//
//   strlen("abc")      =>   3                      the result is known
//   memset(p, 0, n)    =>   llvm.memset            other passes understand the intrinsic
//   printf("hi\n")     =>   puts("hi")             a simpler function does the same
//
// This is sound only for a call that `library_function` has recognized, which takes `-fno-builtin` and the
// program's own definitions into account. A checking form such as `__memcpy_chk` loses its check only if that
// cannot fail, and a function that may set `errno` becomes an intrinsic only if this call does not set it.
#include "passes/simplify/library_calls.h"

#include <bit>

#include "analysis/constant_strings.h"
#include "analysis/float_range.h"
#include "analysis/library.h"
#include "base/small_vector.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "semantics/fold_address.h"

namespace theriac::simplify {
namespace {

// The intrinsic that can replace every call of the function. One that may set `errno` has none.
Intrinsic exact_intrinsic_for(Library id) {
  const Intrinsic intrinsic = intrinsic_for(id);
  const bool is_exact = intrinsic != Intrinsic::kNone && info(id).behavior.memory == MemoryEffects::none();
  return is_exact ? intrinsic : Intrinsic::kNone;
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
      case kMemcpyChk: return passes_check(arguments_[2]) ? run(kMemcpy) : Value{};
      case kMemmoveChk: return passes_check(arguments_[2]) ? run(kMemmove) : Value{};
      case kMemsetChk: return passes_check(arguments_[2]) ? run(kMemset) : Value{};
      case kStrcpyChk:
        return string(1) && passes_check(size(string(1)->size() + 1)) ? copy_string() : Value{};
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
      case kStrnlen:
        if (count(1) == 0U) return number(0);
        return string(0) && count(1) ? number(std::min<uint64_t>(string(0)->size(), *count(1))) : Value{};
      case kStrcmp: return compare_strings(UINT64_MAX);
      case kStrncmp: return count(2) ? compare_strings(*count(2)) : Value{};
      case kStrspn:
        return string(0) && string(1)
                   ? number(std::min(string(0)->find_first_not_of(*string(1)), string(0)->size()))
                   : Value{};
      case kStrstr: return string(0) && string(1) ? found_at(string(0)->find(*string(1))) : Value{};
      case kStrchr:
      case kStrrchr:
      case kMemchr: return find_byte(id);
      case kMempcpy:
        return is_unused() ? Value{}
                           : with_result(builder_.pointer_add(arguments_[0], arguments_[2], Flags::kNone));
      case kStpcpy: return end_of_copied_string(UINT64_MAX);
      case kStpncpy: return count(2) ? end_of_copied_string(*count(2)) : Value{};
      case kSprintf: return length_of_plain_format(1);
      case kSprintfChk: return length_of_plain_format(3);
      case kStrcpy: return copy_string();
      case kPrintf: return is_unused() ? print() : Value{};
      case kFprintf: return is_unused() ? print_to_file() : Value{};
      case kFree:
      case kDelete: return fn_.constants().is_zero(arguments_[0]) ? erased() : Value{};
      case kAbs:
        if (fn_.type_of(arguments_[0]) != fn_[call_].type) return {};
        return builder_.intrinsic(Intrinsic::kAbs, fn_[call_].type, {arguments_[0], kTrue});
      case kSqrt:
        return sets_errno() && !FloatRange::of(fn_, arguments_[0]).is_never_below_zero()
                   ? Value{}
                   : with_own_flags(builder_.intrinsic(Intrinsic::kSqrt, fn_[call_].type, arguments_));
      case kPow: return square();
      case kFindFirstSet: {
        const std::optional<WideInt> bits = module_.constants.integer_value(arguments_[0]);
        return bits ? number(bits->is_zero() ? 0 : bits->trailing_zeros() + 1) : Value{};
      }
      case kOther: return search_by_name(module_[CallRef(fn_, call_).callee()].name);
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
  // Whether the check of a function such as `__memcpy_chk` cannot fail. The last argument is the room at the
  // destination, or -1 if that is unknown.
  bool passes_check(Value length) const {
    const std::optional<WideInt> room = module_.constants.integer_value(arguments_.back());
    const std::optional<WideInt> needed = module_.constants.integer_value(length);
    return length == arguments_.back() || (room && (room->is_all_ones() || (needed && needed->ule(*room))));
  }
  std::optional<uint64_t> count(size_t argument) const {
    return module_.constants.unsigned_value(arguments_[argument]);
  }
  bool is_unused() const { return fn_[call_].use_count == 0; }
  bool sets_errno() const { return CallRef(fn_, call_).memory() != MemoryEffects::none(); }

  Value erased() {
    edit_.erase(call_);
    return call_;
  }

  // The call stays for its effects, as a copy that nothing uses.
  Value with_result(Value result) {
    edit_.insert_before(call_, edit_.clone(call_));
    return result;
  }
  // The place in the first argument, or null.
  Value found_at(size_t position) {
    if (position == std::string_view::npos) return module_.constants.zero(kPtr);
    return builder_.pointer_add(arguments_[0], static_cast<int64_t>(position), Flags::kNone);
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

  Value end_of_copied_string(uint64_t limit) {
    return string(1) && !is_unused() ? with_result(found_at(std::min<uint64_t>(string(1)->size(), limit)))
                                     : Value{};
  }

  Value length_of_plain_format(size_t argument) {
    const std::optional<std::string_view> format = string(argument);
    return format && format->find('%') == format->npos && !is_unused() ? with_result(number(format->size()))
                                                                       : Value{};
  }

  Value compare_strings(uint64_t limit) const {
    if (arguments_[0] == arguments_[1] || limit == 0) return number(0);
    return string(0) && string(1) ? order(string(0)->substr(0, limit), string(1)->substr(0, limit)) : Value{};
  }

  // The zero at the end of a string can be found too.
  Value find_byte(Library id) {
    const std::optional<std::string_view> bytes = constant_bytes(module_, arguments_[0]);
    const std::optional<uint64_t> length = id == Library::kMemchr ? count(2)
                                           : string(0) ? std::optional<uint64_t>(string(0)->size() + 1)
                                                       : std::nullopt;
    return find_byte(bytes, length, id == Library::kStrrchr);
  }
  // A search from the front stops at the first match, so it may be given more than the array holds.
  Value find_byte(std::optional<std::string_view> bytes, std::optional<uint64_t> length, bool finds_last) {
    if (length == 0U) return found_at(std::string_view::npos);
    if (!bytes || !count(1) || !length) return {};
    const auto byte = static_cast<char>(*count(1));
    const std::string_view searched = bytes->substr(0, *length);
    const size_t position = finds_last ? searched.rfind(byte) : searched.find(byte);
    return *length > bytes->size() && (finds_last || position == std::string_view::npos) ? Value{}
                                                                                         : found_at(position);
  }

  // The searches that have no id of their own.
  Value search_by_name(std::string_view name) {
    if (name == "memrchr") return find_byte(constant_bytes(module_, arguments_[0]), count(2), true);
    if ((name != "strcspn" && name != "strpbrk") || !string(0) || (!string(1) && !string(0)->empty()))
      return {};
    const size_t position = string(0)->find_first_of(string(1).value_or(""));
    return name == "strpbrk" ? found_at(position) : number(std::min(position, string(0)->size()));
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
    const std::optional<CompareRef> test = as_icmp(fn_, fn_.next(call_));
    if (*length > 8 || !std::has_single_bit(*length) || !fn_.has_one_use(call_) || !test ||
        !is_equality(test->predicate()) || test->left() != call_ || !module_.constants.is_zero(test->right()))
      return {};
    const Value first = load(0);
    return builder_.resize(builder_.compare(Predicate::kNe, first, load(1)), fn_[call_].type, false);
  }

  Value square() {
    if (!is_square_by_pow(fn_, call_) || sets_errno()) return {};
    // Two uses of undef could differ, and give a negative square.
    const Value base = builder_.freeze(arguments_[0]);
    return with_own_flags(builder_.binary(Opcode::kFMul, base, base));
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
  return id == Library::kNone ? Value{} : CallSimplifier(edit, call).run(id);
}

}  // namespace theriac::simplify
