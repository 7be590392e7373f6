// The target for libFuzzer: the readers of IR and of rules, and all that follows them. Refusing an input
// is fine. Crashing is not, and neither is writing what the reader then refuses.
#include "fuzz/target.h"

#include "base/check.h"
#include "explain/loop_report.h"
#include "explain/memory_report.h"
#include "pipeline/run.h"
#include "rules/parser.h"
#include "text/adapt.h"
#include "text/downgrade.h"
#include "text/pasted.h"
#include "text/printer.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

void run_passes(const SourceFile& source, Module& module, std::string_view passes) {
  TaskPool pool(1);
  read_and_run(source, module, parse_pipeline(passes), {.log = [](std::string_view) {}}, pool);
}

void explain(const SourceFile& source) {
  Module module;
  run_passes(source, module, "print<cycles>,print<control-deps>");
  const ShapeFinder shapes(module);
  for (const GlobalId id : module.globals()) {
    if (const Function* fn = module[id].body.get()) {
      loops_as_text(std::array{describe_loops(*fn, shapes, source)});
      memory_as_text(std::array{describe_memory(*fn, source)});
    }
  }
}

void require_readable(const std::string& text) {
  const SourceFile source("output", text);
  Module module;
  try {
    read_module(source, module);
    verify_module(module);
  } catch (const InputError& error) {
    internal_error("the output cannot be read back: " + source.render(error));
  }
}

void optimize(const SourceFile& source, LlvmVersion version) {
  Module module;
  run_passes(source, module, "default<O2>");
  version = std::max(version, find_obstacle(module).since);
  pin_layout(module, version);
  drop_local_imports(module, version);
  downgrade(module, version);
  TaskPool pool(1);
  std::string text;
  print_module(module, pool, [&](std::string_view piece) { text += piece; }, version);
  require_readable(text);
}

template <typename Read>
bool accepts(const SourceFile& source, const Read& read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    check(!source.render(error).empty() && error.offset() <= source.text().size(),
          "an error lies in its file");
    return false;
  }
}

}  // namespace

bool try_input(std::string_view bytes) {
  const SourceFile source = as_plain_text(SourceFile("input", bytes));
  if (source.text().find("=>") != std::string_view::npos)
    return accepts(source, [&] { rules::parse_rules(source.text()); });
  return accepts(source, [&] {
    explain(source);
    optimize(source, kOldestLlvm + bytes.size() % (kNewestLlvm - kOldestLlvm + 1));
  });
}

}  // namespace theriac

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  theriac::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}

#ifdef THERIAC_FUZZ
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Changing bytes seldom gets past the reader, so most mutations change words and lines.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  std::mt19937 random(seed);
  if (random() % 5 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = theriac::mutate_words({reinterpret_cast<const char*>(data), size}, random);
  return text.copy(reinterpret_cast<char*>(data), max_size);
}
#endif
// NOLINTEND(readability-identifier-naming)
