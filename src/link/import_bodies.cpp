// The Importer's work on the bodies of functions.
#include <algorithm>

#include "base/small_vector.h"
#include "ir/call.h"
#include "ir/editor.h"
#include "link/importer.h"

namespace theriac::link {
namespace {

// What both sets promise. How arguments are passed stays as the call has it.
AttributeSet with_promises(AttributeSet set, const AttributeSet& declared, uint32_t slot) {
  using enum Attribute;
  for (const Attribute promise : {kDeadOnReturn, kDeadOnUnwind, kMustProgress, kNoAlias, kNoCallback, kNoFree,
                                  kNoRecurse, kNoReturn, kNoSync, kNoUndef, kNoUnwind, kNonNull, kReadNone,
                                  kReadOnly, kReturned, kWillReturn, kWritable, kWriteOnly}) {
    if (declared.has(promise)) set.add(promise);
  }
  set.dereferenceable = std::max(set.dereferenceable, declared.dereferenceable);
  set.dereferenceable_or_null = std::max(set.dereferenceable_or_null, declared.dereferenceable_or_null);
  if (declared.has_align && !set.passes_copy()) set.set_align(std::max(set.align, declared.align));
  if (!set.range_low) {
    set.range_low = declared.range_low;
    set.range_high = declared.range_high;
  }
  // A parameter has `initializes` and a sized `dead_on_return` as text.
  if (slot >= parameter_slot(0) && !set.text) set.text = declared.text;
  set.memory = set.memory & declared.memory;
  set.captures = set.captures & declared.captures;
  set.no_fp_class |= declared.no_fp_class;
  return set;
}

}  // namespace

CallSiteId Importer::call_site(const Function& fn, InstId call) {
  const CallRef original(fn, call);
  SmallVector<Bundle> bundles;
  for (const Bundle bundle : from_.bundles[original.site().bundles])
    bundles.push_back({string(bundle.tag), bundle.operand_count});
  CallSite site{type(original.site().function_type), attributes(original.site().attributes),
                string(original.site().calling_convention), to_.bundles.intern(bundles)};
  if (promising_.contains(original.callee())) {
    AttributePool& pool = to_.attributes;
    const AttributeListId declared = attributes(from_[original.callee()].attributes);
    for (uint32_t slot = 0; slot < pool[declared].size(); ++slot) {
      site.attributes =
          pool.with(site.attributes, slot,
                    with_promises(pool.at(site.attributes, slot), pool.at(declared, slot), slot));
    }
  }
  return to_.call_sites.intern(site);
}

uint32_t Importer::extra(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  if (is_call_like(inst.op)) return CallInfo{call_site(fn, id), inst.call().tail}.pack();
  switch (inst.op) {
    case Opcode::kPhi: return 0;
    case Opcode::kGetElementPtr: return type(inst.source_element_type()).index();
    case Opcode::kAlloca: {
      AllocaInfo info = inst.allocation();
      info.type = type(info.type);
      return info.pack();
    }
    case Opcode::kLoad:
    case Opcode::kStore:
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kFence: {
      AccessInfo info = inst.access();
      info.sync_scope = to_.sync_scopes.intern(from_.sync_scopes[info.sync_scope]);
      return info.pack();
    }
    default: return inst.extra;
  }
}

Annotations Importer::annotations(const Annotations& original) {
  Annotations copy{.source_offset = original.source_offset + first_offset_,
                   .location = metadata(original.location),
                   .attachments = original.attachments ? attachments(original.attachments) : AttachmentsId{}};
  if (!original.name().empty()) copy.set_name(to_.keep(original.name()));
  return copy;
}

// Blocks and edges come first, then the instructions, and last their operands, which may refer forward.
class Importer::BodyCopier {
 public:
  BodyCopier(Importer& importer, const Function& from, Function& to)
      : importer_(importer),
        from_(from),
        edit_(to),
        blocks_(from.block_id_limit()),
        insts_(from.inst_id_limit()) {}

  void run(GlobalId id) {
    edit_.start(importer_.to_, id);
    for (uint32_t i = 0; i < from_.argument_count(); ++i) {
      const InstId argument = Function::argument(i);
      insts_[argument] = argument;
      edit_.set_name(argument, importer_.to_.keep(from_.name(argument)));
    }
    copy_blocks();
    for (const BlockId block : from_.blocks()) {
      for (const InstId id : from_.insts(block)) {
        const Inst& inst = from_[id];
        insts_[id] =
            edit_.create({inst.op, importer_.type(inst.type), inst.flags, importer_.extra(from_, id)}, {},
                         importer_.annotations(from_.annotations(id)));
        edit_.append(blocks_[block], insts_[id]);
      }
    }
    for (const BlockId block : from_.blocks()) {
      copy_records(from_.leading_records(block), block, {});
      for (const InstId id : from_.insts(block)) {
        copy_operands(id);
        copy_records(from_.records_after(id), block, insts_[id]);
      }
    }
  }

 private:
  void copy_blocks() {
    BlockId last;
    for (const BlockId block : from_.blocks()) {
      blocks_[block] = edit_.create_block(importer_.to_.keep(from_.name(block)),
                                          from_.source_offset(block) + importer_.first_offset_);
      edit_.place_after(last, blocks_[block]);
      last = blocks_[block];
      edit_.set_address_label(last, importer_.string(from_.address_label(block)));
    }
    for (const BlockId block : from_.blocks()) {
      for (const Edge edge : from_.successors(block)) edit_.add_edge(blocks_[block], blocks_[edge.block]);
    }
  }

  // Only a debug record can mention what is not copied.
  Value value(Value original) {
    const Value copy = !original.is_local()      ? importer_.constant(original)
                       : insts_[original.inst()] ? Value(insts_[original.inst()])
                                                 : Value{};
    return copy ? copy : importer_.to_.constants.poison(importer_.type(from_.type_of(original)));
  }

  void copy_operands(InstId id) {
    const std::span<const Value> originals = from_.operands(id);
    SmallVector<Value> operands(originals.size());
    for (uint32_t i = 0; i < originals.size(); ++i) {
      uint32_t position = i;
      // The same edge may have another position among the predecessors of the copy.
      if (from_[id].op == Opcode::kPhi) {
        const Edge edge = from_.predecessors(from_[id].block)[i];
        position = edit_.function().successors(blocks_[edge.block])[edge.index].index;
      }
      operands[position] = value(originals[i]);
    }
    edit_.set_operands(insts_[id], operands);
  }

  void copy_records(Function::RecordRange records, BlockId block, InstId after) {
    for (const RecordId id : records) {
      DebugRecord record = from_[id];
      for (MetadataId* node : {&record.variable, &record.expression, &record.location, &record.assign_id,
                               &record.address_expression})
        *node = importer_.metadata(*node);
      SmallVector<Value> operands;
      for (const Value operand : from_.operands(id)) operands.push_back(value(operand));
      edit_.insert_record(blocks_[block], after, edit_.create_record(record, operands));
    }
  }

  Importer& importer_;
  const Function& from_;
  Editor edit_;
  IdVector<BlockId, BlockId> blocks_;
  IdVector<InstId, InstId> insts_;
};

void Importer::body(const Function& original, GlobalId copy) {
  to_[copy].body = std::make_unique<Function>();
  BodyCopier(*this, original, *to_[copy].body).run(copy);
}

}  // namespace theriac::link
