// The target for libFuzzer: the readers of text, bitcode and rules, and all that follows them. Refusing an
// input is fine. Crashing is not, and neither is writing what the reader then refuses.
#include "fuzz/target.h"

#include "api/theriac.h"
#include "base/check.h"
#include "bitcode/container.h"
#include "bitcode/reader.h"
#include "compat/downgrade.h"
#include "explain/explaining_passes.h"
#include "explain/loop_report.h"
#include "explain/memory_report.h"
#include "rules/parser.h"
#include "text/pasted.h"

namespace theriac {
namespace {

std::unique_ptr<Module> run_passes(const SourceFile& source, std::string_view passes) {
  PassRegistry registry = standard_passes();
  add_explaining_passes(registry, nullptr);
  TaskPool pool(1);
  std::unique_ptr<Module> module = load({source});
  optimize(*module, parse_pipeline(registry, passes), pool);
  return module;
}

void explain(const SourceFile& source) {
  const std::unique_ptr<Module> loaded = run_passes(source, "print<cycles>,print<control-deps>");
  const Module& module = *loaded;
  const ShapeFinder shapes(module);
  for (const GlobalId id : module.globals()) {
    if (const Function* fn = module[id].body.get()) {
      loops_as_text(std::array{describe_loops(*fn, shapes, source)});
      memory_as_text(std::array{describe_memory(*fn, source)});
    }
  }
}

// Unlike `Input::decode`, this never starts `llvm-dis`.
SourceFile decode(const SourceFile& file) {
  return bitcode::may_hold_bitcode(file.text()) ? bitcode::with_named_places(file) : as_plain_text(file);
}

std::string written(Module& module, const WriteOptions& options) {
  TaskPool pool(1);
  std::string bytes;
  write(module, [&](std::string_view piece) { bytes += piece; }, pool, options);
  return bytes;
}

void require_readable(const std::string& bytes) {
  const SourceFile source = decode(SourceFile("output", bytes));
  try {
    run_passes(source, "verify");
  } catch (const InputError& error) {
    internal_error("the output cannot be read back: " + source.render(error));
  }
}

void optimize(const SourceFile& source, LlvmVersion version) {
  const std::unique_ptr<Module> module = run_passes(source, "default<O2>");
  version = std::max(version, find_obstacle(*module).since);
  for (const bool as_bitcode : {false, true}) require_readable(written(*module, {version, as_bitcode}));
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

std::string as_bitcode(std::string_view text) {
  try {
    return written(*load({SourceFile("input", text)}), {.as_bitcode = true});
  } catch (const InputError&) {
    return "";
  }
}

bool try_input(std::string_view bytes) {
  const SourceFile source = decode(SourceFile("input", bytes));
  if (!source.is_binary() && source.text().find("=>") != std::string_view::npos)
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

// Changing bytes seldom gets past the reader, so most mutations change words and lines, or single bits of
// bitcode. Some turn text into bitcode.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  std::mt19937 random(seed);
  if (random() % 5 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string output = theriac::bitcode::may_hold_bitcode(input) ? theriac::mutate_bits(input, random)
                             : random() % 20 == 0                      ? theriac::as_bitcode(input)
                                                                       : theriac::mutate_words(input, random);
  return output.copy(reinterpret_cast<char*>(data), max_size);
}
#endif
// NOLINTEND(readability-identifier-naming)
