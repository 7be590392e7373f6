// The state of one run. Its methods are spread over the files that the comments name.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "interp/code.h"
#include "interp/interpreter.h"
#include "interp/memory.h"
#include "semantics/operation.h"

namespace theriac::interp {

class Library;

struct Place {
  const Function* fn = nullptr;
  InstId inst;
};

// A function whose `memory` attribute keeps it from the objects that are older than its frame.
struct Confinement {
  uint64_t below = 0;
  const struct Frame* frame = nullptr;
};

struct Frame {
  const Op& op() const { return next[-1]; }
  void jump_to_successor(uint32_t index) {
    next = &code->ops[code->lists[op().list + code->fn->operand_count(op().inst) + index]];
  }

  const Code* code = nullptr;
  const Op* next = nullptr;
  Cell* registers = nullptr;
  const Site* site = nullptr;  // none if the runtime made the call
  size_t stack_height = 0;
  uint64_t serial = 0;
  Cell variadic_arguments;
  std::array<Confinement, 2> outer_confinement;
};

// Thrown after `longjmp` or an exception has changed the frames, to leave the library functions between.
struct Transfer {};

class Machine {
 public:
  Machine(Module& module, const SourceFile& source, const Settings& settings);
  ~Machine();

  // machine.cpp
  Ending run();
  Module& module() { return module_; }
  Memory& memory() { return memory_; }
  std::vector<Frame>& frames() { return frames_; }

  // values.cpp
  const Shape& shape(TypeId type);
  std::vector<Cell> constant_at(Value value, Place place);
  Region locate(const Cell& pointer, uint64_t size, uint64_t alignment, Access access);
  void copy(const Cell& to, const Cell& from, uint64_t size, bool may_overlap);
  void fill(const Cell& to, const Cell& byte, uint64_t size);

  // calls.cpp
  const Contract& contract(AttributeListId list);
  // Calls back into the program. The arguments and the result are one cell each.
  Cell call_back(const Cell& function, std::initializer_list<Cell> arguments);
  void pop_frame();

  // report.cpp
  void note_choice();

 private:
  // One step in the history of a poison value.
  struct Origin {
    Place place;
    uint32_t previous = 0;
    std::string text;
  };
  struct Scalar {
    WideInt bits;
    WideInt unknown;  // undef or poison
    uint32_t origin = 0;
    WideInt poison{bits.width(), 0};
  };
  using Operands = std::span<const Operand>;

  // machine.cpp
  void create_globals();
  void initialize(const Cell& address, Value value);
  void run_listed(std::string_view list, bool reversed);
  int run_program();
  std::string run_function();
  std::vector<Cell> parse_value(const std::string& text, TypeId type);

  // values.cpp
  void add_pieces(Shape& shape, TypeId type, uint64_t bit_offset, bool is_packed);
  void append_constant(Value value, std::vector<Cell>& cells);
  Cell address_of(GlobalId id);
  void read(Region region, const Shape& shape, Cell* out);
  void widen_poison(const Shape& shape, Cell* cells);
  void write(Region region, const Shape& shape, const Cell* in);
  void load(const Cell& pointer, TypeId type, uint64_t alignment, Cell* out);
  void store(const Cell& pointer, Operand value, uint64_t alignment);
  void check_effects(const Object& object, Access access);

  // dispatch.cpp
  void run_frames(size_t depth);
  void dispatch(size_t depth);
  template <typename Word>
  bool try_load(const Op& op, Cell* registers, bool is_pointer);
  template <typename Word>
  bool try_store(const Op& op, const Cell* registers);
  bool try_offset(const Op& op, Cell* registers, int64_t offset);
  void allocate_slot(const Frame& frame, uint64_t size);
  void mark_lifetime(const Cell& pointer, bool starts);

  // instructions.cpp
  void execute_general(Frame& frame);
  void execute_terminator(Frame& frame, Operands in);
  void execute_atomic(const Inst& inst, Operands in, Cell* out);
  void check_loaded(const Function& fn, InstId id, Cell* cells);
  void compute(const Operation& op, Operands in, Cell* out);
  void compute_address(const Operation& op, Operands in, uint32_t lane, Cell& out);
  void move_elements(const Operation& op, Operands in, Cell* out);
  void select(Operands in, const Shape& layout, Cell* out);
  void reinterpret(Operand from, TypeId type, Cell* out);

