#include "refine/encode/features.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "base/hash.h"
#include "refine/encode/value.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using enum Category;
using enum Treatment;

std::string_view category_name(Category category) {
  switch (category) {
    case kOpcode: return "instruction";
    case kFlag: return "flag";
    case kAttribute: return "attribute";
    case kMetadata: return "metadata";
    case kLoopProperty: return "loop property";
    case kBundle: return "operand bundle";
    case kConvention: return "calling convention";
    case kGlobalProperty: break;
  }
  return "property";
}

// A reference back to a node on the way down is spelled as its depth.
std::string spell(const Module& module, MetadataId node, std::vector<MetadataId>& path,
                  std::map<uint32_t, std::string>& done) {
  if (const Value value = module.metadata.value(node)) return print_constant(module, value);
  if (const auto above = std::ranges::find(path, node); above != path.end())
    return fmt::format("^{}", path.end() - above);
  if (const auto found = done.find(node.index()); found != done.end()) return found->second;
  std::string text(module.metadata.text(node));
  path.push_back(node);
  for (const MetadataId part : module.metadata.tuple_operands(node))
    text += fmt::format("({:x})", hash_bytes(spell(module, part, path, done)));
  path.pop_back();
  return done[node.index()] = text;
}

}  // namespace

Treatment require_support(Category category, std::string_view name) {
  const Treatment treatment = find_treatment(category, name).value_or(kUnsupported);
  if (treatment == kUnsupported) throw Unsupported(fmt::format("the {} `{}`", category_name(category), name));
  return treatment;
}

std::vector<std::string_view> flag_names(Flags flags) {
  using enum Flags;
  static constexpr auto kNames =
      std::to_array<std::pair<Flags, std::string_view>>({{kNuw, "nuw"},
                                                         {kNsw, "nsw"},
                                                         {kExact, "exact"},
                                                         {kDisjoint, "disjoint"},
                                                         {kNonNeg, "nneg"},
                                                         {kSameSign, "samesign"},
                                                         {kInBounds, "inbounds"},
                                                         {kNusw, "nusw"},
                                                         {kNoNans, "nnan"},
                                                         {kNoInfs, "ninf"},
                                                         {kNoSignedZeros, "nsz"},
                                                         {kAllowReciprocal, "arcp"},
                                                         {kContract, "contract"},
                                                         {kApproxFunc, "afn"},
                                                         {kReassoc, "reassoc"},
                                                         {kVolatile, "volatile"}});
  std::vector<std::string_view> names;
  for (const auto& [flag, name] : kNames) {
    if (has(flags, flag)) names.push_back(name);
    flags &= ~flag;
  }
  if (flags != kNone) names.emplace_back("of unknown name");
  return names;
}

std::vector<Feature> attributes_in(const Module& module, const AttributeSet& set) {
  // A new field of the set stops this from compiling until it is listed below. `size_arguments` only
  // repeats what the text says.
  const auto& [flags, dereferenceable, or_null, size_arguments, type, low, high, text, memory, captures,
               no_fp_class, has_align, align] = set;
  std::vector<Feature> features;
  for (const Attribute attribute : flags) {
    const bool is_sized = takes_type(attribute) && module.types[type].has_fixed_size();
    features.push_back({std::string(attribute_name(attribute)),
                        is_sized ? fmt::format("{} bytes", module.types[type].alloc_size()) : ""});
  }
  if (dereferenceable != 0) features.push_back({"dereferenceable", std::to_string(dereferenceable)});
  if (or_null != 0) features.push_back({"dereferenceable_or_null", std::to_string(or_null)});
  if (low) features.push_back({"range", print_constant(module, low) + ", " + print_constant(module, high)});
  if (memory != MemoryEffects())
    features.push_back({"memory", std::to_string(std::bit_cast<uint16_t>(memory))});
  if (captures != Captures())
    features.push_back({"captures", fmt::format("{} {}", captures.elsewhere, captures.in_result)});
  if (no_fp_class != 0) features.push_back({"nofpclass", std::to_string(no_fp_class)});
  if (has_align) features.push_back({"align", std::to_string(align.bytes())});
  for (const TextAttribute& attribute : module.attributes[text]) {
    // Old front ends wrote out each switch that was off.
    if (module.strings[attribute.value] == "false") continue;
    const std::string_view key = module.strings[attribute.key];
    features.push_back({key == "dead_on_return" ? "dead_on_return(N)" : std::string(key),
                        std::string(module.strings[attribute.value])});
  }
  std::ranges::sort(features);
  return features;
}

std::vector<Feature> attributes_in(const Module& module, const AttributeSet& set, Treatment treatment) {
  std::vector<Feature> features = attributes_in(module, set);
  std::erase_if(features, [&](const Feature& feature) {
    return require_support(kAttribute, feature.name) != treatment;
  });
  return features;
}

std::vector<Feature> properties_of(const Module& module, const GlobalHeader& global) {
  const auto number = [](auto value) { return std::to_string(static_cast<uint64_t>(value)); };
  const auto text = [&](StringId id) { return std::string(module.strings[id]); };
  const Comdat& comdat = module.comdats[global.comdat];
  return {{"address space", number(module.types[global.address_type].address_space)},
          {"align", number(global.align.value_or(Align()).bytes())},
          {"calling convention", text(global.calling_convention)},
          {"comdat", std::string(comdat.name) + " " + number(comdat.selection)},
          {"constant", number(global.is_constant)},
          {"definition", number(global.is_definition)},
          {"dll storage", number(global.dll_storage)},
          {"dso_local", number(global.dso_local)},
          {"externally_initialized", number(global.externally_initialized)},
          {"gc", text(global.garbage_collector)},
          {"kind", number(global.kind)},
          {"linkage", number(global.linkage)},
          {"local_unnamed_addr", number(global.unnamed_addr == UnnamedAddr::kLocal)},
          {"other properties", text(global.other_properties)},
          {"partition", text(global.partition)},
          {"prefalign", number(global.preferred_align.has_value())},
          {"section", text(global.section)},
          {"thread-local model", number(global.thread_local_mode)},
          {"thread_local", number(global.thread_local_mode != ThreadLocal::kNone)},
          {"unnamed_addr", number(global.unnamed_addr == UnnamedAddr::kGlobal)},
          {"visibility", number(global.visibility)}};
}

std::string spelling_of(const Module& module, MetadataId node) {
  std::vector<MetadataId> path;
  std::map<uint32_t, std::string> done;
  return spell(module, node, path, done);
}

std::vector<int64_t> numbers_in(std::string_view text) {
  std::vector<int64_t> numbers;
  for (size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
    const auto [end, error] =
        std::from_chars(text.data() + at, text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc()) throw Unsupported(fmt::format("the numbers in `{}`", text));
    at = static_cast<size_t>(end - text.data());
  }
  return numbers;
}

}  // namespace theriac::refine
