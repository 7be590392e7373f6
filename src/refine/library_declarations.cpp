#include "refine/library_declarations.h"

#include <algorithm>

#include "analysis/library.h"
#include "refine/encode/globals.h"
#include "refine/encode/library/standard_functions.h"

namespace theriac::refine {
namespace {

AttributeSet with_true_ones(Module& source, AttributeSet set, const Module& target, const AttributeSet& added,
                            const AttributeSet& standard, std::string_view name, uint32_t slot) {
  set.flags |= added.flags & (standard.flags | further_flags(name, slot));
  if ((standard.captures & added.captures) == standard.captures) set.captures = set.captures & added.captures;
  if ((standard.memory & added.memory) == standard.memory) set.memory = set.memory & added.memory;
  // LLVM takes an allocator to leave `errno` alone, and so does the encoder.
  const LibraryFunction* row = library_function_named(name);
  if (row != nullptr && uses_c_allocator(row->id) && added.memory.in(MemoryRegion::kErrno) == ModRef::kNone)
    set.memory = set.memory.without(MemoryRegion::kErrno);
  std::vector<TextAttribute> text(source.attributes[set.text].begin(), source.attributes[set.text].end());
  for (const TextAttribute& attribute : target.attributes[added.text]) {
    const std::string_view key = target.strings[attribute.key];
    const std::string_view value = target.strings[attribute.value];
    if (is_further_fact(name, key, value) && !source.attributes.find(set, key))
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
        if (describe_standard_call(*fn, inst)) called.insert(CallRef(*fn, inst).callee());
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
    const std::vector<AttributeSet> standard = describe_standard_function(source, id).value().slots;
    for (uint32_t slot = 0; slot < std::min(standard.size(), target.attributes[other.attributes].size());
         ++slot) {
      const AttributeSet set =
          with_true_ones(source, source.attributes.at(own.attributes, slot), target,
                         target.attributes.at(other.attributes, slot), standard[slot], own.name, slot);
      own.attributes = source.attributes.with(own.attributes, slot, set);
    }
  }
}

}  // namespace theriac::refine
