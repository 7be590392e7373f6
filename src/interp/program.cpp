// The start and the end of a run: what a loader and the C runtime do around `main`, or around one function.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/float.h"
#include "interp/library/library.h"
#include "interp/library/streams.h"
#include "interp/machine.h"
#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

constexpr std::string_view kConstructors = "llvm.global_ctors";
constexpr std::string_view kDestructors = "llvm.global_dtors";
constexpr uint64_t kMinFunctionAlignment = 16;

// A decimal number that fits the width, with or without a sign.
std::optional<WideInt> parse_integer(const std::string& text, uint32_t width) {
  constexpr size_t kMaxBitsPerDigit = 4;
  const std::optional<WideInt> number = WideInt::parse_decimal(width + kMaxBitsPerDigit * text.size(), text);
  if (!number) return std::nullopt;
  const bool fits = number->active_bits() <= width || number->width() - number->sign_bits() < width;
  return fits ? std::optional(number->trunc(width)) : std::nullopt;
}

class Program {
 public:
  Program(Machine& machine, const Settings& settings)
      : machine_(machine),
        module_(machine.module()),
        memory_(machine.memory()),
        constants_(machine.constants()),
        library_(machine.library()),
        settings_(settings) {}

  void create_globals();
  // Gives the exit status.
  int run_main();
  // Gives the result, with its type.
  std::string run_function();

 private:
  Cell allocate(GlobalId id);
  void initialize(const Cell& address, Value value);
  void call_listed(std::string_view list);
  void call_in_sections(std::string_view prefix, std::initializer_list<Cell> arguments);
  std::vector<Cell> parse_argument(const std::string& text, TypeId type);

  Machine& machine_;
  Module& module_;
  Memory& memory_;
  Constants& constants_;
  Library& library_;
  const Settings& settings_;
};

Cell Program::allocate(GlobalId id) {
  const Global& global = module_[id];
  // An older rustc declares a weak function as a variable.
  if (global.is_function() || (!global.is_definition && Library::has(global.name))) {
    const uint64_t alignment = std::max(kMinFunctionAlignment, global.align.value_or(Align{}).bytes());
    const Cell address = memory_.allocate(Storage::kFunction, 0, alignment, global.name);
    memory_.slot(address.object).function = id;
    return address;
  }
  if (!global.is_variable() || !global.initializer) return library_.external_variable(global.name);
  const Type& type = module_.types[global.value_type];
  const Cell address =
      memory_.allocate(global.is_constant ? Storage::kConstant : Storage::kGlobal, type.alloc_size(),
                       global.align.value_or(type.preferred_align).bytes(), global.name);
  memory_.slot(address.object).fill(0, type.alloc_size(), {});
  return address;
}

// A global starts as zeros, and as in an object file its padding and its undef parts stay so.
void Program::initialize(const Cell& address, Value value) {
  ConstantPool& pool = module_.constants;
  if (pool.is_zero(value) || pool.is_undef(value)) return;
  const TypeId type = module_.type_of_constant(value);
  const auto region = [&] {
    Object& object = memory_.slot(address.object);
    return Region{&object, address.bits - object.base};
  };
  if (pool.kind(value) == ConstantKind::kBytes) {
    std::memcpy(region().bytes(), pool[value].bytes.data(), pool[value].bytes.size());
  } else if (pool.kind(value) == ConstantKind::kAggregate && module_.types[type].is_aggregate()) {
    uint64_t index = 0;
    for (const Value element : pool[value].operands)
      initialize(address.plus(module_.types.offset_of(type, index++)), element);
  } else {
    // A bitcast in the constant allocates, which may move the object. So the region is found afterwards.
    const std::vector<Cell> cells = constants_.evaluate(value);
    machine_.access().write(region(), {cells.data(), type});
  }
}

