#include "compat/old_attributes.h"

namespace theriac {

std::optional<MemoryEffects> memory_once_named(std::string_view keyword) {
  constexpr MemoryEffects kArguments = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
  constexpr MemoryEffects kHidden = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);
  if (keyword == "readnone") return MemoryEffects::none();
  if (keyword == "readonly") return MemoryEffects::everywhere(ModRef::kRead);
  if (keyword == "writeonly") return MemoryEffects::everywhere(ModRef::kWrite);
  if (keyword == "argmemonly") return kArguments;
  if (keyword == "inaccessiblememonly") return kHidden;
  if (keyword == "inaccessiblemem_or_argmemonly") return kArguments | kHidden;
  return std::nullopt;
}

SmallVector<std::string_view> old_memory_keywords(MemoryEffects effects) {
  SmallVector<std::string_view> keywords;
  const ModRef access = effects.anywhere();
  if (access != ModRef::kReadWrite)
    keywords.push_back(access == ModRef::kNone   ? "readnone"
                       : access == ModRef::kRead ? "readonly"
                                                 : "writeonly");
  if (access == ModRef::kNone || effects.in(MemoryRegion::kOther) != ModRef::kNone) return keywords;
  keywords.push_back(effects.in(MemoryRegion::kInaccessible) == ModRef::kNone ? "argmemonly"
                     : effects.in(MemoryRegion::kArgument) == ModRef::kNone
                         ? "inaccessiblememonly"
                         : "inaccessiblemem_or_argmemonly");
  return keywords;
}

}  // namespace theriac
