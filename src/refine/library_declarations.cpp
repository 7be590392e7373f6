#include "refine/library_declarations.h"

#include <algorithm>
#include <array>

#include "analysis/library.h"
#include "refine/encode/globals.h"

namespace theriac::refine {
namespace {

using enum Attribute;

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
    {"sprintf", {kOnlyOutput}},
    {"snprintf", {kOnlyOutput}},
});

Facts facts_about(std::string_view name) {
  const auto* const found = std::ranges::find(kFacts, name, &Facts::name);
  return found == kFacts.end() ? Facts{name} : *found;
}

// C forbids indeterminate arguments to all of its functions.
AttributeFlags true_flags(const Facts& facts, uint32_t slot) {
  AttributeFlags flags = {kNoUndef};
  for (uint32_t i = 0; i < facts.parameters.size(); ++i) {
    if (slot == parameter_slot(i)) flags |= facts.parameters[i];
  }
  return flags;
}

bool is_true(const Facts& facts, std::string_view key, std::string_view value) {
  if (key == "allockind") return value == facts.allocation_kind;
  return key == "alloc-family" && value == "malloc" &&
         uses_c_allocator(library_function_named(facts.name)->id);
}

AttributeSet with_true_ones(Module& source, AttributeSet set, const Module& target, const AttributeSet& added,
                            const Facts& facts, uint32_t slot) {
  set.flags |= added.flags & true_flags(facts, slot);
  // LLVM takes an allocator to leave `errno` alone, and so does the encoder.
  if (set.size_arguments && added.memory.in(MemoryRegion::kErrno) == ModRef::kNone)
    set.memory = set.memory.without(MemoryRegion::kErrno);
  std::vector<TextAttribute> text(source.attributes[set.text].begin(), source.attributes[set.text].end());
  for (const TextAttribute& attribute : target.attributes[added.text]) {
    const std::string_view key = target.strings[attribute.key];
    const std::string_view value = target.strings[attribute.value];
    if (is_true(facts, key, value) && !source.attributes.find(set, key))
      text.push_back({attribute.form, source.strings.intern(key), source.strings.intern(value)});
  }
  set.text = source.attributes.intern(std::span<const TextAttribute>(text));
  return set;
}

IdSet<GlobalId> called_library_functions(const Module& module) {
  IdSet<GlobalId> called;
  for (const GlobalId id : module.globals()) {
    const Function* fn = module[id].body.get();
    if (fn == nullptr) continue;
    for (const BlockId block : fn->blocks()) {
      for (const InstId inst : fn->insts(block)) {
        if (library_function(*fn, inst) != Library::kNone) called.insert(CallRef(*fn, inst).callee());
      }
    }
  }
  return called;
}

}  // namespace

void describe_library_functions(Module& source, const Module& target) {
  const IdSet<GlobalId> called = called_library_functions(source);
  infer_library_attributes(source);
  for (const GlobalId id : source.globals()) {
    Global& own = source[id];
    const Global& other = target[target.find_global(own.name)];
    if (!called.contains(id) || own.is_definition ||
        !are_same_types(source.types, own.value_type, target.types, other.value_type))
      continue;
    for (uint32_t slot = 0; slot < target.attributes[other.attributes].size(); ++slot) {
      const AttributeSet set =
          with_true_ones(source, source.attributes.at(own.attributes, slot), target,
                         target.attributes.at(other.attributes, slot), facts_about(own.name), slot);
      own.attributes = source.attributes.with(own.attributes, slot, set);
    }
  }
}

}  // namespace theriac::refine
