"""What a frame's names mean: whose code it is, and how to say it briefly."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Callable, Sequence

from .symbols import Frame

_RUNTIME_OBJECT = (
    r"(?:lib(?:c|m|dl|rt|pthread|stdc\+\+|c\+\+|c\+\+abi|gcc_s|gfortran|quadmath|ifcore\w*|flang\w*"
    r"|jemalloc|tcmalloc\w*|mimalloc[-\w]*|tbbmalloc\w*)(?:-[\da-f.]+)?\.so"
    r"|ld-|ld\.so|vgpreload_|libmemmark)"
)
_CUDA_OBJECT = r"lib(?:cuda|cudart)[-.]"
_CUDA_FUNCTION = r"__cudart\d|libcudart_static_|cudart::|cudaMalloc|cudaHostAlloc|cuMem[A-Z]"
_STANDARD_FUNCTION = (
    r"(?:std|__gnu_cxx|__cxxabiv1)::|<?(?:alloc|core|hashbrown)::(?:alloc|raw|raw_vec|vec|boxed"
    r"|string|slice|str|sync|rc|fmt|iter|collections|map|borrow)\b|operator new|__rust_|__rdl_"
    r"|(?:__GI_)?_*(?:strn?dup|wcsdup|reallocarray)$|_gfortrani_x[mcr]"
)
# Inlined functions are often named without their namespace, so the file has to tell. Stock Massif
# gives only its base name.
_STANDARD_FILE = (
    r"/include/(?:[^/]+/)?c\+\+/|^/rustc/|(?:^|/)library/(?:alloc|core|std)/src/|rtld-malloc\.h$"
    r"|^(?:stl_\w+\.h|new_allocator\.h|alloc_traits\.h|allocated_ptr\.h|hashtable_policy\.h"
    r"|shared_ptr(?:_base)?\.h|unordered_(?:map|set)\.h|unique_ptr\.h|basic_string\.h|std_function\.h|raw_vec\.rs"
    r"|(?:vector|deque|list|basic_string)\.tcc)$"
)
# Base names that a user's file may have too, so that the function must also be the library's.
_SHARED_FILE_NAMES = ("allocator.h", "hashtable.h")
_RESERVED_FUNCTION = r"_[A-Z_]|allocate$|emplace<"
_BRACKET = r"operator ?(?:<=>|<<=?|>>=?|[<>]=?|->\*?|\(\))|->|\(anonymous namespace\)|[<>()]"


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def _without_arguments(function: str, template: str, parameters: str) -> str:
    """Replaces each outermost list of template arguments and of parameters."""
    pieces, depth, position = [], 0, 0
    for bracket in re.finditer(_BRACKET, function):
        if bracket[0] in ("<", "("):
            # A Rust name may open with `<Type as Trait>`, which is the name itself.
            if depth or bracket.start():
                if not depth:
                    pieces.append(function[position : bracket.start()])
                    position = bracket.start()
                depth += 1
        elif bracket[0] in (">", ")") and depth:
            depth -= 1
            if not depth:
                inside = function[position : bracket.end()]
                brief = template if bracket[0] == ">" else parameters
                pieces.append(inside if brief and len(inside) <= 16 else brief)
                position = bracket.end()
    return "".join(pieces) + function[position:]


def _without_return_type(function: str) -> str:
    """Demangled templates start with one. The arguments must have been shortened."""
    name = re.split(r"\boperator\b|\(anonymous|(?<=\S)[(<{]\w", function, maxsplit=1)[0]
    if function.startswith("<") or "(" not in function:
        return function
    return function[name.partition("(")[0].rstrip().rfind(" ") + 1 :]


@lru_cache(maxsize=None)
def short_name(function: str) -> str:
    """`void std::vector<T, A>::push_back(T const&, ...)` with its long brackets emptied."""
    if "<" not in function and "(" not in function:
        return function
    brief = _without_arguments(function, "<...>", "(...)")
    if "<" in brief:
        brief = _without_return_type(brief)
    return re.sub(r"__cxx11::|(?<=std::)__1::|\[abi:\w+\]| \[clone [.\w]+\]", "", brief)


def bare_name(function: str) -> str:
    """The qualified name alone, as someone would type it."""
    return _without_arguments(short_name(function), "", "").replace(" const", "")


def place(frame: Frame, full: bool = False) -> str:
    """`file:line`, or failing that the object."""
    if frame.file:
        file = frame.file if full else base_name(frame.file)
        return f"{file}:{frame.line}" if frame.line else file
    return f"in {frame.object if full else base_name(frame.object)}" if frame.object else ""


def function_name(frame: Frame, full: bool = False) -> str:
    if not frame.function:
        return f"0x{frame.address:X}"
    return frame.function if full else short_name(frame.function)


def describe(frame: Frame, full: bool = False) -> str:
    where = place(frame, full)
    return f"{function_name(frame, full)} ({where})" if where else function_name(frame, full)


@lru_cache(maxsize=None)
def is_runtime(owner: str, cuda: bool) -> bool:
    """Whether an object only allocates for others. The CUDA driver owns its heap blocks."""
    name = base_name(owner)
    return bool(re.match(_RUNTIME_OBJECT, name) or (cuda and re.match(_CUDA_OBJECT, name)))


def is_annotation(frame: Frame) -> bool:
    """Whether a frame is NVTX's own, on the way from the user's call to a marker."""
    return (
        short_name(frame.function).startswith("nvtx")
        or "libnvToolsExt" in frame.object
        or "/nvtx3/" in frame.file
    )


def allocator_test(patterns: Sequence[str], standard: bool, cuda: bool) -> Callable[[Frame], bool]:
    """Tells the frames to fold away from the inner end of a stack: those that `patterns` name, with
    Massif's `*` and `?`, and if `standard` the standard library's."""
    globs = [pattern.replace("[", "[[]") for pattern in patterns]

    def is_allocator(frame: Frame) -> bool:
        function = frame.function
        if globs:
            spellings = (function, short_name(function), bare_name(function))
            if any(fnmatchcase(name, glob) for name in spellings for glob in globs):
                return True
        if not standard:
            return False
        if cuda and (re.match(_CUDA_FUNCTION, function) or is_runtime(frame.object, cuda)):
            return True
        return bool(
            re.match(_STANDARD_FUNCTION, short_name(function))
            or re.search(_STANDARD_FILE, frame.file)
            or (frame.file in _SHARED_FILE_NAMES and re.match(_RESERVED_FUNCTION, function))
        )

    return is_allocator
