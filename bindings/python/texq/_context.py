import ctypes
import functools
import itertools
import weakref
from collections.abc import Callable

from . import _abi, _header
from ._abi import check, library


def backends() -> list[str]:
    """The back ends that this machine can run, the default first."""
    names = map(library.texq_backend_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


class Context:
    """A back end and its threads. 0 threads is one for each CPU that the process may use."""

    def __init__(self, backend: str = "auto", threads: int = 0) -> None:
        options = _header.ContextOptions(
            backend=backend.encode(), threads=_abi.int32("threads", threads)
        )
        self._arguments = backend, threads
        self._as_parameter_ = ctypes.c_void_p()
        check(library.texq_context_create(ctypes.byref(options), ctypes.byref(self._as_parameter_)))
        # Other threads may still be in a call when the interpreter exits.
        weakref.finalize(self, library.texq_context_destroy, self._as_parameter_).atexit = False

    def __reduce__(self) -> tuple[Callable[..., "Context"], tuple[object, ...]]:
        """A copy has threads of its own, but each process has one default context."""
        if default_context.cache_info().currsize and self is default_context():
            return default_context, ()
        return Context, self._arguments

    @property
    def backend(self) -> str:
        return str(library.texq_context_backend(self).decode())

    def release_scratch(self) -> None:
        """Frees the memory that it keeps between calls for the mips that they build."""
        library.texq_context_release_scratch(self)


@functools.cache
def default_context() -> Context:
    return Context()


def release_scratch() -> None:
    """Does so for the context that calls use when they are given none."""
    default_context().release_scratch()
