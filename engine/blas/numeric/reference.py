"""BLAS and LAPACK routines for real data, written from their definitions on NumPy views."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..routine import Routine
from ..tablegen.records import Dag, Record, SourcePlace

Array = np.ndarray
_Kernel = Callable[..., Any]
_FLAGS = {name: name for name in ("layout", "uplo", "trans", "diag", "side", "info")}
_TYPES = _FLAGS | {"transa": "trans", "transb": "trans", "part": "uplo"}
_TYPES |= dict.fromkeys(("alpha", "beta", "cfrom", "cto"), "fp")
_NOWHERE = SourcePlace(None, 0, 0)
_NO_RULE = Dag(Record("InactiveArg", frozenset(), {}, _NOWHERE), (), _NOWHERE)


class Reference(NamedTuple):
    signature: Routine
    kernel: _Kernel
    """The kernel takes the arguments other than layout, strides and info, with views for the arrays."""


ROUTINES: dict[str, Reference] = {}
STATEMENTS: dict[str, Reference] = {}
"""Enzyme's own helpers are found by the class of their operator."""
WITHOUT_REFERENCE = ("gbmv", "sbmv", "tbmv", "tbsv", "tpsv", "rot", "rotg", "rotm", "rotmg", "iamax", "iamin", "gemmt")
SOLVERS = ("trsv", "trsm", "trtrs", "potrf", "potrs")
"""These need a matrix that is far from singular."""


def _declared(text: str, name: str = "", table: dict[str, Reference] = ROUTINES) -> Callable[[_Kernel], _Kernel]:
    """`x:n` is an array and its extents: a matrix if in capitals, packed if `ap`. `!` marks one that is written."""

    def register(kernel: _Kernel) -> _Kernel:
        types: dict[str, str] = {}
        extents: dict[str, tuple[str, ...]] = {}
        mutable: list[str] = []
        for word in text.split():
            argument, _, sizes = word.removeprefix("!").partition(":")
            mutable += [argument] if word.startswith("!") else []
            extents |= {argument: tuple(sizes.split(","))} if sizes else {}
            if not sizes or argument == "ap":
                types[argument] = "ap" if sizes else _TYPES.get(argument, "len")
            elif argument.isupper():
                types |= {argument: "mldData", f"ld{argument.lower()}": "mldLD"}
            else:
                types |= {argument: "vincData", f"inc{argument}": "vincInc"}
        active = tuple(each for each, kind in types.items() if kind == "fp" or each in extents)
        called = name or kernel.__name__.removeprefix("_")
        table[called] = Reference(Routine(called, types, active, tuple(mutable), extents, _NO_RULE, _NOWHERE), kernel)
        return kernel

    return register


@lru_cache(maxsize=256)
def _part(uplo: str, shape: tuple[int, ...]) -> Array:
    rows, columns = np.indices(shape)
    return rows >= columns if uplo == "L" else rows <= columns if uplo == "U" else np.ones(shape, bool)


def _op(trans: str, a: Array) -> Array:
    return a if trans == "N" else a.T


def _symmetric(uplo: str, a: Array) -> Array:
    return np.where(_part(uplo, a.shape), a, a.T)


def _triangular(uplo: str, trans: str, diag: str, a: Array) -> Array:
    dense = np.where(_part(uplo, a.shape), a, 0.0)
    if diag == "U":
        np.fill_diagonal(dense, 1.0)
    return _op(trans, dense)


def _inverse(a: Array) -> Array:
    try:
        return np.linalg.inv(a)
    except np.linalg.LinAlgError:
        return np.full(a.shape, np.nan)


def _unpacked(uplo: str, n: int, ap: Array) -> Array:
    dense = np.zeros((n, n))
    dense.T[_part(uplo, dense.shape).T] = ap
    return dense


def _packed(uplo: str, dense: Array) -> Array:
    return dense.T[_part(uplo, dense.shape).T]


def _update(c: Array, beta: float, term: Array, uplo: str = "G") -> None:
    # With beta 0 the old contents are not read, so they may be uninitialised.
    np.copyto(c, term + beta * c if beta else term, where=uplo == "G" or _part(uplo, c.shape))


def _plus_transpose(a: Array) -> Array:
    return a + a.T


