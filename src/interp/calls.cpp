// Frames, and the promises that attributes make at their edges.
#include <algorithm>

#include "interp/library/library.h"
#include "interp/machine.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

constexpr uint32_t kMaxCallbackDepth = 200;

Promise promise_of(uint32_t index, const AttributeSet& set) {
  const bool has_more = set.has_any({Attribute::kNonNull, Attribute::kByVal}) || set.has_align ||
                        set.range_low || set.dereferenceable != 0 || set.dereferenceable_or_null != 0;
  return {index, has_more || set.has(Attribute::kNoUndef) ? &set : nullptr, !has_more};
}

bool is_kept_plainly(const Promise& promise, const Cell* cells, uint64_t count) {
  return promise.set == nullptr || count == 0 || (promise.only_noundef && count == 1 && cells->unknown == 0);
}

}  // namespace

const Contract& Machine::contract(AttributeListId list) {
  Contract& contract = contracts_[list.index()];
  if (contract.function != nullptr) return contract;
  const AttributePool& pool = module_.attributes;
  contract.function = &pool.function(list);
  contract.result = promise_of(0, pool.result(list));
  for (uint32_t i = 0; parameter_slot(i) < pool[list].size(); ++i) {
    if (const Promise promise = promise_of(i, pool.parameter(list, i)); promise.set != nullptr)
      contract.parameters.push_back(promise);
  }
  return contract;
}

void Machine::keep_promise(const AttributeSet& set, TypeId type, Cell* cells, std::string_view subject) {
  const Shape& layout = shape(type);
  const uint64_t extent = std::max(set.dereferenceable, set.dereferenceable_or_null);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    Cell& cell = cells[i];
    const Shape::Piece& piece = layout.pieces[i];
    const auto spoil = [&](const std::string& why) {
      cell = Cell::poisoned(create_poison(std::string(subject) + why), piece.width);
    };
    // A promise about a value tests all of it.
    if (cell.origin != 0 && (set.has(Attribute::kNonNull) || set.has_align || set.range_low))
      cell = Cell::poisoned(cell.origin, piece.width);
    if (cell.unknown == 0 && piece.is_pointer) {
      if (set.has(Attribute::kNonNull) && cell.bits == 0) spoil(" is null, and it is marked nonnull");
      if (set.has_align && cell.bits % set.align.bytes() != 0 && !set.passes_copy())
        spoil(" is misaligned, and it is marked align " + std::to_string(set.align.bytes()));
    } else if (cell.unknown == 0 && set.range_low && set.range_high && piece.lane_width == piece.width) {
      const uint64_t low = module_.constants.signed_value(set.range_low).value_or(0);
      const uint64_t size =
          (module_.constants.signed_value(set.range_high).value_or(0) - low) & low_mask(piece.width);
      if (size != 0 && ((cell.bits - low) & low_mask(piece.width)) >= size)
        spoil(" is " + std::to_string(sign_extend(cell.bits, piece.width)) + ", outside its range");
    }
    if (cell.unknown != 0 && (set.has(Attribute::kNoUndef) || extent != 0))
      reject_unknown(
          cell, std::string(subject) +
                    (set.has(Attribute::kNoUndef) ? " is marked noundef" : " is marked dereferenceable") +
                    ", but is");
    if (extent == 0 || !piece.is_pointer || (cell.bits == 0 && set.dereferenceable == 0)) continue;
    const Object* object = memory_.find(cell);
    if (object != nullptr && object->storage == Storage::kExternal) continue;
    if (object == nullptr || object->released || !object->contains(cell.bits) ||
        !object->contains(cell.bits + extent))
      throw UndefinedBehavior{std::string(subject) + " is marked dereferenceable(" + std::to_string(extent) +
                              "), but is not"};
  }
}

void Machine::check_arguments(const Contract& contract, const Site& site, Cell* registers) {
  for (const Promise& promise : contract.parameters) {
    if (promise.index >= site.arguments.size()) return;
    const Site::Argument& argument = site.arguments[promise.index];
    if (!is_kept_plainly(promise, registers + argument.to, argument.cells))
      keep_promise(*promise.set, argument.type, registers + argument.to,
                   "argument " + std::to_string(promise.index + 1));
  }
}

const Code& Machine::code_of(GlobalId id) {
  if (!codes_[id]) codes_[id] = std::make_unique<Code>(decode(*this, *module_[id].body));
  return *codes_[id];
}

