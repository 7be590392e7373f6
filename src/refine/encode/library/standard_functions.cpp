#include "refine/encode/library/standard_functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "analysis/library.h"

namespace theriac::refine {
namespace {

using enum Attribute;

constexpr uint32_t kNarrowestInt = 16;

constexpr AttributeFlags kHarmless = {kNoUnwind, kWillReturn, kMustProgress, kNoFree, kNoCallback, kNoSync};
constexpr FunctionBehavior kPure = {kHarmless, MemoryEffects::none()};
constexpr FunctionBehavior kSetsErrno = {kHarmless,
                                         MemoryEffects::only(MemoryRegion::kErrno, ModRef::kWrite)};
constexpr FunctionBehavior kReadsArguments = {kHarmless,
                                              MemoryEffects::only(MemoryRegion::kArgument, ModRef::kRead)};
constexpr FunctionBehavior kUsesArguments = {
    kHarmless, MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite)};
constexpr FunctionBehavior kWritesArguments = {kHarmless,
                                               MemoryEffects::only(MemoryRegion::kArgument, ModRef::kWrite)};
constexpr FunctionBehavior kWritesArgumentsAndErrno = {kHarmless,
                                                       kWritesArguments.memory | kSetsErrno.memory};
constexpr FunctionBehavior kKeepsState = {{kNoUnwind, kWillReturn, kMustProgress, kNoFree, kNoCallback}, {}};
// A stream or a directory that is closed is no object that the program could have accessed.
constexpr FunctionBehavior kDoesIo = {{kNoUnwind, kNoFree}, {}};
constexpr FunctionBehavior kAsksStream = {kDoesIo.flags, MemoryEffects::everywhere(ModRef::kRead)};
// A thread that is cancelled unwinds from such a call.
constexpr FunctionBehavior kMayBeCancelled = {{kNoFree}, {}};
// No caller is left to miss what the handlers of `atexit` free.
constexpr FunctionBehavior kEndsProgram = {{kNoFree, kNoReturn}, {}};
constexpr FunctionBehavior kAborts = {{kNoFree, kNoReturn, kNoUnwind}, {}};

// A prototype has a letter for the result, and then one for each parameter:
//
//   v  void        f  the function's float       p  any pointer            r  a pointer that is only read
//   i  an integer  .  more arguments             b  one that is not kept   w  one that is only written
//   z  size_t                                    n  a new block
//
// Neither `r` nor `w` is kept.
struct Family {
  FunctionBehavior behavior;
  std::string_view prototype;
  std::vector<std::string_view> names;
};

// clang-format off
const std::vector<Family>& families() {
  static const std::vector<Family> all = {
    {kPure, "ff", {"cbrt", "ceil", "fabs", "floor", "nearbyint", "rint", "round", "roundeven", "trunc"}},
    {kPure, "fff", {"copysign", "fmax", "fmaximum_num", "fmin", "fminimum_num"}},
    {kSetsErrno, "ff", {"acos", "acosh", "asin", "asinh", "atan", "atanh", "cos", "cosh", "erf", "exp",
                        "exp10", "exp2", "expm1", "log", "log10", "log1p", "log2", "logb", "sin", "sinh", "sqrt",
                        "tan", "tanh", "tgamma"}},
    {kSetsErrno, "fff", {"atan2", "fdim", "fmod", "hypot", "nextafter", "pow", "remainder"}},
    {kSetsErrno, "ffi", {"ldexp", "scalbln", "scalbn"}},
    {kSetsErrno, "if", {"ilogb"}},
    {kReadsArguments, "fr", {"nan"}},
    {kWritesArguments, "ffw", {"frexp", "modf"}},
    {kWritesArgumentsAndErrno, "fffw", {"remquo"}},
    {kWritesArgumentsAndErrno, "vfww", {"sincos"}},

    {kPure, "ii", {"fls", "flsl", "flsll", "htonl", "htons", "isascii", "ntohl", "ntohs", "toascii"}},
    {kReadsArguments, "zr", {"wcslen"}},
    {kUsesArguments, "vrwz", {"bcopy"}},
    {kUsesArguments, "vwz", {"bzero"}},
    {kUsesArguments, "ppriz", {"memccpy"}},
    {kKeepsState, "ppr", {"strtok"}},
    {kKeepsState, "pprp", {"strtok_r"}},
    {kKeepsState, "zbrz", {"strxfrm"}},
    {kKeepsState, "ib", {"mktime"}},
    {kKeepsState, "iirb", {"setitimer"}},

    {kAsksStream, "ib", {"ferror"}},
    {kDoesIo, "i", {"getchar_unlocked"}},
    {kDoesIo, "ii", {"putchar_unlocked"}},
    {kDoesIo, "ib", {"closedir", "fclose", "fgetc_unlocked", "fileno", "ftell", "ftello", "ftrylockfile",
                     "getc_unlocked", "pclose", "times", "uname"}},
    {kDoesIo, "ibz", {"getlogin_r"}},
    {kDoesIo, "ibb", {"fgetpos", "gettimeofday"}},
    {kDoesIo, "ibii", {"fseek", "fseeko"}},
    {kDoesIo, "ibp", {"fsetpos"}},
    {kDoesIo, "ibpiz", {"setvbuf"}},
    {kDoesIo, "ibr.", {"fscanf"}},
    {kDoesIo, "ibrp", {"vfscanf", "vsprintf"}},
    {kDoesIo, "iib", {"fputc_unlocked", "fstat", "fstatvfs", "getitimer", "putc_unlocked", "ungetc"}},
    {kDoesIo, "ir", {"remove", "rmdir", "unlink", "unsetenv"}},
    {kDoesIo, "ir.", {"__isoc99_scanf"}},
    {kDoesIo, "irb", {"fputs_unlocked", "lstat", "stat", "statvfs"}},
    {kDoesIo, "iri", {"access", "chmod", "mkdir"}},
    {kDoesIo, "irii", {"chown", "lchown"}},
    {kDoesIo, "irp", {"vscanf"}},
    {kDoesIo, "irr", {"rename", "utime", "utimes"}},
    {kDoesIo, "irr.", {"__isoc99_sscanf"}},
    {kDoesIo, "irrp", {"vsscanf"}},
    {kDoesIo, "n", {"tmpfile"}},
    {kDoesIo, "nir", {"fdopen"}},
    {kDoesIo, "nr", {"opendir"}},
    {kDoesIo, "nrr", {"popen"}},
    {kDoesIo, "ppib", {"fgets", "fgets_unlocked"}},
    {kDoesIo, "pr", {"getpwnam"}},
    {kDoesIo, "prp", {"realpath"}},
    {kDoesIo, "vb", {"clearerr", "flockfile", "funlockfile", "rewind"}},
    {kDoesIo, "vbp", {"setbuf"}},
    {kDoesIo, "vr", {"perror"}},
    {kDoesIo, "zwzzb", {"fread", "fread_unlocked"}},
    {kDoesIo, "zrbz", {"readlink"}},
    {kDoesIo, "zrzzb", {"fwrite_unlocked"}},
    {kDoesIo, "ip", {"__cxa_guard_acquire", "atexit"}},
    {kDoesIo, "ippp", {"__cxa_atexit"}},
    {kDoesIo, "vp", {"__cxa_guard_abort", "__cxa_guard_release"}},

    {kMayBeCancelled, "i", {"fork"}},
    {kMayBeCancelled, "ipp", {"execv", "execvp"}},
    {kMayBeCancelled, "ipp.", {"execl", "execle", "execlp"}},
    {kMayBeCancelled, "ippp", {"execve", "execvpe"}},
    {kMayBeCancelled, "ir", {"system"}},
    {kMayBeCancelled, "iri.", {"open"}},
    {kMayBeCancelled, "zibz", {"read"}},
    {kMayBeCancelled, "zibzi", {"pread"}},
    {kMayBeCancelled, "zirz", {"write"}},
    {kMayBeCancelled, "zirzi", {"pwrite"}},

    {kAborts, "v", {"_ZSt9terminatev", "abort"}},
    {kEndsProgram, "vi", {"_Exit", "exit"}},
  };
  return all;
}
// clang-format on

// What LLVM knows of a function beyond the catalogue.
struct Facts {
  std::string_view name;
  std::array<AttributeFlags, 2> parameters;
  std::string_view allocation_kind;
};

constexpr AttributeFlags kOnlyOutput = {kNoAlias, kWriteOnly};

constexpr auto kFacts = std::to_array<Facts>({
    {"malloc", {}, R"(("alloc,uninitialized"))"},
    {"valloc", {}, R"(("alloc,uninitialized"))"},
    {"calloc", {}, R"(("alloc,zeroed"))"},
    {"aligned_alloc", {{{kAllocAlign}}}, R"(("alloc,uninitialized,aligned"))"},
    {"memalign", {{{kAllocAlign}}}, R"(("alloc,uninitialized,aligned"))"},
    {"realloc", {{{kAllocPtr}}}, R"(("realloc"))"},
    {"reallocarray", {{{kAllocPtr}}}, R"(("realloc"))"},
    {"free", {{{kAllocPtr}}}, R"(("free"))"},
    {"memcpy", {kOnlyOutput, {kNoAlias}}},
    {"__memcpy_chk", {kOnlyOutput, {kNoAlias}}},
    {"memccpy", {kOnlyOutput, {kNoAlias}}},
    {"mempcpy", {kOnlyOutput, {kNoAlias}}},
    {"memmove", {{{kWriteOnly}}}},
    {"memset", {{{kWriteOnly}}}},
    {"__memset_chk", {{{kWriteOnly}}}},
    {"strcpy", {kOnlyOutput, {kNoAlias}}},
    {"strncpy", {kOnlyOutput, {kNoAlias}}},
    {"stpcpy", {kOnlyOutput, {kNoAlias}}},
    {"stpncpy", {kOnlyOutput, {kNoAlias}}},
    {"strcat", {{{kNoAlias}, {kNoAlias}}}},
    {"strncat", {{{kNoAlias}, {kNoAlias}}}},
    {"fgets", {{{kWriteOnly}}}},
    {"fgets_unlocked", {{{kWriteOnly}}}},
    {"sprintf", {kOnlyOutput}},
    {"snprintf", {kOnlyOutput}},
});

Facts facts_about(std::string_view name) {
  const auto* const found = std::ranges::find(kFacts, name, &Facts::name);
  return found == kFacts.end() ? Facts{name} : *found;
}

// The suffix is what the function's name has after that of its family.
bool fits_letter(const TypeTable& types, TypeId type, char letter, std::string_view suffix) {
  switch (letter) {
    case 'v': return type == kVoid;
    case 'i': return types.integer_width(type) >= kNarrowestInt;
    case 'z': return types.integer_width(type) == types.index_width(kPtr);
    case 'f':
      if (suffix == "l") return types[type].is_float() && types[type].bits >= types[kDouble].bits;
      return type == (suffix.empty() ? kDouble : kFloat);
    default: return type == kPtr;
  }
}

AttributeSet attributes_for(char letter) {
  switch (letter) {
    case 'b': return {.captures = Captures::none()};
    case 'r': return {.flags = {kReadOnly}, .captures = Captures::none()};
    case 'w': return {.flags = {kWriteOnly}, .captures = Captures::none()};
    case 'n': return {.flags = {kNoAlias}};
    default: return {};
  }
}

std::optional<StandardFunction> as_member(const TypeTable& types, const Global& global, const Family& family,
                                          std::string_view name) {
  if (!global.name.starts_with(name)) return std::nullopt;
  std::string_view letters = family.prototype;
  const std::string_view suffix = global.name.substr(name.size());
  const bool has_precisions = letters.find('f') != std::string_view::npos;
  if (!suffix.empty() && !(has_precisions && (suffix == "f" || suffix == "l"))) return std::nullopt;
  const Type& type = types[global.value_type];
  if (type.variadic != letters.ends_with('.')) return std::nullopt;
  if (type.variadic) letters.remove_suffix(1);
  if (letters.size() != type.members.size() + 1) return std::nullopt;

  StandardFunction found{name, {{.flags = family.behavior.flags, .memory = family.behavior.memory}}};
  for (size_t i = 0; i < letters.size(); ++i) {
    const TypeId part = i == 0 ? type.element : type.members[i - 1];
    const bool mixes_floats = letters[i] == 'f' && letters[0] == 'f' && part != type.element;
    if (mixes_floats || !fits_letter(types, part, letters[i], suffix)) return std::nullopt;
    found.slots.push_back(attributes_for(letters[i]));
  }
  return found;
}

// Elsewhere such a name belongs to the program.
bool is_missing_on_target(const Module& module, std::string_view name) {
  const std::string_view triple = module.triple;
  const auto is_in_triple = [&](std::string_view word) {
    return triple.find(word) != std::string_view::npos;
  };
  return name.starts_with("fls") && !triple.empty() && !is_in_triple("freebsd") && !is_in_triple("apple");
}

// Such a function keeps a pointer into its string only in the place that its second argument names.
bool parses_without_end(const Function& fn, const CallRef& call, std::string_view name) {
  constexpr auto kParsers =
      std::to_array<std::string_view>({"strtod", "strtof", "strtol", "strtoll", "strtoul", "strtoull"});
  return std::ranges::count(kParsers, name) != 0 && !call.argument(1).is_local() &&
         fn.constants().is_zero(call.argument(1));
}

}  // namespace

