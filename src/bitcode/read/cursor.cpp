#include "bitcode/read/cursor.h"

#include <fmt/format.h>

#include "base/error.h"

namespace theriac::bitcode {
namespace {

constexpr uint64_t kMaxWidth = 32;
constexpr uint64_t kMaxAbbreviationSize = 64;
// A literal takes no bits in a record. Beyond this many, each needs a bit of the other operands, so that a
// few bits cannot stand for many operands.
constexpr uint64_t kFreeLiterals = 8;
constexpr std::string_view kSixBitCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

}  // namespace

std::span<const uint64_t> Record::take(uint64_t count) {
  if (count > size()) fail_short();
  return {std::exchange(next_, next_ + count), count};
}

std::string Record::take_text(uint64_t count) {
  const std::span<const uint64_t> codes = take(count);
  std::string text(codes.size(), '\0');
  // LLVM writes some strings as signed characters, so only the lowest byte counts.
  std::ranges::transform(codes, text.begin(), [](uint64_t code) { return static_cast<char>(code); });
  return text;
}

void Record::check_surplus() const {
  require(std::ranges::all_of(rest(), [](uint64_t operand) { return operand == 0; }),
          "this record has more operands than are known");
}

void Record::fail(std::string_view message) const { throw InputError(offset_, std::string(message)); }

void Record::fail_number(std::string_view what, uint64_t number) const {
  fail(fmt::format("{} is not a valid {}", number, what));
}

void Record::fail_code(std::string_view block) const {
  fail(fmt::format("{} is not a known kind of record among {}", code_, block));
}

void Record::fail_short() const { fail("this record has too few operands"); }

void Cursor::fail(std::string_view message) const { throw InputError(offset_, std::string(message)); }

void Cursor::fail_block() const {
  fail(fmt::format("a block of kind {} cannot stand here", static_cast<uint32_t>(block_.id)));
}

void Cursor::fail_overrun() const {
  fail("the bitcode is damaged or cut off: this reaches past the end of its block");
}

void Cursor::enter(const BlockPlace& place) {
  position_ = place.start;
  end_ = place.end;
  id_width_ = place.id_width;
  offset_ = stream_.file_offset + static_cast<uint32_t>(position_ / 8);
  const std::vector<Abbreviation>* shared = stream_.shared_abbreviations.find(place.id);
  shared_ = shared != nullptr ? std::span(*shared) : std::span<const Abbreviation>();
  own_.clear();
}

uint64_t Cursor::rest_of_variable(uint64_t chunk, unsigned width) {
  const uint64_t more = uint64_t{1} << (width - 1);
  uint64_t number = chunk ^ more;
  for (unsigned shift = width - 1; (chunk & more) != 0; shift += width - 1) {
    if (shift >= 64) fail("this number has more than 64 bits");
    chunk = fixed(width);
    number |= (chunk & ~more) << shift;
  }
  return number;
}

// Most of a file is numbers in chunks of six bits. Their lengths cannot be predicted, so this decodes up to
// eight chunks without a branch, by closing the gaps between pairs, then fours, then both halves. The
// position is kept in a local variable, which the stores cannot change.
inline void Cursor::variable6(std::span<uint64_t> numbers) {
  uint64_t position = position_;
  const uint64_t end = end_;
  for (uint64_t& number : numbers) {
    uint64_t bits = peek(position);
    const uint64_t last_chunks = ~bits & 0x820820820820;
    if (last_chunks == 0) [[unlikely]] {
      position_ = position;
      number = variable(6);
      position = position_;
      continue;
    }
    position += static_cast<unsigned>(std::countr_zero(last_chunks)) + 1;
    if (position > end) [[unlikely]]
      fail_overrun();
    bits &= last_chunks ^ (last_chunks - 1);
    bits = (bits & 0x01f01f01f01f) | (bits & 0x7c07c07c07c0) >> 1;
    bits = (bits & 0x0003ff0003ff) | (bits & 0x3ff0003ff000) >> 2;
    number = (bits & 0xfffff) | bits >> 24 << 20;
  }
  position_ = position;
}

inline uint64_t Cursor::scalar(Abbreviation::Operand operand) {
  const auto width = static_cast<unsigned>(operand.number);
  if (operand.encoding == Encoding::kFixed) return fixed(width);
  if (operand.encoding == Encoding::kVariable) return variable(width);
  return operand.encoding == Encoding::kLiteral ? operand.number : kSixBitCharacters[fixed(6)];
}

inline uint64_t Cursor::read_count(uint64_t least_bits) {
  const uint64_t count = variable(6);
  if (count > bits_left() || count * least_bits > bits_left()) fail_overrun();
  return count;
}

inline uint64_t* Cursor::room_for(size_t count) {
  if (operands_.size() < count) [[unlikely]]
    operands_.resize(count + kMaxAbbreviationSize);
  return operands_.data();
}

inline uint32_t Cursor::read_entry_id() {
  offset_ = stream_.file_offset + static_cast<uint32_t>(position_ / 8);
  return static_cast<uint32_t>(fixed(id_width_));
}

inline void Cursor::set_record(size_t size) {
  if (operands_[0] > UINT32_MAX) fail("the code of this record is too large");
  record_ = Record(static_cast<uint32_t>(operands_[0]), offset_, {operands_.data() + 1, size - 1});
}

inline void Cursor::read_plain_record() {
  const uint64_t code = variable(6);
  const uint64_t count = read_count(6);
  uint64_t* operands = room_for(1 + count);
  operands[0] = code;
  variable6({operands + 1, count});
  set_record(1 + count);
}

inline void Cursor::read_abbreviated_record(uint32_t id) {
  const size_t index = id - kFirstAbbreviation;
  if (index >= shared_.size() + own_.size()) fail("this record uses an abbreviation that is not defined");
  const Abbreviation& abbreviation = index < shared_.size() ? shared_[index] : own_[index - shared_.size()];
  uint64_t* operands = room_for(abbreviation.scalars.size());
  size_t size = 0;
  for (const Abbreviation::Operand operand : abbreviation.scalars) operands[size++] = scalar(operand);
  if (abbreviation.tail == Encoding::kArray) {
    const Abbreviation::Operand element = abbreviation.element;
    const size_t end = size + read_count(element.number);
    const std::span<uint64_t> items(room_for(end) + size, end - size);
    if (element.encoding == Encoding::kVariable && element.number == 6) {
      variable6(items);
    } else {
      for (uint64_t& item : items) item = scalar(element);
    }
    size = end;
  } else if (abbreviation.tail == Encoding::kBlob) {
    const uint64_t count = read_count(8);
    align();
    blob_ = {bytes_ + position_ / 8, count};
    skip(8 * count);
    align();
  }
  set_record(size);
}

void Cursor::read_block_header() {
  const uint64_t id = variable(8);
  const uint64_t id_width = variable(4);
  if (id > UINT32_MAX || id_width < kTopLevelIdWidth || id_width > kMaxWidth)
    fail("the header of this block is damaged");
  align();
  const uint64_t size = 32 * fixed(32);
  block_ = {Block(id), static_cast<uint32_t>(id_width), position_, position_ + size};
  if (size > bits_left()) fail("the bitcode is damaged or cut off: this block is longer than what is left");
  skip(size);
}

Abbreviation Cursor::read_abbreviation() {
  const auto require = [&](bool condition) {
    if (!condition) fail("this abbreviation is damaged");
  };
  const auto read_operand = [&]() -> Abbreviation::Operand {
    if (fixed(1) != 0) return {Encoding::kLiteral, variable(8)};
    const auto encoding = Encoding(fixed(3));
    require(encoding >= Encoding::kFixed && encoding <= Encoding::kBlob);
    if (encoding > Encoding::kVariable) return {encoding, 6};
    const uint64_t width = variable(5);
    require(width <= kMaxWidth && (width != 1 || encoding == Encoding::kFixed));
    return {width == 0 ? Encoding::kLiteral : encoding, width};
  };
  const auto is_tail = [](Encoding encoding) {
    return encoding == Encoding::kArray || encoding == Encoding::kBlob;
  };
  Abbreviation abbreviation;
  uint64_t left = variable(5);
  require(left <= kMaxAbbreviationSize);
  for (; left > 0 && !is_tail(abbreviation.tail); --left) {
    const Abbreviation::Operand operand = read_operand();
    is_tail(operand.encoding) ? void(abbreviation.tail = operand.encoding)
                              : abbreviation.scalars.push_back(operand);
  }
  require(!abbreviation.scalars.empty() && left == (abbreviation.tail == Encoding::kArray ? 1 : 0));
  uint64_t literals = 0;
  uint64_t bits = 0;
  for (const auto [encoding, number] : abbreviation.scalars)
    encoding == Encoding::kLiteral ? ++literals : bits += number;
  if (literals > kFreeLiterals + bits) fail("this abbreviation makes too many operands from too few bits");
  if (left != 0) {
    abbreviation.element = read_operand();
    require(abbreviation.element.encoding != Encoding::kLiteral && !is_tail(abbreviation.element.encoding));
  }
  return abbreviation;
}

Cursor::Entry Cursor::advance() {
  blob_ = {};
  for (;;) {
    const uint32_t id = read_entry_id();
    if (id >= kPlainRecord) [[likely]] {
      id == kPlainRecord ? read_plain_record() : read_abbreviated_record(id);
      return Entry::kRecord;
    }
    if (id == kEnterBlock) {
      read_block_header();
      return Entry::kBlock;
    }
    if (id == kEndBlock) {
      align();
      if (position_ != end_) fail("this block ends earlier than its header says");
      return Entry::kEnd;
    }
    own_.push_back(read_abbreviation());
  }
}

bool Cursor::next_record() {
  const Entry entry = advance();
  if (entry == Entry::kBlock) fail_block();
  return entry == Entry::kRecord;
}

bool Cursor::next_top_level_block() {
  // Wrappers and objects pad with zeros, and archives with a newline.
  const std::string_view rest = stream_.bytes.substr(position_ / 8);
  if (rest.find_first_not_of(std::string_view("\0\n", 2)) == std::string_view::npos) return false;
  const uint32_t id = read_entry_id();
  if (rest.starts_with(kMagic))
    fail("a second module begins here; give the files that were joined one at a time");
  if (id != kEnterBlock) fail("the bitcode is damaged: a block should begin here, or the file end");
  read_block_header();
  return true;
}

void Cursor::read_shared_abbreviations(Stream& stream) {
  std::optional<Block> subject;
  shared_ = {};
  for (uint32_t id = read_entry_id(); id != kEndBlock; id = read_entry_id()) {
    if (id == kDefineAbbreviation && subject) {
      stream.shared_abbreviations[*subject].push_back(read_abbreviation());
      continue;
    }
    if (id != kPlainRecord) fail("expected the kind of block that abbreviations are for");
    read_plain_record();
    // The other records name blocks and records, for tools that dump them.
    if (record_.code<MinorCode>() == MinorCode::kSetBlock)
      subject = Block(record_.next_up_to(UINT32_MAX, "block"));
  }
}

}  // namespace theriac::bitcode
