#include "interp/names.h"

#include <cxxabi.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "ir/debug_node.h"

namespace theriac::interp {
namespace {

// Rust's older mangling is that of C++, with a last part such as `17h0123456789abcdefE`.
constexpr size_t kRustHashLength = 16;

bool is_old_rust_symbol(std::string_view symbol) {
  return symbol.starts_with("_ZN") && symbol.ends_with('E') && symbol.size() > kRustHashLength + 4 &&
         symbol.substr(symbol.size() - kRustHashLength - 4, 3) == "17h";
}

std::string without_rust_escapes(std::string path) {
  static constexpr auto kEscapes =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"_$LT$", "<"},
                                                                    {"$LT$", "<"},
                                                                    {"$GT$", ">"},
                                                                    {"$RF$", "&"},
                                                                    {"$BP$", "*"},
                                                                    {"$LP$", "("},
                                                                    {"$RP$", ")"},
                                                                    {"$C$", ","},
                                                                    {"$u20$", " "},
                                                                    {"$u5b$", "["},
                                                                    {"$u5d$", "]"},
                                                                    {"_$u7b$", "{"},
                                                                    {"$u7b$", "{"},
                                                                    {"$u7d$", "}"},
                                                                    {"$u3b$", ";"},
                                                                    {"$u2b$", "+"},
                                                                    {"..", "::"}});
  path.resize(path.rfind("::h"));
  for (const auto& [escape, text] : kEscapes) {
    for (size_t at = 0; (at = path.find(escape, at)) != std::string::npos;)
      path.replace(at, escape.size(), text);
  }
  return path;
}

}  // namespace

std::string symbol_text(std::string_view symbol) {
  const std::string whole(symbol);
  if (!symbol.starts_with("_Z")) return "@" + whole;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(whole.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!text) return "@" + whole;
  const std::string name = text.get();
  return is_old_rust_symbol(symbol) && name.find("::h") != std::string::npos ? without_rust_escapes(name)
                                                                             : name;
}

std::string function_text(const Module& module, GlobalId id) {
  // The limit also ends the walk through a malformed, cyclic list of scopes.
  constexpr unsigned kMaxScopes = 32;
  const Global& global = module[id];
  if (!global.name.starts_with("_R")) return symbol_text(global.name);
  std::string path;
  MetadataId scope = module.metadata.find(global.attachments, AttachmentKind::kDbg);
  for (unsigned i = 0; scope && i < kMaxScopes;
       ++i, scope = node_field(module.metadata, scope, DebugKey::kScope)) {
    const std::string name(string_field(module.metadata, scope, DebugKey::kName));
    if (!name.empty()) path.insert(0, path.empty() ? name : name + "::");
  }
  return path.empty() ? symbol_text(global.name) : path;
}

}  // namespace theriac::interp
