#include "refine/encode/value_promises.h"

#include "ir/call.h"

namespace theriac::refine {
namespace {

Term is_in_range(Term value, const WideInt& low, const WideInt& end) {
  if (low.width() != value.width() || end.width() != value.width()) throw Unsupported("this range");
  smt::Terms& terms = *value->table;
  return ult(value - terms.constant(low), terms.constant(end - low));
}

void admit_loop_properties(const MetadataTable& metadata, MetadataId loop) {
  for (const MetadataId property : metadata.tuple_operands(loop)) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(property);
    if (!parts.empty() && metadata.kind(parts[0]) == MetadataKind::kString)
      require_support(Category::kLoopProperty, metadata.text(parts[0]));
  }
}

std::vector<Term> operand_terms(Context& context, const State& state) {
  std::vector<Term> terms;
  for (const Value operand : context.fn().operands(context.current)) {
    for (const Lane& lane : context.peek(state, operand)) {
      terms.push_back(lane.bits);
      if (lane.has_provenance()) terms.push_back(lane.object);
    }
  }
  return terms;
}

// Claims the attachments whose consequences are not encoded. Equal operands do not make two instructions
// stand at the same point of a run, so a load is also known by its result, and an ordered access by the event
// before it.
void claim_attachments(Context& context, const State& state, std::span<const Lane> loaded) {
  const Function& fn = context.fn();
  const MetadataTable& metadata = fn.module().metadata;
  const Inst& inst = context.inst();
  for (const auto [kind, node] : metadata[fn.annotations(context.current).attachments]) {
    const std::string name(metadata.name(kind));
    const Treatment treatment = require_support(Category::kMetadata, name);
    if (treatment != Treatment::kClaim && treatment != Treatment::kKept) continue;
    std::vector<Term> operands = operand_terms(context, state);
    for (const Lane& lane : loaded) operands.insert(operands.end(), {lane.bits, lane.poison});
    if (inst.op >= Opcode::kLoad && inst.op <= Opcode::kFence && !inst.is_simple())
      operands.push_back(state.last_event);
    context.claim(state, {std::string(opcode_name(inst.op)) + " !" + name + spelling_of(fn.module(), node),
                          "`!" + name + "`", context.always(), std::move(operands)});
  }
}

// A slot may happen to have more alignment than it asks for. Then it matters where it lies.
void poison_if_misaligned(Context& context, const State& state, Lane& pointer, Align align) {
  const Term is_misaligned = !is_aligned(pointer.bits, align);
  pointer.poison_if(is_misaligned);
  const Object* slot = context.world.find(context.side, pointer.object);
  if (slot == nullptr || slot->global || slot->align >= align) return;
  context.world.expose(context.side, pointer.bits);
  if (context.is_source()) context.approximate(state, freedom_of_placement(context.always()));
}

// Only the attributes that give poison.
void poison_where_broken(Context& context, const State& state, const Attributes& attributes,
                         const LaneType& type, Lane& lane) {
  const AttributeSet& set = attributes.set;
  // A promise about a value tests all of it, as an intrinsic would.
  if (set.has(Attribute::kNonNull) || set.has_align || !attributes.ranges.empty() || set.no_fp_class != 0)
    lane = lane.whole();
  if (lane.is_pointer() && set.has(Attribute::kNonNull)) {
    const bool is_inside =
        lane.space == 0 && context.world.find(context.side, lane.object) != nullptr &&
        context.world.contains(context.side, lane.object, lane.bits, lane.bits.number(0)).is_true();
    if (!is_inside) lane.poison_if(is_zero(lane.bits));
  }
  if (lane.is_pointer() && set.has_align && !set.passes_copy())
    poison_if_misaligned(context, state, lane, set.align);
  if (lane.is_pointer() && !set.has_align && set.has(Attribute::kStructRet))
    poison_if_misaligned(context, state, lane, attributes.pointee_align);
  for (const auto& [low, end] : attributes.ranges) lane.poison_if(!is_in_range(lane.bits, low, end));
  if (set.no_fp_class != 0 && type.is_float())
    lane.poison_if(context.operations.is_in_float_class(type.format, lane.bits, set.no_fp_class));
}

Term is_inside_object(Context& context, const Lane& place, Term length) {
  const bool forbids_null = place.space == 0 && context.world.null_is_valid() &&
                            !context.activation->attributes.function.has(Attribute::kNullPointerIsValid);
  return context.world.contains(context.side, place, length) &&
         (forbids_null ? !is_zero(place.bits) : context.always());
}

}  // namespace

