// The start and the end of a run.
#include "interp/machine.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/float.h"
#include "interp/library/library.h"
#include "semantics/poison/numbers.h"
#include "text/printer.h"

namespace theriac::interp {

Machine::Machine(Module& module, const SourceFile& source, const Settings& settings)
    : module_(module),
      types_(module.types),
      source_(source),
      settings_(settings),
      memory_(settings.max_memory),
      library_(std::make_unique<Library>(*this)),
      registers_(static_cast<Cell*>(std::calloc(kMaxRegisters, sizeof(Cell))), std::free),
      random_state_(settings.seed) {
  if (!registers_) throw std::bad_alloc();
  frames_.reserve(kMaxFrames);
  addresses_.resize(module.global_id_limit());
  codes_.resize(module.global_id_limit());
  if (settings.dialect.fresh_memory_is_poison)
    memory_.poison_fresh_memory(create_poison("the memory is uninitialized (--uninit=poison)"));
}

Machine::~Machine() = default;

void Machine::initialize(const Cell& address, Value value) {
  ConstantPool& pool = module_.constants;
  const TypeId type = module_.type_of_constant(value);
  Object& object = memory_.slot(address.object);
  const uint64_t offset = address.bits - object.base;
  if (pool.is_zero(value) || pool.is_undef(value)) return;
  if (pool.kind(value) == ConstantKind::kBytes) {
    std::memcpy(object.bytes + offset, pool[value].bytes.data(), pool[value].bytes.size());
  } else if (pool.kind(value) == ConstantKind::kAggregate && types_[type].is_aggregate()) {
    uint64_t index = 0;
    for (const Value element : pool[value].operands)
      initialize(address.plus(types_.offset_of(type, index++)), element);
  } else {
    write({&object, offset}, shape(type), constant_at(value, {}).data());
  }
}

void Machine::create_globals() {
  if (module_.layout().big_endian() || types_[kPtr].bits != 64)
    throw Failure{"cannot model a target that is big-endian or lacks 64-bit pointers"};
  for (const GlobalId id : module_.globals()) {
    const Global& global = module_[id];
    if (global.kind == GlobalKind::kAlias ||
        (global.linkage == Linkage::kExternWeak && !library_->has(global.name)))
      continue;
    if (global.is_function()) {
      addresses_[id] = memory_.allocate(
          Storage::kFunction, 0, std::max<uint64_t>(16, global.align.value_or(Align{}).bytes()), global.name);
      memory_.slot(addresses_[id].object).function = id;
    } else if (global.is_variable() && global.initializer) {
      const Type& type = types_[global.value_type];
      addresses_[id] =
          memory_.allocate(global.is_constant ? Storage::kConstant : Storage::kGlobal, type.alloc_size(),
                           global.align.value_or(type.preferred_align).bytes(), global.name);
      memory_.slot(addresses_[id].object).fill(0, type.alloc_size(), {});
    } else {
      addresses_[id] = library_->external_variable(global.name);
    }
  }
  for (const GlobalId id : module_.globals()) {
    if (module_[id].is_variable() && module_[id].initializer)
      initialize(addresses_[id], module_[id].initializer);
  }
}

void Machine::run_listed(std::string_view list, bool reversed) {
  const GlobalId id = module_.find_global(list);
  if (!id || !module_[id].initializer) return;
  const std::vector<Cell> cells = constant_at(module_[id].initializer, {});
  std::vector<std::pair<uint64_t, size_t>> order;  // priority, and the cell of the function
  for (size_t i = 0; i + 1 < cells.size(); i += 3) order.emplace_back(cells[i].bits, i + 1);
  std::ranges::sort(order);
  if (reversed) std::ranges::reverse(order);
  for (const auto& [priority, index] : order) {
    if (cells[index].bits != 0) call_back(cells[index], {});
  }
}

int Machine::run_program() {
  const GlobalId main = module_.find_global("main");
  if (!main || !module_[main].body) throw Failure{"there is no @main; name a function with --function"};
  const size_t count = settings_.arguments.size();
  const Cell argv = library_->allocate_zeroed(8 * (count + 1), "argv");
  for (size_t i = 0; i < count; ++i)
    library_->write_word(argv.plus(8 * i), library_->keep_string(settings_.arguments[i]));
  int status = 0;
  try {
    run_listed("llvm.global_ctors", false);
    const std::vector<Cell> result = call_with(main, std::array{Cell{count}, argv, argv.plus(8 * count)});
    if (!result.empty()) status = static_cast<int>(known(result[0], "the exit status is"));
  } catch (const OrderlyExit& request) {
    status = request.status;
  }
  library_->run_exit_handlers();
  run_listed("llvm.global_dtors", true);
  return status;
}

std::vector<Cell> Machine::parse_value(const std::string& text, TypeId type) {
  ConstantPool& pool = module_.constants;
  const Type& info = types_[type];
  if (const auto partial = semantics::parse_bit_string(text);
      partial && !partial->mask.is_zero() && info.is_integer() && text.size() == info.bits) {
    if (!partial->mask.is_all_ones() && !settings_.dialect.semantics.is_bitwise())
      throw Failure{"'" + text + "' is partly poison, which needs a bit-wise --semantics such as flip"};
    std::vector<Cell> cells(cells_for(info.bits));
    put({partial->bits, partial->mask, create_poison("it is in an argument"), partial->mask}, cells.data());
    return cells;
  }
  Value value;
  if (text == "poison" || text == "undef") {
    value = text == "poison" ? pool.poison(type) : pool.undef(type);
  } else if (type == kI1 && (text == "true" || text == "false")) {
    value = Value::boolean(text == "true");
  } else if (info.is_integer()) {
    const auto width = static_cast<uint32_t>(info.bits);
    const auto number = WideInt::parse_decimal(width + 4 * text.size(), text);
    if (number && (number->active_bits() <= width || number->width() - number->sign_bits() < width))
      value = pool.integer(number->trunc(width));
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
  return constant_at(value, {});
}

std::string Machine::run_function() {
  const GlobalId id = module_.find_global(settings_.function);
  if (!id || !module_[id].body) throw Failure{"there is no definition of @" + settings_.function};
  const Type& type = types_[module_[id].value_type];
  if (type.members.size() != settings_.arguments.size())
    throw Failure{"@" + settings_.function + " needs one value for each parameter of " +
                  print_type(module_, module_[id].value_type)};
  std::vector<Cell> arguments;
  for (size_t i = 0; i < type.members.size(); ++i) {
    for (const Cell& cell : parse_value(settings_.arguments[i], type.members[i])) arguments.push_back(cell);
  }
  run_listed("llvm.global_ctors", false);
  const std::vector<Cell> result = call_with(id, arguments);
  return type.element == kVoid
             ? ""
             : print_type(module_, type.element) + " " + format({result.data(), type.element});
}

Ending Machine::run() {
  Ending ending;
  try {
    create_globals();
    if (settings_.function.empty()) {
      ending.status = run_program();
    } else {
      ending.result = run_function();
    }
  } catch (const UndefinedBehavior& stop) {
    ending = {Ending::Kind::kUndefinedBehavior, 0,
              describe_stop("undefined behavior", stop.message, stop.origin)};
  } catch (const Failure& stop) {
    ending = {Ending::Kind::kFailure, 0, describe_stop("error", stop.message, 0)};
  } catch (const semantics::Undecided& stop) {
    ending = {Ending::Kind::kFailure, 0, describe_stop("error", std::string("undecided: ") + stop.what(), 0)};
  } catch (const Exit& stop) {
    ending = {Ending::Kind::kExit, stop.status, stop.note.empty() ? "" : describe_stop("note", stop.note, 0)};
  } catch (const OrderlyExit& stop) {
    ending.status = stop.status;
  }
  std::fflush(nullptr);
  if (first_choice_.fn != nullptr)
    ending.report +=
        position(first_choice_) +
        ": note: the run chose a value for undef or poison here, so its output may depend on --seed\n";
  return ending;
}

Ending interpret(Module& module, const SourceFile& source, const Settings& settings) {
  return Machine(module, source, settings).run();
}

}  // namespace theriac::interp
