#include "interp/report.h"

#include <array>
#include <charconv>

#include "base/float.h"
#include "base/function_ref.h"
#include "interp/names.h"
#include "interp/scalar.h"
#include "ir/debug_info.h"
#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

// The most lines that a report spends on a list of calls, or on the history of a value.
constexpr size_t kMaxLines = 16;

template <typename Number, typename... Base>
std::string number_text(Number number, Base... base) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, base...).ptr};
}

std::string source_line(const MetadataTable& metadata, MetadataId id) {
  const Location location = metadata.location(id);
  const std::string_view file = file_name_of(metadata, location.scope);
  if (location.line == 0 || file.empty()) return "";
  return " (" + std::string(file) + ":" + std::to_string(location.line) + ":" +
         std::to_string(location.column) + ")";
}

std::string source_line(Place place) {
  return !place.inst ? "" : source_line(place.fn->module().metadata, place.fn->location(place.inst));
}

std::string instruction_line(Place place) {
  return !place.inst ? "" : "  " + FunctionPrinter(*place.fn).bare_instruction(place.inst) + "\n";
}

// Leaves out the middle of a long list.
std::string abridged(size_t count, FunctionRef<std::string(size_t)> line) {
  std::string text;
  for (size_t i = 0; i < count; ++i) {
    if (count > kMaxLines + 1 && i == kMaxLines / 2) {
      text += "  ... " + std::to_string(count - kMaxLines) + " more\n";
      i = count - kMaxLines / 2;
    }
    text += line(i);
  }
  return text;
}

// A value with undef or poison bits. One with some poison is a string of bits, such as 01up.
std::string format_unknown(const Scalar& scalar) {
  if (scalar.poison.is_all_ones()) return "poison";
  if (scalar.has_poison()) {
    std::string text = semantics::to_bit_string({scalar.bits, scalar.poison});
    const WideInt undef = scalar.undef();
    for (uint32_t i = 0; i < text.size(); ++i) {
      if (undef.bit(i)) text[text.size() - 1 - i] = 'u';
    }
    return text;
  }
  if (scalar.unknown.is_all_ones()) return "undef";
  return "0x" + (scalar.bits & ~scalar.unknown).to_hex_string() + " with the undef bits 0x" +
         scalar.unknown.to_hex_string();
}

}  // namespace

std::string Reporter::position(Place place) const {
  if (place.fn == nullptr) return source_.name();
  return source_.position(place.inst ? place.fn->annotations(place.inst).source_offset
                                     : place.fn->global().source_offset);
}

std::string Reporter::format(Operand value) {
  const Type& type = layouts_.types()[value.type];
  if (layouts_.cells(value.type) == 0) return "void";
  if (type.is_vector() || type.is_aggregate()) {
    std::string text;
    for (uint64_t i = 0; i < type.element_count(); ++i) {
      text += (i == 0 ? "" : ", ") + format({value.cells, type.element_at(i)});
      value.cells += layouts_.cells(type.element_at(i));
    }
    return type.is_vector() ? "<" + text + ">" : "{" + text + "}";
  }
  const Scalar scalar = Scalar::read(value.cells, static_cast<uint32_t>(type.bits));
  if (!scalar.unknown.is_zero()) return format_unknown(scalar);
  if (type.is_float()) {
    const Float real(type.format, scalar.bits);
    return real.is_computable() ? number_text(real.to_double()) : "0x" + scalar.bits.to_hex_string();
  }
  if (value.type == kI1) return scalar.bits.is_zero() ? "false" : "true";
  return type.is_pointer() ? format_pointer(value.cell()) : scalar.bits.to_signed_string();
}

std::string Reporter::format_pointer(const Cell& pointer) {
  const Object* object = memory_.find(pointer);
  if (object == nullptr) return pointer.bits == 0 ? "null" : "0x" + number_text(pointer.bits, 16);
  return "offset " + std::to_string(static_cast<int64_t>(pointer.bits - object->base)) + " of " +
         object->description();
}

std::string Reporter::describe_operands() {
  if (stack_.empty() || stack_.is_decoding() || !stack_.top().is_at_instruction()) return "";
  const Frame& frame = stack_.top();
  FunctionPrinter printer(frame.fn());
  std::string text;
  for (const Value value : frame.fn().operands(frame.op().inst)) {
    if (value.is_local()) text += "    " + printer.value(value) + " = " + format(frame[value]) + "\n";
  }
  return text;
}

std::string Reporter::describe_history(uint32_t origin) const {
  const std::vector<const PoisonHistory::Step*> steps = history_.steps_to(origin);
  return abridged(steps.size(), [&](size_t i) {
    const PoisonHistory::Step& step = *steps[i];
    return position(step.place) + (i == 0 ? ": note: poison created: " : ": note: then ") + step.text +
           source_line(step.place) + "\n" + instruction_line(step.place);
  });
}

std::string Reporter::describe_call(Place place) const {
  // A position in bitcode names the function itself, though by its symbol.
  const std::string name = function_text(module_, place.fn->id());
  const bool is_named =
      name.starts_with('@') && source_.file_at(place.fn->annotations(place.inst).source_offset).is_binary();
  return (is_named ? "  at " : "  in " + name + " at ") + position(place) + source_line(place) + "\n";
}

std::string Reporter::describe_stack() const {
  const std::string calls = abridged(stack_.depth(), [&](size_t i) {
    return describe_call(stack_.frames()[stack_.depth() - 1 - i].place());
  });
  return stack_.thread() == 0 || stack_.empty()
             ? calls
             : calls + "  in thread " + std::to_string(stack_.thread()) + "\n";
}

std::string Reporter::describe_remarks(std::span<const Remark> remarks) const {
  const auto place_of = [&](const Trace& trace) {
    return Place{trace.function ? module_[trace.function].body.get() : nullptr, trace.inst};
  };
  std::string text;
  for (const Remark& remark : remarks) {
    const Place place = place_of(remark.trace);
    text += position(place) + ": note: " + remark.text + source_line(place) + "\n" + instruction_line(place);
    std::vector<Place> calls;
    for (Trace call = remark.trace; remark.shows_calls && call.function; call = stack_.caller_of(call))
      calls.push_back(place_of(call));
    text += abridged(calls.size(), [&](size_t i) { return describe_call(calls[i]); });
  }
  return text;
}

std::string Reporter::describe_step() {
  const Place place = stack_.here();
  return "@" + std::string(place.fn->global().name) + ":" + instruction_line(place) + describe_operands();
}

std::string Reporter::describe_stop(std::string_view severity, const std::string& message, uint32_t origin) {
  const Place place = stack_.here();
  return position(place) + ": " + std::string(severity) + ": " + message + "\n" + instruction_line(place) +
         describe_operands() + describe_stack() + describe_history(origin);
}

}  // namespace theriac::interp
