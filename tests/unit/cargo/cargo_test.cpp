#include <sstream>

#include "cargo/rustc_options.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

cargo::RustcOptions rustc_options(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return cargo::RustcOptions(words);
}

TEST(RustcOptions, TellWhetherAnythingIsOptimized) {
  for (const char* line : {"-O", "-C opt-level=s", "--codegen=opt_level=1", "-Copt-level=0 -Copt-level=2",
                           "-O --emit=dep-info,metadata,link", "-O --emit dep-info=a.d,obj=a.o",
                           "-O --print native-static-libs"})
    EXPECT_TRUE(rustc_options(line).optimizes()) << line;
  for (const char* line : {"", "-C", "-Copt-level=3 -C opt-level=0", "-o -O", "-- -O",
                           "-O --emit=dep-info,metadata", "-O --print=cfg"})
    EXPECT_FALSE(rustc_options(line).optimizes()) << line;
}

TEST(RustcOptions, TellWhatNeedsLlvm) {
  for (const char* line : {"-Cinstrument-coverage", "-C profile-use=a", "-Zsanitizer=address",
                           "-Z unheard-of", "--emit=link,llvm-ir", "-Clinker-plugin-lto --crate-type bin",
                           "-Clinker-plugin-lto --crate-type lib --test", "--target bpfel-unknown-none",
                           "--target=x86_64-pc-windows-msvc"})
    EXPECT_TRUE(rustc_options(line).obstacle()) << line;
  for (const char* line : {"-Cinstrument-coverage=no", "-Z unstable-options", "-Clto=fat", "--emit=asm",
                           "-Clinker-plugin-lto --crate-type lib", "--target aarch64-unknown-linux-gnu"})
    EXPECT_FALSE(rustc_options(line).obstacle()) << line;
}

class Cargo : public ScratchFolder {
 protected:
  void SetUp() override {
    if (!find_on_path("rustc") || !find_on_path("cargo")) GTEST_SKIP() << "needs rustc and cargo";
    is_rust_too_old_ = std::stoi(output_of("rustc -vV | sed -n 's/^release: 1.//p'")) < 82;
  }

  // Runs a script that must succeed, and leave nothing to LLVM unless Rust is too old.
  std::string built(const std::string& script) const {
    const ProcessResult result = shell("unset CARGO_TARGET_DIR RUSTC_WRAPPER; " + script);
    EXPECT_EQ(result.status, 0) << script << "\n" << result.errors;
    EXPECT_TRUE(is_rust_too_old_ || !mentions(result.errors, "theriac: note")) << script << "\n"
                                                                               << result.errors;
    return result.output;
  }

  std::string script_named(std::string_view name, const std::string& text) const {
    write(name, "#!/bin/sh\n" + text + "\n");
    output_of("chmod +x " + std::string(name));
    return path(name);
  }

