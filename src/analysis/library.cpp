#include "analysis/library.h"

#include <array>
#include <charconv>
#include <string>

#include "base/hash_map.h"
#include "base/small_vector.h"

namespace theriac {
namespace {

using enum Attribute;
using enum Library;

struct Behavior {
  uint64_t flags;
  MemoryEffects memory;
};

constexpr uint64_t kReturns = attribute_bits({kNoUnwind, kWillReturn, kMustProgress});
constexpr uint64_t kTame = kReturns | attribute_bits({kNoFree, kNoCallback, kNoSync});
constexpr MemoryEffects kArguments = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
constexpr MemoryEffects kErrno = MemoryEffects::only(MemoryRegion::kErrno, ModRef::kWrite);
constexpr MemoryEffects kHeap = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);

constexpr Behavior kPure = {kTame, MemoryEffects::none()};
constexpr Behavior kSetsErrno = {kTame, kErrno};
constexpr Behavior kReadsArguments = {kTame, kArguments& MemoryEffects::everywhere(ModRef::kRead)};
constexpr Behavior kUsesArguments = {kTame, kArguments};
constexpr Behavior kReadsLocale = {kTame, MemoryEffects::everywhere(ModRef::kRead)};
constexpr Behavior kParses = {kTame, kReadsLocale.memory | kArguments | kErrno};
constexpr Behavior kAllocates = {kReturns | attribute_bit(kNoFree), kHeap};
constexpr Behavior kFrees = {kReturns, kHeap | kArguments};
constexpr Behavior kDoesIo = {attribute_bits({kNoUnwind, kNoFree}), {}};
constexpr Behavior kReplaceable = {0, {}};

// A signature is the result, then the parameters: v void, i int, z size_t, l long or long long, d double,
// f float, e long double, and `.` for more arguments. Pointers are p, or say more: a is a fresh block, n is
// not kept, r is only read and not kept, w is only written and not kept, s is only read, and t is returned.
struct Description {
  std::string_view name;
  std::string_view signature;
  Behavior behavior;
  Library id = kOther;
  std::string_view size_arguments;  // as in `allocsize`
};

// clang-format off
constexpr auto kTable = std::to_array<Description>({
    {"malloc", "az", kAllocates, kMalloc, "(0)"}, {"calloc", "azz", kAllocates, kCalloc, "(0,1)"},
    {"aligned_alloc", "azz", kAllocates, kAlignedAlloc, "(1)"}, {"realloc", "anz", kFrees, kRealloc, "(1)"},
    {"free", "vn", kFrees, kFree}, {"strdup", "ar", {kAllocates.flags, kHeap | kReadsArguments.memory | kErrno}},
    {"_Znwm", "pz", kReplaceable, kNew}, {"_Znam", "pz", kReplaceable, kNew},
    {"_ZnwmSt11align_val_t", "pzz", kReplaceable, kNew}, {"_ZnamSt11align_val_t", "pzz", kReplaceable, kNew},
    {"_ZnwmRKSt9nothrow_t", "pzp", kReplaceable, kNew}, {"_ZnamRKSt9nothrow_t", "pzp", kReplaceable, kNew},
    {"_ZdlPv", "vp", kReplaceable, kDelete}, {"_ZdaPv", "vp", kReplaceable, kDelete},
    {"_ZdlPvm", "vpz", kReplaceable, kDelete}, {"_ZdaPvm", "vpz", kReplaceable, kDelete},
    {"_ZdlPvSt11align_val_t", "vpz", kReplaceable, kDelete}, {"_ZdaPvSt11align_val_t", "vpz", kReplaceable, kDelete},
    {"_ZdlPvmSt11align_val_t", "vpzz", kReplaceable, kDelete}, {"_ZdaPvmSt11align_val_t", "vpzz", kReplaceable, kDelete},

    {"memcpy", "ptrz", kUsesArguments, kMemcpy}, {"memmove", "ptrz", kUsesArguments, kMemmove},
    {"memset", "ptiz", kUsesArguments, kMemset}, {"memcmp", "irrz", kReadsArguments, kMemcmp},
    {"bcmp", "irrz", kReadsArguments, kBcmp}, {"memchr", "psiz", kReadsArguments, kMemchr},
    {"memrchr", "psiz", kReadsArguments}, {"strlen", "zr", kReadsArguments, kStrlen}, {"strnlen", "zrz", kReadsArguments},
    {"strcmp", "irr", kReadsArguments, kStrcmp}, {"strncmp", "irrz", kReadsArguments, kStrncmp},
    {"strchr", "psi", kReadsArguments, kStrchr}, {"strrchr", "psi", kReadsArguments, kStrrchr},
    {"strstr", "psr", kReadsArguments}, {"strpbrk", "psr", kReadsArguments}, {"strspn", "zrr", kReadsArguments},
    {"strcspn", "zrr", kReadsArguments}, {"strcpy", "ptr", kUsesArguments, kStrcpy}, {"strncpy", "ptrz", kUsesArguments},
    {"strcat", "ptr", kUsesArguments}, {"strncat", "ptrz", kUsesArguments}, {"stpcpy", "ppr", kUsesArguments},
    {"strcasecmp", "irr", kReadsLocale}, {"strncasecmp", "irrz", kReadsLocale}, {"strcoll", "irr", kReadsLocale},
    {"atoi", "ir", kReadsLocale}, {"atol", "lr", kReadsLocale}, {"atoll", "lr", kReadsLocale}, {"atof", "dr", kReadsLocale},
    {"strtol", "lswi", kParses}, {"strtoul", "lswi", kParses}, {"strtoll", "lswi", kParses}, {"strtoull", "lswi", kParses},
    {"strtod", "dsw", kParses}, {"strtof", "fsw", kParses}, {"getenv", "pr", kReadsLocale},
    {"abs", "ii", kPure, kAbs}, {"labs", "ll", kPure, kAbs}, {"llabs", "ll", kPure, kAbs}, {"isdigit", "ii", kPure, kIsDigit},

    {"printf", "ir.", kDoesIo, kPrintf}, {"fprintf", "inr.", kDoesIo, kFprintf}, {"sprintf", "inr.", kDoesIo, kSprintf},
    {"snprintf", "inzr.", kDoesIo}, {"vprintf", "irp", kDoesIo}, {"vfprintf", "inrp", kDoesIo},
    {"vsnprintf", "inzrp", kDoesIo}, {"scanf", "ir.", kDoesIo}, {"sscanf", "irr.", kDoesIo},
    {"puts", "ir", kDoesIo, kPuts}, {"putchar", "ii", kDoesIo, kPutchar}, {"fputs", "irn", kDoesIo, kFputs},
    {"fputc", "iin", kDoesIo, kFputc}, {"putc", "iin", kDoesIo}, {"fwrite", "zrzzn", kDoesIo, kFwrite},
    {"fread", "znzzn", kDoesIo}, {"fgetc", "in", kDoesIo}, {"getc", "in", kDoesIo}, {"getchar", "i", kDoesIo},
    {"fflush", "in", kDoesIo}, {"fopen", "arr", kDoesIo}, {"feof", "in", kDoesIo}, {"ferror", "in", kDoesIo},

    {"sqrt", "dd", kSetsErrno, kSqrt}, {"sqrtf", "ff", kSetsErrno, kSqrt},
    {"pow", "ddd", kSetsErrno, kPow}, {"powf", "fff", kSetsErrno, kPow},
    {"exp2", "dd", kSetsErrno, kExp2}, {"exp2f", "ff", kSetsErrno, kExp2},
    {"fabs", "dd", kPure, kFAbs}, {"fabsf", "ff", kPure, kFAbs}, {"floor", "dd", kPure, kFloor}, {"floorf", "ff", kPure, kFloor},
    {"ceil", "dd", kPure, kCeil}, {"ceilf", "ff", kPure, kCeil}, {"trunc", "dd", kPure, kTrunc}, {"truncf", "ff", kPure, kTrunc},
    {"round", "dd", kPure, kRound}, {"roundf", "ff", kPure, kRound}, {"rint", "dd", kPure, kRint}, {"rintf", "ff", kPure, kRint},
    {"nearbyint", "dd", kPure, kNearbyInt}, {"nearbyintf", "ff", kPure, kNearbyInt},
    {"fmin", "ddd", kPure, kFMin}, {"fminf", "fff", kPure, kFMin}, {"fmax", "ddd", kPure, kFMax}, {"fmaxf", "fff", kPure, kFMax},
    {"copysign", "ddd", kPure, kCopySign}, {"copysignf", "fff", kPure, kCopySign},
    {"sin", "dd", kSetsErrno, kSin}, {"sinf", "ff", kSetsErrno, kSin}, {"cos", "dd", kSetsErrno, kCos}, {"cosf", "ff", kSetsErrno, kCos},
    {"tan", "dd", kSetsErrno, kTan}, {"tanf", "ff", kSetsErrno, kTan}, {"asin", "dd", kSetsErrno, kAsin}, {"asinf", "ff", kSetsErrno, kAsin},
    {"acos", "dd", kSetsErrno, kAcos}, {"acosf", "ff", kSetsErrno, kAcos}, {"atan", "dd", kSetsErrno, kAtan}, {"atanf", "ff", kSetsErrno, kAtan},
    {"atan2", "ddd", kSetsErrno}, {"atan2f", "fff", kSetsErrno}, {"sinh", "dd", kSetsErrno}, {"cosh", "dd", kSetsErrno},
    {"tanh", "dd", kSetsErrno}, {"tanhf", "ff", kSetsErrno}, {"exp", "dd", kSetsErrno, kExp}, {"expf", "ff", kSetsErrno, kExp},
    {"expm1", "dd", kSetsErrno}, {"log", "dd", kSetsErrno, kLog}, {"logf", "ff", kSetsErrno, kLog}, {"log2", "dd", kSetsErrno, kLog2},
    {"log2f", "ff", kSetsErrno, kLog2}, {"log10", "dd", kSetsErrno, kLog10}, {"log10f", "ff", kSetsErrno, kLog10}, {"log1p", "dd", kSetsErrno},
    {"logl", "ee", kSetsErrno, kLog}, {"log2l", "ee", kSetsErrno, kLog2}, {"expl", "ee", kSetsErrno, kExp},
    {"cbrt", "dd", kSetsErrno}, {"hypot", "ddd", kSetsErrno}, {"fmod", "ddd", kSetsErrno}, {"fmodf", "fff", kSetsErrno},
    {"ldexp", "ddi", kSetsErrno}, {"ldexpf", "ffi", kSetsErrno}, {"frexp", "ddw", kUsesArguments},
    {"frexpf", "ffw", kUsesArguments}, {"modf", "ddw", kUsesArguments}, {"modff", "ffw", kUsesArguments},
});
// clang-format on

TypeId type_for(const Module& module, char code) {
  switch (code) {
    case 'v': return kVoid;
    case 'i': return kI32;
    case 'l': return kI64;
    case 'z': return TypeId(std::min(module.types.index_width(kPtr), kMaxDirectWidth));
    case 'd': return kDouble;
    case 'e': return {};
    case 'f': return kFloat;
    default: return kPtr;
  }
}

bool has_signature(const Module& module, const Type& type, std::string_view signature) {
  if (type.variadic != signature.ends_with('.')) return false;
  if (type.variadic) signature.remove_suffix(1);
  const auto fits = [&](TypeId id, char code) {
    return id == type_for(module, code) || (code == 'l' && id == kI32) ||
           (code == 'e' && id == type.element && module.types[id].is_float() && module.types[id].bits >= 64);
  };
  return fits(type.element, signature[0]) && std::ranges::equal(type.members, signature.substr(1), fits);
}

const Description* describe(const Module& module, const Global& global) {
  constexpr size_t kLongestName = 24;
  static const auto by_name = [] {
    HashMap<std::string_view, const Description*> table;
    for (const Description& description : kTable) table[description.name] = &description;
    return table;
  }();
  if (!global.is_function() || global.has_local_linkage() || global.name.size() > kLongestName)
    return nullptr;
  const Description* found = by_name.get(global.name);
  return found != nullptr && has_signature(module, module.types[global.value_type], found->signature)
             ? found
             : nullptr;
}

// What `-fno-builtin` and `-fno-builtin-NAME` leave on a function.
bool forbids(const Module& module, const AttributeSet& attributes, std::string_view name) {
  constexpr std::string_view kPrefix = "no-builtin-";
  return std::ranges::any_of(module.attributes[attributes.text], [&](const TextAttribute& attribute) {
    const std::string_view key = module.strings[attribute.key];
    return key == "no-builtins" || (key.starts_with(kPrefix) && key.substr(kPrefix.size()) == name);
  });
}

AttributeListId with_attributes_of(Module& module, AttributeListId list, const Description& description) {
  AttributePool& pool = module.attributes;
  AttributeSet own = pool.function(list);
  own.flags |= description.behavior.flags;
  own.memory = own.memory & description.behavior.memory;
  if (!description.size_arguments.empty() && !pool.find(own, "allocsize")) {
    SmallVector<TextAttribute> text(pool[own.text]);
    text.insert(text.begin(), {TextAttribute::Form::kKeyword, module.strings.intern("allocsize"),
                               module.strings.intern(description.size_arguments)});
    own.text = pool.intern(std::span<const TextAttribute>(text));
  }
  list = pool.with(list, kFunctionSlot, own);

  for (uint32_t i = 0; i < description.signature.size(); ++i) {
    const char code = description.signature[i];
    AttributeSet set = pool.at(list, kResultSlot + i);
    const bool has_access = set.has_any({kReadNone, kReadOnly, kWriteOnly, kWritable, kInAlloca});
    if (code == 'a') set.add(kNoAlias);
    if ((code == 'r' || code == 's') && !has_access) set.add(kReadOnly);
    if (code == 'w' && !has_access) set.add(kWriteOnly);
    if (code == 'n' || code == 'r' || code == 'w') set.captures = Captures::none();
    if (code == 't') set.add(kReturned);
    if (code == 't' || (code == 's' && description.signature[0] == 'p')) set.captures.elsewhere = 0;
    list = pool.with(list, kResultSlot + i, set);
  }
  return list;
}

}  // namespace

