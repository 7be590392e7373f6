#include "ir/targets.h"

#include <algorithm>
#include <array>
#include <string>

#include "ir/module.h"

namespace theriac {
namespace {

std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find('-'));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

bool always(const Triple& /*triple*/) { return true; }
bool is_darwin(const Triple& triple) {
  return starts_with_any(triple.system, {"darwin", "macos", "ios", "tvos", "watchos", "xros", "visionos",
                                         "bridgeos", "driverkit"});
}
bool is_windows(const Triple& triple) { return starts_with_any(triple.system, {"windows", "win32"}); }
bool is_msvc(const Triple& triple) {
  return is_windows(triple) && !starts_with_any(triple.environment, {"gnu", "musl", "cygnus", "itanium"});
}
bool is_aix(const Triple& triple) { return triple.system.starts_with("aix"); }
bool is_iamcu(const Triple& triple) { return triple.system.starts_with("elfiamcu"); }
bool is_playstation3(const Triple& triple) { return triple.system.starts_with("lv2"); }
bool is_zos(const Triple& triple) { return triple.system.starts_with("zos"); }
bool is_emscripten(const Triple& triple) { return triple.system.starts_with("emscripten"); }
bool is_amd_hsa(const Triple& triple) {
  return triple.vendor == "amd" && triple.system.starts_with("amdhsa");
}
bool is_intel(const Triple& triple) { return triple.vendor == "intel"; }
bool is_x32(const Triple& triple) { return starts_with_any(triple.environment, {"gnux32", "muslx32"}); }
bool is_ilp32(const Triple& triple) { return triple.environment.starts_with("gnu_ilp32"); }
bool is_n32(const Triple& triple) {
  return starts_with_any(triple.environment, {"gnuabin32", "muslabin32"}) ||
         (triple.vendor.empty() && triple.architecture.starts_with("mipsn32"));
}

bool is_elf(const Triple& triple) { return triple.environment.ends_with("elf"); }
bool is_mach_o(const Triple& triple) {
  return triple.environment.ends_with("macho") || (is_darwin(triple) && !is_elf(triple));
}
bool is_coff(const Triple& triple) {
  return (is_windows(triple) || triple.system.starts_with("uefi")) && !is_elf(triple);
}

bool is_big_endian_arm(const Triple& triple) {
  return triple.has_architecture(" armeb* thumbeb* ") || triple.architecture.ends_with("eb");
}
// Apple's systems keep an older calling standard, except on microcontrollers.
bool has_apple_arm_abi(const Triple& triple) {
  const bool is_microcontroller =
      triple.architecture.find('m', triple.architecture.find('v')) != std::string::npos;
  return is_darwin(triple) && is_mach_o(triple) && !is_microcontroller && triple.environment != "eabi";
}
bool has_watch_abi(const Triple& triple) {
  return has_apple_arm_abi(triple) && triple.architecture.ends_with("v7k");
}
bool has_old_arm_abi(const Triple& triple) {
  return has_apple_arm_abi(triple) ||
         (triple.system.starts_with("netbsd") && triple.environment.find("eabi") == std::string::npos);
}
bool has_old_big_endian_arm_abi(const Triple& triple) {
  return is_big_endian_arm(triple) && triple.system.starts_with("netbsd") && has_old_arm_abi(triple);
}

struct Target {
  std::string_view architectures;
  bool (*applies)(const Triple&);
  std::string_view layout;
};

constexpr std::string_view kX86 = " i386 i486 i586 i686 i786 i886 i986 ";
constexpr std::string_view kAmd64 = " x86_64 x86_64h amd64 ";
constexpr std::string_view kAArch64 = " aarch64 arm64 arm64e arm64ec aarch64_lfi arm64_32 aarch64_32 ";
constexpr std::string_view kArm = " arm armv* armeb* thumb thumbv* thumbeb* xscale xscaleeb ";
constexpr std::string_view kPowerPc = " powerpc powerpcspe ppc ppc32 ";
constexpr std::string_view kPowerPc64 = " powerpc64 ppc64 ppu ";
constexpr std::string_view kMips = " mips mipseb mipsallegrex mipsisa32r6 mipsr6 ";
constexpr std::string_view kMipsEl = " mipsel mipsallegrexel mipsisa32r6el mipsr6el ";
constexpr std::string_view kMips64 = " mips64 mips64eb mipsn32 mipsisa64r6 mips64r6 mipsn32r6 ";
constexpr std::string_view kMips64El = " mips64el mipsn32el mipsisa64r6el mips64r6el mipsn32r6el ";

// The first match counts. A test compares the table with what `opt` assumes.
// clang-format off
constexpr auto kTargets = std::to_array<Target>({
    {"  unknown ", always, ""},
    {kAmd64, is_x32, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64"},
    {kAmd64, always, "e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64"},
    {kX86, is_msvc, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32"},
    {kX86, is_windows, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:32-n8:16:32-a:0:32"},
    {kX86, is_iamcu, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:32-f64:32-f128:32-n8:16:32-a:0:32"},
    {kX86, is_darwin, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:128-n8:16:32"},
    {kX86, always, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32"},
    {" arm64_32 aarch64_32 ", is_mach_o, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64"},
    {kAArch64, is_mach_o, "e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64"},
    {kAArch64, is_coff, "e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64"},
    {kAArch64, is_ilp32, "e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {kAArch64, always, "e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {" aarch64_be ", is_ilp32, "E-p:32:32-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {" aarch64_be ", always, "E-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {kArm, has_old_big_endian_arm_abi, "E-p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32"},
    {kArm, is_big_endian_arm, "E-p:32:32-i64:64-v128:64:128-a:0:32-n32"},
    {kArm, has_watch_abi, "e-p:32:32-i64:64-a:0:32-n32"},
    {kArm, has_old_arm_abi, "e-p:32:32-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32"},
    {kArm, always, "e-p:32:32-i64:64-v128:64:128-a:0:32-n32"},
    {" riscv32 loongarch32 ", always, "e-p:32:32-i64:64-n32"},
    {" riscv32be ", always, "E-p:32:32-i64:64-n32"},
    {" riscv64 loongarch64 bpf bpfel bpf_le ", always, "e-i64:64-i128:128-n32:64"},
    {" riscv64be bpfeb bpf_be sparcv9 sparc64 ", always, "E-i64:64-i128:128-n32:64"},
    {" sparc ", always, "E-p:32:32-i64:64-i128:128-f128:64-n32"},
    {" sparcel ", always, "e-p:32:32-i64:64-i128:128-f128:64-n32"},
    {" powerpc64le ppc64le ", always, "e-i64:64-i128:128-n32:64"},
    {kPowerPc64, is_playstation3, "E-p:32:32-i64:64-i128:128-n32:64"},
    {kPowerPc64, is_aix, "E-i64:64-i128:128-n32:64-f64:32:64"},
    {kPowerPc64, always, "E-i64:64-i128:128-n32:64"},
    {" powerpcle ppcle ppc32le ", always, "e-p:32:32-i64:64-n32"},
    {kPowerPc, is_aix, "E-p:32:32-i64:64-n32-f64:32:64"},
    {kPowerPc, always, "E-p:32:32-i64:64-n32"},
    {kMips, always, "E-p:32:32-i8:8:32-i16:16:32-i64:64-n32"},
    {kMipsEl, always, "e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"},
    {kMips64, is_n32, "E-p:32:32-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {kMips64, always, "E-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {kMips64El, is_n32, "e-p:32:32-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {kMips64El, always, "e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64"},
    {" s390x systemz ", is_zos, "E-p1:32:32-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
    {" s390x systemz ", always, "E-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
    {" wasm32 ", is_emscripten, "e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-ni:1:10:20"},
    {" wasm32 ", always, "e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-ni:1:10:20"},
    {" wasm64 ", is_emscripten, "e-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-ni:1:10:20"},
    {" wasm64 ", always, "e-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-ni:1:10:20"},
    {" avr ", always, "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"},
    {" msp430 ", always, "e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16"},
    {" m68k ", always, "E-p:32:16:32-i32:16:32-n8:16:32-a:0:16"},
    {" xtensa ", always, "e-p:32:32-i8:8:32-i16:16:32-i64:64-n32"},
    {" hexagon ", always, "e-p:32:32-a:0-n16:32-i64:64"},
    {" lanai ", always, "E-p:32:32-i64:64-a:0:32-n32"},
    {" arc xcore ", always, "e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32"},
    {" csky ", always, "e-p:32:32-i64:32-f64:32-v64:32-v128:32-a:0:32-n32"},
    {" ve ", always, "e-i64:64-n32:64-v128:64-v256:64-v512:64-v1024:64-v2048:64-v4096:64-v8192:64-v16384:64"},
    {" nvptx ", always, "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-n16:32:64"},
    {" nvptx64 ", always, "e-p6:32:32-i64:64-i128:128-i256:256-n16:32:64"},
    {" spirv32* ", always, "e-p:32:32-i64:64-n8:16:32:64-G1"},
    {" spirv64* ", is_amd_hsa, "e-i64:64-n32:64-G1-P4"},
    {" spirv64* ", is_intel, "e-i64:64-n8:16:32:64-G1-P9"},
    {" spir spir64 spirv64* ", always, "e-i64:64-n8:16:32:64-G1"},
    {" spirv spirv1.* ", always, "e-i64:64-n8:16:32:64-G10"},
    {" dxil dxilv1.* ", always, "e-p:32:32-i1:32-i64:64-n8:16:32:64-v48:16-v96:32-v192:64"},
    {" r600 ", always, "e-p:32:32-i64:64-n32:64-A5-G1"},
    {" amdgcn amdgpu* ", always, "e-p2:32:32-p3:32:32-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32"
                         "-i64:64-n32:64-A5-G1-ni:7:8:9"}});
// clang-format on

}  // namespace

Triple::Triple(std::string_view text)
    : architecture(take_part(text)), vendor(take_part(text)), system(take_part(text)), environment(text) {}

bool Triple::has_architecture(std::string_view list) const {
  std::string word = " ";
  for (const char letter : architecture) {
    word += letter;
    if (list.find(word + "* ") != std::string_view::npos) return true;
    if (word.size() > list.size()) return false;
  }
  return list.find(word + " ") != std::string_view::npos;
}

std::optional<std::string_view> layout_of_target(std::string_view triple) {
  const Triple parts(triple);
  for (const Target& target : kTargets) {
    if (parts.has_architecture(target.architectures) && target.applies(parts)) return target.layout;
  }
  return std::nullopt;
}

bool has_known_layout(const Module& module) {
  return !module.layout().text().empty() || layout_of_target(module.triple);
}

}  // namespace theriac
