"""What solution parameters mean, and which of them a tuning config may set."""

from collections.abc import Iterable

from .problem_type import Dialect


def _for_operands(name: str, meaning: str, operands: str = "AB") -> dict[str, str]:
    return {name + operand: meaning.format(operand) for operand in operands}


MEANINGS = {
    "MacroTile0": "Rows of the output (M) that one workgroup computes",
    "MacroTile1": "Columns of the output (N) that one workgroup computes",
    "DepthU": "How much of K one pass of the main loop consumes",
    "GlobalSplitU": "How many workgroups divide one tile's K between them",
    "MatrixInstruction": "The matrix instruction's m, n, k and blocks; empty for vector code",
    "MIWaveTile": "Instruction tiles that each wave computes, along M and N",
    "MIWaveGroup": "How the workgroup's waves are arranged, along M and N",
    "WorkGroup": "Threads along M, along N, and dividing K within the workgroup",
    "NumThreads": "Threads in a workgroup",
    "ThreadTile": "Outputs for each thread, when there is no matrix instruction",
    "WavefrontSize": "Lanes in a wave",
    "GlobalSplitUAlgorithm": "How split-K sums are joined: by atomics, by a second kernel, or in the same kernel",
    "StreamK": "If not 0, a fixed number of workgroups share out all the loop iterations",
    "WorkGroupMapping": "Tiles are visited in bands this wide, so that neighbours share the L2 cache",
    "WorkGroupMappingXCC": "Renumbers workgroups so that neighbouring tiles land on one chiplet",
    "StaggerU": "Workgroups start at up to this many different places in K, to use all memory channels",
    "StaggerUStride": "Bytes between those starting places",
    "StaggerUMapping": "Which workgroup index chooses the starting place",
    "PrefetchGlobalRead": "How many passes ahead global memory is read",
    "PrefetchLocalRead": "How many steps ahead LDS is read",
    "ScheduleIterAlg": "How the main loop is ordered; 3 puts memory work between matrix instructions",
    **_for_operands("GlobalReadVectorWidth", "Elements of {} in one global load"),
    **_for_operands("GlobalLoadVectorWidth", "Elements of {} in one global load"),
    "LocalReadVectorWidth": "Elements in one LDS read",
    **_for_operands("VectorWidth", "Neighbouring outputs that a thread holds, on {}'s side"),
    "StoreVectorWidth": "Elements in one global store",
    "DirectToLds": "Global loads go straight to LDS, not through registers",
    **_for_operands("DirectToVgpr", "{} is loaded straight to registers, not through LDS"),
    "1LDSBuffer": "Single-buffers LDS, which halves its size but adds waits",
    **_for_operands("LdsPad", "Elements added to {}'s rows in LDS to avoid bank conflicts"),
    **_for_operands("LdsBlockSizePerPad", "Bytes of {} between those pads"),
    "LdsNumBytes": "LDS that a workgroup takes, which limits how many fit on a CU",
    "LdsNumElements": "LDS that a workgroup takes, which limits how many fit on a CU",
    "TransposeLDS": "Stores tiles in LDS with K contiguous",
    "SourceSwap": "Exchanges the instruction's operands, so that stores are contiguous",
    **_for_operands("NonTemporal", "Cache policy for accesses to {}", "ABCD"),
    "AssertFree0ElementMultiple": "M must be a multiple of this",
    "AssertFree1ElementMultiple": "N must be a multiple of this",
    "AssertSummationElementMultiple": "K must be a multiple of this",
    "KernelLanguage": "Assembly, or Source for HIP",
    "CustomKernelName": "A handwritten kernel, whose own header overrides these values",
}
_RANK = {name: rank for rank, name in enumerate(MEANINGS)}


def main_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (_RANK.get(name, len(_RANK)), name.startswith("_"), name))