Library library_function(const Function& fn, InstId call) {
  if (!is_call_like(fn[call].op)) return kNone;
  const Value callee = fn.operand(call, 0);
  if (!callee.is_global()) return kNone;
  const Description* description = describe(fn.module(), fn.module()[callee.global()]);
  if (description == nullptr) return kNone;
  const CallRef site(fn, call);
  if (!site.callee() || site.has(kStrictFp) || (site.has(kNoBuiltin) && !site.has(kBuiltin))) return kNone;
  return forbids(fn.module(), fn.attributes(), description->name) ? kNone : description->id;
}

bool is_square_by_pow(const Function& fn, InstId call) {
  if (library_function(fn, call) != kPow) return false;
  const WideInt two = fn[call].type == kDouble ? WideInt(64, std::bit_cast<uint64_t>(2.0))
                                               : WideInt(32, std::bit_cast<uint32_t>(2.0F));
  return fn.constants().float_bits(fn.operand(call, 2)) == two;
}

GlobalId declare_library_function(const Function& caller, Library id) {
  Module& module = caller.module();
  const Description& description = *std::ranges::find(kTable, id, &Description::id);
  if (forbids(module, caller.attributes(), description.name) || caller.global().name == description.name)
    return {};
  GlobalId found = module.find_global(description.name);
  if (!found) {
    SmallVector<TypeId> parameters;
    for (const char code : description.signature.substr(1)) {
      if (code != '.') parameters.push_back(type_for(module, code));
    }
    found = module.find_or_create(
        {.name = description.name,
         .kind = GlobalKind::kFunction,
         .address_type = module.types.pointer(module.layout().program_address_space()),
         .value_type = module.types.function(type_for(module, description.signature[0]), parameters,
                                             description.signature.ends_with('.')),
         .attributes = with_attributes_of(module, {}, description)});
  }
  return describe(module, module[found]) != nullptr && !module[found].is_definition ? found : GlobalId{};
}

