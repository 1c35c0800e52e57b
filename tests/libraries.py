"""Small libraries of our own, as logic files and compiled. A solution's tile tells which file it is from."""

import zlib

import msgpack

from gemmscope.engine import Shape
from support import dumped, logic_data, solution

TUNED = Shape(256, 128, 512)
OPERATION = "Contraction_l_Ailk_Bljk_Cijk_Dijk"
_ALWAYS = {"type": "TruePred"}


def write_logic(path, tile, kind, sizes=(TUNED,), *, cu_count=None, dialect="lite", architecture="gfx942", **problem):
    """For f16 NN, unless `problem` says otherwise."""
    rows = [[[each.m, each.n, each.batch, each.k], [0, 1.0]] for each in sizes]
    problem = {"HighPrecisionAccumulate": True} | ({"UseBias": 0} if dialect == "lite" else {}) | problem
    data = logic_data(
        [solution(MacroTile0=tile, GlobalSplitU=1, WorkGroup=[16, 16, 1])],
        rows,
        kind,
        dialect=dialect,
        problem=problem | {"IndicesBatch": [2]},  # A nested list makes it a block, as Tensile writes it.
        architecture={"Architecture": architecture, "CUCount": cu_count} if cu_count else architecture,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(dumped(data))


def pack(path, root, *, is_packed=False):
    content = msgpack.packb(root)
    path = path.with_name(path.name + ".zlib" * is_packed)
    path.write_bytes(zlib.compress(content) if is_packed else content)
    return path


def _all_of(**terms):
    return {"type": "And", "value": [{"type": name, "value": value} for name, value in terms.items()]}


def compiled_solution(index, tile, data_type, logic_index=0, predicates=(), **problem):
    name = f"Cijk_Ailk_Bljk_{'SB' if data_type == 'Float' else 'HHS_BH'}_MT{tile}x64x32_SN"
    types = {f"{role}Type": data_type for role in "abcd"}
    return {
        "index": index,
        "libraryLogicIndex": logic_index,
        "name": f"{name}_GSU1",
        "problemType": {"operationIdentifier": OPERATION, "highPrecisionAccumulate": data_type != "Float"}
        | types
        | problem,
        "hardwarePredicate": _ALWAYS,
        "problemPredicate": {"type": "And", "value": list(predicates)},
        "sizeMapping": {"macroTile": [tile, 64, 1], "depthU": 32, "workGroup": [16, 16, 1], "globalSplitU": 1},
    }


def matching(distance, rows):
    return {"type": "Matching", "distance": distance, "table": [{"key": key, "index": rows[key]} for key in rows]}


def problem_rows(*libraries, predicate=_ALWAYS):
    return {"type": "Problem", "rows": [{"predicate": predicate, "library": each} for each in libraries]}


def _install(folder, architecture, leaves, *, is_lazy, is_packed=False):
    """Each leaf is its file's stem, its hardware and problem predicates, its solutions and its tables."""
    folder.mkdir(exist_ok=True)
    rows, kept = [], []
    for stem, hardware, problem, solutions, tables in leaves:
        library = problem_rows(*tables)
        if is_lazy:
            pack(folder / f"{stem}.dat", {"solutions": solutions, "library": library}, is_packed=is_packed)
            library = {"type": "Placeholder", "value": stem}
        else:
            kept += solutions
        operations = {"type": "ProblemMap", "map": {OPERATION: problem_rows(problem_rows(library, predicate=problem))}}
        rows.append(
            {"predicate": {"type": "AMDGPU", "value": hardware} if hardware else _ALWAYS, "library": operations}
        )
    root = {"solutions": kept, "library": {"type": "Hardware", "rows": rows}}
    pack(folder / f"TensileLibrary_{'lazy_' * is_lazy}{architecture}.dat", root, is_packed=is_packed)
    return folder


def lite_install(folder, *, is_lazy=True, is_packed=False):
    """hipBLASLt's layout for gfx942, with an 80 CU table, a plain one, three with bias, and a block-scaled one."""

    def leaf(flags, solutions, tables, *, units=None, bias=0, inputs="Half", block=0):
        hardware = _all_of(Processor="gfx942", CUCount=units) if units else {"type": "Processor", "value": "gfx942"}
        problem = _all_of(
            TypesEqual=[inputs, inputs, "Half", "Half", inputs],
            HighPrecisionAccumulate=True,
            Activation="Hipblaslt_all" if bias else "None",
            UseBias=bias,
            UseE=False,
            StridedBatched=True,
            GroupedGemm=False,
            UseScaleAB="",
            F32XdlMathOp="Float",
            MXBlockA=block,
            MXBlockB=block,
        )
        own = {"aType": inputs, "bType": inputs, "computeInputType": inputs, "useBias": bias}
        own |= {"mxBlockA": block, "mxBlockB": block}
        solutions = [compiled_solution(index, tile, "Half", *rest, **own) for index, tile, *rest in solutions]
        stem = f"TensileLibrary_{flags}_{OPERATION}{f'_CU{units}' if units else ''}_gfx942"
        return stem, hardware, problem, solutions, tables

    exact = TUNED.m, TUNED.n, 1, TUNED.k
    even = [
        {"type": "BoundSizeMultiple", "index": -1, "value": 2},
        {"type": "GlobalSplitUCheckMinK", "value": [32, 1]},
        {"type": "WorkspaceCheck", "index": 0, "value": [4, 0, 1]},
    ]
    biased = [
        matching("Equality", {exact: 300}),
        matching("GridBased", {(1024, 1024, 640): 301, (1024, 1024, 4096): 302}),
        {"type": "FreeSize", "table": [{"index": 304}]},
    ]
    leaves = [
        leaf("HH_HH", [(100, 80)], [matching("Equality", {exact: 100})], units=80),
        leaf("HH_HH", [(200, 48)], [matching("Equality", {exact: 200})]),
        leaf("HH_HH_HA_Bias", [(300, 32), (301, 16, 0, even), (302, 24, 1), (303, 40, 2), (304, 56)], biased, bias=1),
        leaf("F8F8_HF8_MXA", [(400, 96)], [matching("GridBased", {(8, 8, 8): 400})], inputs="Float8", block=32),
    ]
    _install(folder, "gfx942", leaves, is_lazy=is_lazy, is_packed=is_packed)
    if is_lazy:
        firsts = {solutions[0]["index"]: stem for stem, _, _, solutions, _ in leaves}
        pack(folder / "TensileLiteLibrary_lazy_Mapping.dat", firsts, is_packed=is_packed)
    return folder


def classic_install(folder, *, is_lazy=True):
    """rocBLAS's layout for two GPUs, each with the same fallback after a table whose kernel needs M = 256."""
    problem = _all_of(TypesEqual=["Float"] * 4, HighPrecisionAccumulate=False)

    def leaf(architecture, index, tile, predicates=()):
        hardware = {"type": "Processor", "value": architecture} if architecture != "fallback" else None
        solutions = [compiled_solution(index, tile, "Float", 0, predicates)]
        tables = [matching("Euclidean", {(64, 64, 64): index})]
        return f"TensileLibrary_Type_SS_{OPERATION}_{architecture}", hardware, problem, solutions, tables

    for architecture, index, tile in (("gfx90a", 1, 16), ("gfx942", 2, 32)):
        own = leaf(architecture, index, tile, [{"type": "SizeEqual", "index": 0, "value": 256}])
        _install(folder, architecture, [own, leaf("fallback", 0, 8)], is_lazy=is_lazy)
    return folder
