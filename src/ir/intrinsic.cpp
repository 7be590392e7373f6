#include "ir/intrinsic.h"

#include <array>
#include <vector>

#include "ir/type_rules.h"

namespace theriac {
namespace {

using enum Attribute;

struct Behavior {
  uint64_t flags;
  MemoryEffects memory;
};

constexpr uint64_t kTame = attribute_bits({kNoCallback, kNoFree, kNoSync, kNoUnwind, kWillReturn});
constexpr MemoryEffects kArguments = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
constexpr MemoryEffects kHidden = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);
constexpr MemoryEffects kWrites = MemoryEffects::everywhere(ModRef::kWrite);

constexpr Behavior kPure = {kTame | attribute_bit(kSpeculatable), MemoryEffects::none()};
constexpr Behavior kInert = {kTame, MemoryEffects::none()};
constexpr Behavior kMarker = {kTame, kArguments};
constexpr Behavior kPinned = {kTame, kHidden};
constexpr Behavior kOpaque = {kTame, {}};
constexpr Behavior kCopies = {kTame & ~attribute_bit(kNoSync), kArguments};
constexpr Behavior kFills = {kCopies.flags, kArguments& kWrites};
constexpr Behavior kTraps = {attribute_bits({kCold, kNoReturn, kNoUnwind}), kHidden& kWrites};

// A signature is the result, then the parameters, separated by spaces. Each begins with its type:
//   v void, b i1, c i8, w i32, l i64, d double, m metadata, p ptr;
//   I integers, F floats, P a pointer, Q pointers, V a vector, A anything: these add a suffix to the name;
//   0 the first such type again (1 the second), E its element, B one i1 per lane of it, O the pair {0, B}.
// Letters after the type are attributes: i immarg, u noundef, n captures(none), a noalias,
// r readonly, w writeonly.
struct Description {
  std::string_view name;
  std::string_view signature;
  Behavior behavior = kPure;
};

constexpr auto kTable = std::to_array<Description>({
    {},
    {"abs", "I 0 bi"},
    {"smax", "I 0 0"},
    {"smin", "I 0 0"},
    {"umax", "I 0 0"},
    {"umin", "I 0 0"},
    {"scmp", "I I 1"},
    {"ucmp", "I I 1"},
    {"bitreverse", "I 0"},
    {"bswap", "I 0"},
    {"ctpop", "I 0"},
    {"ctlz", "I 0 bi"},
    {"cttz", "I 0 bi"},
    {"fshl", "I 0 0 0"},
    {"fshr", "I 0 0 0"},
    {"sadd.sat", "I 0 0"},
    {"uadd.sat", "I 0 0"},
    {"ssub.sat", "I 0 0"},
    {"usub.sat", "I 0 0"},
    {"sshl.sat", "I 0 0"},
    {"ushl.sat", "I 0 0"},

    {"fabs", "F 0"},
    {"copysign", "F 0 0"},
    {"minnum", "F 0 0"},
    {"maxnum", "F 0 0"},
    {"minimum", "F 0 0"},
    {"maximum", "F 0 0"},
    {"minimumnum", "F 0 0"},
    {"maximumnum", "F 0 0"},
    {"sqrt", "F 0"},
    {"fma", "F 0 0 0"},
    {"fmuladd", "F 0 0 0"},
    {"floor", "F 0"},
    {"ceil", "F 0"},
    {"trunc", "F 0"},
    {"rint", "F 0"},
    {"nearbyint", "F 0"},
    {"round", "F 0"},
    {"roundeven", "F 0"},
    {"canonicalize", "F 0"},
    {"sin", "F 0"},
    {"cos", "F 0"},
    {"tan", "F 0"},
    {"exp", "F 0"},
    {"exp2", "F 0"},
    {"exp10", "F 0"},
    {"log", "F 0"},
    {"log2", "F 0"},
    {"log10", "F 0"},
    {"pow", "F 0 0"},
    {"powi", "F 0 I"},
    {"ldexp", "F 0 I"},
    {"lround", "I F"},
    {"llround", "I F"},
    {"lrint", "I F"},
    {"llrint", "I F"},
    {"fptosi.sat", "I F"},
    {"fptoui.sat", "I F"},
    {"is.fpclass", "B F wi"},

    {"sadd.with.overflow", "O I 0"},
    {"uadd.with.overflow", "O I 0"},
    {"ssub.with.overflow", "O I 0"},
    {"usub.with.overflow", "O I 0"},
    {"smul.with.overflow", "O I 0"},
    {"umul.with.overflow", "O I 0"},

    {"vector.reduce.add", "E V"},
    {"vector.reduce.mul", "E V"},
    {"vector.reduce.and", "E V"},
    {"vector.reduce.or", "E V"},
    {"vector.reduce.xor", "E V"},
    {"vector.reduce.smax", "E V"},
    {"vector.reduce.smin", "E V"},
    {"vector.reduce.umax", "E V"},
    {"vector.reduce.umin", "E V"},
    {"vector.reduce.fadd", "E E V"},
    {"vector.reduce.fmul", "E E V"},
    {"vector.reduce.fmax", "E V"},
    {"vector.reduce.fmin", "E V"},

    {"memcpy", "v Pawn Parn I bi", kCopies},
    {"memcpy.inline", "v Pawn Parn I bi", kCopies},
    {"memmove", "v Pwn Prn I bi", kCopies},
    {"memset", "v Pwn c I bi", kFills},
    {"memset.inline", "v Pwn c I bi", kFills},

    {"ptrmask", "Q 0 I"},
    {"threadlocal.address", "P 0"},
    {"vscale", "I"},
    {"expect", "I 0 0", kInert},
    {"expect.with.probability", "I 0 0 di", kInert},
    {"is.constant", "b A", {kTame | attribute_bit(kConvergent), MemoryEffects::none()}},
    {"objectsize", "I P bi bi bi"},
    {"lifetime.start", "v Pn", kMarker},
    {"lifetime.end", "v Pn", kMarker},
    {"invariant.start", "p li Pn", kMarker},
    {"invariant.end", "v p li Pn", kMarker},
    {"launder.invariant.group", "P 0", {kPure.flags, kHidden}},
    {"strip.invariant.group", "P 0"},
    {"assume", "v bu", {kTame, kHidden & kWrites}},
    {"experimental.noalias.scope.decl", "v m", kPinned},
    {"sideeffect", "v", kPinned},
    {"donothing", "v", kInert},
    {"trap", "v", kTraps},
    {"debugtrap", "v", {attribute_bit(kNoUnwind), {}}},
    {"ubsantrap", "v ci", kTraps},
    {"prefetch", "v Prn wi wi wi", {kTame, kArguments | kHidden}},
    {"va_start", "v P", kOpaque},
    {"va_end", "v P", kOpaque},
    {"va_copy", "v P 0", kOpaque},
    {"stacksave", "P", kOpaque},
    {"stackrestore", "v P", kOpaque},
    {"masked.load", "V Pn B 0", {kTame, MemoryEffects::only(MemoryRegion::kArgument, ModRef::kRead)}},
    {"masked.store", "v V Pn B", {kTame, kArguments & kWrites}},
    {"eh.typeid.for", "w P", {attribute_bit(kNoUnwind), MemoryEffects::none()}},
});
static_assert(kTable.size() == kIntrinsicCount);

const Description& describe(Intrinsic id) { return kTable[static_cast<unsigned>(id)]; }

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> result;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(' ');
    result.push_back(text.substr(0, end));
  }
  return result;
}

