// The intrinsics that compute what a function of <math.h> does, and for which the shared semantics have no
// answer.
#include <algorithm>
#include <array>
#include <cmath>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

// The intrinsics with two results, which the functions of C give through pointers.
template <typename Real>
void compute_pair(Call& call, std::string_view name) {
  const auto x = call.real<Real>(0);
  if (name == "frexp") {
    int exponent = 0;
    call.give(std::frexp(x, &exponent));
    call.result.push_back(from_signed(exponent));
    return;
  }
  Real whole = 0;
  call.give(name == "modf" ? std::modf(x, &whole) : std::sin(x));
  call.give(name == "modf" ? whole : std::cos(x));
}

Cell split_real(Call& call) {
  const TypeId real = call.operand(0).type;
  (real == kFloat    ? compute_pair<float>
   : real == kDouble ? compute_pair<double>
                     : compute_pair<long double>)(call, call.name);
  return call.result.front();
}

// By the helpers that the compiled program would call.
Cell integer_power(Call& call) {
  const TypeId real = call.operand(0).type;
  if (real == kFloat) return call.give(__builtin_powif(call.real<float>(0), call.integer(1)));
  if (real == kDouble) return call.give(__builtin_powi(call.real<double>(0), call.integer(1)));
  return call.give(__builtin_powil(call.real<long double>(0), call.integer(1)));
}

// A module may declare an intrinsic of any name, and most other models act on the machine.
constexpr auto kFunctionsOfIntrinsics = std::to_array<std::string_view>(
    {"acos",    "asin", "atan",  "atan2", "cos",   "cosh",   "exp", "exp10", "exp2", "ldexp", "llrint",
     "llround", "log",  "log10", "log2",  "lrint", "lround", "pow", "sin",   "sinh", "tan",   "tanh"});

Model model_for(std::string_view name, TypeId real) {
  if (real != kFloat && real != kDouble && real != kTypeOf<long double>) return nullptr;
  if (name == "frexp" || name == "modf" || name == "sincos") return split_real;
  if (name == "powi") return integer_power;
  if (std::ranges::count(kFunctionsOfIntrinsics, name) == 0) return nullptr;
  return find_model(std::string(name) + (real == kFloat ? "f" : real == kDouble ? "" : "l"));
}

}  // namespace

bool compute_by_library(Library& library, std::string_view intrinsic, Operands in, TypeId type, Cell* out) {
  Layouts& layouts = library.machine.layouts();
  const TypeTable& types = layouts.types();
  intrinsic.remove_prefix(kIntrinsicPrefix.size());
  const std::string_view name = intrinsic.substr(0, intrinsic.find('.'));
  const Model model = in.empty() ? nullptr : model_for(name, types.scalar(in.front().type));
  const Type& first = types[in.empty() ? kVoid : in.front().type];
  if (model == nullptr || first.is_vector() != types[type].is_vector()) return false;
  const Layout& layout = layouts.of(type);
  const uint64_t lanes = first.is_vector() ? first.count : 1;
  const uint64_t lane_cells = layout.cells() / lanes;
  for (uint64_t lane = 0; lane < lanes; ++lane) {
    Site site;
    Call call{library, name, {}, &site};
    for (const Operand& operand : in) {
      const uint32_t cells = layouts.cells(types.scalar(operand.type));
      const Cell* start = operand.cells + (types[operand.type].is_vector() ? lane * cells : 0);
      site.add_argument(0, cells, types.scalar(operand.type));
      call.arguments.insert(call.arguments.end(), start, start + cells);
    }
    const auto unknown =
        std::ranges::find_if(call.arguments, [](const Cell& cell) { return cell.unknown != 0; });
    if (unknown != call.arguments.end()) {
      call.result.assign(lane_cells, Cell::poisoned(unknown->origin));
    } else if (const Cell result = model(call); call.result.empty()) {
      call.result = {result};
    }
    if (call.result.size() != lane_cells) return false;
    for (uint64_t i = 0; i < lane_cells; ++i) {
      Cell& cell = out[lane * lane_cells + i] = call.result[i];
      cell.bits &= low_mask(layout.pieces[i].width);
      cell.unknown &= low_mask(layout.pieces[i].width);
    }
  }
  return true;
}

}  // namespace theriac::interp