@_declared("n x:n y:n")
def _dot(n: int, x: Array, y: Array) -> float:
    return float(x @ y)


@_declared("n x:n")
def _nrm2(n: int, x: Array) -> float:
    return float(np.sqrt(x @ x))


@_declared("n x:n")
def _asum(n: int, x: Array) -> float:
    return np.abs(x).sum()


@_declared("n alpha !x:n")
def _scal(n: int, alpha: float, x: Array) -> None:
    x *= alpha


@_declared("n alpha x:n !y:n")
def _axpy(n: int, alpha: float, x: Array, y: Array) -> None:
    if alpha:
        y += alpha * x


@_declared("n x:n !y:n")
def _copy(n: int, x: Array, y: Array) -> None:
    y[:] = x


@_declared("n !x:n !y:n")
def _swap(n: int, x: Array, y: Array) -> None:
    x[:], y[:] = y.copy(), x.copy()


@_declared("layout trans m n alpha A:m,n x:trans,n,m beta !y:trans,m,n")
def _gemv(trans: str, m: int, n: int, alpha: float, a: Array, x: Array, beta: float, y: Array) -> None:
    if m and n:  # BLAS returns early, without scaling y.
        _update(y, beta, alpha * (_op(trans, a) @ x))


@_declared("layout uplo n alpha A:n,n x:n beta !y:n")
def _symv(uplo: str, n: int, alpha: float, a: Array, x: Array, beta: float, y: Array) -> None:
    _update(y, beta, alpha * (_symmetric(uplo, a) @ x))


@_declared("layout uplo n alpha ap:n x:n beta !y:n")
def _spmv(uplo: str, n: int, alpha: float, ap: Array, x: Array, beta: float, y: Array) -> None:
    _symv(uplo, n, alpha, _unpacked(uplo, n, ap), x, beta, y)


@_declared("layout uplo trans diag n A:n,n !x:n")
def _trmv(uplo: str, trans: str, diag: str, n: int, a: Array, x: Array) -> None:
    x[:] = _triangular(uplo, trans, diag, a) @ x


@_declared("layout uplo trans diag n A:n,n !x:n")
def _trsv(uplo: str, trans: str, diag: str, n: int, a: Array, x: Array) -> None:
    x[:] = _inverse(_triangular(uplo, trans, diag, a)) @ x


@_declared("layout uplo trans diag n ap:n !x:n")
def _tpmv(uplo: str, trans: str, diag: str, n: int, ap: Array, x: Array) -> None:
    _trmv(uplo, trans, diag, n, _unpacked(uplo, n, ap), x)


@_declared("layout m n alpha x:m y:n !A:m,n")
def _ger(m: int, n: int, alpha: float, x: Array, y: Array, a: Array) -> None:
    a += alpha * np.outer(x, y)


@_declared("layout uplo n alpha x:n !A:n,n")
def _syr(uplo: str, n: int, alpha: float, x: Array, a: Array) -> None:
    _update(a, 1.0, alpha * np.outer(x, x), uplo)


@_declared("layout uplo n alpha x:n y:n !A:n,n")
def _syr2(uplo: str, n: int, alpha: float, x: Array, y: Array, a: Array) -> None:
    _update(a, 1.0, alpha * _plus_transpose(np.outer(x, y)), uplo)


@_declared("layout uplo n alpha x:n !ap:n")
def _spr(uplo: str, n: int, alpha: float, x: Array, ap: Array) -> None:
    ap += alpha * _packed(uplo, np.outer(x, x))


@_declared("layout uplo n alpha x:n y:n !ap:n")
def _spr2(uplo: str, n: int, alpha: float, x: Array, y: Array, ap: Array) -> None:
    ap += alpha * _packed(uplo, _plus_transpose(np.outer(x, y)))


@_declared("layout transa transb m n k alpha A:transa,m,k B:transb,k,n beta !C:m,n")
def _gemm(ta: str, tb: str, m: int, n: int, k: int, alpha: float, a: Array, b: Array, beta: float, c: Array) -> None:
    _update(c, beta, alpha * (_op(ta, a) @ _op(tb, b)))


