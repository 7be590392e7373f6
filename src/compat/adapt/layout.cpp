// LLVM's tools replace a module's data layout by their own, or upgrade it, and a few alignments have changed
// between versions. So wherever a type stands for a piece of memory, its pinned twin takes its place. Values
// keep their types, and with them the registers that they are passed in.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/source.h"
#include "compat/adapt.h"
#include "compat/adapt/pinned_types.h"
#include "compat/adapt/realignments.h"
#include "ir/builder.h"

namespace theriac {
namespace {

// How many members and elements one load or store may be split into.
constexpr unsigned kMaxAccessParts = 4096;

class LayoutPinner {
 public:
  LayoutPinner(Module& module, const DataLayout& other, LlvmVersion version, TypeSpeller spell)
      : module_(module),
        types_(module.types),
        constants_(module.constants),
        twins_(module.types, other),
        version_(version),
        spell_(spell) {}

  void run() {
    for (const GlobalId id : module_.globals()) {
      if (module_[id].erased) continue;
      pin(module_[id]);
      if (module_[id].body) pin(*module_[id].body);
    }
    types_.set_layout(DataLayout(types_.layout()));
  }

 private:
  // A load or store of an aggregate.
  struct Access {
    Builder build;
    Inst whole;
    Value address;
    unsigned parts = 0;
  };

  [[noreturn]] void refuse(TypeId type, std::string_view reason) const {
    throw InputError(source_offset_,
                     fmt::format("LLVM {} lays out '{}' differently from this module, and {}; "
                                 "choose the --llvm version that the module was made for",
                                 version_, spell_(type), reason));
  }

  void pin(Global& global) {
    source_offset_ = global.source_offset;
    global.attributes = pinned_attributes(global.attributes);
    for (Value* data : {&global.initializer, &global.prefix, &global.prologue, &global.personality}) {
      if (*data) *data = in_memory(*data);
    }
    const TypeId type = global.value_type;
    if (global.is_variable() && !global.align && (twins_.shifts(type) || twins_.changes_alignment(type)))
      global.align = global.is_definition ? types_[type].preferred_align : types_[type].abi_align;
    global.value_type = twins_.pinned(type);
  }

  void pin(Function& fn) {
    Editor edit(fn);
    for (const BlockId block : fn.blocks()) {
      for (InstId id = fn.first(block), next; id; id = next) {
        next = fn.next(id);
        source_offset_ = fn.annotations(id).source_offset;
        for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
          const Value old = fn.operand(id, i);
          if (const Value operand = with_pinned_addresses(old); operand != old)
            edit.set_operand(id, i, operand);
        }
        pin(edit, id);
      }
    }
  }

  void pin(Editor& edit, InstId id) {
    const Function& fn = edit.function();
    const Inst inst = fn[id];
    if (inst.op == Opcode::kAlloca) {
      AllocaInfo info = inst.allocation();
      info.type = twins_.pinned(info.type);
      edit.set_extra(id, info.pack());
    } else if (inst.op == Opcode::kGetElementPtr && twins_.shifts(inst.source_element_type())) {
      std::vector<Value> operands(fn.operands(id).begin(), fn.operands(id).end());
      edit.set_extra(id, pin_indices(inst.source_element_type(), operands).index());
      edit.set_operands(id, operands);
    } else if (inst.op == Opcode::kLoad && must_split(inst.type)) {
      Access access{Builder(edit, id), inst, fn.operand(id, 0)};
      edit.replace(id, load_parts(access, inst.type, 0));
    } else if (inst.op == Opcode::kStore && must_split(fn.type_of(fn.operand(id, 0)))) {
      Access access{Builder(edit, id), inst, fn.operand(id, 1)};
      store_parts(access, fn.operand(id, 0), fn.type_of(fn.operand(id, 0)), 0);
      edit.erase(id);
    } else if (is_call_like(inst.op)) {
      CallSite site = module_.call_sites[inst.call().site];
      site.attributes = pinned_attributes(site.attributes);
      edit.set_call_site(id, site);
    }
  }

  AttributeListId pinned_attributes(AttributeListId list) {
    for (uint32_t slot = 0; slot < module_.attributes[list].size(); ++slot) {
      AttributeSet set = module_.attributes.at(list, slot);
      // An `elementtype` is the type of a value, or of an access.
      if (!set.type || set.has(Attribute::kElementType)) continue;
      if (!twins_.shifts(set.type) && !twins_.changes_alignment(set.type)) continue;
      if (set.has(Attribute::kByVal) && !set.has_align) set.set_align(types_[set.type].abi_align);
      set.type = twins_.pinned(set.type);
      list = module_.attributes.with(list, slot, set);
    }
    return list;
  }

  // Takes the operands of a `getelementptr`, and returns the type that they now index.
  TypeId pin_indices(TypeId source, std::span<Value> operands) {
    TypeId type = source;
    for (Value& index : operands.subspan(std::min<size_t>(2, operands.size()))) {
      if (!types_[type].is_struct()) {
        type = types_[type].element;
        continue;
      }
      const auto member =
          static_cast<uint32_t>(constants_.unsigned_value(constants_.unsplat(index)).value_or(0));
      index = constants_.integer(module_.type_of_constant(index), twins_.pinned_index(type, member));
      type = types_[type].members[member];
    }
    return twins_.pinned(source);
  }

