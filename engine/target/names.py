"""Which names an exported function may have, so that its header compiles as C and C++ and its object links."""

import re

from ..plumbing.errors import InputError
from ..plumbing.words import shortened

_KEYWORDS = """
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield compl
    concept const const_cast consteval constexpr constinit continue contract_assert decltype default delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace new
    noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true try
    typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile while xor xor_eq
"""
_MATHEMATICS = """
    c?a?(?:sin|cos|tan)h? atan2 c?exp exp2 exp10 expm1 frexp ldexp ilogb c?log log10 log1p log2 logb modf scalbl?n cbrt
    [cf]abs hypot c?pow c?sqrt erfc? [lt]?gamma ceil floor nearbyint l{0,2}r(?:int|ound) roundeven trunc fmod remainder
    remquo copysign nan nextafter nexttoward fdim fmax fmin fma sincos carg cimag conj cproj creal [jy][01n]
"""
_LIBRARY = """
    abort l{0,2}abs l{0,2}div (?:aligned_|[cm]|re)alloc alloca free (?:at|quick_|at_quick_)?exit ato(?:f|i|ll?) bsearch
    qsort s?rand getenv system assert errno (?:set|long)jmp signal raise setlocale localeconv offsetof
    va_(?:arg|copy|end|start) mem(?:chr|cmp|c?cpy|move|set) bcmp bcopy bzero r?index ffs
    str(?:n?(?:cat|cmp|cpy|dup|len|casecmp)|r?chr|coll|c?spn|error|ftime|pbrk|str|to(?:[dfk]|ld|u?ll?)|xfrm)
    isw?(?:alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit) tow?(?:lower|upper)
    is(?:finite|inf|nan|normal) signbit fpclassify v?(?:f|s|sn)?w?(?:printf|scanf) f?(?:get|put)w?[cs] (?:get|put)char
    f(?:close|eof|error|flush|[gs]etpos|open|read|reopen|seek|tell|write) clearerr perror remove rename rewind setv?buf
    tmpfile tmpnam ungetc std(?:in|out|err) clock (?:asc|c|diff|gm|local|mk)?time open close read write fork
    FILE EOF NULL NAN INFINITY complex
"""
_TYPES_AND_LIMITS = r"""
    u?int\w*_t (?:s?size|ptrdiff|max_align|nullptr|wchar|wint|char8|char16|char32|float|double|time|clock|off)_t
    U?INT\w*_(?:MIN|MAX|WIDTH|C) (?:PTRDIFF|SIG_ATOMIC|SIZE|WCHAR|WINT)_(?:MIN|MAX|WIDTH)
"""


def _any_of(patterns: str) -> str:
    return f"(?:{'|'.join(patterns.split())})"


_TAKEN = {
    "is a keyword of C or C++": _any_of(_KEYWORDS),
    "is reserved for the compiler, as is any name that starts with _ or holds __": r"_\w*|\w*__\w*",
    "is reserved for the types and limits of the standard headers": _any_of(_TYPES_AND_LIMITS),
    "belongs to the C library": f"{_any_of(_MATHEMATICS)}[fl]?|{_any_of(_LIBRARY)}",
    "already has a meaning to C or C++ compilers": _any_of("main std linux unix i386 mips sparc sun WIN32 WIN64"),
}


def require_function_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise InputError(f"the function's name must be a C identifier, not {shortened(name)!r}")
    for reason, pattern in _TAKEN.items():
        if re.fullmatch(pattern, name):
            raise InputError(f"the function cannot be named {shortened(name)}, which {reason}; choose another name")
