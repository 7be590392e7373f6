#include "bitcode/write/bit_writer.h"

#include <bit>

#include "base/error.h"

namespace theriac::bitcode {
namespace {

// An abbreviation: a code, then numbers in chunks of these widths, then perhaps any number of others. Since
// chunks can hold any number, only the count of a record's operands decides whether it fits.
struct Shape {
  enum class Tail : uint8_t { kNone, kNumbers, kBytes };

  template <typename Code>
  constexpr Shape(Code code, std::string_view widths, Tail tail = Tail::kNone)
      : code(static_cast<uint32_t>(code)), widths(widths), tail(tail) {}
  bool fits(size_t count) const {
    return tail == Tail::kNone ? count == widths.size() : count >= widths.size();
  }

  uint32_t code;
  std::string_view widths;  // one digit for each
  Tail tail;
};

constexpr auto kNumbers = Shape::Tail::kNumbers, kBytes = Shape::Tail::kBytes;

// The shapes of one code are adjacent.
// clang-format off
constexpr auto kOfFunction = std::to_array<Shape>({
    {FunctionCode::kLoad, "6642"}, {FunctionCode::kStore, "6642"}, {FunctionCode::kAlloca, "6668"},
    {FunctionCode::kAddress, "46", kNumbers}, {FunctionCode::kCall, "696", kNumbers},
    {FunctionCode::kBinary, "665"}, {FunctionCode::kBinary, "6653"}, {FunctionCode::kCast, "665"},
    {FunctionCode::kCast, "6653"}, {FunctionCode::kCompare, "667"}, {FunctionCode::kSelect, "666"},
    {FunctionCode::kPhi, "6", kNumbers}, {FunctionCode::kBr, "6"}, {FunctionCode::kBr, "663"}, {FunctionCode::kRet, ""},
    {FunctionCode::kRet, "6"}, {FunctionCode::kUnreachable, ""}, {FunctionCode::kExtractValue, "63"},
    {FunctionCode::kLocation, "66662"}, {FunctionCode::kLocation, "6666262"}, {FunctionCode::kSameLocation, ""},
    {FunctionCode::kSimpleValueRecord, "6666"}, {FunctionCode::kValueRecord, "6666"},
    {FunctionCode::kDeclareRecord, "6666"}, {FunctionCode::kAssignRecord, "6666666"}});
constexpr auto kOfConstants = std::to_array<Shape>({
    {ConstantCode::kSetType, "6"}, {ConstantCode::kInteger, "6"}, {ConstantCode::kString, "", kBytes}});
constexpr auto kOfMetadata = std::to_array<Shape>({
    {MetadataCode::kLocation, "266662"}, {MetadataCode::kTuple, "", kNumbers}, {MetadataCode::kValue, "66"}});
constexpr auto kOfNames = std::to_array<Shape>({
    {MinorCode::kValueName, "6", kBytes}, {MinorCode::kBlockName, "6", kBytes}});
constexpr auto kOfTypes = std::to_array<Shape>({{TypeCode::kName, "", kBytes}});
constexpr auto kOfAttachments = std::to_array<Shape>({{MetadataCode::kAttachment, "646"}});
// clang-format on

constexpr size_t kMaxCode = 80;
// The most that an operand takes, with chunks of two bits.
constexpr size_t kMaxOperandBytes = 16;
// For the header of a record, and for the whole word that each write stores.
constexpr size_t kSpareBytes = 64;

}  // namespace

struct BlockShapes {
  constexpr BlockShapes(Block block, std::span<const Shape> shapes)
      // One more id is left for a blob.
      : block(block), shapes(shapes), id_width(std::bit_width(kFirstAbbreviation + shapes.size())) {
    first_of_code.fill(static_cast<uint8_t>(shapes.size()));
    for (size_t i = shapes.size(); i-- > 0;) first_of_code[shapes[i].code] = static_cast<uint8_t>(i);
  }

  Block block;
  std::span<const Shape> shapes;
  unsigned id_width;
  std::array<uint8_t, kMaxCode> first_of_code{};
};

// The end of the output, while one entry is written. As a local variable it stays in registers, which the
// members of the writer could not, since each store to the buffer might change them.
struct BitSink {
  // Up to 56 bits. Storing a whole word each time spares a branch.
  void fixed(uint64_t number, unsigned width) {
    static_assert(std::endian::native == std::endian::little);
    pending |= number << count;
    count += width;
    std::memcpy(next, &pending, sizeof pending);
    next += count / 8;
    pending >>= count & ~7U;
    count %= 8;
  }

