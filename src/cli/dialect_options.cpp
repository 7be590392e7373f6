#include "cli/dialect_options.h"

#include <string>

namespace theriac {
namespace {

using semantics::Semantics;

// Ends with a comma and a space.
std::string listed_names() {
  std::string text;
  for (const Semantics semantics : Semantics::all()) text.append(semantics.name()) += ", ";
  return text;
}

std::string choices(bool takes_all) {
  const std::string names = listed_names();
  return takes_all ? names + "all" : names.substr(0, names.size() - 2);
}

Semantics parse_semantics(std::string_view name, bool takes_all) {
  if (const std::optional<Semantics> semantics = Semantics::named(name)) return *semantics;
  throw UsageError("--semantics takes one of " + choices(takes_all) + "; not '" + std::string(name) + "'");
}

}  // namespace

void add_semantics_option(OptionParser& parser, Semantics& chosen) {
  static const std::string description = "what poison is: " + choices(false);
  parser.add("--semantics=NAME", description,
             [&chosen](std::string_view name) { chosen = parse_semantics(name, false); });
}

void add_semantics_option(OptionParser& parser, std::vector<Semantics>& chosen) {
  static const std::string description = "what poison is: " + choices(true);
  parser.add("--semantics=NAME", description, [&chosen](std::string_view name) {
    chosen = name == "all" ? Semantics::all() : std::vector{parse_semantics(name, true)};
  });
}

void add_uninit_option(OptionParser& parser, semantics::Dialect& dialect) {
  parser.add("--uninit=KIND", "what fresh memory holds: undef (the default) or poison",
             [&dialect](std::string_view kind) {
               if (kind != "undef" && kind != "poison")
                 throw UsageError("--uninit takes undef or poison, not '" + std::string(kind) + "'");
               dialect.fresh_memory_is_poison = kind == "poison";
             });
}

}  // namespace theriac
