"""The shared library, and the `inarow` command in it. This imports little, so that it starts soon."""

import ctypes
import os
import sys

SUFFIX = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), f"libinarow.{SUFFIX}"))


def main() -> int:
    if not hasattr(library, "inarow_main"):
        sys.exit("inarow: this package was built without the command, which needs the headers of CLI11")
    # `signal` would import `enum`, which takes as long as all the rest.
    signal = __import__("_signal")
    # As in any program, and so in those that `check` starts, a signal does what Python found it doing.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    for name in ("SIGPIPE", "SIGXFSZ"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    words = [os.fsencode(word) for word in sys.argv[1:]]
    return int(library.inarow_main(len(words), (ctypes.c_char_p * len(words))(*words)))
