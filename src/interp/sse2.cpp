#include "interp/sse2.h"

#include <algorithm>

namespace theriac::interp {
namespace {

constexpr std::string_view kPrefix = "llvm.x86.sse2.";
constexpr uint32_t kRegisterBits = 128;

// Reads lanes as signed numbers. A result is unknown if any lane that was read since the last result is.
class LaneIo {
 public:
  LaneIo(const TypeTable& types, Operands in, Cell* out) : types_(types), in_(in), out_(out) {}

  int64_t left(uint32_t lane) { return read(in_.front(), lane); }
  int64_t right(uint32_t lane) { return read(in_.back(), lane); }
  void append(uint32_t width, uint64_t number) {
    *out_++ = saw_unknown_ ? Cell::poisoned(origin_, width) : Cell{number & low_mask(width)};
    saw_unknown_ = false;
    origin_ = 0;
  }

 private:
  int64_t read(Operand operand, uint32_t lane) {
    const Cell& cell = operand.cells[lane];
    saw_unknown_ |= cell.unknown != 0;
    origin_ = std::max(origin_, cell.origin);
    return sign_extend(cell.bits, types_[types_.scalar(operand.type)].bits);
  }

  const TypeTable& types_;
  Operands in_;
  Cell* out_;
  bool saw_unknown_ = false;
  uint32_t origin_ = 0;
};

}  // namespace

bool compute_sse2(const TypeTable& types, std::string_view function_name, Operands in, Cell* out) {
  if (!function_name.starts_with(kPrefix) || in.empty() || in.size() > 2 || !types[in[0].type].is_vector())
    return false;
  const std::string_view name = function_name.substr(kPrefix.size());
  const auto count = static_cast<uint32_t>(types[in[0].type].count);
  const uint32_t width = kRegisterBits / count;
  LaneIo io(types, in, out);
  if (in.size() == 1) {
    if (name != "pmovmskb.128") return false;
    uint64_t signs = 0;
    for (uint32_t i = 0; i < count; ++i) signs |= static_cast<uint64_t>(io.left(i) < 0) << i;
    io.append(32, signs);
  } else if (name.starts_with("pack")) {
    // Narrows the lanes of both operands to half their width, with saturation.
    const int64_t least = name.starts_with("packus") ? 0 : -(int64_t{1} << (width / 2 - 1));
    const int64_t greatest = least + static_cast<int64_t>(low_mask(width / 2));
    for (uint32_t i = 0; i < count; ++i) io.append(width / 2, std::clamp(io.left(i), least, greatest));
    for (uint32_t i = 0; i < count; ++i) io.append(width / 2, std::clamp(io.right(i), least, greatest));
  } else if (name == "pmadd.wd") {
    for (uint32_t i = 0; i < count; i += 2)
      io.append(2 * width, io.left(i) * io.right(i) + io.left(i + 1) * io.right(i + 1));
  } else if (name == "pmulh.w" || name == "pmulhu.w") {
    // The high halves of signed or unsigned products.
    const int64_t mask = name == "pmulh.w" ? -1 : static_cast<int64_t>(low_mask(width));
    for (uint32_t i = 0; i < count; ++i)
      io.append(width, ((io.left(i) & mask) * (io.right(i) & mask)) >> width);
  } else if (name.starts_with("pslli.") || name.starts_with("psrli.") || name.starts_with("psrai.")) {
    for (uint32_t i = 0; i < count; ++i) {
      const WideInt lane = WideInt::from_signed(width, io.left(i));
      const auto amount = static_cast<uint32_t>(io.right(0));
      const WideInt shifted = name.starts_with("pslli")   ? lane.shl(amount)
                              : name.starts_with("psrli") ? lane.lshr(amount)
                                                          : lane.ashr(amount);
      io.append(width, shifted.low_word());
    }
  } else {
    return false;
  }
  return true;
}

}  // namespace theriac::interp