void infer_library_attributes(Module& module) {
  for (const GlobalId id : module.globals()) {
    Global& global = module[id];
    const Description* description = global.is_definition ? nullptr : describe(module, global);
    if (description == nullptr) continue;
    const AttributeSet& attributes = module.attributes.function(global.attributes);
    if (!attributes.has_any({kNoBuiltin, kOptNone}) && !forbids(module, attributes, global.name))
      global.attributes = with_attributes_of(module, global.attributes, *description);
  }
}

std::optional<uint64_t> allocation_size(const Function& fn, InstId call) {
  const CallRef site(fn, call);
  const AttributePool& pool = fn.module().attributes;
  std::optional<std::string_view> text = pool.find(site.site_attributes(kFunctionSlot), "allocsize");
  if (!text) text = pool.find(site.callee_attributes(kFunctionSlot), "allocsize");
  if (!text) return std::nullopt;

  std::optional<uint64_t> size;
  for (size_t at = 0; (at = text->find_first_of("0123456789", at)) != std::string_view::npos;) {
    uint32_t position = UINT32_MAX;
    at = static_cast<size_t>(std::from_chars(text->data() + at, text->data() + text->size(), position).ptr -
                             text->data());
    const std::optional<uint64_t> factor = position < site.argument_count()
                                               ? fn.constants().unsigned_value(site.argument(position))
                                               : std::nullopt;
    uint64_t product = 0;
    if (!factor || __builtin_mul_overflow(size.value_or(1), *factor, &product)) return std::nullopt;
    size = product;
  }
  return size;
}

}  // namespace theriac
