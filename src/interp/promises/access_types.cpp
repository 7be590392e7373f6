#include "interp/promises/access_types.h"

#include <algorithm>

#include "analysis/alias_tags.h"
#include "base/function_ref.h"
#include "interp/names.h"
#include "ir/call.h"

namespace theriac::interp {
namespace {

// Past this many, the stores with one tag share a stamp, and a report cannot show which it was.
constexpr size_t kMaxOwnStamps = 48 * 1024;

// A tag is `{base type, access type, offset}`, and a struct type `{name, member, offset, member, offset,
// ...}`.
struct PathTag {
  PathTag(const Module& module, MetadataId tag) {
    const std::span<const MetadataId> parts = module.metadata.tuple_operands(tag);
    const bool has_path = parts.size() >= 3 && module.metadata.kind(parts[0]) == MetadataKind::kTuple;
    base = has_path ? parts[0] : tag;
    access = has_path ? parts[1] : tag;
    if (has_path) offset = module.constants.unsigned_value(module.metadata.value(parts[2])).value_or(0);
  }

  MetadataId base;
  MetadataId access;
  uint64_t offset = 0;
};

// The offsets and scalar types of a struct's members, nested ones too, up to the one at `last`.
void add_leading_members(const Module& module, MetadataId type, uint64_t start, uint64_t last, unsigned depth,
                         std::vector<std::pair<uint64_t, MetadataId>>& members) {
  constexpr unsigned kMaxDepth = 16;
  const std::span<const MetadataId> parts = module.metadata.tuple_operands(type);
  // A scalar is written like a struct whose only member is its parent.
  if (parts.size() < 3 || depth == kMaxDepth) return;
  const bool is_scalar_like = parts.size() == 3 && depth != 0;
  if (is_scalar_like) members.emplace_back(start, type);
  for (size_t i = 1; i + 1 < parts.size() && !is_scalar_like; i += 2) {
    const uint64_t offset =
        start + module.constants.unsigned_value(module.metadata.value(parts[i + 1])).value_or(0);
    if (offset <= last) add_leading_members(module, parts[i], offset, last, depth + 1, members);
  }
}

// Whether the two name the same member of what C calls the common initial sequence of two structs.
bool share_initial_sequence(const Module& module, const PathTag& a, const PathTag& b) {
  if (a.access != b.access || a.offset != b.offset) return false;
  std::vector<std::pair<uint64_t, MetadataId>> first;
  std::vector<std::pair<uint64_t, MetadataId>> second;
  add_leading_members(module, a.base, 0, a.offset, 0, first);
  add_leading_members(module, b.base, 0, b.offset, 0, second);
  return first == second;
}

// Whether one run of the function can reach the second instruction after the first.
bool may_follow(const Function& fn, InstId first, InstId second) {
  if (fn[first].block == fn[second].block && fn.comes_before(first, second)) return true;
  IdSet<BlockId> reached;
  for (std::vector<BlockId> pending = {fn[first].block}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (const Edge edge : fn.successors(block)) {
      if (reached.insert(edge.block)) pending.push_back(edge.block);
    }
  }
  return reached.contains(fn[second].block);
}

std::vector<InstId> calls_in(const Function& fn, FunctionRef<bool(GlobalId callee)> is_wanted) {
  std::vector<InstId> calls;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_call_like(fn[id].op) && is_wanted(CallRef(fn, id).callee())) calls.push_back(id);
    }
  }
  return calls;
}

}  // namespace

uint16_t AccessTypes::probe_for(MetadataId tag, Trace load) {
  if (!tag) return 0;
  uint16_t& probe = probe_numbers_[tag];
  if (probe == 0 && probes_.size() <= UINT16_MAX) {
    probe = static_cast<uint16_t>(probes_.size());
    probes_.push_back(tag);
  }
  if (probe == 0) unchecked_.add("every `!tbaa`", load);
  return probe;
}

Stamp AccessTypes::stamp_for(MetadataId tag, Trace store) {
  const bool is_shared = stores_.size() >= kMaxOwnStamps;
  if (is_shared && shared_stamps_.contains(tag)) return shared_stamps_[tag];
  if (stores_.size() > UINT16_MAX) {
    unchecked_.add("every `!tbaa`", store);
    return 0;
  }
  const auto stamp = static_cast<Stamp>(stores_.size());
  stores_.push_back({tag, is_shared ? Trace{} : store});
  if (is_shared) shared_stamps_[tag] = stamp;
  return stamp;
}

// Where the access stands in the function once the leaves that it calls are inlined.
std::vector<InstId> AccessTypes::places_in(GlobalId function, Trace access) const {
  if (access.function == function) return {access.inst};
  const auto is_real = [&](GlobalId callee) { return !module_[callee].is_intrinsic(); };
  if (!calls_in(*module_[access.function].body, is_real).empty()) return {};
  return calls_in(*module_[function].body, [&](GlobalId callee) { return callee == access.function; });
}

bool AccessTypes::are_seen_together(Trace store, Trace load) const {
  for (const GlobalId function : {store.function, load.function}) {
    const std::vector<InstId> loads = places_in(function, load);
    for (const InstId first : places_in(function, store)) {
      const auto follows = [&](InstId second) { return may_follow(*module_[function].body, first, second); };
      if (std::ranges::any_of(loads, follows)) return true;
    }
  }
  return false;
}