bool is_ruled_out(const Function& fn, const CallRef& call, std::string_view name) {
  const AttributePool& pool = fn.module().attributes;
  return call.has(kStrictFp) || (call.has(kNoBuiltin) && !call.has(kBuiltin)) ||
         pool.find(fn.attributes(), "no-builtins") ||
         pool.find(fn.attributes(), "no-builtin-" + std::string(name));
}

// C forbids indeterminate arguments to all of its functions.
AttributeFlags further_flags(std::string_view function, uint32_t slot) {
  const Facts facts = facts_about(function);
  AttributeFlags flags = {kNoUndef};
  for (uint32_t i = 0; i < facts.parameters.size(); ++i) {
    if (slot == parameter_slot(i)) flags |= facts.parameters[i];
  }
  return flags;
}

bool is_further_fact(std::string_view function, std::string_view key, std::string_view value) {
  if (key == "allockind") return value == facts_about(function).allocation_kind;
  const LibraryFunction* row = library_function_named(function);
  if (row == nullptr || !uses_c_allocator(row->id)) return false;
  if (key == "alloc-family") return value == "malloc";
  if (key == "alloc-variant-zeroed") return function == "malloc" && value == "calloc";
  const auto [size, count] = row->size_arguments;
  return key == "allocsize" && row->size_arguments &&
         value == (count == SizeArguments::kAbsent ? fmt::format("({})", size)
                                                   : fmt::format("({},{})", size, count));
}

