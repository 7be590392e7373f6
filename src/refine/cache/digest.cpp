#include "refine/cache/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <boost/uuid/detail/sha1.hpp>
#include <deque>

#include "base/hash_map.h"
#include "compat/version.h"
#include "refine/encode/features.h"

namespace theriac::refine {
namespace {

// Spells things out so that no two different ones read alike. Whatever has an id is spelled where it is first
// met, and is known by the number of that meeting from then on.
class Description {
 public:
  Description(const Pair& pair, const Options& options) : pair_(pair) {
    // A new option stops this from compiling until it is listed here.
    const auto& [timeout, unroll, undef_inputs, warns, runs_trials, runs_only_trials, max_width, smt_prefix,
                 dialect] = options;
    const auto& [semantics, fresh_memory_is_poison] = dialect;
    numbers(std::bit_cast<uint64_t>(timeout), unroll, undef_inputs, warns, runs_trials, runs_only_trials,
            fresh_memory_is_poison, &pair.source.module() == &pair.target.module(),
            pair.globals.spans_two_modules());
    text(semantics.name());
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const Function& fn = function(side);
      enter(side);
      describe_module();
      global(fn.id());
      body(fn);
    }
    for (; !open_globals_.empty(); open_globals_.pop_front()) {
      enter(open_globals_.front().first);
      describe_global(open_globals_.front().second);
    }
  }

  std::string bytes;

 private:
  enum class Table : uint8_t { kType, kConstant, kGlobal, kAttributes, kNode };

  const Function& function(Side side) const { return side == Side::kSource ? pair_.source : pair_.target; }
  void enter(Side side) {
    side_ = &pair_.source.module() == &pair_.target.module() ? Side::kSource : side;
    module_ = &function(side).module();
  }

