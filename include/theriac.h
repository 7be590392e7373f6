// The C interface of theriac: load LLVM IR, walk it, ask the analyses, edit, optimize, prove and run it.
// The manual's page c.md has examples. These rules hold for every function:
//
// Errors   A function returns THERIAC_OK, or else the kind of its failure, and then theriac_last_error()
//          tells more. A failure sets the outputs to zero, and a failed edit leaves the module as it was.
// Handles  They are opaque, and equal exactly if they name the same thing. NULL means none. A handle whose
//          thing is gone gives THERIAC_STALE. Those of arguments, instructions, blocks, loops and accesses
//          last until the module is next optimized, or until the pass that got them returns.
// Results  A string, list or struct that comes back through a pointer to a pointer is yours. One call of
//          theriac_free() releases it with all that it points to. A list ends with NULL, or has a count.
// Options  NULL, or a struct that is zero but for the fields that you set, gives the defaults.
// Threads  Separate modules can be used on separate threads. Calls about one module take turns.
// The host Nothing ends the process, handles a signal, prints, forks or starts a thread unasked. A proof
//          asks for the solver, which has a thread for its timeout, and lets SIGINT cancel its query.
#ifndef THERIAC_H
#define THERIAC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct theriac_opaque_module* theriac_module;
typedef struct theriac_opaque_type* theriac_type;
// A function, variable, constant, argument or instruction.
typedef struct theriac_opaque_value* theriac_value;
typedef struct theriac_opaque_block* theriac_block;
// A natural loop. It lasts while its header is the header of a loop.
typedef struct theriac_opaque_loop* theriac_loop;
// A node of MemorySSA.
typedef struct theriac_opaque_access* theriac_access;
// The passes that a pipeline can name.
typedef struct theriac_opaque_registry* theriac_registry;

// ---- Errors and results

typedef enum theriac_status {
  THERIAC_OK = 0,
  THERIAC_BAD_INPUT = 1,  // IR, a type or a constant that cannot be read or written
  THERIAC_MISUSE = 2,     // a wrong argument, such as NULL, an unknown pass, or a constant for an instruction
  THERIAC_STALE = 3,      // a handle whose thing is gone
  THERIAC_INVALID_EDIT = 4,  // the edit would have left invalid IR
  THERIAC_SYSTEM = 5,        // a file, a compiler or the solver cannot be used, or memory has run out
  THERIAC_PASS_FAILED = 6,   // a pass of yours has returned an error
  THERIAC_MISCOMPILE = 7,    // validation has found a wrong change; the text has the counterexample
  THERIAC_INTERNAL = 8       // a fault of theriac; the module can only be disposed of
} theriac_status;

// The line is zero, and the file may be empty, if the place is unknown.
typedef struct theriac_place {
  const char* file;
  uint32_t line;
  uint32_t column;
} theriac_place;

typedef struct theriac_error {
  theriac_status status;
  const char* message;
  theriac_place place;
  const char* text;  // for people: the place, the message and the line with a caret, ending in a newline
} theriac_error;

// The calling thread's last failure, which lasts until its next one. Never NULL, and not to be freed.
const theriac_error* theriac_last_error(void);
// Accepts NULL.
void theriac_free(void* result);
// Like "0.1.0". Not to be freed.
const char* theriac_version(void);

// ---- Modules

// Reads and verifies text or bitcode. A .c, .cpp or .rs file is compiled by clang or rustc, unoptimized and
// with debug information. The compiler also gets the flags, which are NULL or a list.
theriac_status theriac_load(const char* path, const char* const* flags, theriac_module* module);
// The same for IR in memory, which is copied. The name is for messages, and may be NULL.
theriac_status theriac_parse(const void* bytes, size_t size, const char* name, theriac_module* module);
theriac_status theriac_copy(theriac_module module, theriac_module* copy);
// Accepts NULL. It is refused while a pass runs on the module.
theriac_status theriac_dispose(theriac_module module);

typedef struct theriac_module_info {
  const char* name;
  const char* triple;
  const char* data_layout;
  const char* warnings;  // from reading it, as lines
} theriac_module_info;

