// Asks each installed clang which passes it runs, by default and under each of its options. A pass that is
// not known to be dispensable must make the driver leave the job to clang.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include "driver/obstacles.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

// Options that need a value, or that the help does not list.
constexpr std::string_view kMoreOptions = R"(
-O1 -O3 -Os -Oz -pg -fsanitize=address -fsanitize=thread -fsanitize=local-bounds -fsanitize=kcfi -fprofile-arcs
-fprofile-instrument=llvm -fprofile-instrument=csllvm -flto=thin -flto=full -fembed-bitcode=all -fveclib=SVML
-fexperimental-sanitize-metadata=atomics -fexperimental-assignment-tracking -fsanitize-coverage-type=3
-fallow-runtime-check-skip-hot-cutoff=0.5 -fmemory-profile=folder)";

std::set<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

class LlvmPasses : public ScratchFolder {
 protected:
  // Empty if clang rejects the option, or generates no code with it.
  std::set<std::string> passes_under(const std::string& clang, const std::string& option) const {
    constexpr std::string_view kStart = "Running pass: ";
    std::istringstream lines(
        run_process({clang, "-cc1", "-emit-llvm-only", "-O2", "-debug-info-kind=limited",
                     "-fdebug-pass-manager", "-working-directory", path(""), option, program_})
            .errors);
    std::set<std::string> passes;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(kStart))
        passes.insert(line.substr(kStart.size(), line.find_first_of(" <", kStart.size()) - kStart.size()));
    }
    return passes;
  }

  void check(LlvmVersion version, const std::string& clang) const {
    const std::set<std::string> usual = passes_under(clang, "-O2");
    ASSERT_TRUE(usual.contains("SROAPass"));
    for (const std::string& pass : usual)
      EXPECT_EQ(driver::obstacle_in_pass(pass), std::nullopt) << clang << " runs " << pass;

    const std::string switches =
        output_of(fmt::format("{} -cc1 --help | awk '/^  -(f|-hip)[^=<]*( |$)/ && $1 !~ "
                              "/^-(fno-|fix|fmodule|fdump)/ && $2 !~ /^</ {{ print $1 }}'",
                              clang));
    ASSERT_TRUE(mentions(switches, "-fmerge-functions"));
    for (const std::string& option : words_of(switches + std::string(kMoreOptions))) {
      if (driver::obstacle_in_job({{{clang, "-cc1", option, program_}}}, version)) continue;
      for (const std::string& pass : passes_under(clang, option))
        EXPECT_TRUE(usual.contains(pass) || !driver::obstacle_in_pass(pass))
            << clang << " " << option << " runs " << pass;
    }
  }

  const std::string program_ = write("loop.c", "void g(int);\nvoid f(int n) { while (n--) g(n); }\n");
};

TEST_F(LlvmPasses, AreDispensableOrLeftToClang) {
  bool has_clang = false;
  for (LlvmVersion version = kOldestLlvm; version <= kNewestLlvm; ++version) {
    const std::optional<std::string> clang = find_on_path("clang-" + std::to_string(version));
    if (clang) check(version, *clang);
    has_clang |= clang.has_value();
  }
  if (!has_clang) GTEST_SKIP() << "needs a clang with its version in its name";
}

}  // namespace
}  // namespace theriac