  void number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
  }
  template <typename... Numbers>
  void numbers(Numbers... values) {
    (number(static_cast<uint64_t>(values)), ...);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
  void features(std::span<const Feature> all) {
    number(all.size());
    for (const Feature& feature : all) {
      text(feature.name);
      text(feature.value);
    }
  }

  bool is_new(Table table, uint32_t id) {
    const uint64_t key = uint64_t{id} << 8 | static_cast<uint64_t>(table) << 1 | index_of(side_);
    const auto [position, is_added] = met_.insert(key, met_.size() + 1);
    number(id == 0 ? 0 : *position);
    return is_added && id != 0;
  }

  void type(TypeId id) {
    if (!is_new(Table::kType, id.index())) return;
    const Type& own = module_->types[id];
    numbers(own.kind, own.format, own.scalable, own.packed, own.variadic, own.opaque, own.address_space,
            own.count, own.bits, own.members.size(), own.numbers.size());
    text(own.kind == TypeKind::kTarget ? own.name : "");
    type(own.element);
    for (const TypeId member : own.members) type(member);
    for (const uint64_t value : own.numbers) number(value);
  }

  void global(GlobalId id) {
    if (is_new(Table::kGlobal, id.index())) open_globals_.emplace_back(side_, id);
  }

  void constant(Value value) {
    numbers(!value ? 0 : value.is_small() ? 1 : value.is_global() ? 2 : 3);
    if (value.is_small()) return number(value.bits());
    if (value.is_global()) return global(value.global());
    if (!value || !is_new(Table::kConstant, value.bits())) return;
    const Constant& own = module_->constants[value];
    numbers(own.kind, own.op, own.flags, own.operands.size());
    type(own.type);
    text(own.bytes);
    if (own.kind == ConstantKind::kMetadata) {
      node(MetadataId(own.extra));
    } else if (own.kind == ConstantKind::kBlockAddress) {
      text(module_->strings[StringId(own.extra)]);
    } else {
      own.op == Opcode::kGetElementPtr ? type(TypeId(own.extra)) : number(own.extra);
    }
    for (const Value operand : own.operands) constant(operand);
  }

  void node(MetadataId id) {
    const MetadataTable& metadata = module_->metadata;
    if (!is_new(Table::kNode, id.index())) return;
    numbers(metadata.kind(id), metadata[id].distinct, metadata.tuple_operands(id).size());
    text(metadata.text(id));
    constant(metadata.value(id));
    for (const MetadataId operand : metadata.tuple_operands(id)) node(operand);
  }

  void attachments(AttachmentsId id) {
    number(module_->metadata[id].size());
    for (const Attachment attachment : module_->metadata[id]) {
      text(module_->metadata.name(attachment.kind));
      node(attachment.node);
    }
  }

  void attributes(AttributeListId list) {
    number(module_->attributes[list].size());
    for (const AttributeSetId set : module_->attributes[list]) {
      if (!is_new(Table::kAttributes, set.index())) continue;
      features(attributes_in(*module_, module_->attributes[set]));
      type(module_->attributes[set].type);
      // The features leave out those whose value is "false", though some count by their mere presence.
      const auto& texts = module_->attributes[module_->attributes[set].text];
      number(texts.size());
      for (const TextAttribute& attribute : texts) text(module_->strings[attribute.key]);
    }
  }

  void call(const Function& fn, InstId id) {
    const CallSite& site = module_->call_sites[fn[id].call().site];
    numbers(fn[id].call().tail, module_->bundles[site.bundles].size());
    type(site.function_type);
    attributes(site.attributes);
    text(module_->strings[site.calling_convention]);
    for (const Bundle bundle : module_->bundles[site.bundles]) {
      text(module_->strings[bundle.tag]);
      number(bundle.operand_count);
    }
  }

  void extra(const Function& fn, InstId id) {
    const Inst& inst = fn[id];
    if (is_call_like(inst.op)) return call(fn, id);
    if (inst.op == Opcode::kGetElementPtr) return type(inst.source_element_type());
    if (inst.op == Opcode::kAlloca) {
      AllocaInfo info = inst.allocation();
      type(std::exchange(info.type, {}));
      return number(info.pack());
    }
    if (inst.op < Opcode::kLoad || inst.op > Opcode::kFence)
      return number(inst.op == Opcode::kPhi ? 0 : inst.extra);
    AccessInfo info = inst.access();
    text(module_->sync_scopes[std::exchange(info.sync_scope, {})]);
    number(info.pack());
  }

  void body(const Function& fn) {
    IdVector<BlockId, uint32_t> blocks(fn.block_id_limit());
    IdVector<InstId, uint32_t> values(fn.inst_id_limit());
    uint32_t count = 0;
    for (uint32_t i = 0; i < fn.argument_count(); ++i) values[Function::argument(i)] = ++count;
    for (const BlockId block : fn.blocks()) {
      blocks[block] = ++count;
      for (const InstId id : fn.insts(block)) values[id] = ++count;
    }
    number(count);
    attributes(fn.attribute_list());
    for (const BlockId block : fn.blocks()) {
      numbers(blocks[block], fn.successors(block).size());
      text(module_->strings[fn.address_label(block)]);
      for (const Edge edge : fn.successors(block)) numbers(blocks[edge.block], edge.index);
      for (const InstId id : fn.insts(block)) {
        numbers(fn[id].op, fn[id].flags, fn.operand_count(id));
        type(fn[id].type);
        extra(fn, id);
        attachments(fn.annotations(id).attachments);
        for (const Value operand : fn.operands(id))
          operand.is_local() ? numbers(4, values[operand.inst()]) : constant(operand);
      }
    }
  }

  void describe_module() {
    text(module_->layout().text());
    text(module_->triple);
    numbers(own_version(*module_), module_->semantic_interposition, module_->may_gain_byte_types);
    for (const NamedMetadata& named : module_->named_metadata) {
      if (named.name != "llvm.module.flags") continue;
      number(named.operands.size());
      for (const MetadataId flag : named.operands) node(flag);
    }
    number(0);
  }

  void describe_global(GlobalId id) {
    const Global& own = (*module_)[id];
    const Usage usage = pair_.globals.usage(side_, id);
    text(own.name);
    features(properties_of(*module_, own));
    // Within a round of passes, calls see the attributes of a finished body instead of the header's.
    const CalleeView* view = own.is_definition ? module_->callee_view : nullptr;
    number(view != nullptr && view->finished_body(id, function(side_).id()) != nullptr ? 1 : 0);
    numbers(own.intrinsic, own.is_implicit, own.is_outdated, own.align.has_value(), own.body != nullptr,
            usage.is_read, usage.is_written, usage.escapes);
    type(own.value_type);
    attributes(own.attributes);
    attachments(own.attachments);
    for (const Value part : {own.initializer, own.prefix, own.prologue, own.personality}) constant(part);
    if (own.body) body(*own.body);
    const GlobalId twin = pair_.globals.twin(side_, id);
    enter(opposite(side_));
    global(twin);
  }

  const Pair& pair_;
  Side side_ = Side::kSource;
  const Module* module_ = nullptr;
  HashMap<uint64_t, uint64_t> met_;
  std::deque<std::pair<Side, GlobalId>> open_globals_;
};

}  // namespace

std::string digest_of(std::string_view bytes) {
  boost::uuids::detail::sha1 hash;
  hash.process_bytes(bytes.data(), bytes.size());
  boost::uuids::detail::sha1::digest_type words;
  hash.get_digest(words);
  return fmt::format("{:0{}x}", fmt::join(words, ""), 2 * sizeof(words[0]));
}

std::string digest_of(const Pair& pair, const Options& options) {
  return digest_of(Description(pair, options).bytes);
}

}  // namespace theriac::refine
