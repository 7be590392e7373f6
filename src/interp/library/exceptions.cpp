#include "interp/library/exceptions.h"

#include "interp/library/type_info.h"

namespace theriac::interp {
namespace {

constexpr uint64_t kHeaderBytes = 32;
// The first word of a header: "GNUCC++" and a zero.
constexpr uint64_t kCxxExceptionClass = 0x474e5543432b2b00;
// In the virtual table of `std::exception`, after the two destructors.
constexpr uint64_t kWhatEntry = 16;

Exceptions& exceptions_of(const Call& call) { return call.library.state<Exceptions>(); }

Cell describe_object(Call& call) {
  Exceptions::Thrown& thrown = exceptions_of(call).thrown(call[0]);
  thrown.type = call[1];
  thrown.destructor = call[2];
  return call[0];
}

Cell add_reference(Call& call, const Cell& object) {
  if (object.bits != 0) ++exceptions_of(call).thrown(object).references;
  return object;
}

Cell type_of(Call& call, const Cell& object) {
  return object.bits != 0 ? exceptions_of(call).thrown(object).type : Cell{};
}

// The pointer to the object is adjusted in place.
Cell test_handler(Call& call) {
  const std::optional<Cell> part =
      call.library.state<TypeInfos>().match(call.library.read_word(call[2]), call[1], call[0]);
  if (part) call.library.write_word(call[2], *part);
  return {part ? 1U : 0U};
}

}  // namespace

Cell Exceptions::allocate(uint64_t size) {
  const Cell object = library_.machine.memory().allocate(Storage::kMalloc, size, kMallocAlignment);
  thrown_[object.bits] = {object};
  return object;
}

Exceptions::Thrown& Exceptions::thrown(const Cell& object) {
  const auto found = thrown_.find(known(object, "the exception is"));
  if (found == thrown_.end()) throw UndefinedBehavior{"the pointer is not to a live exception"};
  return found->second;
}

void Exceptions::free(const Cell& object) {
  library_.release(thrown(object).object, Storage::kMalloc);
  thrown_.erase(object.bits);
}

void Exceptions::drop_reference(const Cell& object) {
  Thrown& record = thrown(object);
  // The count is atomic natively, so the last owner sees what the others have done.
  Races& races = library_.machine.monitor().races;
  races.release(object);
  if (--record.references != 0) return;
  races.acquire(object);
  if (record.destructor.bits != 0) library_.machine.call_back(record.destructor, {record.object});
  free(object);
}

void Exceptions::raise(const Cell& object) {
  Thrown& record = thrown(object);
  ++record.references;
  ++handling().uncaught;
  const Cell header = library_.allocate_zeroed(kHeaderBytes, "the header of an exception");
  library_.write_word(header, {kCxxExceptionClass});
  flights_[header.bits] = {record.object, record.object};
  if (has_handler(library_, header)) unwind(library_, header);
  begin_catch(header);
  terminate("nothing catches the exception");
}

void Exceptions::raise_again() {
  if (handling().handlers.empty()) terminate("there is no exception to throw again");
  const Cell header = handling().handlers.back().header;
  if (!is_foreign(header)) raise(current());
  handling().handlers.back().is_rethrown = true;
  if (has_handler(library_, header)) unwind(library_, header);
  terminate("nothing catches the exception");
}

bool Exceptions::is_caught_by(const Cell& header, const Cell& type) {
  if (is_foreign(header)) return type.bits == 0;
  Flight& flight = flights_[header.bits];
  const std::optional<Cell> part =
      library_.state<TypeInfos>().match(flight.object, thrown(flight.object).type, type);
  if (part) flight.caught_as = *part;
  return part.has_value();
}

Cell Exceptions::caught_as(const Cell& header) const {
  known(header, "the exception is");
  if (!is_foreign(header)) return flights_.at(header.bits).caught_as;
  library_.require_room(header, kHeaderBytes);
  return {};
}

Cell Exceptions::begin_catch(const Cell& header) {
  const Cell received = caught_as(header);
  if (!is_foreign(header)) --handling().uncaught;
  handling().handlers.push_back({header});
  return received;
}

void Exceptions::end_catch() {
  if (handling().handlers.empty()) return;
  const Cell object = current();
  const Handler handler = handling().handlers.back();
  handling().handlers.pop_back();
  if (object.bits == 0) {
    if (!handler.is_rethrown) delete_foreign(library_, handler.header);
    return;
  }
  flights_.erase(handler.header.bits);
  Memory& memory = library_.machine.memory();
  memory.release(*memory.find(handler.header));
  drop_reference(object);
}

Cell Exceptions::current() {
  if (handling().handlers.empty() || is_foreign(handling().handlers.back().header)) return {};
  return flights_[handling().handlers.back().header.bits].object;
}

// Its type, and what a standard exception says about itself.
std::string Exceptions::describe(const Cell& object) {
  Machine& machine = library_.machine;
  TypeInfos& types = library_.state<TypeInfos>();
  const Cell type = thrown(object).type;
  const GlobalId root = machine.module().find_global("_ZTISt9exception");
  const std::optional<Cell> base = root && machine.module()[root].initializer
                                       ? types.match(object, type, machine.constants().address(root))
                                       : std::nullopt;
  if (!base) return types.name_of(type);
  const Cell what = library_.read_word(library_.read_word(*base).plus(kWhatEntry));
  return types.name_of(type) + ": " + library_.read_string(machine.call_back(what, {*base}));
}

void Exceptions::terminate(const std::string& reason) {
  if (const Cell handler = std::exchange(terminate_handler_, {}); handler.bits != 0)
    library_.machine.call_back(handler, {});
  const Cell object = current();
  abort_program(library_, object.bits != 0 ? reason + " (" + describe(object) + ")" : reason);
}

void add_exceptions(Models& models) {
  models["__cxa_allocate_exception"] = [](Call& c) { return exceptions_of(c).allocate(c.number(0)); };
  models["__cxa_free_exception"] = [](Call& c) {
    exceptions_of(c).free(c[0]);
    return Cell{};
  };
  models["__cxa_init_primary_exception"] = describe_object;
  models["__cxa_throw"] = [](Call& c) -> Cell { exceptions_of(c).raise(describe_object(c)); };
  models["__cxa_rethrow"] = [](Call& c) -> Cell { exceptions_of(c).raise_again(); };
  models["__cxa_begin_catch"] = [](Call& c) { return exceptions_of(c).begin_catch(c[0]); };
  models["__cxa_get_exception_ptr"] = [](Call& c) { return exceptions_of(c).caught_as(c[0]); };
  models["__cxa_end_catch"] = [](Call& c) {
    exceptions_of(c).end_catch();
    return Cell{};
  };
  models["__cxa_current_exception_type"] = [](Call& c) { return type_of(c, exceptions_of(c).current()); };
  models["__cxa_call_terminate"] = models["__cxa_call_unexpected"] = [](Call& c) -> Cell {
    exceptions_of(c).begin_catch(c[0]);
    exceptions_of(c).terminate("an exception leaves a function that must not throw it");
  };
  models["__dynamic_cast"] = [](Call& c) { return c.library.state<TypeInfos>().cast(c[0], c[1], c[2]); };

  // For the runtime's `exception_ptr` and `type_info`.
  models["__cxa_current_primary_exception"] = [](Call& c) {
    return add_reference(c, exceptions_of(c).current());
  };
  models["__cxa_increment_exception_refcount"] = [](Call& c) { return add_reference(c, c[0]); };
  models["__cxa_decrement_exception_refcount"] = [](Call& c) {
    exceptions_of(c).drop_reference(c[0]);
    return Cell{};
  };
  models["__cxa_rethrow_primary_exception"] = [](Call& c) -> Cell { exceptions_of(c).raise(c[0]); };
  models["__theriac_exception_type"] = [](Call& c) { return type_of(c, c[0]); };
  models["__theriac_catches"] = test_handler;

  models["_ZSt9terminatev"] = [](Call& c) -> Cell {
    exceptions_of(c).terminate("the program called std::terminate");
  };
  models["_ZSt13set_terminatePFvvE"] = [](Call& c) {
    return std::exchange(exceptions_of(c).terminate_handler(), c[0]);
  };
  models["_ZSt13get_terminatev"] = [](Call& c) { return exceptions_of(c).terminate_handler(); };
  models["_ZSt19uncaught_exceptionsv"] = [](Call& c) { return Cell{exceptions_of(c).uncaught_count()}; };
  models["_ZSt18uncaught_exceptionv"] = [](Call& c) {
    return Cell{exceptions_of(c).uncaught_count() != 0 ? 1U : 0U};
  };
  models["_ZNSt9exceptionD2Ev"] = models["_ZNSt9exceptionD1Ev"] = [](Call&) { return Cell{}; };
}

}  // namespace theriac::interp