std::optional<StandardFunction> describe_standard_function(const Module& module, GlobalId id) {
  const Global& global = module[id];
  if (!global.is_function() || global.has_local_linkage() || !is_standard_function_name(global.name) ||
      is_missing_on_target(module, global.name))
    return std::nullopt;
  for (const Family& family : families()) {
    for (const std::string_view name : family.names) {
      if (std::optional<StandardFunction> found = as_member(module.types, global, family, name)) return found;
    }
  }
  const LibraryFunction* row = library_function_named(global.name);
  if (row == nullptr || !row->accepts(module.types, global.value_type)) return std::nullopt;
  StandardFunction found{row->name, {{.flags = row->behavior.flags, .memory = row->behavior.memory}}};
  for (const Parameter& part : row->signature.parts())
    found.slots.push_back({.flags = part.flags, .captures = part.captures});
  return found;
}

std::optional<StandardFunction> describe_standard_call(const Function& fn, InstId id) {
  if (!is_call_like(fn[id].op)) return std::nullopt;
  const CallRef call(fn, id);
  if (!call.callee()) return std::nullopt;
  const Global& global = fn.module()[call.callee()];
  const bool is_standard = library_function_named(global.name) != nullptr
                               ? library_function(fn, id) != Library::kNone
                               : !global.is_definition && !is_ruled_out(fn, call, global.name);
  std::optional<StandardFunction> found =
      is_standard ? describe_standard_function(fn.module(), call.callee()) : std::nullopt;
  if (found && parses_without_end(fn, call, found->name))
    found->slots[parameter_slot(0)].captures = Captures::none();
  return found;
}

}  // namespace theriac::refine
