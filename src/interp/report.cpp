// The history of poison, the trace, and the report of a stop.
#include <algorithm>
#include <charconv>
#include <cstdio>

#include "base/float.h"
#include "interp/machine.h"
#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

// A loop may make poison forever. Past this many steps, each instruction keeps only one.
constexpr size_t kMaxOrigins = 500'000;
constexpr size_t kMaxLines = 16;

template <typename Number, typename... Base>
std::string number_text(Number number, Base... base) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, base...).ptr};
}

std::string source_line(const MetadataTable& metadata, MetadataId id) {
  const Location location = metadata.location(id);
  const std::string_view file = metadata.field(metadata.node_field(location.scope, "file"), "filename");
  if (location.line == 0 || file.size() < 2) return "";
  return " (" + std::string(file.substr(1, file.size() - 2)) + ":" + std::to_string(location.line) + ":" +
         std::to_string(location.column) + ")";
}

std::string source_line(Place place) {
  return place.fn == nullptr ? "" : source_line(place.fn->module().metadata, place.fn->location(place.inst));
}

std::string instruction_line(Place place) {
  return place.fn == nullptr ? "" : "  " + FunctionPrinter(*place.fn).bare_instruction(place.inst) + "\n";
}

Place place_of(const Frame& frame) {
  const Function& fn = *frame.code->fn;
  const bool is_at_instruction = frame.next != frame.code->ops.data() && frame.op().inst;
  return {&fn, is_at_instruction ? frame.op().inst : fn.first(fn.entry())};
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

}  // namespace

Place Machine::here() const {
  return decoding_.fn != nullptr || frames_.empty() ? decoding_ : place_of(frames_.back());
}

void Machine::note_choice() {
  if (first_choice_.fn == nullptr) first_choice_ = here();
}

uint32_t Machine::create_poison(std::string reason) {
  const Place place = here();
  const auto next = static_cast<uint32_t>(origins_.size());
  if (next >= kMaxOrigins) {
    const uint64_t function = place.fn != nullptr ? place.fn->id().index() : 0;
    const auto [entry, is_new] = shared_origins_.emplace(function << 32 | place.inst.index(), next);
    if (!is_new) return entry->second;
    reason = "on one of its runs, " + reason;
  }
  origins_.push_back({place, 0, std::move(reason)});
  return next;
}

void Machine::trace_poison(Cell* cells, uint32_t count, std::string_view step) {
  for (Cell& cell : std::span(cells, count)) {
    if (cell.origin == 0 || origins_.size() >= kMaxOrigins) continue;
    origins_.push_back({here(), cell.origin, std::string(step)});
    cell.origin = static_cast<uint32_t>(origins_.size() - 1);
  }
}

uint64_t Machine::checkpoint() {
  if (settings_.max_steps != 0 && steps_granted_ >= settings_.max_steps)
    throw Failure{"the program is still running after " + std::to_string(settings_.max_steps) +
                  " steps (--max-steps)"};
  if (settings_.trace && frames_.back().op().inst) {
    const std::string line = "@" + std::string(here().fn->global().name) + ":" + instruction_line(here()) +
                             describe_operands(frames_.back());
    std::fputs(line.c_str(), stderr);
  }
  const uint64_t steps = settings_.trace ? 1 : settings_.max_steps != 0 ? settings_.max_steps : UINT64_MAX;
  steps_granted_ += steps;
  return steps;
}

std::string Machine::position(Place place) const {
  if (place.fn == nullptr) return source_.name();
  const LineAndColumn at = source_.locate(place.fn->annotations(place.inst).source_offset);
  return source_.name() + ":" + std::to_string(at.line) + ":" + std::to_string(at.column);
}

std::string Machine::format(Operand value) {
  const Type& type = types_[value.type];
  if (shape(value.type).cells() == 0) return "void";
  if (type.is_vector() || type.is_aggregate()) {
    std::string text;
    for (uint64_t i = 0; i < type.element_count(); ++i) {
      text += (i == 0 ? "" : ", ") + format({value.cells, type.element_at(i)});
      value.cells += shape(type.element_at(i)).cells();
    }
    return type.is_vector() ? "<" + text + ">" : "{" + text + "}";
  }
  const Scalar scalar = scalar_at(value.cells, static_cast<uint32_t>(type.bits));
  if (scalar.poison.is_all_ones()) return "poison";
  if (scalar.origin != 0) {
    std::string text = semantics::to_bit_string({scalar.bits, scalar.poison});
    for (uint32_t i = 0; i < text.size(); ++i) {
      if (scalar.unknown.bit(i) && !scalar.poison.bit(i)) text[text.size() - 1 - i] = 'u';
    }
    return text;
  }
  if (scalar.unknown.is_all_ones()) return "undef";
  if (!scalar.unknown.is_zero())
    return "0x" + (scalar.bits & ~scalar.unknown).to_hex_string() + " with the undef bits 0x" +
           scalar.unknown.to_hex_string();
  if (type.is_float()) {
    const Float real(type.format, scalar.bits);
    return real.is_computable() ? number_text(real.to_double()) : "0x" + scalar.bits.to_hex_string();
  }
  if (value.type == kI1) return scalar.bits.is_zero() ? "false" : "true";
  if (!type.is_pointer()) return scalar.bits.to_signed_string();
  const Object* object = memory_.find(*value.cells);
  if (object == nullptr) return value.cells->bits == 0 ? "null" : "0x" + number_text(value.cells->bits, 16);
  return "offset " + std::to_string(static_cast<int64_t>(value.cells->bits - object->base)) + " of " +
         object->description();
}

std::string Machine::describe_operands(const Frame& frame) {
  if (decoding_.fn != nullptr || frame.next == frame.code->ops.data() || !frame.op().inst) return "";
  const Function& fn = *frame.code->fn;
  FunctionPrinter printer(fn);
  std::string text;
  const uint32_t* next_register = frame.code->lists.data() + frame.op().list;
  for (const Value value : fn.operands(frame.op().inst)) {
    const Cell* cells = frame.registers + *next_register++;
    if (value.is_local())
      text += "    " + printer.value(value) + " = " + format({cells, fn.type_of(value)}) + "\n";
  }
  return text;
}

std::string Machine::describe_history(uint32_t origin) const {
  std::vector<const Origin*> steps;
  for (; origin != 0; origin = origins_[origin].previous) steps.push_back(&origins_[origin]);
  std::ranges::reverse(steps);
  return abridged(steps.size(), [&](size_t i) {
    const Origin& step = *steps[i];
    return position(step.place) + (i == 0 ? ": note: poison created: " : ": note: then ") + step.text +
           source_line(step.place) + "\n" + instruction_line(step.place);
  });
}

std::string Machine::describe_stack() const {
  return abridged(frames_.size(), [&](size_t i) {
    const Place place = place_of(frames_[frames_.size() - 1 - i]);
    return "  in @" + std::string(place.fn->global().name) + " at " + position(place) + source_line(place) +
           "\n";
  });
}

std::string Machine::describe_stop(std::string_view severity, const std::string& message, uint32_t origin) {
  std::string text =
      position(here()) + ": " + std::string(severity) + ": " + message + "\n" + instruction_line(here());
  if (!frames_.empty()) text += describe_operands(frames_.back());
  return text + describe_stack() + describe_history(origin);
}

}  // namespace theriac::interp
