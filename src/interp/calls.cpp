// Calls and returns. A caller puts the arguments straight into the registers that the callee's frame will
// have. They are checked against the attributes of the call and then against those of the callee, and so is
// the result.
#include <algorithm>

#include "interp/library/library.h"
#include "interp/machine.h"

namespace theriac::interp {
namespace {

// Each callback nests a loop on the host's stack.
constexpr uint32_t kMaxCallbackDepth = 200;

// Counts one level of nesting for as long as it lives.
class Nesting {
 public:
  explicit Nesting(uint32_t& depth) : depth_(depth) { ++depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  uint32_t& depth_;
};

}  // namespace

const Code& Machine::code_of(GlobalId id) {
  if (!codes_[id])
    codes_[id] = std::make_unique<Code>(
        decode(*module_[id].body, layouts_, constants_, contracts_, settings_.use_shortcuts));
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

void Machine::call(Frame& caller) {
  const Op& op = caller.op();
  const Site& site = caller.code->sites[op.c];
  const GlobalId callee = function_at(caller.registers[op.a]);
  const Global& global = module_[callee];
  if (global.value_type != site.function_type && global.body) contracts_.check_signature(global, site);
  Cell* const registers = stack_.next_registers(site.argument_cells);
  for (const Site::Argument& argument : site.arguments) {
    for (uint32_t i = 0; i < argument.cells; ++i)
      registers[argument.to + i] = caller.registers[argument.from + i];
    if (argument.cells != 0 && registers[argument.to].has_poison())
      history_.extend({registers + argument.to, argument.cells}, "passed as an argument");
  }
  contracts_.check_arguments(*site.contract, site, registers);
  if (global.body) return enter(callee, site, registers);
  call_library(caller, callee, site, registers);
}

void Machine::call_library(Frame& caller, GlobalId callee, const Site& site, Cell* registers) {
  const Global& global = module_[callee];
  contracts_.check_arguments(contracts_.of(global.attributes), site, registers);
  Call request{*library_, global.name, {registers, registers + site.argument_cells}, &site};
  request.store_result(library_->call(callee, request), caller.result());
  finish_call(caller, site);
}

void Machine::enter(GlobalId callee, const Site& site, Cell* registers) {
  const Code& code = code_of(callee);
  contracts_.check_arguments(*code.contract, site, registers);
  const CallStack::Mark before = stack_.mark();
  const Type& type = types_[module_[callee].value_type];
  const Cell variadic = type.variadic ? variadics_.pack(site, type.members.size(), registers) : Cell{};
  for (const Promise& promise : code.contract->parameters) {
    if (!promise.set->has(Attribute::kByVal)) continue;
    const Type& pointee = types_[promise.set->type];
    Cell& argument = registers[site.arguments[promise.index].to];
    const Cell copy = memory_.allocate(Storage::kStack, pointee.alloc_size(),
                                       std::max(promise.set->align, pointee.abi_align).bytes());
    access_.copy(copy, argument, pointee.alloc_size(), Overlap::kOnlyExact);
    argument = copy;
  }
  Frame& frame = stack_.push(code, &site, before);
  assert(frame.registers == registers);
  frame.variadic_arguments = variadic;
}

void Machine::return_from(Frame& frame) {
  const Op& op = frame.op();
  const Contract& contract = *frame.code->contract;
  if (contract.function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn function"};
  const Site* site = frame.site;
  const std::span<Cell> value(frame.registers + op.a, op.number);
  if (contract.result.set != nullptr)
    contracts_.check_result(contract, frame.fn().global().value_type, value);
  if (!value.empty() && value[0].has_poison()) history_.extend(value, "returned");
  stack_.pop();
  if (site == nullptr) return returned_.assign(value.begin(), value.end());
  Frame& caller = stack_.top();
  Cell* const result = caller.result();
  for (uint32_t i = 0; i < site->result_cells; ++i) result[i] = value[i];
  finish_call(caller, *site);
}

void Machine::finish_call(Frame& caller, const Site& site) {
  if (site.contract->function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn call"};
  contracts_.check_result(*site.contract, site.function_type, {caller.result(), site.result_cells});
  if (caller.is_at_invoke()) caller.jump_to_successor(Frame::kNormalSuccessor);
}

std::vector<Cell> Machine::call_with(GlobalId callee, std::span<const Cell> arguments) {
  const Global& global = module_[callee];
  if (!global.body) {
    Call request{*library_, global.name, {arguments.begin(), arguments.end()}};
    return {library_->call(callee, request)};
  }
  const Code& code = code_of(callee);
  Site site;
  for (const TypeId type : types_[global.value_type].members)
    site.add_argument(0, layouts_.cells(type), type);
  if (site.argument_cells > arguments.size())
    throw UndefinedBehavior{"@" + std::string(global.name) + " is called with too few arguments"};
  Cell* const registers = stack_.next_registers(arguments.size());
  std::ranges::copy(arguments, registers);
  contracts_.check_arguments(*code.contract, site, registers);
  const size_t depth = stack_.depth();
  stack_.push(code, nullptr, stack_.mark());
  run_frames(depth);
  return returned_;
}

Cell Machine::call_back(const Cell& function, std::initializer_list<Cell> arguments) {
  if (callback_depth_ == kMaxCallbackDepth) throw Failure{"the call stack is too deep in callbacks"};
  const Nesting nesting(callback_depth_);
  const std::vector<Cell> result = call_with(function_at(function), arguments);
  return result.empty() ? Cell{} : result[0];
}

}  // namespace theriac::interp