GlobalId Machine::function_at(const Cell& pointer) {
  const uint64_t address = known(pointer, "call through a pointer that is");
  const Object* object = memory_.find(pointer);
  if (object != nullptr && object->storage == Storage::kExternal)
    throw Failure{"cannot model " + object->description()};
  if (object == nullptr || object->storage != Storage::kFunction || object->base != address)
    throw UndefinedBehavior{address == 0 ? "call through a null pointer"
                                         : "call through a pointer that is not to a function"};
  return object->function;
}

Cell* Machine::free_registers(size_t count) {
  Cell* first = registers_.get();
  if (!frames_.empty())
    first = frames_.back().registers + frames_.back().code->first_constant +
            frames_.back().code->constants.size();
  if (frames_.size() == kMaxFrames || first - registers_.get() + count > kMaxRegisters)
    throw Failure{"the call stack is too deep: " + std::to_string(frames_.size()) + " calls"};
  return first;
}

void Machine::push_frame(const Code& code, Cell* registers, const Site* site) {
  free_registers(code.first_constant + code.constants.size());
  std::ranges::copy(code.constants, registers + code.first_constant);
  frames_.push_back(
      {&code, code.ops.data(), registers, site, memory_.stack_height(), ++frame_count_, {}, confinement_});
  const ModRef allowed = code.contract->function->memory.in(MemoryRegion::kOther);
  if (!may_read(allowed)) confinement_[0] = {memory_.next_address(), &frames_.back()};
  if (!may_write(allowed)) confinement_[1] = {memory_.next_address(), &frames_.back()};
}

void Machine::pop_frame() {
  memory_.pop_stack(frames_.back().stack_height);
  confinement_ = frames_.back().outer_confinement;
  frames_.pop_back();
}

// C calls a function that has no prototype through another type, so only the values must agree.
void Machine::check_signature(GlobalId callee, const Site& site) {
  const Type& actual = types_[module_[callee].value_type];
  bool agrees = actual.members.size() <= site.arguments.size() &&
                (site.result_cells == 0 || types_[site.function_type].element == actual.element);
  for (size_t i = 0; agrees && i < actual.members.size(); ++i)
    agrees = actual.members[i] == site.arguments[i].type;
  if (!agrees)
    throw UndefinedBehavior{"call of @" + std::string(module_[callee].name) + " as " +
                            print_type(module_, site.function_type) + ", but it is " +
                            print_type(module_, module_[callee].value_type)};
}

// As the System V ABI would lay them out on the stack, had it no registers.
Cell Machine::pack_variadic(const Site& site, size_t first, const Cell* registers) {
  const auto lay_out = [&](const Cell* area) {
    uint64_t offset = 0;
    for (size_t i = first; i < site.arguments.size(); ++i) {
      const Site::Argument& argument = site.arguments[i];
      const auto promise = std::ranges::find(site.contract->parameters, i, &Promise::index);
      const bool by_value =
          promise != site.contract->parameters.end() && promise->set->has(Attribute::kByVal);
      const Type& type = types_[by_value ? promise->set->type : argument.type];
      offset = std::max(Align::of(8), by_value ? promise->set->align : type.abi_align).round_up(offset);
      if (area != nullptr && by_value)
        copy(area->plus(offset), registers[argument.to], type.alloc_size(), false);
      if (area != nullptr && !by_value)
        store(area->plus(offset), {registers + argument.to, argument.type}, 1);
      offset += Align::of(8).round_up(type.alloc_size());
    }
    return offset;
  };
  const Cell area = memory_.allocate(Storage::kStack, lay_out(nullptr), 64, "variadic.arguments");
  lay_out(&area);
  return area;
}

void Machine::call(Frame& caller) {
  const Op& op = caller.op();
  const Site& site = caller.code->sites[op.c];
  const GlobalId callee = function_at(caller.registers[op.a]);
  const Global& global = module_[callee];
  if (global.value_type != site.function_type && global.body) check_signature(callee, site);
  Cell* const registers = free_registers(site.argument_cells);
  for (const Site::Argument& argument : site.arguments) {
    for (uint32_t i = 0; i < argument.cells; ++i)
      registers[argument.to + i] = caller.registers[argument.from + i];
    if (argument.cells != 0 && registers[argument.to].origin != 0)
      trace_poison(registers + argument.to, argument.cells, "passed as an argument");
  }
  check_arguments(*site.contract, site, registers);
  if (global.body) return enter(callee, site, registers);

  check_arguments(contract(global.attributes), site, registers);
  const size_t height = memory_.stack_height();
  Call request{*library_, global.name, {registers, registers + site.argument_cells}};
  if (const Type& type = types_[global.value_type]; type.variadic && !type.members.empty())
    request.variadic = pack_variadic(site, type.members.size(), registers);
  const Cell result = library_->call(callee, request);
  if (request.variadic.bits != 0) memory_.pop_stack(height);
  if (site.result_cells > 1) throw Failure{"cannot model the result of @" + std::string(global.name)};
  if (site.result_cells == 1) {
    caller.registers[op.result] = result;
    caller.registers[op.result].bits &= low_mask(shape(types_[site.function_type].element).pieces[0].width);
  }
  finish_call(caller, site);
}

