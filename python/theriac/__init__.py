"""Load, analyze, edit, optimize, prove and run LLVM IR.

    module = theriac.load("sum.c")
    for loop in module["sum"].loops:
        print(loop.header, loop.body, loop.trip_count)
    module.optimize("O2")

The manual's page python.md has more examples.
"""
from . import _native
from ._blocks import Block, Edge
from ._cursor import Cursor
from ._errors import (BadInput, Error, Exited, InvalidEdit, Miscompile, Misuse, PassFailed, Place, RunFailed, Stale,
                      UndefinedBehavior, Unavailable)
from ._functions import Function
from ._instructions import Instruction
from ._loops import Dependence, Dependences, Formula, Hoisting, InductionVariable, Loop, TripCount
from ._memory import Access, Alias, ReachingStores
from ._module import Module, load, parse
from ._passes import Optimization, Pass, Remark, function_pass, load_plugin, module_pass, pass_names
from ._proofs import Counterexample, Proof, ProofPart, prove
from ._values import Argument, Constant, Global, Type, Value, Variable

__version__: str = _native.version()
__all__ = [
    "Access", "Alias", "Argument", "BadInput", "Block", "Constant", "Counterexample", "Cursor", "Dependence",
    "Dependences", "Edge", "Error", "Exited", "Formula", "Function", "Global", "Hoisting", "InductionVariable", "Instruction",
    "InvalidEdit", "Loop", "Miscompile", "Misuse", "Module", "Optimization", "Pass", "PassFailed", "Place", "Proof",
    "ProofPart", "ReachingStores", "Remark", "RunFailed", "Stale", "TripCount", "Type", "Unavailable",
    "UndefinedBehavior", "Value", "Variable", "function_pass", "load", "load_plugin", "module_pass", "parse",
    "pass_names", "prove",
]

# Tracebacks and help then name `theriac.Loop`, and not the private module that defines it.
for _name in __all__:
    globals()[_name].__module__ = __name__