theriac_status theriac_describe_module(theriac_module module, theriac_module_info** info);

typedef struct theriac_write_options {
  bool bitcode;
  uint32_t llvm_version;  // that must read the output; by default the one that wrote the input
  uint64_t reserved[4];
} theriac_write_options;

// A zero byte follows the output. `size` may be NULL.
theriac_status theriac_write(theriac_module module, const theriac_write_options* options, char** bytes,
                             size_t* size);
// The file is replaced only by a complete result.
theriac_status theriac_write_file(theriac_module module, const theriac_write_options* options,
                                  const char* path);

// ---- Types and constants

// Reads "i32", "{ ptr, [4 x %struct.node] }" or "void (i32, ...)".
theriac_status theriac_parse_type(theriac_module module, const char* text, theriac_type* type);

typedef struct theriac_type_info {
  const char* text;
  // "integer", "float", "pointer", "vector", "array", "struct", "function", "void", "byte", "token", "label",
  // "metadata", "x86_amx" or "target"
  const char* kind;
  uint64_t bits;          // this and the next two are zero without a fixed size
  uint64_t size;          // in bytes, from one element of an array to the next
  uint64_t alignment;     // in bytes
  uint64_t count;         // of a vector's or an array's elements
  theriac_type element;   // of a vector or array; the result of a function
  theriac_type* members;  // of a struct; the parameters of a function
  bool is_variadic;
} theriac_type_info;

theriac_status theriac_describe_type(theriac_type type, theriac_type_info** info);

// Reads a constant of the type: "42", "1.5", "null", "poison", "[i8 1, i8 2]", "c\"text\\00\"".
theriac_status theriac_parse_constant(theriac_type type, const char* text, theriac_value* constant);
// The number must fit, with or without sign. For a vector type, it goes into each lane.
theriac_status theriac_integer(theriac_type type, int64_t number, theriac_value* constant);
// The number is rounded to the type.
theriac_status theriac_real(theriac_type type, double number, theriac_value* constant);

typedef struct theriac_constant_info {
  // "integer", "float", "bytes" (an array of i8), "zero" (null too), "undef", "poison", "splat", "aggregate",
  // "expression" or "other". The parts of the last four are their operands.
  const char* kind;
  bool has_integer;  // whether it is an integer that fits the next field
  int64_t integer;   // sign-extended, except that `true` is 1
  double real;       // the nearest to a "float"
  const char* bytes;
  size_t size;  // of the bytes
} theriac_constant_info;

theriac_status theriac_describe_constant(theriac_value constant, theriac_constant_info** info);

// ---- Walking

typedef enum theriac_value_kind {
  THERIAC_INSTRUCTION = 1,
  THERIAC_ARGUMENT = 2,
  THERIAC_CONSTANT = 3,
  THERIAC_FUNCTION = 4,
  THERIAC_VARIABLE = 5,
  THERIAC_ALIAS = 6  // or an ifunc
} theriac_value_kind;

theriac_status theriac_kind_of(theriac_value value, theriac_value_kind* kind);
theriac_status theriac_type_of(theriac_value value, theriac_type* type);
theriac_status theriac_module_of(theriac_value value, theriac_module* module);
// Of an instruction or argument.
theriac_status theriac_function_of(theriac_value value, theriac_value* function);
// Without `%` or `@`. Empty if the value is numbered.
theriac_status theriac_name_of(theriac_value value, char** name);
// As an operand is written: "%sum", "%3", "@main" or "42".
theriac_status theriac_label_of(theriac_value value, char** label);
// An instruction's line, a function's whole definition, or for anything else its type and label.
theriac_status theriac_text_of(theriac_value value, char** text);
// Whether a function, argument or call has an attribute that takes no number, such as "noalias" or
// "nounwind".
theriac_status theriac_has_attribute(theriac_value value, const char* attribute, bool* has);

// Of an instruction or constant. The callee of a call comes first. Successors are no operands. Operand i of a
// phi belongs to predecessor i, and case i of a switch is operand i and successor i.
theriac_status theriac_operands(theriac_value value, theriac_value** operands);
// The instructions that have the value as an operand, each once. For a global or constant this scans the
// module.
theriac_status theriac_users(theriac_value value, theriac_value** users);

