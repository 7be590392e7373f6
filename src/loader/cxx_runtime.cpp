#include "loader/cxx_runtime.h"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <filesystem>

#include "base/hash.h"
#include "base/output_file.h"
#include "base/strings.h"
#include "driver/front_ends.h"
#include "interp/interpreter.h"
#include "ir/targets.h"
#include "loader/rust_library.h"

namespace theriac::loader {
namespace {

// Preprocessed, this shows the versions of clang and of libstdc++, and where the headers are.
constexpr std::string_view kProbe = "#include <bits/c++config.h>\n__clang_version__ __GLIBCXX__\n";

// Empty if the user has no home.
std::string cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/')
    return std::string(cache) + "/theriac/runtime";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? std::string(home) + "/.cache/theriac/runtime" : "";
}

// A cached file ends with this. Bodies are read only once they are reached, when it is too late to compile
// again, and damage need not even make them invalid.
std::string checksum_of(std::string_view bitcode) { return fmt::format("{:016x}", hash_bytes(bitcode)); }

void save(const std::string& path, std::string_view bitcode) {
  std::error_code error;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
  try {
    if (!error) write_file(path, std::string(bitcode) + checksum_of(bitcode));
  } catch (const SystemError&) {
    // The run goes on with what it has compiled, and the next one compiles it again.
    return;
  }
}

std::unique_ptr<Module> load_unit(const RuntimeUnit& unit, std::string_view bitcode) {
  return link::load_for_linking(Input::decode({"<C++ runtime: " + std::string(unit.name) + ">", bitcode}));
}

std::string first_error(const std::string& messages) {
  const size_t error = messages.find("error");
  const size_t start = error == std::string::npos ? 0 : messages.rfind('\n', error) + 1;
  return messages.substr(start, messages.find('\n', start) - start);
}

}  // namespace

bool is_cxx_symbol(std::string_view name) {
  if (name.starts_with("__cxa_") || name == "__once_proxy") return true;
  if (!name.starts_with("_Z") || is_rust_symbol(name)) return false;
  // What is left out here marks tables, type information, thunks, pointers, nested names and qualifiers.
  const bool is_special = name.starts_with("_ZT");
  const bool is_thunk = name.starts_with("_ZTv") || name.starts_with("_ZTh");
  const size_t start = name.find_first_not_of("NPKVRO", is_thunk ? name.find('N') : is_special ? 4 : 2);
  if (start == std::string_view::npos) return false;
  name.remove_prefix(start);
  const bool is_fundamental_type = is_special && !is_thunk && name.size() <= 2;
  return is_fundamental_type || name.starts_with('S') || name.starts_with("9__gnu_cxx") ||
         name.starts_with("10__cxxabiv1");
}

CxxRuntime::CxxRuntime(const Module& program)
    : triple_(Triple(program.triple).architecture == "unknown" ? "" : program.triple),
      compiled_(runtime_units().size()) {}

// The runtime is not optimized, which would take longer than most runs do. Without optimization clang also
// promises nothing about aliasing and lifetimes, and so the library's own tricks raise no alarm.
std::vector<std::string> CxxRuntime::command(const RuntimeUnit& unit) const {
  std::vector<std::string> words = {clang_,
                                    "-xc++",
                                    "-std=" + std::string(unit.standard),
                                    "-stdlib=libstdc++",
                                    "-fno-access-control",
                                    "-w",
                                    "-",
                                    "-o",
                                    "-"};
  if (!triple_.empty()) words.push_back("--target=" + triple_);
  return words;
}

void CxxRuntime::identify_compiler() {
  clang_ = driver::find_clang();
  std::vector<std::string> words = command(runtime_units().front());
  words.emplace_back("-E");
  const ProcessResult result = run_process(words, kProbe);
  if (result.status != 0) throw SystemError(clang_ + " finds no headers of libstdc++; install g++");
  fingerprint_ = result.output;
}

std::string CxxRuntime::cache_path(const RuntimeUnit& unit) const {
  const std::string folder = cache_folder();
  const uint64_t key = hash_words(hash_bytes(fingerprint_), hash_bytes(unit.source),
                                  hash_bytes(fmt::format("{}", fmt::join(command(unit), " "))));
  return folder.empty() ? "" : fmt::format("{}/{}-{:016x}.unit", folder, unit.name, key);
}

// Null if the file is missing or damaged.
std::unique_ptr<Module> CxxRuntime::load_cached(const RuntimeUnit& unit) const {
  try {
    const SourceFile file = SourceFile::open(cache_path(unit));
    const std::string_view text = file.text();
    const std::string_view bitcode = text.substr(0, text.size() - checksum_of("").size());
    return text.substr(bitcode.size()) == checksum_of(bitcode) ? load_unit(unit, bitcode) : nullptr;
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

// The other cores compile the next units meanwhile, since those may well be needed too.
void CxxRuntime::compile_from(size_t first) {
  const std::span<const RuntimeUnit> units = runtime_units();
  TaskPool pool(TaskPool::available_cores());
  pool.for_each(std::min<size_t>(pool.size(), units.size() - first), [&](size_t index, unsigned /*worker*/) {
    const RuntimeUnit& unit = units[first + index];
    const std::string path = cache_path(unit);
    if (std::error_code error; index != 0 && std::filesystem::exists(path, error)) return;
    std::vector<std::string> words = command(unit);
    words.insert(words.end(), {"-c", "-emit-llvm"});
    const ProcessResult& result = compiled_[first + index].emplace(run_process(words, unit.source));
    if (result.status == 0 && !path.empty()) save(path, result.output);
  });
}

std::unique_ptr<Module> CxxRuntime::next_member(std::string_view symbol) {
  if (next_unit_ == compiled_.size() || !is_cxx_symbol(symbol) || interp::has_model(symbol)) return nullptr;
  try {
    if (fingerprint_.empty()) identify_compiler();
    const size_t index = next_unit_++;
    const RuntimeUnit& unit = runtime_units()[index];
    if (!compiled_[index]) {
      if (std::unique_ptr<Module> cached = load_cached(unit)) return cached;
      compile_from(index);
    }
    if (compiled_[index]->status != 0)
      throw SystemError(clang_ +
                        " cannot compile it with these headers: " + first_error(compiled_[index]->errors));
    return load_unit(unit, compiled_[index]->output);
  } catch (const std::runtime_error& error) {
    obstacle_ = trimmed(error.what());
    next_unit_ = compiled_.size();
    return nullptr;
  }
}

std::string CxxRuntime::note() const {
  return obstacle_.empty() ? "" : "note: the runtime of C++ cannot be used: " + obstacle_ + "\n";
}

}  // namespace theriac::loader