  void chunks(uint64_t number, unsigned width) {
    const uint64_t more = uint64_t{1} << (width - 1);
    for (; number >= more; number >>= width - 1) fixed((number & (more - 1)) | more, width);
    fixed(number, width);
  }

  // The reverse of Cursor::variable6: it opens gaps between the halves, the fours and the pairs of chunks.
  [[gnu::always_inline]] void chunks6(uint64_t number) {
    for (; number >> 40 != 0; number >>= 5) [[unlikely]]
      fixed((number & 0x1f) | 0x20, 6);
    const unsigned width = 6 * ((static_cast<unsigned>(std::bit_width(number | 1)) + 4) / 5);
    uint64_t bits = (number & 0xfffff) | number >> 20 << 24;
    bits = (bits & 0x0003ff0003ff) | (bits << 2 & 0x3ff0003ff000);
    bits = (bits & 0x01f01f01f01f) | (bits << 1 & 0x7c07c07c07c0);
    fixed(bits | (0x820820820820 & ((uint64_t{1} << (width - 6)) - 1)), width);
  }

  // The operands of an abbreviation's definition.
  void literal(uint64_t number) {
    fixed(1, 1);
    chunks(number, 8);
  }
  void encoding(Encoding kind, unsigned width = 0) {
    fixed(static_cast<uint64_t>(kind) << 1, 4);
    if (width != 0) chunks(width, 5);
  }

