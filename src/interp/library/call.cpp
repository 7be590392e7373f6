#include "interp/library/call.h"

#include "interp/library/library.h"
#include "text/printer.h"

namespace theriac::interp {
namespace {

bool is_word(const Type& type) { return !type.is_float() && !type.is_vector() && !type.is_aggregate(); }

// Of a complex number too, which is a vector or a pair.
TypeId part_of(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  return (type.is_vector() || type.is_aggregate()) && type.element_count() != 0 ? type.element_at(0) : id;
}

// Targets differ in what `long double` is, so a mismatch there is no fault of the program.
void require_hosts_long_double(const Module& module, TypeId found, TypeId wanted) {
  if (wanted == kTypeOf<long double> && module.types[found].is_float() &&
      module.types[found].bits > kCellBits)
    throw Failure{"cannot model a long double of the type " + print_type(module, found)};
}

}  // namespace

void Call::reject_type(const std::string& reason) const {
  throw UndefinedBehavior{"call of @" + std::string(name) + " as " +
                          print_type(library.machine.module(), site->function_type) + ", but " + reason};
}

Operand Call::operand(size_t index) const {
  if (index >= count())
    throw UndefinedBehavior{"@" + std::string(name) + " is called with too few arguments"};
  if (site == nullptr) return {&arguments[index]};
  return {arguments.data() + site->arguments[index].to, site->arguments[index].type};
}

const Cell& Call::operator[](size_t index) const {
  const Operand argument = operand(index);
  if (argument.type && !is_word(library.machine.module().types[argument.type]))
    reject_type("its argument " + std::to_string(index + 1) + " is an integer or a pointer");
  return argument.cell();
}

const Cell* Call::real_cells(size_t index, TypeId wanted) const {
  const Module& module = library.machine.module();
  const Operand argument = operand(index);
  if (!argument.type && module.types[wanted].bits > kCellBits)
    throw Failure{"cannot model this call of @" + std::string(name)};
  if (!argument.type || module.types.scalar(argument.type) == wanted) return argument.cells;
  require_hosts_long_double(module, argument.type, wanted);
  reject_type("its argument " + std::to_string(index + 1) + " is a " + print_type(module, wanted));
}

uint64_t Call::number(size_t index) const { return known((*this)[index], kArgumentIs); }

std::string Call::string(size_t index, uint64_t limit) const {
  return library.read_string((*this)[index], limit);
}

std::optional<std::string> Call::string_or_null(size_t index) const {
  return number(index) == 0 ? std::nullopt : std::optional(string(index));
}

void Call::store_result(const Cell& first, Cell* registers) const {
  if (site->result_cells == 0) return;
  const Module& module = library.machine.module();
  const TypeId type = module.types[site->function_type].element;
  const TypeId part = part_of(module.types, type);
  if (real_result && part != real_result) {
    require_hosts_long_double(module, part, real_result);
    reject_type("it returns a " + print_type(module, real_result));
  }
  if (!real_result && module.types[part].is_float()) reject_type("it returns no floating-point number");
  const std::span<const Cell> cells = result.empty() ? std::span(&first, 1) : result;
  if (cells.size() != site->result_cells) throw Failure{"cannot model the result of @" + std::string(name)};
  const Layout& layout = library.machine.layouts().of(type);
  for (uint32_t i = 0; i < layout.cells(); ++i) {
    registers[i] = cells[i];
    registers[i].bits &= low_mask(layout.pieces[i].width);
    registers[i].unknown &= low_mask(layout.pieces[i].width);
  }
}

}  // namespace theriac::interp