// Whether a word of a name can be a type, as opposed to the rest of a longer, unknown name.
bool is_type_suffix(std::string_view word) {
  for (const std::string_view prefix : {"i", "f", "p", "v", "a", "nxv", "bf", "ppcf"}) {
    if (word.size() > prefix.size() && word.starts_with(prefix) && word[prefix.size()] >= '0' &&
        word[prefix.size()] <= '9') {
      return true;
    }
  }
  return word.starts_with("s_") || word.starts_with("sl_");
}

void append_mangled(std::string& name, const TypeTable& types, TypeId id) {
  constexpr std::array kFloatNames = {"f16", "bf16", "f32", "f64", "f80", "f128", "ppcf128"};
  const Type& type = types[id];
  if (type.is_integer()) {
    name.append("i").append(std::to_string(type.bits));
  } else if (type.is_float()) {
    name.append(kFloatNames[static_cast<unsigned>(type.format)]);
  } else if (type.is_pointer()) {
    name.append("p").append(std::to_string(type.address_space));
  } else if (type.is_vector() || type.is_array()) {
    name.append(type.is_array() ? "a" : type.scalable ? "nxv" : "v").append(std::to_string(type.count));
    append_mangled(name, types, type.element);
  } else if (type.identified) {
    name.append("s_").append(type.name).append("s");
  } else {
    name.append("sl_");
    for (const TypeId member : type.members) append_mangled(name, types, member);
    name.append("s");
  }
}

bool is_overloaded(char code) { return std::string_view("IFPQVA").find(code) != std::string_view::npos; }

