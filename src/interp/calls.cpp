// Calls and returns. A caller puts the arguments straight into the registers that the callee's frame will
// have. They are checked against the attributes of the call and then against those of the callee, and so is
// the result.
#include <algorithm>

#include "interp/library/library.h"
#include "interp/machine.h"
#include "interp/promises/access_terms.h"
#include "ir/views.h"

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
  if (!codes_[id]) {
    const Function& fn = *body_of(id);
    monitor_.unchecked.scan(fn);
    AccessTermsReader accesses(fn, monitor_.types, is_optimized_);
    codes_[id] = std::make_unique<Code>(
        decode(fn, layouts_, constants_, contracts_, accesses, settings_.use_shortcuts));
  }
  return *codes_[id];
}

GlobalId Machine::function_at(const Cell& pointer) {
  const uint64_t address = known(pointer, "call through a pointer that is");
  const Object* object = memory_.find(pointer);
  if (harness_ != nullptr && address != 0) {
    if (object == nullptr || object->storage != Storage::kFunction) object = memory_.find({address});
    if (object == nullptr || object->storage != Storage::kFunction) return {};
  }
  if (object != nullptr && object->storage == Storage::kExternal)
    throw Failure{"cannot model " + object->description()};
  if (object == nullptr || object->storage != Storage::kFunction || object->base != address)
    throw UndefinedBehavior{address == 0 ? "call through a null pointer"
                                         : "call through a pointer that is not to a function"};
  return object->function;
}

Cell* Machine::pass_arguments(const Frame& caller, const Site& site) {
  Cell* const registers = stack_.next_registers(site.argument_cells);
  for (const Site::Argument& argument : site.arguments) {
    for (uint32_t i = 0; i < argument.cells; ++i)
      registers[argument.to + i] = caller.registers[argument.from + i];
  }
  return registers;
}

void Machine::call(Frame& caller) {
  const Op& op = caller.op();
  const Site& site = caller.code->sites[op.c];
  const GlobalId callee = function_at(caller.registers[op.a]);
  const CallTerms& terms = call_terms_.of(caller.code, site, callee);
  Cell* const registers = pass_arguments(caller, site);
  for (const Site::Argument& argument : site.arguments) {
    if (argument.cells != 0 && registers[argument.to].has_poison())
      history_.extend({registers + argument.to, argument.cells}, "passed as an argument");
  }
  contracts_.check_arguments(*site.contract, site, registers);
  if (body_of(callee) != nullptr) return enter(terms, site, registers);
  call_library(caller, terms, site, registers);
}

void Machine::call_intrinsic(Frame& caller) {
  const Site& site = caller.code->sites[caller.op().c];
  const Value callee = called_value(caller.fn(), site.inst);
  Cell* const registers = pass_arguments(caller, site);
  contracts_.check_arguments(*site.contract, site, registers);
  const CallStack::Mark before = stack_.mark();
  // Only an intrinsic that takes a pointer can break a promise about the call as a whole.
  if (std::any_of(registers, registers + site.argument_cells,
                  [](const Cell& cell) { return cell.object != 0; }) &&
      callee.is_global()) {
    const CallTerms& terms = call_terms_.of(caller.code, site, callee.global());
    if (terms.binds) monitor_.pledges.open(terms, site, registers, before);
  }
  SmallVector<Operand> in;
  for (const Site::Argument& argument : site.arguments)
    in.push_back({registers + argument.to, argument.type});
  intrinsics_.execute(caller, in, caller.code->accesses[site.access]);
  if (stack_.vigil().pledges > before.pledge_height)
    monitor_.pledges.close(before.pledge_height, {caller.result(), site.result_cells});
  if (callee.is_global() && module_[callee.global()].intrinsic == Intrinsic::kAssume)
    contracts_.check_assumptions(caller);
  finish_call(caller, site);
}

