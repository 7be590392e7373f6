#include "refine/concrete/describe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/float.h"
#include "semantics/poison/numbers.h"

namespace theriac::refine::concrete {
namespace {

// A long list or array is shown only in part.
constexpr size_t kMaxShownObjects = 200;
constexpr size_t kMaxShownElements = 1000;

std::string bytes_text(uint64_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

std::string float_text(const Float& real) {
  if (!real.is_computable() || real.is_nan()) return "NaN 0x" + real.bits().to_hex_string();
  if (real.format() == FloatFormat::kSingle) return fmt::format("{}", static_cast<float>(real.to_double()));
  const std::string text = fmt::format("{}", real.to_double());
  return real.convert_exactly(FloatFormat::kDouble)
             ? text
             : fmt::format("0x{} (about {})", real.bits().to_hex_string(), text);
}

std::string partly_known_text(const Datum& datum) {
  if (datum.poison.is_all_ones()) return "poison";
  if (datum.undef.is_all_ones()) return "undef";
  if (datum.poison.is_zero())
    return fmt::format("0x{} with the undef bits 0x{}", (datum.bits & ~datum.undef).to_hex_string(),
                       datum.undef.to_hex_string());
  std::string text = semantics::to_bit_string({datum.bits, datum.poison});
  for (uint32_t i = 0; i < text.size(); ++i) {
    if (datum.undef.bit(i) && !datum.poison.bit(i)) text[text.size() - 1 - i] = 'u';
  }
  return text;
}

// Where the anchor lies in its object.
std::string anchor_text(const Block& block) {
  const std::string kind =
      fmt::format("{}{}",
                  !block.is_alive      ? "a freed "
                  : !block.is_writable ? "a read-only "
                  : block.is_clipped   ? "a "
                                       : "an ",
                  block.is_clipped ? "large object" : "object of " + bytes_text(block.size()));
  const std::string address = fmt::format("address {:#x}, ", block.address);
  if (block.low > 0) return address + bytes_text(block.low) + " before " + kind;
  if (block.high < 0)
    return address + bytes_text(0 - static_cast<uint64_t>(block.high)) + " past the end of " + kind;
  if (block.is_clipped) return address + "in " + kind;
  return address + (block.low == 0 ? "the start of " : bytes_text(-block.low) + " into ") + kind;
}

}  // namespace

std::string type_text(const LaneType& type) {
  if (type.kind == LaneType::Kind::kPointer) return "ptr";
  return type.is_float() ? print_type(Module(), float_type(type.format)) : fmt::format("i{}", type.width);
}

Allocations allocations_of(const Run& run) {
  return [&run](uint32_t object) { return run.own[object - kFirstOwn].site; };
}

std::string Describer::name_of(uint32_t object, const Allocations& allocations) {
  if (is_own(object)) {
    const Site site = allocations ? allocations(object) : Site{};
    return site.fn != nullptr ? printer(*site.fn).value(site.inst) : "a local";
  }
  const auto [entry, is_new] = names_.try_emplace(object, input_.block(object).name);
  if (is_new) mentioned_.push_back(object);
  if (entry->second.empty()) entry->second = fmt::format("object {}", ++numbered_);
  return entry->second;
}

std::string Describer::text(const Datum& datum, const Allocations& allocations) {
  if (!datum.is_defined()) return partly_known_text(datum);
  if (datum.object != 0) {
    std::string name = name_of(datum.object, allocations);
    if (datum.bits.is_zero()) return name;
    return fmt::format("{} {} {}", name, datum.bits.is_negative() ? '-' : '+',
                       datum.bits.abs().to_unsigned_string());
  }
  if (datum.is_pointer())
    return datum.is_null() ? "null" : fmt::format("address {:#x} of no object", datum.bits.low_word());
  if (datum.type.is_float()) return float_text({datum.type.format, datum.bits});
  if (datum.type.width == 1) return datum.bits.is_one() ? "true" : "false";
  return datum.bits.to_signed_string();
}

std::string Describer::text(const Data& data, const Type& type, const Allocations& allocations) {
  std::string list;
  for (const Datum& datum : data) list += (list.empty() ? "" : ", ") + text(datum, allocations);
  return type.is_vector() ? "<" + list + ">" : type.is_aggregate() ? "{" + list + "}" : list;
}

Binding Describer::argument(const Function& fn, uint32_t position) {
  const InstId id = Function::argument(position);
  const Data& data = input_.arguments[position];
  const std::string value = text(data, fn.types()[fn[id].type]);
  return {printer(fn).typed_value(id),
          value == printer(fn).value(id) ? anchor_text(input_.block(data[0].object)) : value};
}

// Neighbors of one type share a line.
void Describer::add_contents(uint32_t object, std::vector<Binding>& lines) {
  const Datum* previous = nullptr;
  int64_t end = 0;
  size_t count = 0;
  for (const auto& [offset, datum] : input_.block(object).contents) {
    if (++count > kMaxShownElements) {
      lines.back().value += ", ...";
      return;
    }
    if (previous != nullptr && previous->type == datum.type && offset == end) {
      lines.back().value += ", " + text(datum);
    } else {
      lines.push_back({type_text(datum.type) + " at " + text(Datum::pointer(object, offset)), text(datum)});
    }
    previous = &datum;
    end = offset + datum.size();
  }
}

std::vector<Binding> Describer::memory() {
  for (uint32_t object = 1; object <= input_.blocks.size(); ++object) {
    if (input_.block(object).is_global() && !input_.block(object).contents.empty()) name_of(object, {});
  }
  std::vector<Binding> lines;
  for (size_t i = 0; i < std::min(mentioned_.size(), kMaxShownObjects); ++i) {
    const uint32_t object = mentioned_[i];
    if (input_.block(object).name.empty())
      lines.push_back({names_[object], anchor_text(input_.block(object))});
    add_contents(object, lines);
  }
  return lines;
}

std::vector<Binding> Describer::calls(const Run& run, const Allocations& allocations) {
  std::vector<Binding> lines;
  for (const auto& [site, answer] : run.answers) {
    std::vector<std::string> deeds;
    deeds.reserve(answer.stores.size());
    for (const Answer::Store& store : answer.stores) {
      deeds.push_back(fmt::format("writes {} {} to {}", type_text(store.value.type),
                                  text(store.value, allocations), text(store.place, allocations)));
    }
    for (const uint32_t object : answer.frees) deeds.push_back("frees " + name_of(object, allocations));
    if (answer.way != Answer::Way::kReturns)
      deeds.emplace_back(answer.way == Answer::Way::kHalts ? "never returns" : "unwinds");
    lines.push_back(
        {printer(*site.fn).bare_instruction(site.inst), fmt::format("{}", fmt::join(deeds, ", "))});
  }
  return lines;
}

}  // namespace theriac::refine::concrete
