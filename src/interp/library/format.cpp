#include "interp/library/format.h"

#include <algorithm>
#include <cstdlib>

#include "text/printer.h"

namespace theriac::interp {

Format::Format(Call& call, size_t index, Passing passing) : call_(call), text_(call.string(index)) {
  if (passing == Passing::kInList) {
    collect_from_list(call[index + 1]);
    return;
  }
  if (call.site == nullptr)
    throw UndefinedBehavior{"@" + std::string(call.name) + " is called back with a wrong type"};
  for (size_t i = index + 1; i < call.count(); ++i)
    passed_.push_back({.type = call.operand(i).type, .cells = call.operand(i).cells});
}

// Memory has no types, so these come from the call that passed the arguments, which must still be in
// progress.
void Format::collect_from_list(const Cell& list) {
  Machine& machine = call_.library.machine;
  const Cell next = call_.library.read_word(list.plus(Variadics::kNextArgumentField));
  known(next, "the va_list is");
  const Object* area = machine.memory().find(next);
  const std::span<const Frame> frames = machine.stack().frames();
  const auto owner = std::find_if(frames.rbegin(), frames.rend(), [&](const Frame& frame) {
    return area != nullptr && frame.site != nullptr && frame.variadic_arguments.bits == area->base;
  });
  if (owner == frames.rend()) throw UndefinedBehavior{"the va_list does not belong to a call in progress"};
  for (const Variadics::Slot& slot :
       Variadics::slots(machine.module(), *owner->site, owner->fn().argument_count())) {
    if (area->base + slot.offset >= next.bits)
      passed_.push_back({slot.type, next.plus(area->base + slot.offset - next.bits)});
  }
}

std::string Format::take_literal() {
  const size_t start = std::exchange(at_, std::min(text_.find('%', at_), text_.size()));
  return text_.substr(start, at_ - start);
}

bool Format::begin_conversion() {
  start_ = at_;
  return accept('%');
}

bool Format::accept(char c) {
  const bool found = !is_at_end() && text_[at_] == c;
  at_ += found ? 1 : 0;
  return found;
}

std::string Format::take(const char* characters) {
  const size_t start = std::exchange(at_, std::min(text_.find_first_not_of(characters, at_), text_.size()));
  return text_.substr(start, at_ - start);
}

size_t Format::take_position() {
  const size_t start = at_;
  const std::string digits = take("0123456789");
  if (!digits.empty() && accept('$')) return std::strtoul(digits.c_str(), nullptr, 10);
  at_ = start;
  return 0;
}

uint32_t Format::integer_size(const std::string& length) {
  if (length.empty()) return kIntBytes;
  if (length == "hh" || length == "h") return length == "h" ? 2 : 1;
  return length.size() == 1 || length == "ll" ? 8 : 0;
}

void Format::reject() const {
  throw UndefinedBehavior{"'" + text_.substr(start_, std::max(at_, start_ + 2) - start_) +
                          "' is no conversion of @" + std::string(call_.name)};
}

std::string Format::take_conversion(const char* letters) {
  const size_t start = at_;
  if (is_at_end()) reject();
  const char letter = text_[at_++];
  if (std::strchr(letters, letter) == nullptr) reject();
  if (letter == '[') {
    accept('^');
    const size_t end = text_.find(']', at_ + 1);
    if (end == std::string::npos) reject();
    at_ = end + 1;
  }
  return text_.substr(start, at_ - start);
}

int Format::star_argument() {
  const size_t position = take_position();
  const size_t index = position != 0 ? position - 1 : next_;
  return static_cast<int>(
      argument(index < passed_.size() && passed_[index].type == kI64 ? kI64 : kI32, position)->bits);
}

const Cell* Format::argument(TypeId type, size_t position) {
  Machine& machine = call_.library.machine;
  const size_t index = position != 0 ? position - 1 : next_++;
  if (index >= passed_.size())
    throw UndefinedBehavior{"@" + std::string(call_.name) + " has no argument left for " + conversion()};
  const Passed& passed = passed_[index];
  const auto is_address = [](TypeId id) { return id == kPtr || id == kI64; };
  if (passed.type != type && !(is_address(passed.type) && is_address(type))) {
    throw UndefinedBehavior{conversion() + " needs an argument of type " +
                            print_type(machine.module(), type) + ", but @" + std::string(call_.name) +
                            " gets one of type " + print_type(machine.module(), passed.type)};
  }
  if (passed.cells == nullptr) machine.access().load(passed.address, passed.type, kUnaligned, loaded_.data());
  const Cell* cells = passed.cells != nullptr ? passed.cells : loaded_.data();
  for (uint32_t i = 0; i < machine.layouts().cells(type); ++i)
    known(cells[i], "the argument for a conversion is");
  return cells;
}

}  // namespace theriac::interp
