"""What each library compares when it looks a call up in an override file."""

from collections.abc import Iterable, Iterator

from ..domain.clients import storage_of
from ..plumbing.errors import Problem
from ..plumbing.words import listed
from .entries import Entry

OVERRIDE_COLUMNS = """
    transA,transB,grouped_gemm,batch_count,m,n,k,alpha,lda,stride_a,beta,ldb,stride_b,ldc,stride_c,ldd,stride_d,a_type,
    b_type,c_type,d_type,compute_type,scaleA,scaleB,scaleC,scaleD,amaxD,activation_type,bias_vector,bias_type,
    rotating_buffer,hipblaslt-Gflops,hipblaslt-GB/s,us,solution_index,gcnArchName,CUs
""".replace(",", " ").split()
"""ROCm 6.4 writes these with no header."""
_MOST_NAMED = 4


def compute_type_in(form: str, name: str) -> str:
    """Only later hipBLASLt parses a faster mode of f32. The others key such a call as f32."""
    if form == "hipblaslt" and name in ("xf32", "f32_f16", "f32_bf16"):
        return name
    return name.removeprefix("x").partition("_")[0]


def _key(entry: Entry, form: str) -> tuple[object, ...]:
    kind = entry.kind
    transposes, compute = kind.transposes.replace("C", "T"), compute_type_in(form, kind.compute_type)
    key = entry.shape, transposes, kind.a_type, kind.output_type, compute
    if form.startswith("rocblas"):
        is_strided = has_strides(entry)
        storage = [each if is_strided else each.leading for each in storage_of(kind, entry.shape)[:3]]
        return *key, kind.call.beta, *storage
    return (*key, kind.b_type, kind.call.is_fnuz) if form == "hipblaslt" else key


def has_strides(entry: Entry) -> bool:
    """rocBLAS keys a strided call by its strides even if its batch is 1."""
    return entry.shape.batch > 1 or entry.kind.call.batch_gaps is not None


def collisions(entries: Iterable[Entry], form: str) -> Iterator[Problem]:
    """Find the rows that give one key different solutions. Each problem is at the last such row."""
    by_key: dict[object, list[Entry]] = {}
    for entry in entries:
        by_key.setdefault(_key(entry, form), []).append(entry)
    outcome = "only one is used" if form.startswith("rocblas") else "the last that can run wins"
    for alike in by_key.values():
        if len(distinct := {entry.global_index: entry for entry in alike}) > 1:
            named = [_described(entry) for entry in list(distinct.values())[:_MOST_NAMED]]
            others = [f"{len(distinct) - _MOST_NAMED:,} more"] if len(distinct) > _MOST_NAMED else []
            message = f"{alike[0].shape}: {listed(named + others)} collide on the override key; {outcome}"
            yield Problem("warning", "override-collision", message, alike[-1].line)


def _described(entry: Entry) -> str:
    return f"{', '.join(filter(None, [str(entry.kind), str(entry.kind.call)]))} (index {entry.global_index})"
