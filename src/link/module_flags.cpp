#include "link/module_flags.h"

#include <algorithm>
#include <array>

#include "link/linker.h"

namespace theriac::link {

uint64_t ModuleFlags::number(MetadataId value) const {
  const Value constant = module_.metadata.value(value);
  return constant ? module_.constants.unsigned_value(constant).value_or(0) : 0;
}

void ModuleFlags::add(const std::string& file, std::span<const MetadataId> flags, std::string& warnings) {
  ++files_;
  for (const MetadataId id : flags) {
    // The verifier has seen that there are three parts.
    const std::span<const MetadataId> parts = module_.metadata.tuple_operands(id);
    const Flag flag{static_cast<Behavior>(number(parts[0])), parts[1], parts[2], file};
    if (flag.behavior == Behavior::kRequire) {
      const auto is_same = [&](const Flag& other) {
        return other.name == flag.name && other.value == flag.value;
      };
      if (std::ranges::none_of(flags_, is_same)) flags_.push_back(flag);
    } else if (const auto [position, is_new] = positions_.insert(flag.name, flags_.size()); is_new) {
      flags_.push_back(flag);
    } else {
      merge(flags_[*position], flag, warnings);
    }
  }
}

MetadataId ModuleFlags::appended(const Flag& flag, MetadataId more) {
  SmallVector<MetadataId> all(module_.metadata.tuple_operands(flag.value));
  for (const MetadataId item : module_.metadata.tuple_operands(more)) {
    if (flag.behavior == Behavior::kAppend || std::find(all.begin(), all.end(), item) == all.end())
      all.push_back(item);
  }
  return module_.metadata.tuple(all);
}

void ModuleFlags::merge(Flag& flag, const Flag& other, std::string& warnings) {
  using enum Behavior;
  ++flag.files;
  const auto either_is = [&](Behavior behavior) {
    return flag.behavior == behavior || other.behavior == behavior;
  };
  const auto both_are = [&](Behavior behavior) {
    return flag.behavior == behavior && other.behavior == behavior;
  };
  if (both_are(kAppend) || both_are(kAppendUnique)) {
    flag.value = appended(flag, other.value);
  } else if (either_is(kOverride) && !both_are(kOverride)) {
    if (other.behavior == kOverride) flag.value = other.value;
    flag.behavior = kOverride;
  } else if (either_is(kMin) || either_is(kMax)) {
    // Later versions of LLVM have changed some flags to these behaviors, so they win over any other.
    flag.behavior = either_is(kMin) ? kMin : kMax;
    if ((number(other.value) < number(flag.value)) == (flag.behavior == kMin)) flag.value = other.value;
  } else if (flag.value != other.value) {
    const std::string conflict = "the module flag \"" + std::string(module_.metadata.text(flag.name)) +
                                 "\" has another value in " + flag.file + "\n";
    if (!both_are(kWarning)) throw LinkError(other.file + ": error: " + conflict);
    warnings += other.file + ": warning: " + conflict;
  }
}

std::vector<MetadataId> ModuleFlags::merged() {
  MetadataTable& metadata = module_.metadata;
  std::vector<MetadataId> nodes;
  for (Flag& flag : flags_) {
    if (flag.behavior == Behavior::kMin && flag.files < files_ && number(flag.value) != 0)
      flag.value =
          metadata.constant(module_.constants.zero(module_.type_of_constant(metadata.value(flag.value))));
    const Value behavior = module_.constants.integer(kI32, static_cast<int64_t>(flag.behavior));
    nodes.push_back(metadata.tuple(std::array{metadata.constant(behavior), flag.name, flag.value}));
  }
  return nodes;
}

}  // namespace theriac::link
