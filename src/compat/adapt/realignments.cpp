#include "compat/adapt/realignments.h"

#include <array>
#include <string>

#include "ir/targets.h"

namespace theriac {
namespace {

constexpr std::string_view kX86 = " i386 i486 i586 i686 i786 i886 i986 ";
constexpr std::string_view kAmd64 = " x86_64* amd64 ";

// An alignment that a version has changed. The first match counts for each type.
struct Realignment {
  std::string_view architectures;  // for Triple::has_architecture
  std::string_view system;         // what else the triple contains
  std::string_view type;
  LlvmVersion since;
  std::string_view before;
  std::string_view after;
};

// clang-format off
constexpr auto kRealignments = std::to_array<Realignment>({
    {kAmd64, "", "i128", 18, "64", "128"},
    {kX86, "iamcu", "i128", 18, "32", "32"},
    {kX86, "-win", "i128", 18, "64", "128"},
    {kX86, "mingw", "i128", 18, "64", "128"},
    {kX86, "cygwin", "i128", 18, "64", "128"},
    {kX86, "", "i128", 18, "32:64", "128"},
    {" powerpc64* ppc64* ppu sparc* mips64* mipsn32* mipsisa64* wasm* ", "", "i128", 20, "64", "128"},
    {" powerpc* ppc* ", "aix", "f64", 22, "64", "32:64"},
    {" s390x systemz ", "", "v128", 16, "128", "64"},
    {" nvptx* ", "", "i256", 22, "128", "256"}});
// clang-format on

bool matches(std::string_view triple, std::string_view architectures, std::string_view system) {
  return Triple(triple).has_architecture(architectures) && triple.find(system) != std::string_view::npos;
}

bool has_same_alignments(const DataLayout& a, const DataLayout& b) {
  const auto same = [](DataLayout::Alignment x, DataLayout::Alignment y) { return x.abi == y.abi; };
  return same(a.integer(128), b.integer(128)) && same(a.integer(256), b.integer(256)) &&
         same(a.floating(64), b.floating(64)) && same(a.vector(128), b.vector(128));
}

}  // namespace

std::optional<DataLayout> differing_layout(const DataLayout& own, std::string_view triple,
                                           LlvmVersion version) {
  std::string text = own.text().empty() ? std::string(layout_of_target(triple).value_or("")) : own.text();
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
