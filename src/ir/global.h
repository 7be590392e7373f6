// Functions, variables, aliases and ifuncs, as seen from outside.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "ir/attribute.h"
#include "ir/intrinsic.h"
#include "ir/value.h"

namespace theriac {

class Function;

enum class GlobalKind : uint8_t { kVariable, kAlias, kIFunc, kFunction };

enum class Linkage : uint8_t {
  kExternal,
  kPrivate,
  kInternal,
  kAvailableExternally,
  kLinkOnce,
  kLinkOnceOdr,
  kWeak,
  kWeakOdr,
  kCommon,
  kAppending,
  kExternWeak,
};

enum class Visibility : uint8_t { kDefault, kHidden, kProtected };
enum class DllStorage : uint8_t { kDefault, kImport, kExport };
enum class UnnamedAddr : uint8_t { kNone, kLocal, kGlobal };
enum class ThreadLocal : uint8_t { kNone, kGeneralDynamic, kLocalDynamic, kInitialExec, kLocalExec };

using ComdatId = Id<struct ComdatTag>;

struct Comdat {
  enum class Selection : uint8_t { kAny, kExactMatch, kLargest, kNoDeduplicate, kSameSize };

  std::string_view name;
  Selection selection = Selection::kAny;
};

// All that a global's first line says. Fields that its kind lacks keep their defaults.
struct GlobalHeader {
  bool is_function() const { return kind == GlobalKind::kFunction; }
  bool is_variable() const { return kind == GlobalKind::kVariable; }
  // By its name. The field `intrinsic` is set only for those in the catalogue.
  bool is_intrinsic() const { return is_function() && name.starts_with(kIntrinsicPrefix); }
  bool has_local_linkage() const { return linkage == Linkage::kPrivate || linkage == Linkage::kInternal; }
  // Whether it is `dso_local` without saying so.
  bool is_implicitly_local() const {
    return has_local_linkage() || (visibility != Visibility::kDefault && linkage != Linkage::kExternWeak);
  }
  // Whether it may be deleted once nothing refers to it.
  bool is_discardable() const {
    return has_local_linkage() || linkage == Linkage::kAvailableExternally || linkage == Linkage::kLinkOnce ||
           linkage == Linkage::kLinkOnceOdr;
  }

  std::string_view name;  // decoded; empty if the global is numbered
  GlobalKind kind = GlobalKind::kVariable;
  Linkage linkage = Linkage::kExternal;
  Visibility visibility = Visibility::kDefault;
  DllStorage dll_storage = DllStorage::kDefault;
  UnnamedAddr unnamed_addr = UnnamedAddr::kNone;
  ThreadLocal thread_local_mode = ThreadLocal::kNone;
  bool dso_local = false;
  bool is_definition = false;
  bool is_constant = false;
  bool externally_initialized = false;
  // An unknown intrinsic that is called without a declaration. Each call has a type of its own.
  bool is_implicit = false;
  bool is_outdated = false;  // an intrinsic that keeps a name or type that LLVM would upgrade
  Intrinsic intrinsic = Intrinsic::kNone;
  std::optional<Align> align;
  std::optional<Align> preferred_align;  // of a function; only a hint
  TypeId address_type = kPtr;
  TypeId value_type;  // of the variable, or the function's type
  Value initializer;  // also an alias's target and an ifunc's resolver
  AttributeListId attributes;
  AttachmentsId attachments;
  ComdatId comdat;
  StringId section;
  StringId partition;
  StringId other_properties;    // of a variable, as written: `code_model "large", no_sanitize_address`
  StringId calling_convention;  // as LLVM prints it; none for the C convention
  StringId garbage_collector;
  Value prefix;
  Value prologue;
  Value personality;
  uint32_t source_offset = 0;
};

struct Global : GlobalHeader {
  explicit Global(const GlobalHeader& header = {});
  ~Global();

  std::unique_ptr<Function> body;  // null for a definition too, until its body is read
  bool erased = false;
};

}  // namespace theriac
