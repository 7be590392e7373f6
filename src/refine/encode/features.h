// The closed world: the prover accepts only what the table of semantics/features/table.h lists.
//
// The encoder looks up every opcode, flag, attribute, metadata kind and bundle that it meets, and the
// comparison of modules looks up every property of a global. A feature without a row is unsupported, so IR
// that is newer than this table gives "undecided" and never "proved".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/function.h"
#include "semantics/features/table.h"

namespace theriac::refine {

using features::Category;
using features::find_treatment;
using features::Treatment;

// An attribute or a property of a global. Equal features of different modules have equal values.
struct Feature {
  auto operator<=>(const Feature&) const = default;
  std::string text() const { return value.empty() ? name : name + "=" + value; }

  std::string name;
  std::string value;
};

// Throws Unsupported, with the name, if the feature is unsupported or has no row.
Treatment require_support(Category category, std::string_view name);

std::vector<std::string_view> flag_names(Flags flags);
std::vector<Feature> attributes_in(const Module& module, const AttributeSet& set);
// Those with this treatment, sorted. Throws Unsupported if any attribute of the set is.
std::vector<Feature> attributes_in(const Module& module, const AttributeSet& set, Treatment treatment);
// All that the header of a global says, but for its name, type, attributes, attachments and constants.
std::vector<Feature> properties_of(const Module& module, const GlobalHeader& global);

// A text that is equal for nodes of equal structure, even in different modules.
std::string spelling_of(const Module& module, MetadataId node);
// The numbers in the text of an attribute, such as `((0, 4), (8, 12))`.
std::vector<int64_t> numbers_in(std::string_view text);

}  // namespace theriac::refine
