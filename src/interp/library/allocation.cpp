// The allocators of C, C++ and Rust. Each block is an object of its own.
#include <algorithm>
#include <array>
#include <cerrno>

#include "interp/library/exceptions.h"

namespace theriac::interp {
namespace {

// No system would grant this much, so the program sees its allocator fail, and not a stop at --max-memory.
constexpr uint64_t kImpossibleSize = uint64_t{1} << 38;

Cell allocate(Call& call, Storage storage, uint64_t size, uint64_t alignment = kMallocAlignment) {
  if (!std::has_single_bit(alignment)) return fail_with(EINVAL, {});
  if (size >= kImpossibleSize || alignment >= kImpossibleSize) return fail_with(ENOMEM, {});
  return call.library.machine.memory().allocate(storage, size, alignment);
}

Cell allocate_aligned(Call& call, uint64_t size, uint64_t alignment) {
  return allocate(call, Storage::kMalloc, size,
                  std::has_single_bit(alignment) ? std::max(alignment, kMallocAlignment) : alignment);
}

uint64_t product(uint64_t count, uint64_t size) {
  uint64_t total = 0;
  return __builtin_mul_overflow(count, size, &total) ? UINT64_MAX : total;
}

Cell zeroed(Call& call, const Cell& block, uint64_t size) {
  if (block.bits != 0) call.library.machine.access().fill(block, {}, size);
  return block;
}

Cell reallocate(Call& call, uint64_t size, uint64_t alignment = kMallocAlignment) {
  if (call.number(0) == 0) return allocate(call, Storage::kMalloc, size, alignment);
  const uint64_t old_size = call.library.heap_block(call[0], Storage::kMalloc).size;
  const Cell block = size == 0 ? Cell{} : allocate(call, Storage::kMalloc, size, alignment);
  if (block.bits == 0 && size != 0) return block;
  call.library.machine.access().copy(block, call[0], std::min(size, old_size), Overlap::kOnlyExact);
  call.library.release(call[0], Storage::kMalloc);
  return block;
}

Cell allocate_through_pointer(Call& call) {
  const Cell block = call.number(1) < kPointerBytes ? fail_with(EINVAL, {})
                                                    : allocate_aligned(call, call.number(2), call.number(1));
  if (block.bits != 0) call.library.write_word(call[0], block);
  return from_signed(std::exchange(errno, 0));
}

// C++ and Rust tell the allocator the size of the block that they free.
void check_stated_size(Call& call, Storage storage) {
  const uint64_t size = call.library.heap_block(call[0], storage).size;
  if (size != call.number(1)) {
    throw UndefinedBehavior{"invalid free: the block has " + std::to_string(size) +
                            " bytes, but is freed as one of " + std::to_string(call.number(1))};
  }
}

// A program may replace the plain operators, and the library's other forms then call those.
class Operators {
 public:
  struct Replacements {
    Cell create;
    Cell destroy;
  };

  explicit Operators(Library& library) {
    for (const bool is_aligned : {false, true}) {
      const std::string suffix = is_aligned ? "St11align_val_t" : "";
      const auto either = [&](const std::string& name, const Cell& otherwise) {
        const Cell own = library.own_function(name + suffix);
        return own.bits != 0 ? own : otherwise;
      };
      Replacements& single = of(Storage::kNew, is_aligned);
      single = {either("_Znwm", {}), either("_ZdlPv", {})};
      of(Storage::kNewArray, is_aligned) = {either("_Znam", single.create), either("_ZdaPv", single.destroy)};
    }
  }

  Replacements& of(Storage kind, bool is_aligned) {
    return replacements_[(kind == Storage::kNewArray ? 1 : 0) + (is_aligned ? 2 : 0)];
  }
  Cell& new_handler() { return new_handler_; }

