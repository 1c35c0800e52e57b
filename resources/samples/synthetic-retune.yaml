# SYNTHETIC SAMPLE, written by scripts/make_samples.py.
# Its kernels were never built, and its picks and scores come from a cost model. Do not ship it in a library.
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- gfx942
- [Device 0049]
- Batched: true
  ComputeDataType: 0
  DataType: 7
  DestDataType: 7
  HighPrecisionAccumulate: true
  OperationType: GEMM
  StridedBatched: true
  TransposeA: true
  TransposeB: false
  UseBeta: true
  Activation: false
  UseBias: 0
- - 1LDSBuffer: 0
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 256
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 4
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 32768
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [1, 1]
    MIWaveTile: [1, 1]
    MacroTile0: 16
    MacroTile1: 16
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 64
    PrefetchGlobalRead: 1
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT16x16x256_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [16, 4, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 0
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 256
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 4
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 1]
    MIWaveTile: [1, 1]
    MacroTile0: 32
    MacroTile1: 16
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 128
    PrefetchGlobalRead: 1
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 1
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT32x16x256_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 4, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 0
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 256
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [1, 1]
    MacroTile0: 32
    MacroTile1: 32
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 1
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 2
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT32x32x256_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 256
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [2, 2]
    MacroTile0: 64
    MacroTile1: 64
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 3
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT64x64x256_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 256
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 4
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [2, 2]
    MacroTile0: 64
    MacroTile1: 64
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 4
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT64x64x256_MI16x16x1_GSU4_ASEM1
    SourceSwap: false
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 4]
    _GlobalAccumulation: MultipleBuffer
    _WorkspaceSizePerElemC: 4
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 128
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 40960
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [4, 1]
    MacroTile0: 128
    MacroTile1: 32
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 5
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT128x32x128_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 128
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [4, 2]
    MacroTile0: 128
    MacroTile1: 64
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 6
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_MT128x64x128_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 1
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
- [2, 3, 0, 1]
- - - [6144, 1, 1, 4096]
    - [1, 2847.4]
  - - [6144, 16, 1, 4096]
    - [2, 42117.1]
  - - [6144, 64, 1, 4096]
    - [3, 138429.7]
  - - [4096, 1, 1, 4096]
    - [0, 2469.1]
  - - [4096, 16, 1, 4096]
    - [2, 35860.1]
  - - [4096, 64, 1, 4096]
    - [2, 118774.5]
  - - [28672, 1, 1, 4096]
    - [5, 3531.8]
  - - [28672, 16, 1, 4096]
    - [5, 51234.1]
  - - [28672, 64, 1, 4096]
    - [6, 169828.6]
  - - [4096, 1, 1, 14336]
    - [0, 3097.3]
  - - [4096, 16, 1, 14336]
    - [0, 44312.5]
  - - [4096, 64, 1, 14336]
    - [4, 143874.2]
- null
- null
- DeviceEfficiency
- Equality