_TUNABLE_IN_BOTH = """
    1LDSBuffer AssertAIGreaterThanEqual AssertAILessThanEqual AssertFree0ElementMultiple AssertFree1ElementMultiple
    AssertSummationElementMultiple BufferLoad BufferStore ClusterLocalRead CustomKernelName DepthU DirectToVgprA
    DirectToVgprB ExpandPointerSwap GlobalReadPerMfma GlobalSplitU GlobalSplitUAlgorithm
    GlobalSplitUWorkGroupMappingRoundRobin GroupLoadStore InnerUnroll InterleaveAlpha KernelLanguage LdsBlockSizePerPadA
    LdsBlockSizePerPadB LdsPadA LdsPadB LocalReadVectorWidth LocalWritePerMfma MIArchVgpr MagicDivAlg MatrixInstruction
    MaxOccupancy NonTemporalA NonTemporalB NonTemporalC NonTemporalD NumElementsPerBatchStore NumLoadsCoalescedA
    NumLoadsCoalescedB OptNoLoadLoop PrefetchGlobalRead PrefetchLocalRead ScheduleGlobalRead ScheduleIterAlg
    ScheduleLocalWrite SourceSwap StaggerU StaggerUMapping StaggerUStride StorePriorityOpt StoreRemapVectorWidth
    StoreSyncOpt StoreVectorWidth StreamK StreamKAtomic StreamKXCCMapping SuppressNoLoadLoop ThreadTile TransposeLDS
    Use64bShadowLimit UseInstOffsetForGRO UseSgprForGRO VectorStore VectorWidthB WaveSeparateGlobalReadA
    WaveSeparateGlobalReadB WavefrontSize WorkGroup WorkGroupMapping
"""
_TUNABLE_IN_ONE = {
    "lite": """
        ActivationFuncCall ActivationFused ConvertAfterDS DirectToLds ForceDisableShadowInit GlobalReadVectorWidthA
        GlobalReadVectorWidthB GlobalSplitUCoalesced LdsPadMetadata NonTemporalE NonTemporalWS PreloadKernArgs
        UnrollLoopSwapGlobalReadOrder VectorWidthA WorkGroupMappingXCC WorkGroupMappingXCCGroup WorkGroupReduction
    """,
    "classic": """
        AssertAlphaValue AssertBetaValue AssertCEqualsD AssertSizeEqual AssertSizeGreaterThan AssertSizeLessThan
        AssertSizeMultiple AssertStrideAEqual AssertStrideBEqual AssertStrideCEqual AssertStrideDEqual AtomicAddC
        DepthULdsDivisor DirectToLdsA DirectToLdsB DisableVgprOverlapping EdgeType ExtraLatencyForLR ExtraMiLatencyLeft
        FractionalLoad GlobalLoadVectorWidthA GlobalLoadVectorWidthB GlobalReadVectorWidth GlobalSplitUAtomicAdd
        GlobalSplitUSummationAssignmentRoundRobin LocalDotLayout LoopDoWhile LoopTail MinKForGSU OptPreLoopVmcnt
        PersistentKernel PersistentKernelAlongBatch PrefetchAcrossPersistent PrefetchAcrossPersistentMode
        PreloadKernelArguments StoreCInUnroll StoreCInUnrollExact StoreCInUnrollInterval StoreCInUnrollPostLoop
        ThreadSeparateGlobalReadA ThreadSeparateGlobalReadB UnrollMemFence VectorAtomicWidth VectorWidth
        VgprForLocalReadPacking WorkGroupMappingType
    """,
}
_PROBLEM_KEYS_IN_BOTH = """
    OperationType DataType DestDataType ComputeDataType F32XdlMathOp HighPrecisionAccumulate TransposeA TransposeB
    ComplexConjugateA ComplexConjugateB UseBeta Batched StridedBatched StochasticRounding
"""
_PROBLEM_KEYS_IN_ONE = {
    "lite": """
        DataTypeA DataTypeB DataTypeE DataTypeAmaxD MacDataTypeA MacDataTypeB UseE Gradient UseBias BiasSrc
        BiasDataTypeList UseScaleAB UseScaleCD UseScaleAlphaVec Sparse GroupedGemm Activation ActivationType
        ActivationComputeDataType ActivationNoGuard OutputAmaxD SupportUserArgs SwizzleTensorA SwizzleTensorB
        MXBlockA MXBlockB DataTypeMXSA DataTypeMXSB
    """,
    "classic": "Fp16AltImpl Fp16AltImplRound",
}


_LOADS = ("NumLoads", "LSC", "LSP", "LVC", "LVP")
_TILE = (
    "MacroTile",
    "MIWaveTile",
    "MIBlock",
    "ThreadTile",
    "SubGroup",
    "NumThreads",
    "NumElementsPerThread",
    "Lds",
    *_LOADS,
)
DERIVED_FROM = {
    **dict.fromkeys(
        ("MatrixInstruction", "MIBlock", "MIWaveTile", "MIWaveGroup", "WorkGroup", "ThreadTile", "WavefrontSize"), _TILE
    ),
    **dict.fromkeys(
        ("1LDSBuffer", "PrefetchGlobalRead", "LdsPadA", "LdsPadB", "TransposeLDS", "DirectToLds"),
        ("LdsNum", "LdsOffset"),
    ),
    **dict.fromkeys(
        ("GlobalSplitU", "GlobalSplitUAlgorithm", "StreamK"),
        ("_GlobalAccumulation", "_WorkspaceSize", "WorkspaceCheck"),
    ),
    **{f"Global{verb}VectorWidth{side}": _LOADS for verb in ("Read", "Load") for side in ("", "A", "B")},
    "DepthU": ("_DepthU", "LoopUnroll", "LoopIters", "LdsNum", "LdsOffset", "_staggerStrideShift", *_LOADS),
    "StaggerUStride": ("_staggerStrideShift",),
}
"""For some parameters, how the names of those that follow from them start."""
VALUE_TYPES: dict[str, type] = {
    **dict.fromkeys(("SourceSwap", "MIArchVgpr", "StorePriorityOpt", "ExpandPointerSwap", "PreloadKernArgs"), bool),
    **dict.fromkeys(("DirectToLds", "DepthU", "GlobalSplitU", "WorkGroupMapping", "StaggerU"), int),
    "GlobalReadPerMfma": float,
    "CodeObjectVersion": str,
}
PROBLEM_VALUE_TYPES: dict[str, type] = dict.fromkeys(
    ("TransposeA", "TransposeB", "Activation", "UseBeta", "HighPrecisionAccumulate", "StridedBatched"), bool
)


def tunable(dialect: Dialect) -> set[str]:
    """The solution parameters that are inputs to the generator. It derives the rest."""
    return set((_TUNABLE_IN_BOTH + _TUNABLE_IN_ONE[dialect]).split())


def problem_inputs(dialect: Dialect) -> list[str]:
    return (_PROBLEM_KEYS_IN_BOTH + _PROBLEM_KEYS_IN_ONE[dialect]).split()
