// Functions, variables, aliases and ifuncs, as seen from outside.
#pragma once

#include <atomic>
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
  bool has_local_linkage() const { return linkage == Linkage::kPrivate || linkage == Linkage::kInternal; }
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

// A function's part in a bottom-up round, whose result must equal that of running the functions one
// by one in the order of their ranks. So only a function of higher rank may look at this one's body
// or refined attributes, after waiting for `finished`. See Module::finished_before.
struct RoundState {
  uint32_t rank = 0;  // zero outside a round
  std::atomic<bool> finished = false;
  AttributeListId refined_attributes;  // replace the header's when the round ends
};

struct Global : GlobalHeader {
  explicit Global(const GlobalHeader& header = {});
  ~Global();

  std::unique_ptr<Function> body;
  RoundState round;
  bool erased = false;
};

}  // namespace theriac