@_declared("layout side uplo m n alpha A:side,m,n B:m,n beta !C:m,n")
def _symm(side: str, uplo: str, m: int, n: int, alpha: float, a: Array, b: Array, beta: float, c: Array) -> None:
    _update(c, beta, alpha * _from_side(side, _symmetric(uplo, a), b))


def _from_side(side: str, a: Array, b: Array) -> Array:
    return a @ b if side == "L" else b @ a


@_declared("layout uplo trans n k alpha A:trans,n,k beta !C:n,n")
def _syrk(uplo: str, trans: str, n: int, k: int, alpha: float, a: Array, beta: float, c: Array) -> None:
    _update(c, beta, alpha * (_op(trans, a) @ _op(trans, a).T), uplo)


@_declared("layout uplo trans n k alpha A:trans,n,k B:trans,n,k beta !C:n,n")
def _syr2k(uplo: str, trans: str, n: int, k: int, alpha: float, a: Array, b: Array, beta: float, c: Array) -> None:
    _update(c, beta, alpha * _plus_transpose(_op(trans, a) @ _op(trans, b).T), uplo)


@_declared("layout side uplo trans diag m n alpha A:side,m,n !B:m,n")
def _trmm(side: str, uplo: str, trans: str, diag: str, m: int, n: int, alpha: float, a: Array, b: Array) -> None:
    b[:] = alpha * _from_side(side, _triangular(uplo, trans, diag, a), b)


@_declared("layout side uplo trans diag m n alpha A:side,m,n !B:m,n")
def _trsm(side: str, uplo: str, trans: str, diag: str, m: int, n: int, alpha: float, a: Array, b: Array) -> None:
    b[:] = alpha * _from_side(side, _inverse(_triangular(uplo, trans, diag, a)), b)


@_declared("layout uplo trans diag n nrhs A:n,n !B:n,nrhs info")
def _trtrs(uplo: str, trans: str, diag: str, n: int, nrhs: int, a: Array, b: Array) -> None:
    _trsm("L", uplo, trans, diag, n, nrhs, 1.0, a, b)


@_declared("layout uplo n !A:n,n info")
def _potrf(uplo: str, n: int, a: Array) -> None:
    try:
        lower = np.linalg.cholesky(_symmetric(uplo, a))
    except np.linalg.LinAlgError:
        lower = np.full(a.shape, np.nan)
    _update(a, 0.0, lower if uplo == "L" else lower.T, uplo)


@_declared("layout uplo n nrhs A:n,n !B:n,nrhs info")
def _potrs(uplo: str, n: int, nrhs: int, a: Array, b: Array) -> None:
    for trans in "NT" if uplo == "L" else "TN":
        _trtrs(uplo, trans, "N", n, nrhs, a, b)


@_declared("layout part m n A:m,n !B:m,n")
def _lacpy(part: str, m: int, n: int, a: Array, b: Array) -> None:
    _update(b, 0.0, a, part)


@_declared("layout part kl ku cfrom cto m n !A:m,n info")
def _lascl(part: str, kl: int, ku: int, cfrom: float, cto: float, m: int, n: int, a: Array) -> None:
    _update(a, 0.0, a * cto / cfrom, part)


@_declared("m n X:m,n Y:m,n", "FrobInnerProd", STATEMENTS)
def _inner_product(m: int, n: int, x: Array, y: Array) -> float:
    return (x * y).sum()


@_declared("uplo n alpha x:n y:n !ap:n", "DiagUpdateSPMV", STATEMENTS)
def _update_diagonal(uplo: str, n: int, alpha: float, x: Array, y: Array, ap: Array) -> None:
    ap -= alpha * _packed(uplo, np.diag(x * y))


@_declared("layout uplo !A:n,n n", "CopyLowerToUpper", STATEMENTS)
def _mirror(uplo: str, a: Array, n: int) -> None:
    a[:] = _symmetric(uplo, a)


@_declared("layout part m n !A:m,n !B:m,n", "MemcpyMatAdd", STATEMENTS)
def _move_and_add(part: str, m: int, n: int, a: Array, b: Array, *, clears: bool) -> None:
    _update(a, 1.0, b, part)
    if clears:
        _update(b, 0.0, np.zeros(b.shape), part)