void admit_instruction(Context& context, const State& state) {
  const Function& fn = context.fn();
  const MetadataTable& metadata = fn.module().metadata;
  const Attributes& own = context.activation->attributes.function;
  Surroundings& surroundings = context.operations.surroundings;
  surroundings.null_is_valid = own.has(Attribute::kNullPointerIsValid);
  surroundings.denormal_mode = own.find("denormal-fp-math").value_or("ieee");
  surroundings.single_denormal_mode = own.find("denormal-fp-math-f32").value_or(surroundings.denormal_mode);
  surroundings.accuracy.clear();

  const std::string_view opcode = opcode_name(context.inst().op);
  require_support(Category::kOpcode, opcode);
  for (const std::string_view flag : flag_names(context.inst().flags)) require_support(Category::kFlag, flag);
  for (const auto [kind, node] : metadata[fn.annotations(context.current).attachments]) {
    require_support(Category::kMetadata, metadata.name(kind));
    if (kind == AttachmentKind::kLoop) admit_loop_properties(metadata, node);
    if (kind == AttachmentKind::kFpMath) surroundings.accuracy = "!fpmath " + spelling_of(fn.module(), node);
  }
  // The claims of a load wait for its result.
  if (context.inst().op != Opcode::kLoad) claim_attachments(context, state, {});
}

Term is_dereferenceable(Context& context, const State& state, const Lane& place, Term length) {
  const Term is_slot = context.world.is_known(context.side, place.object, [&](const Object& object) {
    const Activation* owner = context.activation;
    while (owner != nullptr && owner->number != object.frame) owner = owner->caller;
    // The LangRef does not say whether that covers a slot whose function has returned.
    return object.is_on_stack() && (owner != nullptr || context.is_source());
  });
  return is_inside_object(context, place, length) &&
         (is_slot || context.memory.is_alive(state.memory, place.object));
}

Term is_in_live_object(Context& context, const State& state, const Lane& place, Term length) {
  return is_inside_object(context, place, length) && context.memory.is_alive(state.memory, place.object);
}

void apply_attributes(Context& context, const State& state, const Attributes& attributes, TypeId type,
                      Lanes& value, const std::string& subject) {
  const AttributeSet& set = attributes.set;
  if ((set == AttributeSet() && attributes.ranges.empty()) || value.empty()) return;
  const SmallVector<Slot, 1> slots = context.slots(type);
  const uint64_t surely = std::max(set.dereferenceable, attributes.pointee_size);
  const uint64_t unless_null = std::max(surely, set.dereferenceable_or_null);
  for (size_t i = 0; i < value.size(); ++i) {
    Lane& lane = value[i];
    poison_where_broken(context, state, attributes, slots[i].type, lane);
    if (set.has(Attribute::kNoUndef) || unless_null != 0)
      lane = context.settled(state, lane, context.always(), subject + " is poison or undef");
    if (!lane.is_pointer() || unless_null == 0) continue;
    const auto lacks = [&](uint64_t count) {
      return !is_dereferenceable(context, state, lane, context.world.bytes(count));
    };
    const std::string what = subject + " is not dereferenceable";
    if (surely != 0) context.undefined_if(state, lacks(surely), what);
    if (surely < unless_null) context.undefined_if(state, !is_zero(lane.bits) && lacks(unless_null), what);
    if (set.has(Attribute::kWritable)) {
      const Term may_store = context.world.is_writable(context.side, lane.object) &&
                             context.memory.is_alive(state.memory, lane.object);
      context.undefined_if(state, !is_zero(lane.bits) && !may_store, subject + " is not writable");
    }
  }
}

void apply_metadata(Context& context, const State& state, Lanes& value) {
  const Function& fn = context.fn();
  const Module& module = fn.module();
  const auto numbers = [&](AttachmentKind kind) {
    std::vector<WideInt> all;
    for (const MetadataId operand : module.metadata.tuple_operands(fn.attachment(context.current, kind))) {
      if (const std::optional<WideInt> number =
              module.constants.integer_value(module.metadata.value(operand)))
        all.push_back(*number);
    }
    return all;
  };
  const auto number = [&](AttachmentKind kind) {
    return numbers(kind).empty() ? 0 : numbers(kind)[0].low_word();
  };
  if (context.inst().op == Opcode::kLoad) claim_attachments(context, state, value);
  if (const std::vector<WideInt> ends = numbers(AttachmentKind::kRange); !ends.empty()) {
    for (Lane& lane : value) {
      Term is_allowed = context.never();
      for (size_t i = 0; i + 1 < ends.size(); i += 2)
        is_allowed = is_allowed || is_in_range(lane.bits, ends[i], ends[i + 1]);
      lane = lane.whole();
      lane.poison_if(!is_allowed);
    }
  }
  Attributes attributes;
  AttributeSet& set = attributes.set;
  set.dereferenceable = number(AttachmentKind::kDereferenceable);
  set.dereferenceable_or_null = number(AttachmentKind::kDereferenceableOrNull);
  if (fn.attachment(context.current, AttachmentKind::kNonNull)) set.add(Attribute::kNonNull);
  if (fn.attachment(context.current, AttachmentKind::kNoUndef)) set.add(Attribute::kNoUndef);
  if (const uint64_t align = number(AttachmentKind::kAlign)) set.set_align(Align::of(align));
  apply_attributes(context, state, attributes, context.inst().type, value, "the value");
}

}  // namespace theriac::refine
