#include "ir/module.h"

#include "base/check.h"
#include "ir/function.h"

namespace theriac {

Global::Global(const GlobalHeader& header) : GlobalHeader(header) {}

Global::~Global() = default;

Module::Module() { globals_.emplace_back(); }

Module::Module(const Module& other)
    : strings(other.strings),
      types(other.types),
      constants(other.constants, types),
      attributes(other.attributes, strings),
      metadata(other.metadata, *this),
      call_sites(other.call_sites),
      bundles(other.bundles),
      sync_scopes(other.sync_scopes),
      source_filename(other.source_filename),
      triple(other.triple),
      assembly(other.assembly),
      comdats(other.comdats),
      named_metadata(other.named_metadata),
      semantic_interposition(other.semantic_interposition),
      may_gain_byte_types(other.may_gain_byte_types),
      origin(other.origin),
      names_(other.names_),
      order_(other.order_),
      created_(other.created_),
      arena_(other.arena_) {
  check(!other.unread_bodies, "a module is copied only once its bodies are read");
  for (uint32_t i = 0; i < other.globals_.size(); ++i) {
    const Global& original = other.globals_[i];
    Global& copy = globals_[globals_.emplace_back(static_cast<const GlobalHeader&>(original))];
    copy.erased = original.erased;
    if (!original.body || original.erased) continue;
    copy.body = std::make_unique<Function>(*original.body);
    copy.body->module_ = this;
  }
}

GlobalId Module::find_global(std::string_view name) const {
  return GlobalId(names_.find(hash_bytes(name), [&](uint32_t index) {
    return globals_[index].name == name && !globals_[index].erased;
  }));
}

GlobalId Module::insert_global(const GlobalHeader& header) {
  const uint32_t index = globals_.emplace_back(header);
  if (!header.name.empty()) names_.insert(hash_bytes(header.name), index);
  return GlobalId(index);
}

GlobalId Module::add_global(const GlobalHeader& header) { return order_.emplace_back(insert_global(header)); }

GlobalId Module::find_or_create(const GlobalHeader& header) {
  const std::scoped_lock lock(creation_mutex_);
  if (const GlobalId found = find_global(header.name)) return found;
  GlobalHeader kept = header;
  kept.name = keep(header.name);
  return created_.emplace_back(insert_global(kept));
}

GlobalId Module::declare_intrinsic(Intrinsic intrinsic, TypeId function_type) {
  const std::optional<std::string> name = mangled_name(types, intrinsic, function_type);
  if (!name) internal_error("an intrinsic is declared with a type that it cannot have");
  if (const GlobalId found = find_global(*name)) return found;
  return find_or_create({.name = *name,
                         .kind = GlobalKind::kFunction,
                         .intrinsic = intrinsic,
                         .address_type = types.pointer(layout().program_address_space()),
                         .value_type = function_type,
                         .attributes = intrinsic_attributes(attributes, intrinsic)});
}

void Module::recognize_intrinsic(GlobalId id) {
  Global& global = (*this)[id];
  const Intrinsic intrinsic = intrinsic_named(global.name);
  if (intrinsic == Intrinsic::kNone || !global.is_function() ||
      !mangled_name(types, intrinsic, global.value_type))
    return;
  global.intrinsic = intrinsic;
  global.attributes = intrinsic_attributes(attributes, intrinsic);
}

void Module::erase_global(GlobalId id) {
  // The body stays until the module goes: freeing it would hold up all threads.
  (*this)[id].erased = true;
}

void Module::settle_globals() {
  std::ranges::sort(created_, {}, [&](GlobalId id) { return (*this)[id].name; });
  order_.insert(order_.end(), created_.begin(), created_.end());
  created_.clear();
  std::erase_if(order_, [&](GlobalId id) { return (*this)[id].erased; });
  for (const GlobalId id : order_) {
    Global& global = (*this)[id];
    if (!global.body) continue;
    global.attributes = global.body->attribute_list();
    global.body->new_attributes_.reset();
  }
}

void Module::finish_reading() {
  if (unread_bodies) origin.notes = unread_bodies->notes();
  unread_bodies.reset();
}

bool Module::is_interposable(GlobalId id) const {
  const Global& global = (*this)[id];
  switch (global.linkage) {
    case Linkage::kLinkOnce:
    case Linkage::kWeak:
    case Linkage::kCommon:
    case Linkage::kExternWeak: return true;
    default:
      return semantic_interposition && !global.dso_local && !global.has_local_linkage() &&
             global.visibility == Visibility::kDefault;
  }
}

bool Module::has_exact_definition(GlobalId id) const {
  const Global& global = (*this)[id];
  return global.is_definition && !is_interposable(id) &&
         !attributes.function(global.attributes).has(Attribute::kNoIpa) &&
         (global.linkage == Linkage::kExternal || global.has_local_linkage());
}

bool Module::has_definitive_initializer(GlobalId id) const {
  const Global& global = (*this)[id];
  return global.is_variable() && global.initializer && !global.externally_initialized &&
         !is_interposable(id) && global.linkage != Linkage::kAppending;
}

MetadataId Module::module_flag(std::string_view name) const {
  const auto flags = std::ranges::find(named_metadata, "llvm.module.flags", &NamedMetadata::name);
  if (flags == named_metadata.end()) return {};
  for (const MetadataId flag : flags->operands) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(flag);
    if (parts.size() == 3 && metadata.text(parts[1]) == name) return parts[2];
  }
  return {};
}

}  // namespace theriac