 private:
  std::array<Replacements, 4> replacements_;
  Cell new_handler_;
};

template <Storage Kind, bool IsAligned, bool MayThrow>
Cell create(Call& call) {
  Machine& machine = call.library.machine;
  Operators& operators = call.library.state<Operators>();
  const Operators::Replacements own = operators.of(Kind, IsAligned);
  const uint64_t alignment = IsAligned ? call.number(1) : kMallocAlignment;
  if (own.create.bits != 0) return machine.call_back(own.create, {call[0], Cell{alignment}});
  for (;;) {
    // The program's own `delete` can only pass the block on to `free`.
    const Cell block =
        allocate(call, own.destroy.bits != 0 ? Storage::kMalloc : Kind, call.number(0), alignment);
    if (block.bits != 0 || !MayThrow) return block;
    const Cell handler = operators.new_handler().bits != 0
                             ? operators.new_handler()
                             : call.library.own_function("__theriac_throw_bad_alloc");
    if (handler.bits == 0) throw Failure{"cannot model std::bad_alloc in a program that does not mention it"};
    machine.call_back(handler, {});
  }
}

template <Storage Kind, bool IsAligned, bool IsSized>
Cell destroy(Call& call) {
  const Operators::Replacements own = call.library.state<Operators>().of(Kind, IsAligned);
  if (own.destroy.bits != 0)
    return call.library.machine.call_back(own.destroy, {call[0], IsAligned ? call[IsSized ? 2 : 1] : Cell{}});
  if (IsSized && own.create.bits == 0 && call[0].bits != 0) check_stated_size(call, Kind);
  call.library.release(call[0], own.create.bits != 0 ? Storage::kMalloc : Kind);
  return {};
}

template <Storage Kind, bool IsAligned>
void add_new_and_delete(Models& models, const std::string& new_name, const std::string& delete_name) {
  const std::string alignment = IsAligned ? "St11align_val_t" : "";
  const std::string nothrow = "RKSt9nothrow_t";
  models[new_name + alignment] = create<Kind, IsAligned, true>;
  models[new_name + alignment + nothrow] = create<Kind, IsAligned, false>;
  models[delete_name + alignment] = models[delete_name + alignment + nothrow] =
      destroy<Kind, IsAligned, false>;
  models[delete_name + "m" + alignment] = destroy<Kind, IsAligned, true>;
}

// Rustc writes these when it links a program. An older one also makes them call a `#[global_allocator]`,
// whose functions begin with `__rg_`.
template <Model Default>
Cell allocate_for_rust(Call& call) {
  constexpr std::string_view kPrefix = "__rust_";
  const Cell own = call.name.starts_with(kPrefix)
                       ? call.library.own_function("__rg_" + std::string(call.name.substr(kPrefix.size())))
                       : Cell{};
  if (own.bits == 0) return Default(call);
  call.arguments.resize(4);
  const std::vector<Cell>& in = call.arguments;
  return call.library.machine.call_back(own, {in[0], in[1], in[2], in[3]});
}

// A block has no more alignment than was asked for, as with any other allocator that Rust allows.
Cell rust_allocate(Call& call) { return allocate(call, Storage::kMalloc, call.number(0), call.number(1)); }
Cell rust_allocate_zeroed(Call& call) { return zeroed(call, rust_allocate(call), call.number(0)); }

Cell rust_reallocate(Call& call) {
  check_stated_size(call, Storage::kMalloc);
  return reallocate(call, call.number(3), call.number(2));
}

Cell rust_free(Call& call) {
  check_stated_size(call, Storage::kMalloc);
  call.library.release(call[0], Storage::kMalloc);
  return {};
}

}  // namespace

void add_allocation(Models& models) {
  models["malloc"] = [](Call& c) { return allocate(c, Storage::kMalloc, c.number(0)); };
  models["aligned_alloc"] =
      models["memalign"] = [](Call& c) { return allocate_aligned(c, c.number(1), c.number(0)); };
  models["posix_memalign"] = allocate_through_pointer;
  models["calloc"] = [](Call& c) {
    const uint64_t size = product(c.number(0), c.number(1));
    return zeroed(c, allocate(c, Storage::kMalloc, size), size);
  };
  models["realloc"] = [](Call& c) { return reallocate(c, c.number(1)); };
  models["reallocarray"] = [](Call& c) { return reallocate(c, product(c.number(1), c.number(2))); };
  models["free"] = [](Call& c) {
    c.library.release(c[0], Storage::kMalloc);
    return Cell{};
  };
  models["malloc_usable_size"] = [](Call& c) {
    return Cell{c.number(0) == 0 ? 0 : c.library.heap_block(c[0], Storage::kMalloc).size};
  };

  add_new_and_delete<Storage::kNew, false>(models, "_Znwm", "_ZdlPv");
  add_new_and_delete<Storage::kNew, true>(models, "_Znwm", "_ZdlPv");
  add_new_and_delete<Storage::kNewArray, false>(models, "_Znam", "_ZdaPv");
  add_new_and_delete<Storage::kNewArray, true>(models, "_Znam", "_ZdaPv");
  models["_ZSt15set_new_handlerPFvvE"] = [](Call& c) {
    return std::exchange(c.library.state<Operators>().new_handler(), c[0]);
  };
  models["_ZSt15get_new_handlerv"] = [](Call& c) { return c.library.state<Operators>().new_handler(); };

  models["__rust_alloc"] = allocate_for_rust<rust_allocate>;
  models["__rust_alloc_zeroed"] = allocate_for_rust<rust_allocate_zeroed>;
  models["__rust_realloc"] = allocate_for_rust<rust_reallocate>;
  models["__rust_dealloc"] = allocate_for_rust<rust_free>;
  models["__rust_no_alloc_shim_is_unstable_v2"] =
      models["__rust_alloc_error_handler_should_panic_v2"] = [](Call&) { return Cell{}; };
  models["__rust_alloc_error_handler"] = [](Call& c) -> Cell {
    abort_program(c.library, "the allocation of " + std::to_string(c.number(0)) + " bytes failed");
  };
}

}  // namespace theriac::interp