  // lanes.cpp
  static Scalar scalar_at(const Cell* cells, uint32_t width);
  static void put(const Scalar& scalar, Cell* cells);
  static Scalar poisoned(uint32_t width, uint32_t origin);
  Scalar poison(uint32_t width, const std::string& reason);
  Scalar compute_lane(const semantics::Operation& op, std::span<const Scalar> in, bool is_intrinsic);
  Scalar compute_unknown(const semantics::Operation& op, std::span<const Scalar> in);
  Scalar compute_by_definition(const semantics::Operation& op, std::span<const Scalar> in);
  void compute_lanes(semantics::Operation op, Operands in, TypeId type, Cell* out, bool is_intrinsic = false);
  void select_on_poison(const Cell& condition, const Cell* first, const Cell* second, uint32_t width,
                        Cell* out);
  WideInt filling(const semantics::Operation& op, std::span<const Scalar> in, size_t index, unsigned round);
  WideInt choose(const WideInt& free);
  uint64_t random();

  // calls.cpp
  const Code& code_of(GlobalId id);
  GlobalId function_at(const Cell& pointer);
  Cell* free_registers(size_t count);
  void push_frame(const Code& code, Cell* registers, const Site* site);
  void call(Frame& caller);
  void enter(GlobalId callee, const Site& site, Cell* registers);
  Cell pack_variadic(const Site& site, size_t first, const Cell* registers);
  void check_signature(GlobalId callee, const Site& site);
  void check_arguments(const Contract& contract, const Site& site, Cell* registers);
  void keep_promise(const AttributeSet& set, TypeId type, Cell* cells, std::string_view subject);
  void return_from(Frame& frame);
  void finish_call(Frame& caller, const Site& site);
  std::vector<Cell> call_with(GlobalId callee, std::span<const Cell> arguments);

  // intrinsics.cpp
  void execute_intrinsic(Frame& frame, Operands in, Cell* out);
  bool compute_intrinsic(Intrinsic id, const Inst& inst, Operands in, Cell* out);
  bool compute_sse2(std::string_view name, Operands in, Cell* out);
  void access_masked(bool is_load, Operands in, Cell* out);
  void require_system_v() const;
  void next_variadic(const Cell& list, TypeId type, Cell* out);

  // report.cpp
  Place here() const;
  uint32_t create_poison(std::string reason);
  void trace_poison(Cell* cells, uint32_t count, std::string_view step);
  uint64_t checkpoint();
  std::string position(Place place) const;
  std::string format(Operand value);
  std::string describe_stop(std::string_view severity, const std::string& message, uint32_t origin);
  std::string describe_operands(const Frame& frame);
  std::string describe_history(uint32_t origin) const;
  std::string describe_stack() const;

  Module& module_;
  TypeTable& types_;
  const SourceFile& source_;
  const Settings& settings_;
  Memory memory_;
  std::unique_ptr<Library> library_;

  IdVector<GlobalId, Cell> addresses_;
  IdVector<GlobalId, std::unique_ptr<Code>> codes_;
  IdVector<TypeId, std::unique_ptr<Shape>> shapes_;
  std::unordered_map<uint32_t, Contract> contracts_;

  std::unique_ptr<Cell, void (*)(void*)> registers_;
  std::vector<Frame> frames_;  // never reallocated
  std::vector<Cell> returned_;
  std::array<Confinement, 2> confinement_;  // by Access
  uint64_t frame_count_ = 0;
  uint32_t callback_depth_ = 0;
  uint64_t fuel_ = 1;  // steps until the next checkpoint
  uint64_t steps_granted_ = 0;
  uint64_t random_state_;

  std::vector<Origin> origins_{1};
  std::unordered_map<uint64_t, uint32_t> shared_origins_;
  Place decoding_;
  Place first_choice_;
};

inline constexpr size_t kMaxFrames = 100'000;
inline constexpr size_t kMaxRegisters = size_t{1} << 24;

}  // namespace theriac::interp