// Functions, variables and aliases, in the order of the text.
theriac_status theriac_globals(theriac_module module, theriac_value** globals);
// By symbol, or else by the source name of a defined function: "area" finds `shape::area(int)`. Gives NULL if
// there is none, and fails if there are several.
theriac_status theriac_find(theriac_module module, const char* name, theriac_value* global);

typedef struct theriac_global_info {
  const char* source_name;  // demangled
  const char* source_file;  // of a defined function; empty without debug information
  const char* linkage;      // "external", "internal" and so on
  theriac_type value_type;  // of a variable's contents, or a function's own type
  theriac_value initializer;
  bool is_definition;
  bool is_constant;
} theriac_global_info;

theriac_status theriac_describe_global(theriac_value global, theriac_global_info** info);

// Both are empty for a declaration. The entry block comes first.
theriac_status theriac_arguments(theriac_value function, theriac_value** arguments);
theriac_status theriac_blocks(theriac_value function, theriac_block** blocks);
// Of a defined function.
theriac_status theriac_entry_block(theriac_value function, theriac_block* entry);
theriac_status theriac_last_block(theriac_value function, theriac_block* last);

theriac_status theriac_block_function(theriac_block block, theriac_value* function);
theriac_status theriac_block_name(theriac_block block, char** name);
// "%entry" or "%3".
theriac_status theriac_block_label(theriac_block block, char** label);
theriac_status theriac_instructions(theriac_block block, theriac_value** instructions);
theriac_status theriac_terminator(theriac_block block, theriac_value* terminator);
// The first instruction before which others can be inserted: after the phis and the landing pad.
theriac_status theriac_insertion_point(theriac_block block, theriac_value* instruction);
// One entry for each edge, so a block can come twice.
theriac_status theriac_successors(theriac_block block, theriac_block** successors);
theriac_status theriac_predecessors(theriac_block block, theriac_block** predecessors);

// "add", "load" and so on. Not to be freed.
theriac_status theriac_opcode(theriac_value instruction, const char** opcode);
theriac_status theriac_block_of(theriac_value instruction, theriac_block* block);
// The instruction after this one in its block, or NULL.
theriac_status theriac_next(theriac_value instruction, theriac_value* next);

typedef struct theriac_instruction_info {
  const char* flags;          // such as "nuw nsw"
  const char* predicate;      // of a comparison, such as "slt"; else empty
  theriac_value callee;       // of a direct call
  theriac_value address;      // that a load, store or atomic operation accesses, or a memory intrinsic writes
  theriac_type element_type;  // of an alloca or getelementptr
  uint64_t alignment;         // of an alloca, load, store or atomic operation
  theriac_place place;        // in the source program
  bool is_terminator;
  bool is_atomic;
  bool reads_memory;
  bool writes_memory;
  bool has_side_effects;  // it may write, unwind or never return
  bool is_speculatable;   // it may run where it did not before; never true of a load
} theriac_instruction_info;

theriac_status theriac_describe_instruction(theriac_value instruction, theriac_instruction_info** info);

// ---- Control flow. All analyses describe the function as it is now, after any edits.

theriac_status theriac_is_reachable(theriac_block block, bool* is_reachable);
// A block dominates itself, and every block dominates an unreachable one.
theriac_status theriac_dominates(theriac_block first, theriac_block second, bool* dominates);
theriac_status theriac_post_dominates(theriac_block first, theriac_block second, bool* post_dominates);
theriac_status theriac_immediate_dominator(theriac_block block, theriac_block* dominator);
theriac_status theriac_immediate_post_dominator(theriac_block block, theriac_block* post_dominator);
theriac_status theriac_dominance_frontier(theriac_block block, theriac_block** frontier);
// Whether every path to the second instruction passes the first, or they are the same.
theriac_status theriac_instruction_dominates(theriac_value first, theriac_value second, bool* dominates);
// Whether the value exists on every path to the point just before the instruction.
theriac_status theriac_is_available(theriac_value value, theriac_value instruction, bool* is_available);

