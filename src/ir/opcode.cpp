#include "ir/opcode.h"

#include <array>

namespace theriac {
namespace {

// clang-format off
constexpr std::array<std::string_view, kOpcodeCount> kOpcodeNames = {
    "<none>", "<forward>", "<argument>",
    "ret", "br", "switch", "indirectbr", "resume", "unreachable", "cleanupret", "catchret", "catchswitch",
    "callbr", "invoke", "call",
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
    "fadd", "fsub", "fmul", "fdiv", "frem",
    "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
    "ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast",
    "fneg", "icmp", "fcmp", "select", "getelementptr", "extractelement", "insertelement", "shufflevector",
    "extractvalue", "insertvalue", "freeze",
    "phi", "alloca", "load", "store", "cmpxchg", "atomicrmw", "fence", "va_arg",
    "landingpad", "catchpad", "cleanuppad"};

constexpr std::array<std::string_view, kPredicateCount> kPredicateNames = {
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
    "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
// clang-format on

constexpr unsigned number(Predicate p) { return static_cast<unsigned>(p); }

// Orderings come in runs of four: greater, greater or equal, less, less or equal.
Predicate permute_ordering(Predicate p, unsigned mask) {
  return Predicate(number(Predicate::kUgt) + ((number(p) - number(Predicate::kUgt)) ^ mask));
}

}  // namespace

std::string_view opcode_name(Opcode op) { return kOpcodeNames[static_cast<unsigned>(op)]; }

std::optional<Opcode> opcode_named(std::string_view name) {
  for (auto i = static_cast<unsigned>(Opcode::kRet); i < kOpcodeCount; ++i) {
    if (kOpcodeNames[i] == name) return Opcode(i);
  }
  return std::nullopt;
}

Flags allowed_flags(Opcode op) {
  using enum Opcode;
  if (is_float_binary(op)) return Flags::kFastMath;
  switch (op) {
    case kAdd:
    case kSub:
    case kMul:
    case kShl:
    case kTrunc: return Flags::kNuw | Flags::kNsw;
    case kUDiv:
    case kSDiv:
    case kLShr:
    case kAShr: return Flags::kExact;
    case kOr: return Flags::kDisjoint;
    case kZExt: return Flags::kNonNeg;
    case kUIToFP: return Flags::kNonNeg | Flags::kFastMath;
    case kICmp: return Flags::kSameSign;
    case kGetElementPtr: return Flags::kInBounds | Flags::kNusw | Flags::kNuw;
    case kFNeg:
    case kFCmp:
    case kFPTrunc:
    case kFPExt:
    case kSIToFP:
    case kSelect:
    case kPhi:
    case kCall: return Flags::kFastMath;
    case kLoad:
    case kStore:
    case kCmpXchg:
    case kAtomicRmw: return Flags::kVolatile;
    default: return Flags::kNone;
  }
}

Predicate inverse(Predicate p) {
  if (is_float_predicate(p)) return Predicate(number(p) ^ 15);
  return is_equality(p) ? Predicate(number(p) ^ 1) : permute_ordering(p, 3);
}

Predicate swapped(Predicate p) {
  const unsigned bits = number(p);
  if (is_float_predicate(p)) return Predicate((bits & 9) | (bits & 2) << 1 | (bits & 4) >> 1);
  return is_equality(p) ? p : permute_ordering(p, 2);
}

Predicate with_other_signedness(Predicate p) { return is_equality(p) ? p : permute_ordering(p, 4); }

std::string_view predicate_name(Predicate p) { return kPredicateNames[number(p)]; }

std::optional<Predicate> predicate_named(Opcode compare, std::string_view name) {
  for (unsigned i = 0; i < kPredicateNames.size(); ++i) {
    if (is_float_predicate(Predicate(i)) == (compare == Opcode::kFCmp) && kPredicateNames[i] == name) {
      return Predicate(i);
    }
  }
  return std::nullopt;
}

}  // namespace theriac
