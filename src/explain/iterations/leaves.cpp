#include "explain/iterations/leaves.h"

#include "ir/views.h"

namespace theriac::iterations {
namespace {

// In instructions of the original.
constexpr unsigned kMaxSearchedInLoop = 2000;
constexpr unsigned kMaxSearchedAbove = 1000;

}  // namespace

Leaves::Leaves(WorkingCopy& copy, LoopId loop, ReportPrinter& printer)
    : copy_(copy), fn_(copy.function()), loops_(copy.analyses().loops()), loop_(loop), printer_(printer) {
  const Function& original = copy.original();
  unsigned searched = 0;
  for (const BlockId block : loops_.blocks(loop)) {
    if (searched > kMaxSearchedInLoop) break;
    if (block.index() >= original.block_id_limit()) continue;
    for (const InstId id : original.insts(block)) {
      ++searched;
      const Value result = fn_.resolve(id);
      if (result == Value(id) || !result.is_local()) continue;
      // A call says more than the load of the variable that its result was put in.
      const auto [known, is_new] = results_in_loop_.insert(result.inst(), id);
      if (!is_new && is_call_like(original[id].op) && !is_call_like(original[*known].op)) *known = id;
    }
  }
}

Rank Leaves::rank_of(Formula formula) {
  Rank worst = Rank::kVariable;
  for (const Formula symbol : symbols_of(formula)) worst = std::max(worst, (*this)[symbol].rank);
  return worst;
}

bool Leaves::is_repeated(Formula formula) {
  return std::ranges::all_of(symbols_of(formula), [&](Formula symbol) {
    return !symbol->is_varying || (*this)[symbol].starts_over;
  });
}

InstId Leaves::original_in_loop(Value value) const {
  if (!value.is_local()) return {};
  return copy_.is_original(value.inst()) ? value.inst() : results_in_loop_.get(value.inst());
}

// An instruction that dominates the loop has not run again since the value was computed.
InstId Leaves::original_above_loop(Value value) {
  const Function& original = copy_.original();
  const DominatorTree& dominators = copy_.analyses().dominators();
  unsigned searched = 0;
  for (BlockId block = dominators.parent(loops_.header(loop_)); block && ++searched < kMaxSearchedAbove;
       block = dominators.parent(block)) {
    if (block.index() >= original.block_id_limit()) continue;
    for (InstId id = original.terminator(block); id && ++searched < kMaxSearchedAbove;
         id = original.previous(id)) {
      if (fn_.resolve(id) == value) return id;
    }
  }
  return {};
}

Leaf Leaves::name_holder(const SlotVariable& variable) const {
  Leaf leaf{.source = variable.source};
  const Function& original = copy_.original();
  if (copy_.is_original(variable.slot)) {
    const std::string slot = printer_.value(variable.slot);
    leaf.value =
        variable.offset == 0 ? "*" + slot : "*(" + slot + " + " + std::to_string(variable.offset) + ")";
  }
  if (!leaf.source.name.empty()) {
    leaf.rank = variable.is_artificial ? Rank::kIncidental : Rank::kVariable;
  } else if (!leaf.value.empty()) {
    const bool is_whole = original[variable.slot].allocation().type == variable.type;
    leaf.rank = is_whole && !copy_.variables().has_source_names() ? Rank::kVariable : Rank::kInstruction;
    leaf.source.name = leaf.value;
  }
  return leaf;
}

Leaf Leaves::name_object(Value object) {
  Leaf leaf{.rank = Rank::kVariable, .value = printer_.value(object), .is_object = true};
  if (const SlotVariables::Declaration* declaration = copy_.variables().declaration_of(object)) {
    leaf.source = declaration->source;
  } else if (object.is_global()) {
    leaf.source = source_of_global(fn_.module(), object.global());
    // A variable that is only declared has no debug information, but in C its symbol is its name.
    const std::string_view symbol = fn_.module()[object.global()].name;
    if (leaf.source.name.empty() && copy_.variables().has_source_names() && !symbol.starts_with("_Z"))
      leaf.source.name = symbol;
  }
  if (copy_.variables().is_hidden(object, leaf.source.name, loops_.header(loop_))) leaf.source = {};
  leaf.is_object = !leaf.source.name.empty();
  if (!leaf.is_object) leaf.source.name = leaf.value;
  return leaf;
}

Leaf Leaves::name_value(Value value) {
  const bool is_original = value.is_local() && copy_.is_original(value.inst());
  if (value.is_global() || (is_original && (fn_.op_of(value) == Opcode::kAlloca ||
                                            copy_.variables().declaration_of(value) != nullptr)))
    return name_object(value);
  if (!value.is_local()) return {};

  Leaf best;
  const bool is_argument = fn_.op_of(value) == Opcode::kArgument;
  if (const InstId id = original_in_loop(value)) {
    best = {
        .rank = is_argument && !copy_.variables().has_source_names() ? Rank::kVariable : Rank::kInstruction,
        .source = {printer_.value(id)},
        .value = printer_.value(id),
        .instruction = is_argument ? InstId{} : id};
  }
  const BlockId header = loops_.header(loop_);
  const uint32_t entering = fn_.predecessors(header)[0].block == loops_.latch(loop_) ? 1 : 0;
  for (const auto& [variable, held, is_in_scope] : copy_.variables().holders_at(header)) {
    const bool changes = fn_.op_of(held) == Opcode::kPhi && fn_.block_of(held) == header;
    if ((changes ? fn_.operand(held.inst(), entering) : held) != value) continue;
    Leaf named = name_holder(*variable);
    if (changes || !is_in_scope) named.rank = std::max(named.rank, Rank::kIncidental);
    if (named.value.empty() && is_original) named.value = printer_.value(value);
    if (named.rank < best.rank) best = named;
  }
  // An argument cannot be put in other terms, so the parameter's name is good even if the loop changes it.
  if (is_argument && best.rank == Rank::kIncidental) best.rank = Rank::kVariable;
  if (const InstId id = best.rank == Rank::kNameless ? original_above_loop(value) : InstId{})
    best = {Rank::kInstruction, {printer_.value(id)}, printer_.value(id), id};
  return best;
}

Leaf Leaves::name_variable(InstId phi) {
  Leaf best;
  for (const auto& [variable, held, is_in_scope] : copy_.variables().holders_at(loops_.header(loop_))) {
    if (held != Value(phi)) continue;
    Leaf named = name_holder(*variable);
    if (named.rank >= best.rank) continue;
    if (copy_.is_original(variable->slot)) named.value = printer_.value(variable->slot);
    best = named;
  }
  if (copy_.is_original(phi)) {
    best.value = printer_.value(phi);
    best.instruction = phi;
    if (best.rank == Rank::kNameless) best = {Rank::kInstruction, {best.value}, best.value, phi};
  }
  return best;
}

std::optional<SourceObject> Leaves::find_source(Formula address, Scalar scalar) {
  const MetadataTable& metadata = fn_.module().metadata;
  const auto base_term = std::ranges::find_if(address->terms, [&](const symbolic::Term& term) {
    return term.factor == 1 && term.atom->kind == symbolic::Kind::kSymbol && (*this)[term.atom].is_pointer;
  });
  if (base_term == address->terms.end()) return std::nullopt;
  const Leaf base = (*this)[base_term->atom];
  const Formula offset = address - base_term->atom;
  if (offset->is_constant() && offset->constant >= 0 && offset->constant <= UINT32_MAX) {
    const auto bytes = static_cast<uint64_t>(offset->constant);
    if (base.is_object && !base.source.type && bytes == 0) return base.source;
    return base.is_object ? scalar_in(metadata, base.source, bytes, scalar)
                          : scalar_behind(metadata, base.source, bytes, scalar);
  }
  const MetadataId element =
      base.is_object ? element_type(metadata, base.source.type) : pointee_type(metadata, base.source.type);
  const uint64_t stride = size_in_bytes(metadata, element);
  if (stride == 0 || base.source.name.starts_with('*')) return std::nullopt;
  const Formula index = quotient(offset, stride);
  const Formula rest = offset - index * stride;
  if (!rest->is_constant()) return std::nullopt;
  return scalar_in(metadata, {base.source.name + "[" + text_of(index) + "]", element},
                   static_cast<uint64_t>(rest->constant), scalar);
}

Leaf Leaves::name_memory(Formula address, TypeId type) {
  Leaf leaf{.rank = std::max(Rank::kMemory, rank_of(address)), .address = address};
  if (leaf.rank == Rank::kNameless) return leaf;
  if (const std::optional<SourceObject> source = find_source(address, scalar_of(fn_.types(), type))) {
    leaf.source = *source;
  } else {
    const bool is_name = address->kind == symbolic::Kind::kSymbol;
    leaf.source.name = is_name ? "*" + text_of(address) : "*(" + text_of(address) + ")";
    if (!is_name || copy_.variables().has_source_names()) leaf.rank = std::max(leaf.rank, Rank::kInstruction);
  }
  return leaf;
}

SourceObject Leaves::spell_call(InstId call, FunctionRef<Formula(Value)> read) {
  const Function& original = copy_.original();
  if (!is_call_like(original[call].op) || !copy_.variables().has_source_names()) return {};
  const CallRef site(original, call);
  if (!site.callee() || site.intrinsic() != Intrinsic::kNone) return {};
  std::vector<SourceObject> arguments;
  for (const Value argument : site.arguments()) {
    const Formula value = read(fn_.resolve(argument));
    if (!value || value->is_varying || rank_of(value) > Rank::kMemory) return {};
    const bool is_leaf = value->kind == symbolic::Kind::kSymbol;
    if (!is_leaf && original.types().is_pointer(original.type_of(argument))) return {};
    arguments.push_back(is_leaf ? (*this)[value].source : SourceObject{text_of(value)});
  }
  return iterations::spell_call(original.module(), site.callee(), arguments);
}

}  // namespace theriac::iterations