  // The same value, with each `getelementptr` inside it on a pinned type.
  Value with_pinned_addresses(Value value) {
    if (!value.is_pooled() || constants_[value].operands.empty()) return value;
    if (const Value known = pinned_constants_.get(value.constant())) return known;
    Constant constant = constants_[value];
    std::vector<Value> operands;
    for (const Value operand : constant.operands) operands.push_back(with_pinned_addresses(operand));
    if (constant.op == Opcode::kGetElementPtr)
      constant.extra = pin_indices(TypeId(constant.extra), operands).index();
    constant.operands = operands;
    return pinned_constants_.grow_to(value.constant()) = constants_.intern(constant);
  }

  // The constant of the pinned type that has the same bytes.
  Value in_memory(Value value) {
    const TypeId id = module_.type_of_constant(value);
    const TypeId twin = twins_.pinned(id);
    if (twin == id) return with_pinned_addresses(value);
    if (constants_.is_zero(value)) return constants_.zero(twin);
    if (constants_.is_undef(value)) return constants_.undef(twin);
    if (constants_.is_poison(value)) return constants_.poison(twin);
    if (const std::optional<WideInt> number = constants_.integer_value(value))
      return as_bytes(*number, types_[id]);
    if (constants_.kind(value) != ConstantKind::kAggregate)
      refuse(id, "the bytes of this constant are unknown");

    std::vector<Value> elements;
    for (const TypeId member : types_[twin].members) elements.push_back(constants_.zero(member));
    elements.resize(types_[twin].element_count());
    for (uint32_t i = 0; i < types_[id].element_count(); ++i)
      elements[types_[id].is_struct() ? twins_.pinned_index(id, i) : i] =
          in_memory(constants_.element(value, i));
    return constants_.aggregate(twin, elements);
  }

  Value as_bytes(const WideInt& number, const Type& type) {
    std::string bytes(type.store_size(), '\0');
    const WideInt stored = number.zext(static_cast<uint32_t>(8 * bytes.size()));
    for (size_t i = 0; i < bytes.size(); ++i)
      bytes[i] = static_cast<char>(stored.words()[i / 8] >> (i % 8 * 8));
    if (module_.layout().big_endian()) std::ranges::reverse(bytes);
    bytes.resize(type.alloc_size());
    return constants_.bytes(bytes);
  }

  // An access of an integer leaves the padding alone, so it needs no change.
  bool must_split(TypeId type) { return types_[type].is_aggregate() && twins_.shifts(type); }

  void count_parts(Access& access, TypeId type) const {
    if (types_[type].element_count() > kMaxAccessParts - access.parts)
      refuse(type, "it is too large to load or store piece by piece");
    access.parts += static_cast<unsigned>(types_[type].element_count());
  }

  static Operation part_operation(const Access& access, TypeId result, uint64_t offset) {
    return {access.whole.op, result, access.whole.flags,
            AccessInfo{access.whole.access().align.at_offset(offset)}.pack()};
  }

  static Value part_address(Access& access, uint64_t offset) {
    return access.build.pointer_add(access.address, static_cast<int64_t>(offset), Flags::kNone);
  }

  Value load_parts(Access& access, TypeId type, uint64_t offset) {
    if (!must_split(type))
      return access.build.insert(part_operation(access, type, offset), {part_address(access, offset)});
    count_parts(access, type);
    Value whole = constants_.poison(type);
    for (uint32_t i = 0; i < types_[type].element_count(); ++i) {
      const Value part = load_parts(access, types_[type].element_at(i), offset + types_.offset_of(type, i));
      whole = access.build.insert_value(whole, part, i);
    }
    return whole;
  }

  void store_parts(Access& access, Value value, TypeId type, uint64_t offset) {
    if (!must_split(type)) {
      access.build.insert(part_operation(access, kVoid, offset), {value, part_address(access, offset)});
      return;
    }
    count_parts(access, type);
    for (uint32_t i = 0; i < types_[type].element_count(); ++i) {
      const Value known = constants_.element(value, i);
      store_parts(access, known ? known : Value(access.build.extract_value(value, i)),
                  types_[type].element_at(i), offset + types_.offset_of(type, i));
    }
  }

  Module& module_;
  TypeTable& types_;
  ConstantPool& constants_;
  PinnedTypes twins_;
  LlvmVersion version_;
  TypeSpeller spell_;
  IdVector<ConstantId, Value> pinned_constants_;
  uint32_t source_offset_ = 0;
};

}  // namespace

void pin_layout(Module& module, LlvmVersion version, TypeSpeller spell) {
  if (const std::optional<DataLayout> other = differing_layout(module.layout(), module.triple, version))
    LayoutPinner(module, *other, version, spell).run();
}

}  // namespace theriac