void Machine::enter(GlobalId callee, const Site& site, Cell* registers) {
  const Code& code = code_of(callee);
  check_arguments(*code.contract, site, registers);
  const size_t height = memory_.stack_height();
  const uint64_t first_address = memory_.next_address();
  const Type& type = types_[module_[callee].value_type];
  const Cell variadic = type.variadic ? pack_variadic(site, type.members.size(), registers) : Cell{};
  for (const Promise& promise : code.contract->parameters) {
    if (!promise.set->has(Attribute::kByVal)) continue;
    const Type& pointee = types_[promise.set->type];
    Cell& argument = registers[site.arguments[promise.index].to];
    const Cell slot = memory_.allocate(Storage::kStack, pointee.alloc_size(),
                                       std::max(promise.set->align, pointee.abi_align).bytes());
    copy(slot, argument, pointee.alloc_size(), false);
    argument = slot;
  }
  push_frame(code, registers, &site);
  frames_.back().stack_height = height;
  frames_.back().variadic_arguments = variadic;
  for (Confinement& confinement : confinement_)
    confinement.below = std::min(confinement.below, first_address);
}

void Machine::return_from(Frame& frame) {
  const Op& op = frame.op();
  const Contract& contract = *frame.code->contract;
  if (contract.function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn function"};
  const Site* site = frame.site;
  Cell* const value = frame.registers + op.a;
  const auto count = static_cast<uint32_t>(op.number);
  if (!is_kept_plainly(contract.result, value, count))
    keep_promise(*contract.result.set, frame.code->fn->result_type(), value, "the result");
  if (count != 0 && value->origin != 0) trace_poison(value, count, "returned");
  pop_frame();
  if (site == nullptr) return returned_.assign(value, value + count);
  Frame& caller = frames_.back();
  for (uint32_t i = 0; i < site->result_cells; ++i) caller.registers[caller.op().result + i] = value[i];
  finish_call(caller, *site);
}

void Machine::finish_call(Frame& caller, const Site& site) {
  if (site.contract->function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn call"};
  Cell* const result = caller.registers + caller.op().result;
  if (!is_kept_plainly(site.contract->result, result, site.result_cells))
    keep_promise(*site.contract->result.set, types_[site.function_type].element, result, "the result");
  if ((*caller.code->fn)[caller.op().inst].op == Opcode::kInvoke) caller.jump_to_successor(0);
}

std::vector<Cell> Machine::call_with(GlobalId callee, std::span<const Cell> arguments) {
  if (!module_[callee].body) {
    Call request{*library_, module_[callee].name, {arguments.begin(), arguments.end()}};
    return {library_->call(callee, request)};
  }
  const Code& code = code_of(callee);
  Site site;
  for (const TypeId type : types_[module_[callee].value_type].members) {
    site.arguments.push_back({0, site.argument_cells, shape(type).cells(), type});
    site.argument_cells += shape(type).cells();
  }
  if (site.argument_cells > arguments.size())
    throw UndefinedBehavior{"@" + std::string(module_[callee].name) + " is called with too few arguments"};
  Cell* const registers = free_registers(arguments.size());
  std::ranges::copy(arguments, registers);
  check_arguments(*code.contract, site, registers);
  push_frame(code, registers, nullptr);
  run_frames(frames_.size() - 1);
  return returned_;
}

Cell Machine::call_back(const Cell& function, std::initializer_list<Cell> arguments) {
  if (callback_depth_ == kMaxCallbackDepth) throw Failure{"the call stack is too deep in callbacks"};
  const auto leave = [](uint32_t* depth) { --*depth; };
  const std::unique_ptr<uint32_t, decltype(leave)> nesting(&++callback_depth_, leave);
  const std::vector<Cell> result = call_with(function_at(function), arguments);
  return result.empty() ? Cell{} : result[0];
}

}  // namespace theriac::interp
