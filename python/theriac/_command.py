"""The commands of the program `theriac`, run from Python, so that `--plugin` can take a Python file."""
import os
import signal
import sys
import traceback
from ctypes import c_void_p

from . import _passes, _structs
from ._native import call, lib, text_list

# The others stand in for a compiler, and need the files that are installed beside the program.
COMMANDS = ("opt", "loops", "memory", "view", "prove", "run", "eval")


def described(error: BaseException) -> str:
    """The traceback from the user's first frame to their last."""
    frames = traceback.TracebackException.from_exception(error)
    folder = os.path.dirname(__file__)
    frames.stack[:] = [frame for frame in frames.stack if not frame.filename.startswith(folder) and "runpy" not in frame.filename]
    return "".join(frames.format()).rstrip("\n")


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        print(f"usage: python3 -m theriac {{{','.join(COMMANDS)}}} [ARGUMENTS]", file=sys.stderr)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    registrars: list[_passes.Registrar] = []

    def load(registry: int, path: bytes) -> int:
        try:
            earlier, earlier_objects = dict(_passes.defined_passes), len(_passes.shared_objects)
            _passes.load_plugin(os.fsdecode(path))
            added = [own for own in _passes.defined_passes.values() if earlier.get(own.name) is not own]
            if not added and len(_passes.shared_objects) == earlier_objects:
                return int(lib.theriac_fail(b"'%s' defines no pass; mark a function with @theriac.function_pass" % path))
            registrars.append(_passes.Registrar(c_void_p(registry), described))
            for own in added:
                registrars[-1].add(own)
            for shared_object in _passes.shared_objects[earlier_objects:]:
                call(lib.theriac_load_plugin, c_void_p(registry), shared_object)
        except BaseException as error:  # ctypes would only print it, and the command would go on.
            return int(lib.theriac_fail(b"cannot load the plugin '%s': %s" % (path, described(error).encode(errors="replace"))))
        return 0

    # Python's handlers would never run while the library works, and what a pass prints must keep its place.
    for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
        if number != signal.SIGINT or signal.getsignal(number) is signal.default_int_handler:
            signal.signal(number, signal.SIG_DFL)
    getattr(sys.stdout, "reconfigure", dict)(line_buffering=True)
    words = ["theriac", *arguments]
    return int(lib.theriac_private_main(len(words), text_list(map(os.fsencode, words)), _structs.LOADER(load)))
