"""Lets Numba compile only what is too slow, or would overflow, as plain Python.

Compiling all of UMAP, EVoC and pynndescent takes minutes, and the tests give them few rows.
`make check` runs them as users do, wholly compiled.
"""

from inspect import isfunction

# The beginnings of the functions' full names.
COMPILED = (
    "evoc.node_embedding.",
    "umap.layouts.",
    "umap.utils.",
)


def apply():
    """Before any of those libraries is imported."""
    import numba
    import numba.typed.typedlist  # Numba's own functions stay as they are.

    jit = numba.jit

    def jit_or_leave(function_or_signature=None, **options):
        def decorate(function):
            if not f"{function.__module__}.{function.__name__}".startswith(COMPILED):
                return function
            # The libraries' own caches must not get these variants.
            return jit(function, **options | {"nopython": True, "parallel": False, "cache": False})

        return decorate(function_or_signature) if isfunction(function_or_signature) else decorate

    numba.jit = numba.njit = jit_or_leave
