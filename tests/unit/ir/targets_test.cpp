#include "ir/targets.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "ir/data_layout.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

// All that the passes can ask of a layout.
std::string answers_of(std::string_view text) {
  DataLayout layout;
  EXPECT_EQ(layout.parse(text), std::nullopt) << text;
  std::string answers =
      fmt::format("{} P{} G{} A{}", layout.big_endian() ? "E" : "e", layout.program_address_space(),
                  layout.globals_address_space(), layout.alloca_address_space());
  const auto add = [&](const std::string& name, DataLayout::Alignment alignment) {
    answers += fmt::format(" {}:{}:{}", name, alignment.abi.bytes(), alignment.preferred.bytes());
  };
  for (const uint32_t space : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 270, 271, 272}) {
    const DataLayout::Pointer& pointer = layout.pointer(space);
    add(fmt::format("p{}={}/{}/{}", space, pointer.size.bits, pointer.index_bits, pointer.non_integral),
        pointer.size);
  }
  for (const uint32_t bits : {1, 8, 16, 24, 32, 48, 64, 80, 96, 128, 192, 256, 512, 1024, 2048}) {
    add(fmt::format("i{}{}", bits, layout.is_native_integer(bits) ? "n" : ""), layout.integer(bits));
    add(fmt::format("f{}", bits), layout.floating(bits));
    add(fmt::format("v{}", bits), layout.vector(bits));
  }
  add("a", layout.aggregate());
  return answers;
}

// Each line has architectures, and after the colon the endings that each of them is tried with.
constexpr std::string_view kTriples = R"(
x86_64 : -pc-linux-gnu -pc-linux-gnux32 -pc-linux-muslx32 -linux-gnux32 -pc-windows-msvc -apple-macosx14.0
i386 : -pc-linux-gnu -pc-elfiamcu -pc-windows -pc-win32 -pc-windows-msvc19 -pc-windows-gnu -pc-windows-cygnus
i686 : -pc-windows-itanium -pc-windows-elf -w64-mingw32 -apple-darwin -apple-ios -apple-linux -unknown-uefi
amd64 x86_64h i786 arm64e arm64ec xscale xscaleeb armv7eb thumbeb thumbebv7 ppu ppc32 ppc32le powerpcspe ppcle : -unknown-linux
aarch64 arm64_32 : -unknown-linux-gnu -unknown-linux-gnu_ilp32 -apple-ios -pc-windows-msvc -unknown-none-macho -unknown-uefi
aarch64_be : -unknown-linux-gnu -unknown-linux-gnu_ilp32
armv7 armeb : -unknown-linux-gnueabihf -unknown-linux-gnu -none-none-eabi -unknown-netbsd -unknown-netbsd-eabi -pc-windows
armv7 armv7k thumbv7em thumbv6m : -apple-ios -apple-watchos -apple-ios-eabi -apple-none-macho
mips mipsel : -unknown-linux-gnu
mips64 mips64el mipsn32 mipsisa64r6el : -unknown-linux-gnu -unknown-linux-gnuabin32 -unknown-linux-gnuabi64
mipseb mipsallegrex mipsallegrexel mipsr6 mipsr6el mipsisa32r6 mipsisa32r6el mips64eb mipsn32el mipsn32r6 : -linux-gnu
mipsn32r6el mips64r6 mips64r6el mipsisa64r6 powerpc64le ppc64le powerpcle : -linux-gnu
powerpc powerpc64 : -unknown-linux-gnu -ibm-aix7.2 -unknown-freebsd -scei-lv2
s390x wasm32 wasm64 : -unknown-linux -ibm-zos -unknown-emscripten
riscv32 riscv64 riscv32be riscv64be loongarch32 loongarch64 bpf bpfel bpfeb bpf_le bpf_be sparc sparcel sparcv9 : -unknown-none
sparc64 avr msp430 m68k xtensa hexagon lanai xcore csky arc ve nvptx nvptx64 spir spir64 r600 amdgcn dxil : -unknown-none
spirv spirv1.6 spirv32 spirv64 : -unknown-unknown -amd-amdhsa -intel
)";

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

TEST(Targets, HaveTheLayoutsThatLlvmAssumes) {
  const std::optional<std::string> opt = find_on_path("opt-22");
  if (!opt) GTEST_SKIP() << "needs opt-22";
  std::istringstream lines{std::string(kTriples)};
  for (std::string architectures, endings;
       std::getline(lines, architectures, ':') && std::getline(lines, endings);) {
    for (const std::string& architecture : words_of(architectures)) {
      for (const std::string& ending : words_of(endings)) {
        const std::string triple = architecture + ending;
        const std::string text = run_process({*opt, "-S"}, "target triple = \"" + triple + '"').output;
        constexpr std::string_view kStart = "datalayout = \"";
        ASSERT_TRUE(mentions(text, kStart)) << triple;
        const size_t start = text.find(kStart) + kStart.size();
        const std::string expected = text.substr(start, text.find('"', start) - start);
        const std::string_view actual = layout_of_target(triple).value_or("unknown");
        EXPECT_TRUE(answers_of(actual) == answers_of(expected))
            << triple << " has " << expected << ", not " << actual;
      }
    }
  }
}

TEST(Targets, NothingDependsOnTheLayoutOfAnUnknownOne) {
  const std::string body = R"(
@g = constant i32 1
define i32 @main() {
  %first = load i8, ptr @g
  %whole = load i32, ptr @g
  %r = zext i8 %first to i32
  ret i32 %r
})";
  EXPECT_TRUE(mentions(run_theriac({"opt", "-O1"}, "target triple = \"mipsisa32r6-linux-gnu\"" + body).output,
                       "ret i32 0"));
  const std::string unknown = "target triple = \"z80-unknown-none\"\n";
  const ProcessResult optimized = run_theriac({"opt", "-O1"}, unknown + body);
  EXPECT_EQ(optimized.status, 0);
  EXPECT_TRUE(mentions(optimized.errors, "1:17: warning: the sizes and byte order")) << optimized.errors;
  EXPECT_TRUE(mentions(optimized.output, "%whole = load i32, ptr @g, align 1")) << optimized.output;
  const std::string sized = run_theriac({"opt", "-O1"}, unknown + R"(
define internal void @callee(ptr byval({ptr, ptr}) %p) alwaysinline {
  ret void
}
define i32 @caller(ptr %p) {
  call void @callee(ptr byval({ptr, ptr}) %p)
  ret i32 mul (i32 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i32), i32 2)
})")
                                .output;
  EXPECT_TRUE(mentions(sized, "call void @callee") && mentions(sized, "getelementptr (ptr")) << sized;
  for (const std::string command : {"run", "memory", "prove"})
    EXPECT_TRUE(mentions(run_theriac({command, "-"}, unknown + body).errors, "error: the sizes")) << command;
  EXPECT_TRUE(mentions(run_theriac({"opt", "-O1"}, unknown + "target datalayout = \"E\"" + body).output,
                       "ret i32 0"));
}

}  // namespace
}  // namespace theriac
