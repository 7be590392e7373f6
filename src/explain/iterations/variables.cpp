#include "explain/iterations/variables.h"

#include "analysis/address.h"
#include "ir/builder.h"
#include "ir/debug_node.h"
#include "ir/views.h"

namespace theriac::iterations {
namespace {

// Each of the places near a loop is searched for this many instructions, and gives this many variables.
constexpr unsigned kMaxSearched = 400;
constexpr size_t kMaxFound = 20;
constexpr uint64_t kArtificialFlag = 1 << 6;

bool is_number_type(const Function& fn, TypeId type) {
  return fn.types().integer_width(type) != 0 || fn.types().is_pointer(type) || fn.types()[type].is_float();
}

MetadataId location_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const MetadataTable& metadata = fn.module().metadata;
  for (const MetadataId hint : metadata.tuple_operands(loops.hints(loop))) {
    if (metadata.location(hint).line != 0) return hint;
  }
  for (const InstId id : fn.insts(loops.header(loop))) {
    if (metadata.location(fn.location(id)).line != 0) return fn.location(id);
  }
  return {};
}

}  // namespace

void SlotVariables::read_record(Editor& edit, RecordId id, InstId place) {
  const Function& fn = edit.function();
  const MetadataTable& metadata = fn.module().metadata;
  const DebugRecord& record = fn[id];
  const std::string_view name = string_field(metadata, record.variable, DebugKey::kName);
  if (record.kind == DebugRecord::Kind::kLabel || name.empty() || fn.operands(id).empty()) return;
  has_source_names_ = true;
  const bool is_marked =
      (number_field(metadata, record.variable, DebugKey::kFlags).value_or(0) & kArtificialFlag) != 0;
  // rustc does not mark the variable that it makes for a `for` loop.
  const bool is_made_up = (is_marked && name != "this") || name == "iter";
  const bool is_artificial = is_made_up || metadata.location(record.location).inlined_at;
  const Declaration declaration{{std::string(name), node_field(metadata, record.variable, DebugKey::kType)},
                                fn[place].block,
                                is_artificial,
                                is_artificial ? MetadataId{} : record.variable};
  if (!is_artificial) scopes_.declare(record.variable);
  if (record.kind != DebugRecord::Kind::kDeclare) return store_record(edit, id, declaration, place);
  if (metadata.elements(record.expression).empty()) declarations_.insert(fn.operands(id)[0], declaration);
}

void SlotVariables::store_record(Editor& edit, RecordId id, const Declaration& declaration, InstId place) {
  const Function& fn = edit.function();
  const MetadataTable& metadata = fn.module().metadata;
  const Value value = fn.operands(id)[0];
  const bool is_plain = !fn[id].is_list && metadata.elements(fn[id].expression).empty() &&
                        !(value.is_local() && fn.is_erased(value.inst()));
  const SlotVariable*& variable =
      by_record_[{fn[id].variable, metadata.location(fn[id].location).inlined_at}];
  if (variable == nullptr) {
    if (!is_plain || !is_number_type(fn, fn.type_of(value))) return;
    const TypeId type = fn.type_of(value);
    const InstId slot = Builder(edit, fn.first(fn.entry())).allocate(type, {});
    variable = &variables_.emplace_back(
        SlotVariable{slot, 0, type, declaration.source, declaration.is_artificial, declaration.node});
    by_place_[{slot, 0, type}] = variable;
  }
  // Any value will do for one that is not known, as long as it is no other's.
  const bool is_known = is_plain && fn.type_of(value) == variable->type;
  Builder(edit, place).store(is_known ? value : fn.constants().zero(variable->type), variable->slot, {});
}

const SlotVariable* SlotVariables::variable_used_by(const Function& fn, InstId id) {
  if (!is_simple_access(fn, id) || !is_number_type(fn, AccessRef(fn, id).type())) return nullptr;
  const Address address = decompose(fn, AccessRef(fn, id).address());
  const InstId slot = fn.as(Opcode::kAlloca, address.base);
  if (!slot || fn[slot].block != fn.entry() || !address.has_constant_offset() || address.offset < 0)
    return nullptr;
  const TypeId type = AccessRef(fn, id).type();
  const SlotVariable*& variable = by_place_[{slot, address.offset, type}];
  if (variable != nullptr) return variable;
  SlotVariable made{slot, address.offset, type};
  if (const Declaration* declaration = declaration_of(slot)) {
    made.source =
        scalar_in(fn.module().metadata, declaration->source, address.offset, scalar_of(fn.types(), type))
            .value_or(SourceObject());
    made.is_artificial = declaration->is_artificial;
    made.node = declaration->node;
  }
  return variable = &variables_.emplace_back(made);
}

