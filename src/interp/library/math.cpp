// <math.h>, <complex.h> and <fenv.h>, and the helpers that compilers call for complex arithmetic.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <complex>

#include "interp/library/host.h"

namespace theriac::interp {
namespace {

// An unknown argument makes the result unknown, as it does for the intrinsic that the call may become.
template <typename Result, typename... Parameters>
Cell compute(Call& call, Result (*function)(Parameters...)) {
  const auto unknown =
      std::ranges::find_if(call.arguments, [](const Cell& cell) { return cell.unknown != 0; });
  if (unknown == call.arguments.end()) return call_host(call, function);
  const Cell result = Cell::poisoned(unknown->origin);
  if constexpr (std::is_floating_point_v<Result>) call.give(Result{});
  std::ranges::fill(call.result, result);
  return result;
}

template <auto Function>
Cell pure(Call& call) {
  return compute(call, Function);
}

template <typename Real>
int classify_real(Real value) {
  return std::fpclassify(value);
}

// A complex number is two arguments, or a vector of two lanes, or a pointer to a copy. This takes the next
// one.
template <typename Real>
std::complex<Real> take_complex(Call& call, size_t& index) {
  const Operand first = call.operand(index++);
  if (first.type == kPtr) {
    const auto part = [&](uint64_t offset) {
      Real value = 0;
      std::memcpy(&value, call.library.read_known_bytes(first.cell().plus(offset), kValueBytes<Real>).data(),
                  kValueBytes<Real>);
      return value;
    };
    return {part(0), part(sizeof(Real))};
  }
  const Real real = call.real<Real>(index - 1);
  const Type& type = call.library.machine.module().types[first.type];
  if (type.is_vector() && type.count != 2) call.reject_type("it takes a complex number");
  return {real, type.is_vector() ? call.real<Real>(index - 1, 1) : call.real<Real>(index++)};
}

template <typename Real>
Cell give_number(Call& call, Real value) {
  return call.give(value);
}
template <typename Real>
Cell give_number(Call& call, const std::complex<Real>& value) {
  call.give(value.real());
  return call.give(value.imag());
}

template <typename Real, typename Operation>
Cell on_complex(Call& call) {
  size_t index = 0;
  const std::complex<Real> first = take_complex<Real>(call, index);
  if constexpr (std::is_invocable_v<Operation, std::complex<Real>>) {
    return give_number(call, Operation()(first));
  } else {
    return give_number(call, Operation()(first, take_complex<Real>(call, index)));
  }
}

template <typename Operation>
void add_complex(Models& models, const std::array<std::string, 3>& names, Operation /*operation*/) {
  models[names[0]] = on_complex<float, Operation>;
  models[names[1]] = on_complex<double, Operation>;
  models[names[2]] = on_complex<long double, Operation>;
}

std::array<std::string, 3> for_each_type(const std::string& name) { return {name + 'f', name, name + 'l'}; }

void add_complex_functions(Models& models) {
  add_complex(models, {"__mulsc3", "__muldc3", "__mulxc3"}, [](auto a, auto b) { return a * b; });
  add_complex(models, {"__divsc3", "__divdc3", "__divxc3"}, [](auto a, auto b) { return a / b; });
  add_complex(models, for_each_type("cpow"), [](auto a, auto b) { return std::pow(a, b); });
  add_complex(models, for_each_type("cabs"), [](auto z) { return std::abs(z); });
  add_complex(models, for_each_type("carg"), [](auto z) { return std::arg(z); });
  add_complex(models, for_each_type("conj"), [](auto z) { return std::conj(z); });
  add_complex(models, for_each_type("creal"), [](auto z) { return z.real(); });
  add_complex(models, for_each_type("cimag"), [](auto z) { return z.imag(); });
  add_complex(models, for_each_type("csqrt"), [](auto z) { return std::sqrt(z); });
  add_complex(models, for_each_type("cexp"), [](auto z) { return std::exp(z); });
  add_complex(models, for_each_type("clog"), [](auto z) { return std::log(z); });
  add_complex(models, for_each_type("csin"), [](auto z) { return std::sin(z); });
  add_complex(models, for_each_type("ccos"), [](auto z) { return std::cos(z); });
  add_complex(models, for_each_type("ctan"), [](auto z) { return std::tan(z); });
  add_complex(models, for_each_type("csinh"), [](auto z) { return std::sinh(z); });
  add_complex(models, for_each_type("ccosh"), [](auto z) { return std::cosh(z); });
  add_complex(models, for_each_type("ctanh"), [](auto z) { return std::tanh(z); });
}

}  // namespace

// A function for `float`, `double` and `long double`. The plain name has overloads in C++, so it needs its
// type. NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
#define ADD_REAL(kind, name, ...)                                             \
  models[#name "f"] = kind<::name##f>;                                        \
  models[#name] = kind<static_cast<std::add_pointer_t<__VA_ARGS__>>(::name)>; \
  models[#name "l"] = kind<::name##l>
#define ADD_UNARY(name) ADD_REAL(pure, name, double(double))
#define ADD_BINARY(name) ADD_REAL(pure, name, double(double, double))
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
void add_math(Models& models) {
  ADD_UNARY(sin); ADD_UNARY(cos); ADD_UNARY(tan); ADD_UNARY(asin); ADD_UNARY(acos); ADD_UNARY(atan);
  ADD_UNARY(sinh); ADD_UNARY(cosh); ADD_UNARY(tanh); ADD_UNARY(asinh); ADD_UNARY(acosh); ADD_UNARY(atanh);
  ADD_UNARY(exp); ADD_UNARY(exp2); ADD_UNARY(exp10); ADD_UNARY(expm1);
  ADD_UNARY(log); ADD_UNARY(log2); ADD_UNARY(log10); ADD_UNARY(log1p); ADD_UNARY(logb);
  ADD_UNARY(sqrt); ADD_UNARY(cbrt); ADD_UNARY(fabs);
  ADD_UNARY(erf); ADD_UNARY(erfc); ADD_UNARY(tgamma); ADD_UNARY(lgamma);
  ADD_UNARY(j0); ADD_UNARY(j1); ADD_UNARY(y0); ADD_UNARY(y1);
  ADD_UNARY(floor); ADD_UNARY(ceil); ADD_UNARY(trunc); ADD_UNARY(round); ADD_UNARY(roundeven);
  ADD_UNARY(rint); ADD_UNARY(nearbyint);
  ADD_BINARY(pow); ADD_BINARY(atan2); ADD_BINARY(hypot); ADD_BINARY(fmod); ADD_BINARY(remainder);
  ADD_BINARY(fmin); ADD_BINARY(fmax); ADD_BINARY(fdim); ADD_BINARY(copysign); ADD_BINARY(nextafter);
  ADD_REAL(pure, fma, double(double, double, double));
  ADD_REAL(pure, ldexp, double(double, int));
  ADD_REAL(pure, scalbn, double(double, int));
  ADD_REAL(pure, scalbln, double(double, long));
  ADD_REAL(pure, nexttoward, double(double, long double));
  ADD_REAL(pure, ilogb, int(double));
  ADD_REAL(pure, lround, long(double));
  ADD_REAL(pure, lrint, long(double));
  ADD_REAL(pure, llround, long long(double));
  ADD_REAL(pure, llrint, long long(double));
  ADD_REAL(host, nan, double(const char*));
  ADD_REAL(host, frexp, double(double, int*));
  ADD_REAL(host, modf, double(double, double*));
  ADD_REAL(host, remquo, double(double, double, int*));
  ADD_REAL(host, sincos, void(double, double*, double*));
  models["lgamma_r"] = host<lgamma_r>;
  models["lgammaf_r"] = host<lgammaf_r>;
  models["__fpclassifyf"] = pure<classify_real<float>>;
  models["__fpclassify"] = pure<classify_real<double>>;
  models["__fpclassifyl"] = pure<classify_real<long double>>;
  add_complex_functions(models);
  // The interpreter always rounds to nearest.
  models["fegetround"] = [](Call&) { return from_signed(FE_TONEAREST); };
  models["fesetround"] = [](Call& c) {
    if (c.integer(0) != FE_TONEAREST) throw Failure{"cannot model another mode of rounding"};
    return Cell{};
  };
}
// clang-format on

#undef ADD_BINARY
#undef ADD_UNARY
#undef ADD_REAL

}  // namespace theriac::interp