void Program::create_globals() {
  if (module_.layout().big_endian() || module_.types[kPtr].bits != kCellBits)
    throw Failure{"cannot model a target that is big-endian or lacks 64-bit pointers"};
  // An initializer may mention any global, so all addresses come first.
  for (const GlobalId id : module_.globals()) {
    const Global& global = module_[id];
    const bool is_missing = global.linkage == Linkage::kExternWeak && !has_model(global.name);
    if (global.kind != GlobalKind::kAlias && !is_missing) constants_.set_address(id, allocate(id));
  }
  for (const GlobalId id : module_.globals()) {
    if (module_[id].is_variable() && module_[id].initializer)
      initialize(constants_.address(id), module_[id].initializer);
  }
  constants_.remember_thread_locals();
}

// Constructors run by rising priority, and destructors in the opposite order.
void Program::call_listed(std::string_view list) {
  constexpr size_t kCellsPerEntry = 3;  // the priority, the function and its data
  const GlobalId id = module_.find_global(list);
  if (!id || !module_[id].initializer) return;
  const std::vector<Cell> cells = constants_.evaluate(module_[id].initializer);
  std::vector<std::pair<uint64_t, size_t>> order;  // the priority, and the index of the function's cell
  for (size_t i = 0; i + 1 < cells.size(); i += kCellsPerEntry) order.emplace_back(cells[i].bits, i + 1);
  std::ranges::sort(order);
  if (list == kDestructors) std::ranges::reverse(order);
  for (const auto& [priority, index] : order) {
    if (cells[index].bits != 0) machine_.call_back(cells[index], {});
  }
}

// A variable in a section such as `.init_array.00099` lists functions too. Rust's library gets `argv` that
// way.
void Program::call_in_sections(std::string_view prefix, std::initializer_list<Cell> arguments) {
  std::vector<GlobalId> lists;
  const auto section = [&](GlobalId id) { return module_.strings[module_[id].section]; };
  for (const GlobalId id : module_.globals()) {
    if (module_[id].is_variable() && module_[id].initializer && section(id).starts_with(prefix))
      lists.push_back(id);
  }
  // A section without a priority comes last.
  std::ranges::stable_sort(lists, {},
                           [&](GlobalId id) { return std::pair(section(id) == prefix, section(id)); });
  for (const GlobalId id : lists) {
    for (const Cell& function : constants_.evaluate(module_[id].initializer))
      machine_.call_back(function, arguments);
  }
}

int Program::run_main() {
  const GlobalId main = module_.find_global("main");
  if (!main || !module_[main].body) throw Failure{"there is no @main; name a function with --function"};
  const size_t argc = settings_.arguments.size();
  const Cell argv = memory_.allocate(Storage::kSystem, kPointerBytes * (argc + 1), kMallocAlignment, "argv");
  for (size_t i = 0; i < argc; ++i) {
    const std::string& text = settings_.arguments[i];
    const Cell argument =
        memory_.allocate(Storage::kSystem, text.size() + 1, kMallocAlignment, "an argument");
    library_.write_string(argument, text);
    library_.write_word(argv.plus(kPointerBytes * i), argument);
  }
  library_.write_word(argv.plus(kPointerBytes * argc), {});
  const Cell envp = environment_of(library_);
  int status = 0;
  try {
    call_in_sections(".init_array", {Cell{argc}, argv, envp});
    call_listed(kConstructors);
    const std::vector<Cell> result = machine_.call_with(main, std::array{Cell{argc}, argv, envp});
    if (!result.empty()) status = static_cast<int>(known(result[0], "the exit status is"));
  } catch (const OrderlyExit& request) {
    status = request.status;
  }
  library_.run_exit_handlers();
  call_listed(kDestructors);
  call_in_sections(".fini_array", {});
  // A destructor may have called `atexit`.
  library_.run_exit_handlers();
  return status;
}