typedef struct theriac_edge {
  theriac_block from;
  theriac_block to;
  uint32_t position;  // among the successors; 0 is the true edge of a branch
} theriac_edge;

// The edges that decide whether the block runs.
theriac_status theriac_control_dependences(theriac_block block, theriac_edge** edges, size_t* count);

// ---- Loops. The manual's page loops.md defines the words.

// Each loop comes before those inside it.
theriac_status theriac_loops(theriac_value function, theriac_loop** loops);
// The innermost loop around the block.
theriac_status theriac_loop_of(theriac_block block, theriac_loop* loop);
theriac_status theriac_loop_contains(theriac_loop loop, theriac_block block, bool* contains);
theriac_status theriac_loop_header(theriac_loop loop, theriac_block* header);
// The only block that enters the loop, if it does nothing else. The pass `loop-simplify` makes one.
theriac_status theriac_loop_preheader(theriac_loop loop, theriac_block* preheader);
theriac_status theriac_loop_parent(theriac_loop loop, theriac_loop* parent);

typedef struct theriac_loop_info {
  theriac_block body;  // the first block that runs once in each iteration, and not when the test fails
  theriac_block guard;
  uint32_t depth;              // 1 for an outermost loop
  const char* shape;           // "top-tested", "bottom-tested", "untested" or "endless"
  theriac_place place;         // in the source program
  theriac_block* blocks;       // in reverse postorder, with those of inner loops
  theriac_block* body_blocks;  // those that the body dominates
  theriac_block* latches;
  theriac_edge* exits;
  size_t exit_count;
} theriac_loop_info;

// This takes time in proportion to the loop.
theriac_status theriac_describe_loop(theriac_loop loop, theriac_loop_info** info);

// A node of a formula. The manual's page loops.md lists the operations.
typedef struct theriac_formula {
  const char* op;     // "number", "value", "load", "add", "max" and so on
  const char* name;   // of a value or load, as the source program has it; of a number, its decimal digits
  const char* label;  // of a value, as the IR has it, or empty
  uint32_t bits;      // this and the next say how a value or load is read, and what "wrap" wraps into
  bool is_signed;
  struct theriac_formula* operands;
  size_t operand_count;
} theriac_formula;

typedef struct theriac_trip_count_info {
  const char* formula;  // as `theriac loops` prints it, with any conditions
  bool is_constant;     // only without conditions
  uint64_t constant;
  bool is_exact;         // else the loop may end sooner
  theriac_formula tree;  // it says nothing unless the conditions hold
  char** conditions;
} theriac_trip_count_info;

// How often the body runs each time that the loop is entered. Gives NULL if that is unknown.
theriac_status theriac_trip_count(theriac_loop loop, theriac_trip_count_info** info);

typedef struct theriac_induction_variable {
  theriac_value value;   // a phi, or the alloca that holds the variable
  const char* variable;  // its name in the source program, or empty
  const char* start;     // this and the step are formulas
  const char* step;
} theriac_induction_variable;

theriac_status theriac_induction_variables(theriac_loop loop, theriac_induction_variable** variables,
                                           size_t* count);

// The source touches some memory or sets a variable, and the sink may touch or use it in a later iteration.
typedef struct theriac_dependence {
  // "flow" (a write, then a read), "anti" (the reverse), "output" (two writes) or "unknown"
  const char* kind;
  theriac_value source;  // this and the sink may be NULL for a variable
  theriac_value sink;
  const char* variable;  // empty for memory
  bool has_distance;
  uint64_t distance;  // the least number of iterations between the two
  const char* explanation;
} theriac_dependence;

typedef struct theriac_dependences_info {
  const char* verdict;  // on the iterations: "independent", "dependent" or "unknown"
  const char* explanation;
  theriac_dependence* list;  // it may be incomplete unless the verdict is "independent"
  size_t count;
} theriac_dependences_info;

theriac_status theriac_dependences(theriac_loop loop, theriac_dependences_info** info);

