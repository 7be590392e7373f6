#include "explain/naming.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "ir/debug_info.h"
#include "ir/debug_node.h"

namespace theriac {
namespace {

// rustc writes the path of each function in a comment above it.
std::string_view comment_above(std::string_view text, uint32_t offset) {
  for (size_t end = text.rfind('\n', offset); end != std::string_view::npos && end > 0;) {
    const size_t previous = text.rfind('\n', end - 1);
    const std::string_view line = text.substr(previous + 1, end - previous - 1);
    if (!line.starts_with("; ")) break;
    if (!line.starts_with("; Function Attrs:")) return line.substr(2);
    end = previous;
  }
  return {};
}

}  // namespace

std::string SourcePlace::text() const {
  if (line == 0) return "";
  return column == 0 ? fmt::format("{}:{}", file, line) : fmt::format("{}:{}:{}", file, line, column);
}

SourcePlace place_of(const Module& module, MetadataId location) {
  const Location place = module.metadata.location(location);
  if (place.line == 0) return {};
  return {std::string(file_name_of(module.metadata, place.scope)), place.line, place.column};
}

std::string file_of(const Function& fn) {
  const MetadataTable& metadata = fn.module().metadata;
  return std::string(file_name_of(metadata, metadata.find(fn.global().attachments, AttachmentKind::kDbg)));
}

std::string path_of(const Function& fn) {
  const MetadataTable& metadata = fn.module().metadata;
  const MetadataId file =
      node_field(metadata, metadata.find(fn.global().attachments, AttachmentKind::kDbg), DebugKey::kFile);
  const std::string folder(string_field(metadata, file, DebugKey::kDirectory));
  const std::string name = file_of(fn);
  return folder.empty() || name.starts_with('/') ? name : folder + "/" + name;
}

std::string demangled_name(const Global& global, const SourceFile& source) {
  std::string symbol(global.name);
  const bool is_rust =
      symbol.starts_with("_R") || (symbol.starts_with("_ZN") && symbol.rfind("17h") == symbol.size() - 20);
  if (const std::string_view path =
          is_rust && !source.is_binary() ? comment_above(source.text(), global.source_offset) : "";
      !path.empty())
    return std::string(path);
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

std::string_view bare_label(const Function& fn, const FunctionPrinter& printer, BlockId block) {
  const std::string_view printed = printer.block(block);
  if (fn.name(block).empty()) return printed;
  return printed[1] == '"' ? fn.name(block) : printed.substr(1);
}

std::string one_line(FunctionPrinter& printer, InstId id) {
  std::string text = printer.bare_instruction(id);
  if (text.find('\n') == std::string::npos) return text;
  std::string joined;
  for (size_t i = 0; i < text.size(); ++i) {
    joined += text[i] == '\n' ? ' ' : text[i];
    if (text[i] == '\n') i = text.find_first_not_of(' ', i + 1) - 1;
  }
  return joined;
}

}  // namespace theriac