// Holds a function of the library to what the call and the declaration promise.
void Machine::call_library(Frame& caller, const CallTerms& terms, const Site& site, Cell* registers) {
  const Contract& contract = contracts_.of(module_[terms.callee].attributes);
  contracts_.check_arguments(contract, site, registers);
  endless_loops_.disturb();
  Pledges& pledges = monitor_.pledges;
  const CallStack::Mark before = stack_.mark();
  if (terms.binds) pledges.open(terms, site, registers, before);
  // A transfer to this very frame pops none, so nothing else would close the pledge.
  try {
    if (harness_ == nullptr || !harness_->answer(caller, terms.callee, site, registers)) {
      Call request{
          *library_, module_[terms.callee].name, {registers, registers + site.argument_cells}, &site};
      request.store_result(library_->call(terms.callee, request), caller.result());
    }
  } catch (const Transfer&) {
    pledges.unwind_to(before.pledge_height);
    throw;
  }
  if (contract.function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn function"};
  const std::span result(caller.result(), site.result_cells);
  contracts_.check_result(contract, site.function_type, result);
  if (const CallTerms* claimant = terms.binds ? pledges.close(before.pledge_height, result) : nullptr)
    pledges.claim(*claimant, result[0]);
  finish_call(caller, site);
}

// The arguments are in place, and have been checked.
Frame& Machine::push_frame(const Code& code, const CallTerms& terms, const Site& site,
                           CallStack::Mark before) {
  if (terms.binds) monitor_.pledges.open(terms, site, stack_.next_registers(0), before);
  monitor_.pledges.check_entry(code);
  Frame& frame = stack_.push(code, site.fn != nullptr ? &site : nullptr, before);
  if (!scheduler_.has_spawned()) return frame;
  for (const auto& [first, constant] : code.thread_constants)
    std::ranges::copy(constants_.evaluate(constant), frame.registers + first);
  return frame;
}

void Machine::copy_by_value(const Code& code, const Site& site, Cell* registers) {
  for (const Promise& promise : code.contract->parameters) {
    if (!promise.set->has(Attribute::kByVal)) continue;
    const Type& pointee = types_[promise.set->type];
    Cell& argument = registers[site.arguments[promise.index].to];
    const Cell copy = memory_.allocate(Storage::kStack, pointee.alloc_size(),
                                       std::max(promise.set->align, pointee.abi_align).bytes());
    access_.copy(copy, argument, pointee.alloc_size(), Overlap::kOnlyExact);
    argument = copy;
  }
}

void Machine::enter(const CallTerms& terms, const Site& site, Cell* registers) {
  const GlobalId callee = terms.callee;
  const Code& code = code_of(callee);
  contracts_.check_arguments(*code.contract, site, registers);
  const CallStack::Mark before = stack_.mark();
  const Type& type = types_[module_[callee].value_type];
  const Cell variadic = type.variadic ? variadics_.pack(site, type.members.size(), registers) : Cell{};
  copy_by_value(code, site, registers);
  Frame& frame = push_frame(code, terms, site, before);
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
  const bool has_pledges = stack_.vigil().pledges > frame.pledge_height;
  const CallTerms* claimant = has_pledges ? monitor_.pledges.close(frame.pledge_height, value) : nullptr;
  stack_.pop();
  if (site == nullptr) return returned_.assign(value.begin(), value.end());
  Frame& caller = stack_.top();
  Cell* const result = caller.result();
  for (uint32_t i = 0; i < site->result_cells; ++i) result[i] = value[i];
  if (claimant != nullptr && site->result_cells == 1) monitor_.pledges.claim(*claimant, *result);
  finish_call(caller, *site);
}

void Machine::finish_call(Frame& caller, const Site& site) {
  if (site.contract->function->has(Attribute::kNoReturn))
    throw UndefinedBehavior{"return from a noreturn call"};
  contracts_.check_result(*site.contract, site.function_type, {caller.result(), site.result_cells});
  if (site.access != 0)
    contracts_.check_metadata(caller.code->accesses[site.access].loaded, types_[site.function_type].element,
                              caller.result());
  if (caller.op().flags != Flags::kNone)
    contracts_.check_fast_math(caller.op().flags, types_[site.function_type].element, caller.result());
  if (caller.is_at_invoke()) caller.jump_to_successor(Frame::kNormalSuccessor);
}

std::vector<Cell> Machine::call_with(GlobalId callee, std::span<const Cell> arguments) {
  const Global& global = module_[callee];
  if (body_of(callee) == nullptr) {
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
  monitor_.pledges.check_callback();
  const CallStack::Mark before = stack_.mark();
  copy_by_value(code, site, registers);
  push_frame(code, call_terms_.of(nullptr, site, callee), site, before);
  run_frames(depth);
  return returned_;
}

Cell Machine::call_back(const Cell& function, std::initializer_list<Cell> arguments) {
  uint32_t& depth = callback_depths_[stack_.thread()];
  if (depth == kMaxCallbackDepth) throw Failure{"the call stack is too deep in callbacks"};
  const Nesting nesting(depth);
  const std::vector<Cell> result = call_with(function_at(function), arguments);
  return result.empty() ? Cell{} : result[0];
}

void Machine::interrupt(FunctionRef<void()> action) {
  const uint32_t height = stack_.vigil().pledges;
  endless_loops_.disturb();
  monitor_.pledges.interrupt();
  action();
  monitor_.pledges.unwind_to(height);
}

}  // namespace theriac::interp