std::vector<const SlotVariable*> SlotVariables::variables_near(const Function& fn,
                                                               const DominatorTree& dominators,
                                                               const LoopInfo& loops, LoopId loop) {
  std::vector<const SlotVariable*> found;
  unsigned steps_left = 0;
  size_t limit = 0;
  const auto start_search = [&] {
    steps_left = kMaxSearched;
    limit = found.size() + kMaxFound;
  };
  // Returns whether the search may go on.
  const auto search = [&](BlockId block) {
    for (InstId id = fn.terminator(block); id && steps_left > 0 && found.size() < limit;
         id = fn.previous(id)) {
      --steps_left;
      const SlotVariable* variable = variable_used_by(fn, id);
      if (variable == nullptr || std::ranges::count(found, variable) != 0) continue;
      const Declaration* declaration = declaration_of(variable->slot);
      if (declaration == nullptr || !loops.contains(loop, declaration->block)) found.push_back(variable);
    }
    return steps_left > 0 && found.size() < limit;
  };
  start_search();
  if (search(loops.header(loop))) std::ranges::find_if_not(loops.latches(loop), search);
  start_search();
  std::ranges::find_if_not(loops.blocks(loop), search);
  start_search();
  for (BlockId block = dominators.parent(loops.header(loop)); block && search(block);)
    block = dominators.parent(block);
  start_search();
  search(fn.entry());
  return found;
}

void SlotVariables::add_probes(Editor& edit, const DominatorTree& dominators, const LoopInfo& loops) {
  const Function& fn = edit.function();
  // A probe comes after the stores for the records at the start of its block.
  IdVector<BlockId, InstId> starts(fn.block_id_limit());
  std::vector<std::pair<RecordId, InstId>> records;
  for (const BlockId block : fn.blocks()) {
    const InstId start = starts[block] = fn.first_insertion_point(block);
    if (!start || !fn.has_records()) continue;
    for (const RecordId id : fn.leading_records(block)) records.emplace_back(id, start);
    for (InstId id = fn.first(block); id != fn.terminator(block); id = fn.next(id)) {
      for (const RecordId record : fn.records_after(id))
        records.emplace_back(record, fn[id].op == Opcode::kPhi ? start : fn.next(id));
    }
  }
  for (const auto& [id, place] : records) read_record(edit, id, place);

  holders_.assign(fn.block_id_limit());
  for (const LoopId loop : loops.outermost_first()) {
    const MetadataId place = places_[loops.header(loop)] = location_of_loop(fn, loops, loop);
    for (const SlotVariable* variable : variables_near(fn, dominators, loops, loop)) {
      const Visibility visibility = scopes_.visibility_of(variable->node, place);
      if (visibility != Visibility::kHidden)
        holders_[loops.header(loop)].push_back({variable, {}, visibility == Visibility::kVisible});
    }
  }
  for (const LoopId loop : loops.outermost_first()) {
    const BlockId header = loops.header(loop);
    if (!starts[header]) holders_[header].clear();
    for (Holder& holder : holders_[header]) {
      const SlotVariable& variable = *holder.variable;
      Builder builder(edit, starts[header]);
      holder.value =
          builder.load(variable.type, builder.pointer_add(variable.slot, variable.offset, Flags::kNone), {});
    }
  }
}

bool SlotVariables::is_hidden(Value address, std::string_view name, BlockId header) const {
  const Declaration* declaration = declaration_of(address);
  const MetadataId place = places_.get(header);
  if (declaration == nullptr) return place && scopes_.hides_global(name, place);
  return scopes_.visibility_of(declaration->node, place) == Visibility::kHidden;
}

void SlotVariables::read_probes(Editor& edit) {
  const Function& fn = edit.function();
  for (uint32_t i = 0; i < holders_.size(); ++i) {
    std::vector<Holder> kept;
    for (const auto& [variable, probe, is_in_scope] : holders_[BlockId(i)]) {
      const Value value = fn.resolve(probe);
      if (value.is_local() && fn.is_erased(value.inst())) continue;
      // The variable has stayed in memory.
      if (fn.op_of(value) == Opcode::kLoad && fn.block_of(value) == BlockId(i)) {
        edit.erase(value.inst());
        continue;
      }
      const std::string& name = variable->source.name;
      const auto hides_it = [&](const Holder& nearer) { return nearer.variable->source.name == name; };
      if (name.empty() || std::ranges::none_of(kept, hides_it))
        kept.push_back({variable, value, is_in_scope});
    }
    holders_[BlockId(i)] = std::move(kept);
  }
}

}  // namespace theriac::iterations
