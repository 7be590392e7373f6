#include "text/read/targets.h"

#include <array>
#include <string>

namespace theriac {
namespace {

struct Target {
  std::string_view architectures;  // with a space around each; a final `*` stands for any ending
  std::string_view system;         // what else the triple contains
  std::string_view layout;
};

constexpr std::string_view kX86 = " i386 i486 i586 i686 ";
constexpr std::string_view kAmd64 = " x86_64* amd64 ";
constexpr std::string_view kArm = " arm* thumb* ";

// The first match counts.
// clang-format off
constexpr auto kTargets = std::to_array<Target>({
    {kAmd64, "x32", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {kAmd64, "", "e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {kX86, "windows-gnu", "e-p:32:32-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"},
    {kX86, "win32", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
    {kX86, "windows", "e-p:32:32-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
    {kX86, "apple", "e-p:32:32-i128:128-f64:32:64-f80:128-n8:16:32-S128"},
    {kX86, "", "e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {" aarch64_be ", "", "E-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {" arm64_32 aarch64_32 ", "", "e-p:32:32-i64:64-i128:128-n32:64-S128"},
    {" aarch64 arm64* ", "apple", "e-i64:64-i128:128-n32:64-S128"},
    {" aarch64 arm64* ", "windows", "e-i64:64-i128:128-n32:64-S128"},
    {" aarch64 arm64* ", "", "e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {" armeb* thumbeb* ", "", "E-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {kArm, "watchos", "e-p:32:32-i64:64-a:0:32-n32-S128"},
    {kArm, "none", "e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {kArm, "apple", "e-p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"},
    {kArm, "", "e-p:32:32-i64:64-v128:64:128-a:0:32-n32-S64"},
    {" riscv32* loongarch32 ", "", "e-p:32:32-i64:64-n32-S128"},
    {" riscv64* loongarch64 bpf bpfel ", "", "e-i64:64-i128:128-n32:64-S128"},
    {" bpfeb sparcv9 sparc64 ", "", "E-i64:64-i128:128-n32:64-S128"},
    {" sparc ", "", "E-p:32:32-i64:64-i128:128-f128:64-n32-S64"},
    {" sparcel ", "", "e-p:32:32-i64:64-i128:128-f128:64-n32-S64"},
    {" powerpc64le ppc64le ", "", "e-i64:64-i128:128-n32:64-S128"},
    {" powerpc64 ppc64 ", "aix", "E-i64:64-i128:128-n32:64-f64:32:64-S128"},
    {" powerpc64 ppc64 ", "", "E-i64:64-i128:128-n32:64-S128"},
    {" powerpcle ppcle ", "", "e-p:32:32-i64:64-n32"},
    {" powerpc ppc ppc32 ", "", "E-p:32:32-i64:64-n32"},
    {" mips ", "", "E-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"},
    {" mipsel ", "", "e-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"},
    {" mips64 ", "", "E-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {" mips64el ", "", "e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"},
    {" s390x systemz ", "", "E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
    {" wasm32 ", "emscripten", "e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"},
    {" wasm32 ", "", "e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"},
    {" wasm64 ", "", "e-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"},
    {" avr ", "", "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"},
    {" msp430 ", "", "e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16"},
    {" m68k ", "", "E-p:32:16:32-i32:16:32-n8:16:32-a:0:16-S16"},
    {" xtensa ", "", "e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"},
    {" hexagon ", "", "e-p:32:32-a:0-n16:32-i64:64"},
    {" lanai ", "", "E-p:32:32-i64:64-a:0:32-n32-S64"},
    {" xcore ", "", "e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"},
    {" csky ", "", "e-S32-p:32:32-i64:32-f64:32-v64:32-v128:32-a:0:32-n32"},
    {" nvptx ", "", "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-n16:32:64"},
    {" nvptx64 ", "", "e-p6:32:32-i64:64-i128:128-i256:256-n16:32:64"},
    {" spirv32* ", "", "e-p:32:32-i64:64-n8:16:32:64-G1"},
    {" spir spir64 spirv64* ", "", "e-i64:64-n8:16:32:64-G1"},
    {" r600 ", "", "e-p:32:32-i64:64-n32:64-S32-A5-G1"},
    {" amdgcn ", "", "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32"
                     "-i64:64-n32:64-S32-A5-G1-ni:7:8:9"}});

// An alignment that a version has changed. The first match counts for each type.
struct Realignment {
  std::string_view architectures;
  std::string_view system;
  std::string_view type;
  LlvmVersion since;
  std::string_view before;
  std::string_view after;
};

constexpr auto kRealignments = std::to_array<Realignment>({
    {kAmd64, "", "i128", 18, "64", "128"},
    {kX86, "iamcu", "i128", 18, "32", "32"},
    {kX86, "-win", "i128", 18, "64", "128"},
    {kX86, "mingw", "i128", 18, "64", "128"},
    {kX86, "cygwin", "i128", 18, "64", "128"},
    {kX86, "", "i128", 18, "32:64", "128"},
    {" powerpc64* ppc64* sparc* mips64* wasm* ", "", "i128", 20, "64", "128"},
    {" powerpc* ppc* ", "aix", "f64", 22, "64", "32:64"},
    {" s390x systemz ", "", "v128", 16, "128", "64"},
    {" nvptx* ", "", "i256", 22, "128", "256"}});
// clang-format on

bool is_listed(std::string_view architecture, std::string_view list) {
  std::string word = " ";
  for (const char c : architecture) {
    word += c;
    if (list.find(word + "* ") != std::string_view::npos) return true;
    if (word.size() > list.size()) return false;
  }
  return list.find(word + " ") != std::string_view::npos;
}

bool matches(std::string_view triple, std::string_view architectures, std::string_view system) {
  return is_listed(triple.substr(0, triple.find('-')), architectures) &&
         triple.find(system) != std::string_view::npos;
}

bool has_same_alignments(const DataLayout& a, const DataLayout& b) {
  const auto same = [](DataLayout::Alignment x, DataLayout::Alignment y) { return x.abi == y.abi; };
  return same(a.integer(128), b.integer(128)) && same(a.integer(256), b.integer(256)) &&
         same(a.floating(64), b.floating(64)) && same(a.vector(128), b.vector(128));
}

}  // namespace

std::string_view layout_of_target(std::string_view triple) {
  for (const Target& target : kTargets) {
    if (matches(triple, target.architectures, target.system)) return target.layout;
  }
  return {};
}

std::optional<DataLayout> differing_layout(const DataLayout& own, std::string_view triple,
                                           LlvmVersion version) {
  std::string text = own.text().empty() ? std::string(layout_of_target(triple)) : own.text();
  std::string_view last_type;
  for (const Realignment& change : kRealignments) {
    if (change.type == last_type || !matches(triple, change.architectures, change.system)) continue;
    last_type = change.type;
    text.append("-")
        .append(change.type)
        .append(":")
        .append(version < change.since ? change.before : change.after);
  }
  DataLayout other;
  if (last_type.empty() || other.parse(text) || has_same_alignments(own, other)) return std::nullopt;
  return other;
}

}  // namespace theriac
