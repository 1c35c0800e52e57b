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
  Activation: true
  UseBias: 1
  ActivationType: hipblaslt_all
- - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [4, 8]
    MacroTile0: 128
    MacroTile1: 256
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT128x256x64_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 64
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 57344
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [8, 6]
    MacroTile0: 256
    MacroTile1: 192
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 1
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT256x192x64_MI16x16x1_GSU1_ASEM64
    SourceSwap: true
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 64
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 1
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [8, 8]
    MacroTile0: 256
    MacroTile1: 256
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 2
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT256x256x64_MI16x16x1_GSU1_ASEM64
    SourceSwap: true
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 64
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 4
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [8, 8]
    MacroTile0: 256
    MacroTile1: 256
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 3
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT256x256x64_MI16x16x1_GSU4_ASEM64
    SourceSwap: false
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 4]
    _GlobalAccumulation: MultipleBuffer
    _WorkspaceSizePerElemC: 4
- [2, 3, 0, 1]
- - - [6144, 2048, 1, 4096]
    - [1, 489140.5]
  - - [6144, 8192, 1, 4096]
    - [2, 518562.1]
  - - [4096, 2048, 1, 4096]
    - [0, 440430.9]
  - - [4096, 8192, 1, 4096]
    - [2, 517182.1]
  - - [28672, 2048, 1, 4096]
    - [2, 602345.0]
  - - [28672, 8192, 1, 4096]
    - [2, 607018.4]
  - - [4096, 2048, 1, 14336]
    - [3, 502773.9]
  - - [4096, 8192, 1, 14336]
    - [2, 525827.5]
- null
- null
- DeviceEfficiency
- Equality