// C lets the structs in a union share their first members, and programs such as Lua rest on that, but clang's
// tags tell the structs apart. The run goes on with a note, unless an optimizer is sure to see both accesses
// at once.
bool AccessTypes::is_tolerated(MetadataId tag, const Store& store) {
  const Trace load = stack_.here().trace();
  const std::array key = {load.function.index(),        load.inst.index(),        tag.index(),
                          store.place.function.index(), store.place.inst.index(), store.tag.index()};
  if (const bool* known = tolerated_.find(key)) return *known;
  const bool is_near = store.place.inst && load.inst && are_seen_together(store.place, load);
  const bool tolerates = !is_near && share_initial_sequence(module_, {module_, tag}, {module_, store.tag});
  if (tolerates)
    unchecked_.add(
        "a common initial sequence",
        Remark{"this reads as " + type_name(tag) + " what was written as " + type_name(store.tag) +
                   "; the structs begin alike, but an optimizer that sees both accesses may reorder them",
               load});
  return tolerated_[key] = tolerates;
}

// Zero if there is none.
Stamp AccessTypes::find_conflict(const Touch& touch, uint64_t offset, uint64_t size, uint16_t probe) {
  const Object& object = touch.object;
  if (probe == 0 || object.stamps == nullptr) return 0;
  Stamp previous = 0;
  for (const Stamp stamp : std::span(object.stamps + offset, size)) {
    if (std::exchange(previous, stamp) == stamp || is_known_to_agree(probe, stamp)) continue;
    if (!types_are_disjoint(module_, probes_[probe], stores_[stamp].tag)) {
      agreeing_[place_of(probe, stamp)] = uint32_t{probe} << 16 | stamp;
    } else if (!is_tolerant_ || !is_tolerated(probes_[probe], stores_[stamp])) {
      return stamp;
    }
  }
  return 0;
}

std::string AccessTypes::type_name(MetadataId tag) const {
  const auto name = [&](MetadataId type) {
    const std::span<const MetadataId> parts = module_.metadata.tuple_operands(type);
    std::string text(parts.empty() ? "" : module_.metadata.text(parts[0]));
    // Clang names a type of C++ by the symbol of its name in the run-time type information.
    constexpr std::string_view kPrefix = "typeinfo name for ";
    if (text.starts_with("_ZTS") && symbol_text(text).starts_with(kPrefix))
      text = symbol_text(text).substr(kPrefix.size());
    return "\"" + text + "\"";
  };
  const PathTag path(module_, tag);
  if (path.base == path.access) return name(path.access);
  return name(path.access) + " at offset " + std::to_string(path.offset) + " of " + name(path.base);
}

std::string AccessTypes::conflict_text(uint16_t probe, Stamp stamp) const {
  return " as " + type_name(probes_[probe]) + ", but the bytes were written as " +
         type_name(stores_[stamp].tag) + ", and !tbaa says that those never alias";
}

void AccessTypes::note_change(const Touch& touch) {
  const uint16_t probe = touch.terms.store_probe;
  for (const Stamp stamp : std::span(touch.object.stamps + touch.offset(), touch.size)) {
    if (is_known_to_agree(probe, stamp)) continue;
    if (!types_are_disjoint(module_, probes_[probe], stores_[stamp].tag)) {
      agreeing_[place_of(probe, stamp)] = uint32_t{probe} << 16 | stamp;
    } else if (!std::exchange(has_changed_a_type_, true)) {
      unchecked_.add(
          "a change of type",
          Remark{"this writes as " + type_name(probes_[probe]) + " over what was written as " +
                     type_name(stores_[stamp].tag) +
                     "; C and C++ allow that, but an optimizer that sees both accesses may reorder them",
                 stack_.here().trace()});
    }
  }
}

void AccessTypes::check(Touch& touch) {
  Object& object = touch.object;
  const AccessTerms& terms = touch.terms;
  if (touch.is_write()) {
    if (terms.store_probe != 0 && object.stamps != nullptr) note_change(touch);
    if (terms.type_key != 0 || !terms.fields.empty()) object.keep_stamps();
    if (object.stamps != nullptr) std::fill_n(object.stamps + touch.offset(), touch.size, terms.type_key);
  } else if (const Stamp stamp = find_conflict(touch, touch.offset(), touch.size, terms.type_key)) {
    throw UndefinedBehavior{touch.description() + conflict_text(terms.type_key, stamp),
                            0,
                            {{"the bytes were written here", stores_[stamp].place}}};
  }
  for (const AccessTerms::Field& field : terms.fields) {
    if (field.offset >= touch.size) continue;
    const uint64_t offset = touch.offset() + field.offset;
    const uint64_t size = std::min(field.size, touch.size - field.offset);
    if (touch.is_write()) {
      std::fill_n(object.stamps + offset, size, field.stamp);
    } else if (const Stamp stamp = find_conflict(touch, offset, size, field.probe)) {
      // A struct may be copied while a member is unset, so only a use of that member is an error.
      touch.spoils.push_back(
          {object.base + offset, size, "a member is copied" + conflict_text(field.probe, stamp)});
    }
  }
}

}  // namespace theriac::interp
