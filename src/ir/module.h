// A module owns its functions, everything that they share, and the input that it was read from.
//
// Threads that work on different functions may use the pools and call `declare_intrinsic` and
// `find_or_create` at any time. Everything else changes only while one thread runs.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/interner.h"
#include "ir/attribute.h"
#include "ir/constant.h"
#include "ir/global.h"
#include "ir/inst.h"
#include "ir/metadata.h"
#include "ir/origin.h"
#include "ir/type.h"

namespace theriac {

struct NamedMetadata {
  std::string name;
  std::vector<MetadataId> operands;
};

// One line of `module asm`, with what it is assembled for. An empty property is the code generator's default.
struct AssemblyLine {
  friend bool operator==(const AssemblyLine&, const AssemblyLine&) = default;

  std::string text;  // decoded
  std::string target_features;
  std::string target_cpu;
};

// While functions are optimized callees first, this says which of the others each may look at.
class CalleeView {
 public:
  virtual ~CalleeView() = default;
  // The body of `callee` if its turn comes before that of `caller`, and otherwise null. This may wait for the
  // thread that is working on it.
  virtual const Function* finished_body(GlobalId callee, GlobalId caller) const = 0;
};

class Module {
 public:
  Module();
  // An independent copy, in which every id means the same. All bodies must have been read.
  explicit Module(const Module& other);

  Global& operator[](GlobalId id) { return globals_[id.index()]; }
  const Global& operator[](GlobalId id) const { return globals_[id.index()]; }
  // One more than the largest id, erased globals included: the size for a side table.
  uint32_t global_id_limit() const { return globals_.size(); }
  // The globals in the order of the source. Those from `find_or_create` join at `settle_globals`.
  std::span<const GlobalId> globals() const { return order_; }
  GlobalId find_global(std::string_view name) const;

  // Adds a global at the end. Its name must be free or empty, and must outlive the module: see `keep`.
  GlobalId add_global(const GlobalHeader& header);
  // Like `add_global` unless the name is taken, but safe during a parallel round. All who ask for a
  // name must give the same header.
  GlobalId find_or_create(const GlobalHeader& header);
  // Never fails: the function type must fit the intrinsic.
  GlobalId declare_intrinsic(Intrinsic intrinsic, TypeId function_type);
  // Marks a declaration whose name and type are a known intrinsic's, and gives it that one's attributes.
  void recognize_intrinsic(GlobalId id);
  // Nothing may refer to it any more, except metadata, which then prints as `null`.
  void erase_global(GlobalId id);
  // Brings into effect what could not change while threads ran. Erased globals leave `globals`, created ones
  // join it in the order of their names, and each function's header gets the attributes that were set on its
  // body.
  void settle_globals();

  // Takes the notes from `unread_bodies` and closes it. Each remaining definition must have its body.
  void finish_reading();

  // Whether the linker or loader may substitute a definition that does something else.
  bool is_interposable(GlobalId id) const;
  // Whether this very definition runs, and not an equivalent one that was optimized differently. Under
  // `noipa` nothing may rely on that.
  bool has_exact_definition(GlobalId id) const;
  // Whether a variable surely starts out with its initializer.
  bool has_definitive_initializer(GlobalId id) const;

  TypeId type_of_constant(Value value) const {
    if (value.is_small()) return TypeId(value.small_width());
    return value.is_global() ? (*this)[value.global()].address_type : constants[value].type;
  }
  const DataLayout& layout() const { return types.layout(); }
  // The value in `!llvm.module.flags`, if any.
  MetadataId module_flag(std::string_view name) const;
  // A copy that lives as long as the module.
  std::string_view keep(std::string_view text) { return arena_.copy(text); }

  StringPool strings;
  TypeTable types;
  ConstantPool constants{types};
  AttributePool attributes{strings};
  MetadataTable metadata{*this};
  Interner<CallSiteId, CallSite> call_sites;
  ListInterner<BundlesId, Bundle> bundles;
  StringPool sync_scopes;

  std::optional<std::string> source_filename;
  std::string triple;
  std::vector<AssemblyLine> assembly;
  IdVector<ComdatId, Comdat> comdats{1};
  std::vector<NamedMetadata> named_metadata;
  bool semantic_interposition = false;  // the module flag of that name
  bool may_gain_byte_types = false;     // whether the passes work for a version of LLVM that has them

  Origin origin;
  std::unique_ptr<BodySource> unread_bodies;  // null once each definition has its body
  const CalleeView* callee_view = nullptr;    // null unless functions are being optimized callees first

 private:
  GlobalId insert_global(const GlobalHeader& header);

  StableVector<Global> globals_;
  HashIndex names_;
  std::vector<GlobalId> order_;
  std::vector<GlobalId> created_;
  std::mutex creation_mutex_;
  Arena arena_;
};

}  // namespace theriac
