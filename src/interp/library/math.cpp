// <math.h> for float and double, by the host's own functions.
#include <algorithm>
#include <cmath>

#include "interp/library/library.h"

namespace theriac::interp {
namespace {

template <typename T>
T from_cell(const Cell& cell) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<uint32_t>(cell.bits));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(cell.bits);
  else
    return static_cast<T>(cell.bits);
}

Cell to_cell(float value) { return {std::bit_cast<uint32_t>(value)}; }
Cell to_cell(double value) { return {std::bit_cast<uint64_t>(value)}; }
Cell to_cell(long value) { return from_signed(value); }

// An unknown argument makes the result unknown.
template <typename Result, typename... Parameters>
Cell apply(Call& call, Result (*function)(Parameters...)) {
  for (const Cell& argument : call.arguments) {
    if (argument.unknown != 0) return Cell::poisoned(argument.origin, 8 * sizeof(Result));
  }
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    return to_cell(function(from_cell<Parameters>(call[Index])...));
  }(std::index_sequence_for<Parameters...>());
}

template <auto Function>
Cell model(Call& call) {
  return apply(call, Function);
}

// The second result goes through a pointer.
template <typename Real, typename Part>
Cell split(Call& call, Real (*function)(Real, Part*)) {
  Part part{};
  const Cell result = to_cell(function(from_cell<Real>({call.number(0)}), &part));
  call.library.write_bytes(call[1], {reinterpret_cast<const char*>(&part), sizeof(part)});
  return result;
}

template <typename Real>
Real integer_power(Real base, int exponent) {
  return static_cast<Real>(std::pow(base, exponent));
}

template <double (*Double)(double), float (*Single)(float)>
void unary(Models& models, const std::string& name) {
  models[name] = model<Double>;
  models[name + 'f'] = model<Single>;
}

template <double (*Double)(double, double), float (*Single)(float, float)>
void binary(Models& models, const std::string& name) {
  models[name] = model<Double>;
  models[name + 'f'] = model<Single>;
}

}  // namespace

Model integer_power_model(TypeId real) {
  return real == kFloat ? model<integer_power<float>> : model<integer_power<double>>;
}

void add_math(Models& models) {
  unary<sin, sinf>(models, "sin");
  unary<cos, cosf>(models, "cos");
  unary<tan, tanf>(models, "tan");
  unary<asin, asinf>(models, "asin");
  unary<acos, acosf>(models, "acos");
  unary<atan, atanf>(models, "atan");
  unary<sinh, sinhf>(models, "sinh");
  unary<cosh, coshf>(models, "cosh");
  unary<tanh, tanhf>(models, "tanh");
  unary<asinh, asinhf>(models, "asinh");
  unary<acosh, acoshf>(models, "acosh");
  unary<atanh, atanhf>(models, "atanh");
  unary<exp, expf>(models, "exp");
  unary<exp2, exp2f>(models, "exp2");
  unary<exp10, exp10f>(models, "exp10");
  unary<expm1, expm1f>(models, "expm1");
  unary<log, logf>(models, "log");
  unary<log2, log2f>(models, "log2");
  unary<log10, log10f>(models, "log10");
  unary<log1p, log1pf>(models, "log1p");
  unary<sqrt, sqrtf>(models, "sqrt");
  unary<cbrt, cbrtf>(models, "cbrt");
  unary<erf, erff>(models, "erf");
  unary<erfc, erfcf>(models, "erfc");
  unary<tgamma, tgammaf>(models, "tgamma");
  unary<lgamma, lgammaf>(models, "lgamma");
  unary<fabs, fabsf>(models, "fabs");
  unary<floor, floorf>(models, "floor");
  unary<ceil, ceilf>(models, "ceil");
  unary<trunc, truncf>(models, "trunc");
  unary<round, roundf>(models, "round");
  unary<rint, rintf>(models, "rint");
  unary<nearbyint, nearbyintf>(models, "nearbyint");
  binary<pow, powf>(models, "pow");
  binary<atan2, atan2f>(models, "atan2");
  binary<fmod, fmodf>(models, "fmod");
  binary<remainder, remainderf>(models, "remainder");
  binary<hypot, hypotf>(models, "hypot");
  binary<fmin, fminf>(models, "fmin");
  binary<fmax, fmaxf>(models, "fmax");
  binary<fdim, fdimf>(models, "fdim");
  binary<copysign, copysignf>(models, "copysign");
  binary<nextafter, nextafterf>(models, "nextafter");
  models["fma"] = [](Call& c) { return apply<double, double, double, double>(c, fma); };
  models["fmaf"] = model<fmaf>;
  models["ldexp"] = models["scalbn"] = [](Call& c) { return apply<double, double, int>(c, ldexp); };
  models["ldexpf"] = models["scalbnf"] = model<ldexpf>;
  models["lround"] = models["llround"] = [](Call& c) { return apply<long, double>(c, lround); };
  models["lroundf"] = models["llroundf"] = model<lroundf>;
  models["lrint"] = models["llrint"] = [](Call& c) { return apply<long, double>(c, lrint); };
  models["lrintf"] = models["llrintf"] = model<lrintf>;
  models["frexp"] = [](Call& c) { return split<double, int>(c, frexp); };
  models["frexpf"] = [](Call& c) { return split(c, frexpf); };
  models["modf"] = [](Call& c) { return split<double, double>(c, modf); };
  models["modff"] = [](Call& c) { return split(c, modff); };
}

}  // namespace theriac::interp