std::vector<Cell> Program::parse_argument(const std::string& text, TypeId type) {
  ConstantPool& pool = module_.constants;
  const Type& info = module_.types[type];
  const bool is_number = info.is_integer() || info.is_byte();
  if (const auto partial = semantics::parse_bit_string(text);
      partial && !partial->mask.is_zero() && is_number && text.size() == info.bits) {
    if (!partial->mask.is_all_ones() && !info.is_byte() && !settings_.dialect.semantics.is_bitwise())
      throw Failure{"'" + text + "' is partly poison, which needs a bit-wise --semantics such as flip"};
    std::vector<Cell> cells(cells_for(info.bits));
    const uint32_t origin = machine_.history().create("it is in an argument");
    Scalar{partial->bits, partial->mask, origin, partial->mask}.write(cells.data());
    return cells;
  }
  Value value;
  if (text == "poison" || text == "undef") {
    value = text == "poison" ? pool.poison(type) : pool.undef(type);
  } else if (type == kI1 && (text == "true" || text == "false")) {
    value = Value::boolean(text == "true");
  } else if (is_number) {
    if (const std::optional<WideInt> number = parse_integer(text, static_cast<uint32_t>(info.bits)))
      value = pool.from_bits(type, *number);
  } else if (info.is_float() && info.format != FloatFormat::kPpcDoubleDouble) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (!text.empty() && *end == 0)
      value = pool.floating(type, Float::from_double(number).convert(info.format).bits());
  } else if (text == "zeroinitializer" || (info.is_pointer() && text == "null")) {
    value = pool.zero(type);
  } else if (info.is_pointer() && text.starts_with('@') && module_.find_global(text.substr(1))) {
    value = module_.find_global(text.substr(1));
  }
  if (!value) throw Failure{"'" + text + "' is not a value of type " + print_type(module_, type)};
  return constants_.evaluate(value);
}

std::string Program::run_function() {
  const GlobalId id = module_.find_global(settings_.function);
  if (!id || !module_[id].body) throw Failure{"there is no definition of @" + settings_.function};
  const Type& type = module_.types[module_[id].value_type];
  if (type.members.size() != settings_.arguments.size())
    throw Failure{"@" + settings_.function + " needs one value for each parameter of " +
                  print_type(module_, module_[id].value_type)};
  std::vector<Cell> arguments;
  for (size_t i = 0; i < type.members.size(); ++i) {
    for (const Cell& cell : parse_argument(settings_.arguments[i], type.members[i]))
      arguments.push_back(cell);
  }
  call_listed(kConstructors);
  const std::vector<Cell> result = machine_.call_with(id, arguments);
  if (type.element == kVoid) return "";
  return print_type(module_, type.element) + " " + machine_.reporter().format({result.data(), type.element});
}

}  // namespace

Ending Machine::run() {
  using enum Ending::Kind;
  Ending ending;
  try {
    Program program(*this, settings_);
    program.create_globals();
    if (settings_.function.empty()) {
      ending.status = program.run_main();
    } else {
      ending.result = program.run_function();
    }
  } catch (const UndefinedBehavior& stop) {
    ending = {kUndefinedBehavior, 0,
              reporter_.describe_stop("undefined behavior", stop.message, stop.origin) +
                  reporter_.describe_remarks(stop.remarks)};
  } catch (const Failure& stop) {
    ending = {kFailure, 0,
              reporter_.describe_stop("error", stop.message) + reporter_.describe_remarks(stop.remarks)};
  } catch (const semantics::Undecided& stop) {
    ending = {kFailure, 0, reporter_.describe_stop("error", std::string("undecided: ") + stop.what())};
  } catch (const Exit& stop) {
    // Only `exit` flushes. A guest shares its buffers with a host that goes on.
    if (!is_guest()) library_->state<Streams>().discard_output();
    ending = {kExit, stop.status, stop.note.empty() ? "" : reporter_.describe_stop("note", stop.note)};
  } catch (const OrderlyExit& stop) {
    ending.status = stop.status;
  }
  scheduler_.cancel_others();
  while (!stack_.empty()) stack_.pop();
  monitor_.pledges.unwind_to(0);
  std::fflush(nullptr);
  if (const Place choice = choices_.first_noted(); choice.fn != nullptr)
    ending.report +=
        reporter_.position(choice) +
        ": note: the run chose a value for undef or poison here, so its output may depend on --seed\n";
  // These say what a run that found nothing may have missed.
  if (ending.kind != kExit) return ending;
  if (scheduler_.has_chosen())
    ending.report +=
        reporter_.position({}) + ": note: this was one schedule of the threads; --seed tries others\n";
  ending.report += reporter_.describe_remarks(monitor_.unchecked.remarks());
  return ending;
}

}  // namespace theriac::interp
