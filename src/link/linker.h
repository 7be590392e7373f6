// Joins modules into one, by the rules of linkage in the LangRef.
//
// Linking has two phases. The first resolves names and follows references, starting from all that the inputs
// define. It opens a member of a library only for a name that is still undefined, and reads a body from there
// only once it is reached. The second phase copies what was reached into a new module.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "api/theriac.h"
#include "base/source_map.h"

namespace theriac::link {

// A mistake in an input, or a conflict between two. The message is whole lines that name their places.
class LinkError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Modules that are linked only as far as they are needed.
class Library {
 public:
  virtual ~Library() = default;
  // A member that may define the symbol and was not handed out before, from `load_for_linking`. The linker
  // asks again until it has a definition, or gets null.
  virtual std::unique_ptr<Module> next_member(std::string_view symbol) = 0;
};

struct Options {
  // The result is for the interpreter. It then needs no named metadata, and what a declaration promises moves
  // to its calls, where it would otherwise be lost to the definition's own attributes.
  bool is_for_running = false;
};

struct Linked {
  std::unique_ptr<Module> module;
  SourceMap sources;     // for the offsets in the module
  std::string warnings;  // whole lines
};

// `load`, with a LinkError in place of an InputError.
std::unique_ptr<Module> load_for_linking(const Input& input);

// The inputs come from `load_for_linking`, and there must be one at least. Earlier inputs and libraries win
// where several definitions are equally good. Names that nothing defines stay declarations.
Linked link_modules(std::vector<std::unique_ptr<Module>> inputs, std::span<Library* const> libraries,
                    const Options& options = {});

}  // namespace theriac::link
