#include "interp/promises/unchecked.h"

#include <algorithm>

#include "ir/call.h"
#include "ir/views.h"

namespace theriac::interp {
namespace {

// clang-format off
constexpr auto kCheckedAttributes = std::to_array<std::string_view>({
    "align", "allocalign", "allocsize", "captures", "dead_on_return", "dead_on_unwind", "dereferenceable",
    "dereferenceable_or_null", "initializes", "memory", "mustprogress", "noalias", "nocallback",
    "nocreateundeforpoison", "nofpclass", "nofree", "nonnull", "norecurse", "noreturn", "nosync", "noundef", "nounwind",
    "range", "readnone", "readonly", "returned", "willreturn", "writable", "writeonly",
    // A call of an allocator names these itself, if it does not get or free a whole object.
    "alloc-family", "alloc-variant-zeroed", "allockind", "allocptr",
    // The prover models these, but they only forbid transformations.
    "builtin", "convergent", "no-builtins", "nobuiltin", "noduplicate", "null_pointer_is_valid"});
constexpr auto kCheckedMetadata = std::to_array<std::string_view>({
    "alias.scope", "align", "callees", "captures", "dereferenceable", "dereferenceable_or_null", "invariant.load",
    "noalias", "nofpclass", "nonnull", "noundef", "range", "tbaa", "tbaa.struct",
    // These promise something only through the properties of a loop.
    "llvm.access.group", "llvm.loop"});
constexpr auto kCheckedBundles = std::to_array<std::string_view>({
    "align", "dereferenceable", "dereferenceable_or_null", "nonnull", "noundef", "separate_storage"});
// clang-format on

// The flags that let an optimizer compute another number.
constexpr auto kRewritingFlags =
    std::to_array<std::pair<Flags, std::string_view>>({{Flags::kNoSignedZeros, "nsz"},
                                                       {Flags::kAllowReciprocal, "arcp"},
                                                       {Flags::kContract, "contract"},
                                                       {Flags::kApproxFunc, "afn"},
                                                       {Flags::kReassoc, "reassoc"}});

// A careful handler also saves and restores `errno`.
bool is_handlers_own(const Function& fn, Value pointer) {
  if (pointer.is_local() && fn.op_of(pointer) == Opcode::kCall) {
    const GlobalId callee = CallRef(fn, pointer.inst()).callee();
    return callee && fn.module()[callee].name == "__errno_location";
  }
  const bool is_member = pointer.is_local() && fn.op_of(pointer) == Opcode::kGetElementPtr;
  return fn.op_of(is_member ? fn.operand(pointer.inst(), 0) : pointer) == Opcode::kAlloca;
}

bool is_checked(features::Category category, std::string_view name) {
  using enum features::Category;
  const auto lists = [&](std::span<const std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  switch (category) {
    case kAttribute: return lists(kCheckedAttributes) || name.starts_with("no-builtin-");
    case kMetadata: return lists(kCheckedMetadata);
    case kBundle: return lists(kCheckedBundles);
    case kLoopProperty: return name == "llvm.loop.mustprogress";
    case kFlag:
      return std::ranges::none_of(kRewritingFlags, [&](const auto& flag) { return flag.second == name; });
    default: return true;
  }
}

}  // namespace

bool is_accounted_for(features::Category category, std::string_view name) {
  using enum features::Treatment;
  if (is_checked(category, name)) return true;
  const std::optional<features::Treatment> treatment = features::find_treatment(category, name);
  return treatment == kHarmless || treatment == kKept || treatment == kAbi;
}

void Unchecked::add(const std::string& name, Trace place) {
  if (!remarks_.contains(name))
    add(name, Remark{"the run did not check " + name + ", so optimizing may change what it does", place});
}

void Unchecked::meet(features::Category category, std::string_view name, Trace place) {
  if (is_accounted_for(category, name)) return;
  const bool is_metadata =
      category == features::Category::kMetadata || category == features::Category::kLoopProperty;
  add((is_metadata ? "`!" : "`") + std::string(name) + "`", place);
}

// The fields of a set other than its flags and texts are all checked.
void Unchecked::scan(AttributeListId list, Trace place) {
  if (!seen_lists_.insert(list)) return;
  for (const AttributeSetId id : module_.attributes[list]) {
    const AttributeSet& set = module_.attributes[id];
    for (const Attribute attribute : set.flags)
      meet(features::Category::kAttribute, attribute_name(attribute), place);
    for (const TextAttribute& attribute : module_.attributes[set.text]) {
      // Old front ends wrote out each switch that was off.
      if (module_.strings[attribute.value] != "false")
        meet(features::Category::kAttribute, module_.strings[attribute.key], place);
    }
  }
}

void Unchecked::scan_metadata(const Function& fn, InstId id) {
  const MetadataTable& metadata = module_.metadata;
  const AttachmentsId attachments = fn.annotations(id).attachments;
  if (!attachments || !seen_attachments_.insert(attachments)) return;
  for (const Attachment attachment : metadata[attachments]) {
    meet(features::Category::kMetadata, metadata.name(attachment.kind), {fn.id(), id});
    if (attachment.kind != AttachmentKind::kLoop) continue;
    for (const MetadataId property : metadata.tuple_operands(attachment.node)) {
      const std::span<const MetadataId> parts = metadata.tuple_operands(property);
      if (!parts.empty() && !metadata.text(parts[0]).empty())
        meet(features::Category::kLoopProperty, metadata.text(parts[0]), {fn.id(), id});
    }
  }
}

void Unchecked::scan(const Function& fn) {
  scan(fn.attribute_list(), {fn.id()});
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Trace place{fn.id(), id};
      scan_metadata(fn, id);
      for (const auto& [flag, name] : kRewritingFlags) {
        if (fn[id].has(flag)) meet(features::Category::kFlag, name, place);
      }
      if (!is_call_like(fn[id].op)) continue;
      // The run rounds twice, and an optimizer that folds the call rounds once.
      if (intrinsic_of(fn, id) == Intrinsic::kFMulAdd) add(std::string(kFusedResult), place);
      const CallSite& site = module_.call_sites[fn[id].call().site];
      scan(site.attributes, place);
      for (const Bundle bundle : module_.bundles[site.bundles])
        meet(features::Category::kBundle, module_.strings[bundle.tag], place);
    }
  }
}

void Unchecked::scan_handler(GlobalId handler) {
  for (std::vector<GlobalId> pending = {handler}; !pending.empty();) {
    const GlobalId function = pending.back();
    pending.pop_back();
    if (!function || !module_[function].body || !seen_in_handlers_.insert(function)) continue;
    const Function& fn = *module_[function].body;
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        if (is_call_like(fn[id].op)) pending.push_back(CallRef(fn, id).callee());
        if (fn[id].op == Opcode::kStore && fn[id].is_simple() &&
            !is_handlers_own(fn, StoreRef(fn, id).address()))
          add("who reads what this signal handler writes without `volatile`", Trace{function, id});
      }
    }
  }
}

std::vector<Remark> Unchecked::remarks() const {
  std::vector<Remark> all;
  all.reserve(remarks_.size());
  for (const auto& [name, remark] : remarks_) all.push_back(remark);
  return all;
}

}  // namespace theriac::interp