typedef struct theriac_hoisting_info {
  theriac_loop loop;
  // Whether the instruction may move before the loop, once those of its operands that may do so have moved.
  bool can_hoist;
  // Else "pinned", "volatile", "changing-operand", "clobbered", "too-many-writers" or "may-trap".
  const char* obstacle;
  theriac_value culprit;   // the operand, the first writer, or what may skip the instruction
  theriac_value* writers;  // if it is "clobbered": all instructions of the loop that may write what it reads
} theriac_hoisting_info;

// The loop must contain the instruction. NULL means its innermost loop, and gives NULL if there is none.
theriac_status theriac_hoisting(theriac_value instruction, theriac_loop loop, theriac_hoisting_info** info);

// ---- Memory. The manual's page memory.md defines the words.

typedef enum theriac_alias_result {
  THERIAC_NO_ALIAS = 0,
  THERIAC_MAY_ALIAS = 1,
  THERIAC_PARTIAL_ALIAS = 2,  // they overlap, but start at different addresses
  THERIAC_MUST_ALIAS = 3      // they start at the same address
} theriac_alias_result;

// Whether two loads, stores or atomic operations of a function can touch the same byte, within one iteration
// of every loop. The order matters for `!tbaa`: it says only that a read does not see an earlier write.
theriac_status theriac_alias(theriac_value earlier, theriac_value later, theriac_alias_result* result);
// The same for two pointers in a function. A size of zero means any bytes of the object.
theriac_status theriac_alias_pointers(theriac_value function, theriac_value first, uint64_t first_size,
                                      theriac_value second, uint64_t second_size,
                                      theriac_alias_result* result);

// NULL if the instruction touches no memory.
theriac_status theriac_access_of(theriac_value instruction, theriac_access* access);
// NULL if no states of memory meet at the block.
theriac_status theriac_memory_phi(theriac_block block, theriac_access* access);

typedef struct theriac_access_info {
  const char* kind;  // "use", "def", "phi" or "live-on-entry"
  theriac_value instruction;
  theriac_block block;
  theriac_access defining;   // of a use or def: the state of memory before it
  theriac_access clobber;    // likewise: the nearest def or phi above that may have changed its memory
  theriac_access* incoming;  // of a phi: one for each predecessor
} theriac_access_info;

theriac_status theriac_describe_access(theriac_access access, theriac_access_info** info);
// As LLVM prints it: "3 = MemoryDef(2)".
theriac_status theriac_access_text(theriac_access access, char** text);

typedef struct theriac_writer {
  theriac_value instruction;  // NULL for the memory as it is on entry to the function
  theriac_alias_result alias;
} theriac_writer;

// The stores and calls that may be the last to write the instruction's memory before it. If the search gives
// up, `is_complete` is false, and there may be more.
theriac_status theriac_reaching_writers(theriac_value instruction, theriac_writer** writers, size_t* count,
                                        bool* is_complete);

// What the command "loops" or "memory" says of the function, with all its reasons and advice.
theriac_status theriac_report(theriac_value function, const char* command, bool as_json, char** report);

// ---- Editing. An edit keeps the IR valid, or fails. Whether it keeps the meaning is for the prover to say.
//
// Attributes that an edit may make false are dropped from its function and from the callers: `memory(none)`
// for a new call, a new access or another pointer, `nonnull` or `range` on the result for any new operand,
// and `noreturn` and `willreturn` for a new terminator. Otherwise the optimizer could delete your code.

// Inserts an instruction before another, whose source location it takes. The operation is written as in IR,
// up to the first type or operand: "add nsw", "icmp ult", "zext", "load volatile", "getelementptr inbounds",
// "atomicrmw add monotonic", "phi". `type` is the result of a cast, load or phi, or the element type of an
// alloca or getelementptr, and else NULL. A phi goes to the start of the block, and has one operand for each
// predecessor, or poison for each if you give none. `instruction` may be NULL.
theriac_status theriac_insert(theriac_value before, const char* operation, theriac_type type,
                              const theriac_value* operands, size_t count, theriac_value* instruction);
theriac_status theriac_insert_call(theriac_value before, theriac_value function,
                                   const theriac_value* arguments, size_t count, theriac_value* call);
