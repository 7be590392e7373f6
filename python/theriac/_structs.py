"""The structs of theriac.h, for ctypes."""
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint32, c_uint64,
                    c_void_p)

HANDLES = POINTER(c_void_p)
CALLBACK = CFUNCTYPE(c_int, c_void_p, c_void_p)
LOADER = CFUNCTYPE(c_int, c_void_p, c_char_p)


class Place(Structure):
    _fields_ = [("file", c_char_p), ("line", c_uint32), ("column", c_uint32)]


class Error(Structure):
    _fields_ = [("status", c_int), ("message", c_char_p), ("place", Place), ("text", c_char_p)]


class ModuleInfo(Structure):
    _fields_ = [("name", c_char_p), ("triple", c_char_p), ("data_layout", c_char_p), ("warnings", c_char_p)]


class WriteOptions(Structure):
    _fields_ = [("bitcode", c_bool), ("llvm_version", c_uint32), ("reserved", c_uint64 * 4)]


class TypeInfo(Structure):
    _fields_ = [("text", c_char_p), ("kind", c_char_p), ("bits", c_uint64), ("size", c_uint64), ("alignment", c_uint64),
                ("count", c_uint64), ("element", c_void_p), ("members", HANDLES), ("is_variadic", c_bool)]


class ConstantInfo(Structure):
    _fields_ = [("kind", c_char_p), ("has_integer", c_bool), ("integer", c_int64), ("real", c_double), ("bytes", c_void_p),
                ("size", c_size_t)]


class GlobalInfo(Structure):
    _fields_ = [("source_name", c_char_p), ("source_file", c_char_p), ("linkage", c_char_p), ("value_type", c_void_p),
                ("initializer", c_void_p), ("is_definition", c_bool), ("is_constant", c_bool)]


class InstructionInfo(Structure):
    _fields_ = [("flags", c_char_p), ("predicate", c_char_p), ("callee", c_void_p), ("address", c_void_p),
                ("element_type", c_void_p), ("alignment", c_uint64), ("place", Place), ("is_terminator", c_bool),
                ("is_atomic", c_bool), ("reads_memory", c_bool), ("writes_memory", c_bool), ("has_side_effects", c_bool),
                ("is_speculatable", c_bool)]


class Edge(Structure):
    _fields_ = [("source", c_void_p), ("target", c_void_p), ("position", c_uint32)]


class LoopInfo(Structure):
    _fields_ = [("body", c_void_p), ("guard", c_void_p), ("depth", c_uint32), ("shape", c_char_p), ("place", Place),
                ("blocks", HANDLES), ("body_blocks", HANDLES), ("latches", HANDLES), ("exits", POINTER(Edge)),
                ("exit_count", c_size_t)]


class Formula(Structure):
    pass


Formula._fields_ = [("op", c_char_p), ("name", c_char_p), ("label", c_char_p), ("bits", c_uint32), ("is_signed", c_bool),
                    ("operands", POINTER(Formula)), ("operand_count", c_size_t)]


class TripCountInfo(Structure):
    _fields_ = [("formula", c_char_p), ("is_constant", c_bool), ("constant", c_uint64), ("is_exact", c_bool), ("tree", Formula),
                ("conditions", POINTER(c_char_p))]


class InductionVariable(Structure):
    _fields_ = [("value", c_void_p), ("variable", c_char_p), ("start", c_char_p), ("step", c_char_p)]


class Dependence(Structure):
    _fields_ = [("kind", c_char_p), ("source", c_void_p), ("sink", c_void_p), ("variable", c_char_p), ("has_distance", c_bool),
                ("distance", c_uint64), ("explanation", c_char_p)]


class DependencesInfo(Structure):
    _fields_ = [("verdict", c_char_p), ("explanation", c_char_p), ("list", POINTER(Dependence)), ("count", c_size_t)]


class HoistingInfo(Structure):
    _fields_ = [("loop", c_void_p), ("can_hoist", c_bool), ("obstacle", c_char_p), ("culprit", c_void_p), ("writers", HANDLES)]


class AccessInfo(Structure):
    _fields_ = [("kind", c_char_p), ("instruction", c_void_p), ("block", c_void_p), ("defining", c_void_p),
                ("clobber", c_void_p), ("incoming", HANDLES)]


class Writer(Structure):
    _fields_ = [("instruction", c_void_p), ("alias", c_int)]


class ProofOptions(Structure):
    _fields_ = [("timeout", c_double), ("unroll", c_uint32), ("no_undef_input", c_bool), ("isolate", c_bool),
                ("reserved", c_uint64 * 4)]


class OptimizeOptions(Structure):
    _fields_ = [("registry", c_void_p), ("threads", c_uint32), ("remarks", c_bool), ("statistics", c_bool),
                ("print_changed", c_bool), ("validate", c_bool), ("proof", ProofOptions), ("rules", c_char_p),
                ("reserved", c_uint64 * 7)]


class Remark(Structure):
    _fields_ = [("is_missed", c_bool), ("pass_name", c_char_p), ("name", c_char_p), ("function", c_char_p),
                ("message", c_char_p), ("place", Place)]


class Statistic(Structure):
    _fields_ = [("pass_name", c_char_p), ("what", c_char_p), ("total", c_uint64)]


class Optimization(Structure):
    _fields_ = [("log", c_char_p), ("remarks", POINTER(Remark)), ("remark_count", c_size_t),
                ("statistics", POINTER(Statistic)), ("statistic_count", c_size_t), ("proved", c_size_t),
                ("bounded", c_size_t), ("undecided", c_size_t)]


class Pass(Structure):
    _fields_ = [("name", c_char_p), ("on_function", CALLBACK), ("on_module", CALLBACK), ("data", c_void_p),
                ("options", POINTER(c_char_p)), ("is_required", c_bool), ("reserved", c_uint64 * 4)]


class Proof(Structure):
    _fields_ = [("verdict", c_char_p), ("text", c_char_p), ("json", c_char_p)]


class RunOptions(Structure):
    _fields_ = [("max_steps", c_uint64), ("max_memory", c_uint64), ("seed", c_uint64), ("as_program", c_bool),
                ("reserved", c_uint64 * 4)]


class Ending(Structure):
    _fields_ = [("kind", c_char_p), ("result", c_char_p), ("status", c_int), ("report", c_char_p)]