  // Only an optimizer removes the call of `marker`.
  void write_library() const {
    write("fold.rs", R"(#![no_std]
      extern "C" { fn marker(); }
      fn sum(mut n: i32) -> i32 { let mut s = 0; while n > 0 { s += n; n -= 1 } s }
      #[no_mangle] pub fn fold() { if sum(1) != 1 { unsafe { marker() } } }
      #[no_mangle] pub fn add(to: &mut [f32]) { let mut i = 0; while i < to.len() { to[i] += 1.0; i += 1 } })");
  }
  void write_package(const std::string& folder) const {
    output_of("mkdir -p " + folder + "/src");
    write(folder + "/Cargo.toml", "[package]\nname = 'app'\nversion = '0.1.0'\n[workspace]\n");
    write(folder + "/src/main.rs", "fn main() {}");
  }
  static constexpr std::string_view kLibrary =
      " --crate-type=lib -Cembed-bitcode=no --emit=asm=fold.s fold.rs";

  bool is_rust_too_old_ = false;
};

TEST_F(Cargo, AppliesTheUsersRulesAndNoticesAChange) {
  if (is_rust_too_old_) return;
  write("Cargo.toml", "[package]\nname = 'seven'\nversion = '0.1.0'\n[lib]\npath = 'lib.rs'\n[workspace]\n");
  write("lib.rs", "#![no_std]\n#[no_mangle] pub fn f(x: u32) -> u32 { x ^ 1234567 }");
  const std::string build =
      "XDG_CACHE_HOME=\"$PWD/cache\" theriac cargo rustc -q --rules=mine.opt --release -- "
      "--emit=asm=\"$PWD/f.s\" 2>&1";
  write("mine.opt", "; no rules\n");
  EXPECT_FALSE(mentions(built(build), "'again'"));
  write("mine.opt", "Name: again\n%r = xor i32 %x, 1234567\n=>\n%r = xor 1234567, %x\n");
  EXPECT_TRUE(mentions(built(build), "the rule 'again' loops"));
}

TEST_F(Cargo, RustcTakesTheUsersRules) {
  if (is_rust_too_old_) return;
  write("fold.rs", "#![no_std]\n#[no_mangle] pub fn f(x: u32) -> u32 { x ^ 1234567 }");
  write("mine.opt", "Name: again\n%r = xor i32 %x, 1234567\n=>\n%r = xor 1234567, %x\n");
  const std::string rustc = "XDG_CACHE_HOME=\"$PWD/cache\" theriac rustc --rules=mine.opt -O";
  EXPECT_TRUE(mentions(built(rustc + std::string(kLibrary) + " 2>&1"), "the rule 'again' loops"));
}

TEST_F(Cargo, BuildsAndTestsEachKindOfCrate) {
  output_of(R"(cp -r "$root"/tests/cases/cargo/. .)");
  built("theriac cargo build --release");
  EXPECT_EQ(output_of("ls target"), "theriac\n");
  const ProcessResult run = shell("RUST_BACKTRACE=1 theriac cargo run -q --release --bin app");
  EXPECT_EQ(run.output, "40\nunwound\n");
  EXPECT_EQ(run.status, 101);
  EXPECT_TRUE(mentions(run.errors, "app/src/main.rs:12")) << run.errors;

  write("use.c", "int exported_perimeter(void);\nint main(void) { return exported_perimeter(); }\n");
  for (const std::string kind : {"so", "a"})
    EXPECT_EQ(shell("out=$PWD/target/theriac/release; cc use.c $out/libexport." + kind +
                    " -Wl,-rpath,$out && ./a.out")
                  .status,
              20);

  const std::string tests = built("theriac cargo test --release -p shapes");
  EXPECT_TRUE(mentions(tests, "should panic ... ok")) << tests;
  EXPECT_TRUE(mentions(tests, "(line 8) ... ok")) << tests;
}

TEST_F(Cargo, OptimizesAcrossCratesUnderLto) {
  const std::string options = " --edition=2021 -O -Cpanic=abort ";
  write("callee.rs", "#![no_std]\npub fn sum(n: i32) -> i32 { let mut s = 0; for i in 0..n { s += i } s }");
  write("caller.rs", R"(#![no_std]
    extern "C" { fn marker(); }
    #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }
    #[no_mangle] pub fn fold() { if callee::sum(1) != 0 { unsafe { marker() } } })");
  built("theriac rustc" + options + "--crate-type=lib -Clinker-plugin-lto callee.rs");
  built("theriac rustc" + options + "--crate-type=cdylib --extern callee=libcallee.rlib -Clto=fat caller.rs");
  const std::string symbols = output_of("nm -D libcaller.so");
  EXPECT_TRUE(mentions(symbols, "fold")) << symbols;
  EXPECT_FALSE(mentions(symbols, "marker")) << symbols;
}

TEST_F(Cargo, KeepsTheOptionsOfTheCodeGenerator) {
  if (output_of("uname -m") != "x86_64\n") return;
  write_library();
  write("options", "-Ctarget-cpu=haswell\n-C\nopt-level=3\n");
  built("theriac rustc @options" + std::string(kLibrary));
  EXPECT_FALSE(mentions(contents("fold.s"), "marker"));
  EXPECT_TRUE(mentions(contents("fold.s"), "vaddps"));
  built("theriac rustc @options -Cno-vectorize-loops -Cno-vectorize-slp -Cforce-frame-pointers" +
        std::string(kLibrary));
  EXPECT_FALSE(mentions(contents("fold.s"), "vaddps"));
  EXPECT_TRUE(mentions(contents("fold.s"), "%rsp, %rbp"));
}

TEST_F(Cargo, LetsLlvmOptimizeAUnitIfTheOptimizerFails) {
  write_library();
  for (const std::string failure : {"kill -9 $$", "echo no bitcode"}) {
    script_named("broken", failure);
    script_named("swap", R"(THERIAC_HOOK_PROGRAM=./broken exec "$@")");
    const ProcessResult result =
        shell("THERIAC_RUSTC_WRAPPER=./swap theriac rustc -O" + std::string(kLibrary));
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(
        mentions(result.errors, is_rust_too_old_ ? "plain rustc" : "theriac: note: LLVM optimizes fold"))
        << result.errors;
    EXPECT_FALSE(mentions(contents("fold.s"), "marker"));
  }
}

TEST_F(Cargo, LeavesACrateToPlainRustcIfTheHookCannotWork) {
  write_library();
  for (const std::string wrapper :
       {R"(unset LD_PRELOAD; exec "$@")", R"("$@" | sed 's/^LLVM version: .*/LLVM version: 14.0.6/')"}) {
    script_named("wrapper", wrapper);
    const ProcessResult result =
        shell("THERIAC_RUSTC_WRAPPER=./wrapper theriac rustc -O" + std::string(kLibrary));
    EXPECT_EQ(result.status, 0);
    EXPECT_TRUE(mentions(result.errors, "theriac: note: plain rustc compiles")) << result.errors;
    EXPECT_FALSE(mentions(contents("fold.s"), "marker"));
  }
}

TEST_F(Cargo, StillOptimizesIfAWrapperDropsTheHookOnlyToCompile) {
  write_library();
  for (const std::string name : {"cache", "sccache"}) {
    script_named(name, R"(case "$*" in *fold.rs*) unset LD_PRELOAD; esac; exec "$@")");
    const ProcessResult result =
        shell("THERIAC_RUSTC_WRAPPER=./" + name + " theriac rustc -O" + std::string(kLibrary));
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(mentions(result.errors, "sccache drops"), name == "sccache") << result.errors;
    EXPECT_FALSE(mentions(contents("fold.s"), "marker"));
  }
}

TEST_F(Cargo, KeepsTheBitcodeThatRustcEmbeds) {
  if (is_rust_too_old_) return;
  // Without the core library, the target need not be installed.
  write("bare.rs", "#![feature(no_core)]\n#![no_core]\n");
  built("RUSTC_BOOTSTRAP=1 theriac rustc -O --crate-type=lib --target=wasm32-unknown-unknown bare.rs");
  EXPECT_TRUE(mentions(contents("libbare.rlib"), ".llvmbc"));
}

TEST_F(Cargo, KeepsItsTargetFolderToItself) {
  write_package("app");
  write("app/build.rs", R"(fn main() { assert!(std::env::var("CARGO_TARGET_DIR").is_err()) })");
  built("theriac cargo install --debug --offline --path app --root installed");
  built("cd app && theriac cargo --color never run input --config app.toml --target-dir out");
  EXPECT_EQ(output_of("ls app/target"), "theriac\n");
  built("cd app && theriac cargo check --target-dir mine && test -d mine/debug");
}

TEST_F(Cargo, TakesACompilerOfAnyNameAndItselfAsAWrapper) {
  write_package("app");
  built("cd app && RUSTC='" + script_named("compiler", R"(exec rustc "$@")") + "' theriac cargo check");
  // A second visit would be the start of an endless chain.
  script_named("again", R"(test -z "$VISITED" && VISITED=1 exec "$THERIAC" "$@")");
  write_library();
  built(R"(THERIAC="$0" THERIAC_RUSTC_WRAPPER=./again theriac rustc -O)" + std::string(kLibrary));
  EXPECT_FALSE(mentions(contents("fold.s"), "marker"));
}

TEST_F(Cargo, RunsAnotherWrapperAndRebuildsForANewTheriac) {
  write_library();
  write("Cargo.toml", "[package]\nname = 'fold'\nversion = '0.1.0'\n[lib]\npath = 'fold.rs'\n");
  script_named("count", R"(case "$*" in *fold.rs*) echo >>runs; esac; exec "$@")");
  output_of(R"(mkdir 'my bin' && cp "$0" "${0%/*}/libtheriac-rustc.so" 'my bin')");
  const std::string build = "RUSTC_WRAPPER=./count 'my bin/theriac' cargo build --release";
  built(build);
  built(build);
  EXPECT_EQ(contents("runs"), "\n");
  built("echo >>'my bin/theriac'; " + build);
  EXPECT_EQ(contents("runs"), is_rust_too_old_ ? "\n" : "\n\n");
}

}  // namespace
}  // namespace theriac