// Inserts a copy of an instruction of the same function.
theriac_status theriac_insert_copy(theriac_value before, theriac_value original, theriac_value* copy);
// An instruction that moves up, or to another block, loses the metadata and attributes that held only at its
// old place. So does a copy.
theriac_status theriac_move(theriac_value instruction, theriac_value before);
// For a phi, this sets all operands that belong to the same predecessor. A call takes the calling
// convention of a new callee, which must have its type.
theriac_status theriac_set_operand(theriac_value instruction, size_t position, theriac_value value);
// Replaces all flags: "nuw nsw", or "" for none.
theriac_status theriac_set_flags(theriac_value instruction, const char* flags);
// Of an instruction or argument. A name that is taken gets a suffix in the output.
theriac_status theriac_set_name(theriac_value value, const char* name);
// Makes the users of an instruction or argument use the replacement, apart from the replacement itself.
theriac_status theriac_replace_uses(theriac_value value, theriac_value replacement);
// The same, and then erases the instruction.
theriac_status theriac_replace(theriac_value instruction, theriac_value replacement);
// The instruction must be unused, and no terminator.
theriac_status theriac_erase(theriac_value instruction);

// Adds a block that holds only `unreachable`. In these three, the name and the output may be NULL.
theriac_status theriac_add_block(theriac_block after, const char* name, theriac_block* block);
// Moves the instruction and all after it to a new block, and jumps there.
theriac_status theriac_split_block(theriac_value first, const char* name, theriac_block* block);
// Puts a new block on the edge to a successor.
theriac_status theriac_split_edge(theriac_block from, size_t position, const char* name,
                                  theriac_block* block);
// Replaces a "br", "switch", "ret" or "unreachable" by one of these. The phis of a block that was no
// successor before get poison for the new edge, until you set their operands.
theriac_status theriac_set_terminator(theriac_block block, const char* opcode, const theriac_value* operands,
                                      size_t operand_count, const theriac_block* successors,
                                      size_t successor_count);
theriac_status theriac_remove_unreachable_blocks(theriac_value function);

// Gives the function of this name, and declares it if there is none. An existing one must have the type.
theriac_status theriac_declare(const char* name, theriac_type function_type, theriac_value* function);
// Adds a function whose only block holds `unreachable`. A function pass cannot do that.
theriac_status theriac_define(const char* name, theriac_type function_type, theriac_value* function);
// A private variable takes its name as a wish. Any other needs a name that is free.
theriac_status theriac_add_variable(const char* name, theriac_value initializer, bool is_constant,
                                    bool is_private, theriac_value* variable);

// ---- Pipelines

typedef struct theriac_proof_options {
  double timeout;       // in seconds, for one pair of functions; 10 by default
  uint32_t unroll;      // how often each loop goes round again at least; 2 by default
  bool no_undef_input;  // assume that no argument, memory or result of a call is undef
  // Fork for each proof, and kill the child at its limits of time and memory. Otherwise the solver runs in
  // this process, one proof at a time, and is trusted to keep to the timeout.
  bool isolate;
  uint64_t reserved[4];
} theriac_proof_options;

typedef struct theriac_optimize_options {
  theriac_registry registry;  // NULL for the standard passes
  uint32_t threads;           // 1 by default
  bool remarks;
  bool statistics;
  bool print_changed;  // into the log
  bool validate;       // prove each change, and fail with THERIAC_MISCOMPILE at a wrong one
  theriac_proof_options proof;
  // The text of your own peephole rules, or NULL. They are proved with the timeout and isolation of `proof`,
  // and the proofs are kept in ~/.cache/theriac. A rule that is refused gives THERIAC_BAD_INPUT.
  const char* rules;
  uint64_t reserved[7];
} theriac_optimize_options;

typedef struct theriac_remark {
  bool is_missed;
  const char* pass;
  const char* name;
  const char* function;
  const char* message;
  theriac_place place;  // in the source program
} theriac_remark;

typedef struct theriac_statistic {
  const char* pass;
  const char* what;
  uint64_t total;
} theriac_statistic;

typedef struct theriac_optimization {
  const char* log;  // what `theriac opt` would have written to standard error, but for remarks and statistics
  theriac_remark* remarks;
  size_t remark_count;
  theriac_statistic* statistics;
  size_t statistic_count;
  size_t proved;  // these three count the changes that were validated
  size_t bounded;
  size_t undecided;
} theriac_optimization;