bool fits(const TypeTable& types, char code, TypeId id, std::span<const TypeId> overloads) {
  const Type& type = types[id];
  const Type& lane = types[types.scalar(id)];
  switch (code) {
    case 'v': return id == kVoid;
    case 'b': return id == kI1;
    case 'c': return id == kI8;
    case 'w': return id == kI32;
    case 'l': return id == kI64;
    case 'd': return id == kDouble;
    case 'm': return id == kMetadataType;
    case 'p': return id == kPtr;
    case 'I': return lane.is_integer();
    case 'F': return lane.is_float();
    case 'P': return type.is_pointer();
    case 'Q': return lane.is_pointer();
    case 'V': return type.is_vector();
    case 'A': return type.sized;
    case 'E': return id == types.scalar(overloads[0]);
    case 'B': return types.scalar(id) == kI1 && same_shape(type, types[overloads[0]]);
    case 'O':
      return type.is_struct() && !type.identified && !type.packed && type.members.size() == 2 &&
             type.members[0] == overloads[0] && fits(types, 'B', type.members[1], overloads);
    default: return id == overloads[code - '0'];
  }
}

// What the letters of a signature cannot say.
bool overloads_agree(const TypeTable& types, Intrinsic id, std::span<const TypeId> overloads) {
  if (overloads.empty()) return true;
  const Type& first = types[overloads[0]];
  const Type& lane = types[types.scalar(overloads[0])];
  if (is_reduction(id)) return id >= Intrinsic::kReduceFAdd ? lane.is_float() : lane.is_integer();
  if (id == Intrinsic::kByteSwap) return lane.bits % 16 == 0;
  if (id == Intrinsic::kVScale || id == Intrinsic::kObjectSize) return first.is_integer();
  if (id == Intrinsic::kPowI || is_memory_intrinsic(id)) return types[overloads.back()].is_integer();
  if ((id == Intrinsic::kSCmp || id == Intrinsic::kUCmp) && lane.bits < 2) return false;
  return !(is_lanewise(id) || id == Intrinsic::kPtrMask) || same_shape(first, types[overloads.back()]);
}

}  // namespace

std::string_view intrinsic_name(Intrinsic id) { return describe(id).name; }

Intrinsic intrinsic_named(std::string_view function_name) {
  if (!function_name.starts_with("llvm.")) return Intrinsic::kNone;
  function_name.remove_prefix(5);
  for (unsigned i = 1; i < kIntrinsicCount; ++i) {
    if (!function_name.starts_with(kTable[i].name)) continue;
    const std::string_view rest = function_name.substr(kTable[i].name.size());
    if (rest.empty() || (rest[0] == '.' && is_type_suffix(rest.substr(1)))) return Intrinsic(i);
  }
  return Intrinsic::kNone;
}

std::optional<std::string> mangled_name(const TypeTable& types, Intrinsic id, TypeId function_type) {
  const Type& type = types[function_type];
  const std::vector<std::string_view> codes = words(describe(id).signature);
  if (type.variadic || codes.size() != type.members.size() + 1) return std::nullopt;
  const auto type_at = [&](size_t i) { return i == 0 ? type.element : type.members[i - 1]; };

  std::vector<TypeId> overloads;
  for (size_t i = 0; i < codes.size(); ++i) {
    if (is_overloaded(codes[i][0])) overloads.push_back(type_at(i));
  }
  for (size_t i = 0; i < codes.size(); ++i) {
    if (!fits(types, codes[i][0], type_at(i), overloads)) return std::nullopt;
  }
  if (!overloads_agree(types, id, overloads)) return std::nullopt;

  std::string name = "llvm.";
  name.append(describe(id).name);
  for (const TypeId overload : overloads) append_mangled(name.append("."), types, overload);
  return name;
}

AttributeListId intrinsic_attributes(AttributePool& pool, Intrinsic id) {
  const Description& description = describe(id);
  std::vector slots = {
      pool.intern({.flags = description.behavior.flags, .memory = description.behavior.memory})};
  for (const std::string_view code : words(description.signature)) {
    AttributeSet set;
    for (const char letter : code.substr(1)) {
      if (letter == 'i') set.add(kImmArg);
      if (letter == 'u') set.add(kNoUndef);
      if (letter == 'a') set.add(kNoAlias);
      if (letter == 'r') set.add(kReadOnly);
      if (letter == 'w') set.add(kWriteOnly);
      if (letter == 'n') set.captures = Captures::none();
    }
    slots.push_back(pool.intern(set));
  }
  return pool.intern(slots);
}

}  // namespace theriac