  char* next;
  uint64_t pending;
  unsigned count;
};

namespace {

constexpr auto kBlockShapes = std::to_array<BlockShapes>({{Block::kFunction, kOfFunction},
                                                          {Block::kConstants, kOfConstants},
                                                          {Block::kMetadata, kOfMetadata},
                                                          {Block::kNames, kOfNames},
                                                          {Block::kTypes, kOfTypes},
                                                          {Block::kAttachments, kOfAttachments}});
constexpr BlockShapes kNoShapes(Block::kModule, {});
constexpr BlockShapes kTopLevel = [] {
  BlockShapes top = kNoShapes;
  top.id_width = kTopLevelIdWidth;
  return top;
}();

}  // namespace

uint64_t append_wide_integer(Operands& operands, const WideInt& number) {
  std::span<const uint64_t> words = number.words();
  while (words.size() > 1 && words.back() == 0) words = words.first(words.size() - 1);
  for (const uint64_t word : words) operands.push_back(encode_signed(static_cast<int64_t>(word)));
  return words.size();
}

void append_range(Operands& operands, const WideInt& low, const WideInt& high) {
  if (low.width() <= 64) {
    operands.insert(operands.end(), {encode_signed(low.signed_value()), encode_signed(high.signed_value())});
    return;
  }
  const size_t counts = operands.size();
  operands.push_back(0);
  const uint64_t low_count = append_wide_integer(operands, low);
  const uint64_t high_count = append_wide_integer(operands, high);
  operands[counts] = high_count << 32 | low_count;
}

const BlockShapes* BitWriter::shapes_of(std::optional<Block> block) {
  if (!block) return &kTopLevel;
  const auto* found = std::ranges::find(kBlockShapes, *block, &BlockShapes::block);
  return found != kBlockShapes.end() ? found : &kNoShapes;
}

BitWriter::BitWriter(std::optional<Block> parent) : open_{{shapes_of(parent), 0}} {}

void BitWriter::reserve(size_t bytes) {
  if (bytes <= capacity_) return;
  auto larger = std::make_unique_for_overwrite<char[]>(bytes);
  std::copy_n(buffer_.get(), size_, larger.get());
  buffer_ = std::move(larger);
  capacity_ = bytes;
}

inline void BitWriter::make_room(size_t bytes) {
  if (capacity_ - size_ < bytes) [[unlikely]]
    reserve(2 * (size_ + bytes));
}

inline BitSink BitWriter::sink_for(size_t operands) {
  make_room(kSpareBytes + kMaxOperandBytes * operands);
  return {buffer_.get() + size_, pending_, pending_count_};
}

inline void BitWriter::take_back(const BitSink& sink) {
  size_ = static_cast<size_t>(sink.next - buffer_.get());
  pending_ = sink.pending;
  pending_count_ = sink.count;
}

inline unsigned BitWriter::id_width() const { return open_.back().shapes->id_width; }

void BitWriter::variable(uint64_t number, unsigned width) {
  BitSink out = sink_for();
  out.chunks(number, width);
  take_back(out);
}

void BitWriter::align() {
  BitSink out = sink_for();
  out.fixed(0, (0 - (8 * size_ + pending_count_)) % 32);
  take_back(out);
}

void BitWriter::append(std::string_view bytes) {
  assert(pending_count_ == 0);
  make_room(bytes.size());
  size_ += bytes.copy(buffer_.get() + size_, bytes.size());
}

void BitWriter::enter(Block block) {
  const BlockShapes* shapes = shapes_of(block);
  BitSink out = sink_for();
  out.fixed(kEnterBlock, id_width());
  out.chunks(static_cast<uint32_t>(block), 8);
  out.chunks(shapes->id_width, 4);
  take_back(out);
  align();
  append("size");  // which `close_block` fills in
  open_.push_back({shapes, size_});
}

void BitWriter::end_parent() {
  BitSink out = sink_for();
  out.fixed(kEndBlock, id_width());
  take_back(out);
  align();
}

void BitWriter::close_block() {
  const size_t start = open_.back().start;
  open_.pop_back();
  if ((size_ - start) / 4 > UINT32_MAX) throw InputError(0, "the module is too large for bitcode");
  const auto words = static_cast<uint32_t>((size_ - start) / 4);
  std::memcpy(buffer_.get() + start - sizeof words, &words, sizeof words);
}

void BitWriter::leave() {
  end_parent();
  close_block();
}

void BitWriter::leave_with(std::string_view rest) {
  append(rest);
  close_block();
}

void BitWriter::write_shared_abbreviations() {
  enter(Block::kInfo);
  for (const BlockShapes& block : kBlockShapes) {
    record(MinorCode::kSetBlock, {static_cast<uint32_t>(block.block)});
    for (const Shape& shape : block.shapes) {
      const bool has_tail = shape.tail != Shape::Tail::kNone;
      BitSink out = sink_for(shape.widths.size());
      out.fixed(kDefineAbbreviation, id_width());
      out.chunks(1 + shape.widths.size() + (has_tail ? 2 : 0), 5);
      out.literal(shape.code);
      for (const char width : shape.widths) out.encoding(Encoding::kVariable, width - '0');
      if (has_tail) {
        out.encoding(Encoding::kArray);
        shape.tail == kBytes ? out.encoding(Encoding::kFixed, 8) : out.encoding(Encoding::kVariable, 6);
      }
      take_back(out);
    }
  }
  leave();
}

void BitWriter::write_record(uint32_t code, std::span<const uint64_t> operands) {
  const BlockShapes& block = *open_.back().shapes;
  const auto has_code = [&](size_t index) {
    return index < block.shapes.size() && block.shapes[index].code == code;
  };
  size_t index = block.first_of_code[code];
  while (has_code(index) && !block.shapes[index].fits(operands.size())) ++index;
  BitSink out = sink_for(operands.size());
  Shape::Tail tail = kNumbers;
  if (has_code(index)) {
    const Shape shape = block.shapes[index];
    out.fixed(kFirstAbbreviation + index, block.id_width);
    for (size_t i = 0; i < shape.widths.size(); ++i)
      shape.widths[i] == '6' ? out.chunks6(operands[i]) : out.chunks(operands[i], shape.widths[i] - '0');
    operands = operands.subspan(shape.widths.size());
    tail = shape.tail;
  } else {
    out.fixed(kPlainRecord, block.id_width);
    out.chunks(code, 6);
  }
  if (tail != Shape::Tail::kNone) out.chunks(operands.size(), 6);
  for (const uint64_t operand : operands) tail == kBytes ? out.fixed(operand, 8) : out.chunks6(operand);
  take_back(out);
}

void BitWriter::blob_record(uint32_t code, std::span<const uint64_t> operands,
                            std::span<const std::string_view> parts) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  // The code and the operands are literals of an abbreviation that is used only here.
  BitSink out = sink_for(operands.size());
  out.fixed(kDefineAbbreviation, id_width());
  out.chunks(2 + operands.size(), 5);
  out.literal(code);
  for (const uint64_t operand : operands) out.literal(operand);
  out.encoding(Encoding::kBlob);
  out.fixed(kFirstAbbreviation + open_.back().shapes->shapes.size(), id_width());
  out.chunks(size, 6);
  take_back(out);
  align();
  for (const std::string_view part : parts) append(part);
  align();
}

}  // namespace theriac::bitcode