// The passes are "O0" to "O3", "Os", "Oz", or a list as for `-passes=`. `result` may be NULL. After a failure
// the module is valid, and may be partly optimized.
theriac_status theriac_optimize(theriac_module module, const char* passes,
                                const theriac_optimize_options* options, theriac_optimization** result);

// ---- Your own passes

// A new registry holds the standard passes. Threads may share it.
theriac_status theriac_create_registry(theriac_registry* registry);
theriac_status theriac_dispose_registry(theriac_registry registry);
theriac_status theriac_pass_names(theriac_registry registry, char*** names);

// A pass runs on the thread that called theriac_optimize, in the order of the functions, while no other pass
// runs on that module. Any result but THERIAC_OK ends the run, with the message of the thread's last error.
typedef struct theriac_pass {
  const char* name;
  // Set exactly one. A function pass may edit only that function, and add declarations and variables.
  theriac_status (*on_function)(theriac_value function, void* data);
  theriac_status (*on_module)(theriac_module module, void* data);
  void* data;
  const char* const* options;  // NULL, or the list of names that `NAME<OPTION=VALUE;...>` may set
  bool is_required;            // it is no optimization, so it also runs on `optnone` functions
  uint64_t reserved[4];
} theriac_pass;

theriac_status theriac_add_pass(theriac_registry registry, const theriac_pass* pass);

// A plugin is a shared object that defines this function, which adds its passes. The library does not define
// it.
theriac_status theriac_plugin(theriac_registry registry);
// The plugin stays loaded until the process ends.
theriac_status theriac_load_plugin(theriac_registry registry, const char* path);

// Makes the message the thread's last error, and returns THERIAC_PASS_FAILED.
theriac_status theriac_fail(const char* message);
// The next three are for a running pass. An option that was not given is empty.
theriac_status theriac_pass_option(theriac_module module, const char* name, char** value);
// About an instruction or a defined function. The name is one word in CamelCase, for programs.
theriac_status theriac_add_remark(theriac_value subject, bool is_missed, const char* name,
                                  const char* message);
// Adds to a line of `-stats`.
theriac_status theriac_count(theriac_module module, const char* what, uint64_t amount);

// ---- Proving and running

typedef struct theriac_proof {
  // The worst of all parts: "proved", "bounded" (it holds up to a bound), "undecided" or "wrong".
  const char* verdict;
  const char* text;  // as `theriac prove` prints it, with any counterexample
  const char* json;  // the same as `theriac prove --json`: one line for each part
} theriac_proof;

// Whether the second module refines the first.
theriac_status theriac_prove(theriac_module before, theriac_module after,
                             const theriac_proof_options* options, theriac_proof** proof);
// The same for two functions of one module, or for two of the same name in two modules.
theriac_status theriac_prove_functions(theriac_value before, theriac_value after,
                                       const theriac_proof_options* options, theriac_proof** proof);

typedef struct theriac_run_options {
  uint64_t max_steps;   // no limit by default
  uint64_t max_memory;  // in bytes; 1 GiB by default
  uint64_t seed;        // of the choices that freeze and undef leave
  bool as_program;      // the function is @main, and the arguments are all of `argv`
  uint64_t reserved[4];
} theriac_run_options;

typedef struct theriac_ending {
  // "returned", "exited", "undefined" (behavior) or "failed" (at a limit, or at what cannot be interpreted)
  const char* kind;
  const char* result;  // with its type, like "i32 6"; empty for void
  int status;          // if it has exited
  const char* report;  // where and why it stopped, and any notes
} theriac_ending;

// Interprets the function on NULL or a list of values: "12", "1.5", "true", "null", "poison" or "@global".
// Each run starts with fresh globals. The interpreted program uses this process's standard streams and files,
// but may not fork it, replace it, or change its folder, environment or timers. Runs on several threads take
// turns.
theriac_status theriac_run(theriac_value function, const char* const* arguments,
                           const theriac_run_options* options, theriac_ending** ending);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
