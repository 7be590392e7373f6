#include "ir/data_layout.h"

#include <charconv>
#include <stdexcept>

namespace theriac {
namespace {

using Alignment = DataLayout::Alignment;
using Fields = std::vector<std::string_view>;

constexpr uint32_t kNumberLimit = 1U << 24;

void require(bool condition, const char* complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

Fields split(std::string_view text, char separator) {
  Fields parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

uint32_t number(std::string_view text) {
  uint32_t result = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), result);
  require(parsed.ec == std::errc() && parsed.ptr == text.data() + text.size() && result < kNumberLimit,
          "expected a number below 2^24");
  return result;
}

uint32_t size_in_bits(std::string_view text) {
  const uint32_t bits = number(text);
  require(bits != 0, "a size cannot be zero");
  return bits;
}

Align alignment(std::string_view text) {
  const uint32_t bits = number(text);
  require(bits >= 8 && bits < 65536 && std::has_single_bit(bits),
          "an alignment must be 8 times a power of two");
  return Align::of(bits / 8);
}

Align alignment_or_zero(std::string_view text) { return text == "0" ? Align{} : alignment(text); }

// Reads `abi[:preferred]`, which begins at `fields[first]`.
Alignment alignments(uint32_t bits, const Fields& fields, size_t first) {
  require(fields.size() > first, "the ABI alignment is missing");
  const Align abi = bits == 0 ? alignment_or_zero(fields[first]) : alignment(fields[first]);
  const Align preferred = fields.size() > first + 1 ? alignment(fields[first + 1]) : abi;
  require(preferred >= abi, "the preferred alignment is below the ABI alignment");
  return {bits, abi, preferred};
}

Alignment natural(uint64_t bits) {
  const Align align = std::min(Align::of(std::bit_ceil((bits + 7) / 8)), Align{Align::kMaxLog2});
  return {static_cast<uint32_t>(bits), align, align};
}

Alignment exact_or_natural(const std::vector<Alignment>& table, uint64_t bits) {
  const auto found = std::ranges::find(table, bits, &Alignment::bits);
  return found != table.end() ? *found : natural(bits);
}

void set_entry(std::vector<Alignment>& table, std::string_view size, const Fields& fields) {
  require(fields.size() <= 3, "there are too many fields");
  const Alignment entry = alignments(size_in_bits(size), fields, 1);
  std::erase_if(table, [&](Alignment old) { return old.bits == entry.bits; });
  table.insert(std::ranges::lower_bound(table, entry.bits, {}, &Alignment::bits), entry);
}

}  // namespace

DataLayout::DataLayout()
    : aggregate_{0, Align::of(1), Align::of(8)},
      pointers_{{.size = natural(64), .index_bits = 64}},
      integers_{natural(8), natural(16), natural(32), {64, Align::of(4), Align::of(8)}} {}

std::optional<std::string> DataLayout::parse(std::string_view text) {
  *this = DataLayout();
  text_ = text;
  if (text.empty()) return std::nullopt;
  for (const std::string_view specification : split(text, '-')) {
    try {
      parse_specification(specification);
    } catch (const std::invalid_argument& error) {
      return "in '" + std::string(specification) + "' of the data layout, " + error.what();
    }
  }
  for (const uint32_t space : non_integral_spaces_) pointer_entry(space).non_integral = true;
  return std::nullopt;
}

void DataLayout::parse_specification(std::string_view specification) {
  const Fields fields = split(specification, ':');
  require(!fields[0].empty(), "the specification is empty");
  const std::string_view head = fields[0].substr(1);
  if (fields[0] == "ni") {
    for (size_t i = 1; i < fields.size(); ++i) non_integral_spaces_.push_back(size_in_bits(fields[i]));
    return;
  }
  if (specification == "ve") {
    vectors_align_like_elements_ = true;
    return;
  }
  switch (specification[0]) {
    case 'e':
    case 'E':
      require(specification.size() == 1, "the byte order takes no fields");
      big_endian_ = specification[0] == 'E';
      break;
    case 'S':
      // No pass needs the stack's alignment, but it must be well formed.
      if (head != "0") alignment(head);
      break;
    case 'P': program_space_ = number(head); break;
    case 'G': globals_space_ = number(head); break;
    case 'A': alloca_space_ = number(head); break;
    case 'p': parse_pointer(head, fields); break;
    case 'i': set_entry(integers_, head, fields); break;
    case 'f': set_entry(floats_, head, fields); break;
    case 'v': set_entry(vectors_, head, fields); break;
    case 'a': aggregate_ = alignments(0, fields, 1); break;
    case 'n':
      native_integers_ = {size_in_bits(head)};
      for (size_t i = 1; i < fields.size(); ++i) native_integers_.push_back(size_in_bits(fields[i]));
      break;
    case 'F':
      require(head.starts_with('i') || head.starts_with('n'), "expected 'Fi' or 'Fn'");
      alignment(head.substr(1));
      break;
    case 'm':
      require(fields.size() == 2 && fields[1].size() == 1 && fields[1].find_first_of("elmoxwa") == 0,
              "the mangling is unknown");
      break;
    case 's': break;  // obsolete, and without effect
    default: require(false, "the first letter is unknown");
  }
}

void DataLayout::parse_pointer(std::string_view head, const Fields& fields) {
  require(fields.size() >= 3 && fields.size() <= 5, "expected p[space]:size:abi[:preferred[:index]]");
  const std::string_view flags = head.substr(0, head.find_first_not_of("uezo"));
  head.remove_prefix(flags.size());
  require(flags.find('z') == flags.npos || flags.find('o') == flags.npos,
          "null cannot be both all zeros and all ones");
  std::string_view name;
  if (const size_t open = head.find('('); open != std::string_view::npos && head.ends_with(')')) {
    name = head.substr(open + 1, head.size() - open - 2);
    head = head.substr(0, open);
  }
  Pointer& entry = pointer_entry(head.empty() ? 0 : number(head));
  entry.size = alignments(size_in_bits(fields[1]), fields, 2);
  entry.index_bits = fields.size() == 5 ? size_in_bits(fields[4]) : entry.size.bits;
  // Where null is all ones, the passes must not take it for the address zero.
  entry.non_integral = flags.find_first_of("ueo") != flags.npos;
  entry.name = name;
  require(entry.index_bits <= entry.size.bits, "the index is wider than the pointer");
}

DataLayout::Pointer& DataLayout::pointer_entry(uint32_t address_space) {
  const auto found = std::ranges::find(pointers_, address_space, &Pointer::address_space);
  if (found != pointers_.end()) return *found;
  return pointers_.emplace_back(Pointer{address_space, pointers_[0].size, pointers_[0].index_bits});
}

const DataLayout::Pointer& DataLayout::pointer(uint32_t address_space) const {
  const auto found = std::ranges::find(pointers_, address_space, &Pointer::address_space);
  return found != pointers_.end() ? *found : pointers_[0];
}

std::optional<uint32_t> DataLayout::address_space_named(std::string_view name) const {
  if (name == "A") return alloca_space_;
  if (name == "G") return globals_space_;
  if (name == "P") return program_space_;
  const auto found = std::ranges::find(pointers_, name, &Pointer::name);
  if (name.empty() || found == pointers_.end()) return std::nullopt;
  return found->address_space;
}

Alignment DataLayout::integer(uint32_t bits) const {
  const auto found = std::ranges::lower_bound(integers_, bits, {}, &Alignment::bits);
  return found != integers_.end() ? *found : integers_.back();
}

Alignment DataLayout::floating(uint32_t bits) const { return exact_or_natural(floats_, bits); }

Alignment DataLayout::vector(uint64_t bits) const { return exact_or_natural(vectors_, bits); }

Alignment DataLayout::vector(uint64_t bits, Alignment element) const {
  const bool follows_element =
      vectors_align_like_elements_ && std::ranges::count(vectors_, bits, &Alignment::bits) == 0;
  return follows_element ? element : vector(bits);
}

bool DataLayout::is_native_integer(uint32_t bits) const {
  return std::ranges::find(native_integers_, bits) != native_integers_.end();
}

uint32_t DataLayout::widest_native_integer() const {
  return native_integers_.empty() ? 0 : std::ranges::max(native_integers_);
}

}  // namespace theriac
