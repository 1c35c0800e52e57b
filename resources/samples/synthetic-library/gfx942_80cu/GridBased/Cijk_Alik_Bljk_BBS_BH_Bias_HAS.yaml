# SYNTHETIC SAMPLE, written by scripts/make_samples.py.
# Its kernels were never built, and its picks and scores come from a cost model. Do not ship it in a library.
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- {Architecture: gfx942, CUCount: 80}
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
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT64x64x256_MI16x16x1_GSU1_ASEM1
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
    LdsNumBytes: 65536
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [4, 4]
    MacroTile0: 128
    MacroTile1: 128
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 1
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT128x128x128_MI16x16x1_GSU1_ASEM1
    SourceSwap: true
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 1]
    _GlobalAccumulation: null
    _WorkspaceSizePerElemC: 0
  - 1LDSBuffer: 1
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
    SolutionIndex: 2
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
    SolutionIndex: 3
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
    SolutionIndex: 4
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
    SolutionIndex: 5
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT256x256x64_MI16x16x1_GSU4_ASEM64
    SourceSwap: false
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 4]
    _GlobalAccumulation: MultipleBuffer
    _WorkspaceSizePerElemC: 4
  - 1LDSBuffer: 1
    AssertFree0ElementMultiple: 1
    AssertFree1ElementMultiple: 1
    AssertSummationElementMultiple: 64
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 8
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
    SolutionIndex: 6
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT256x256x64_MI16x16x1_GSU8_ASEM64
    SourceSwap: false
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 8]
    _GlobalAccumulation: MultipleBuffer
    _WorkspaceSizePerElemC: 4
- [2, 3, 0, 1]
- - - [1024, 256, 1, 1024]
    - [0, 46048.7]
  - - [1024, 1024, 1, 4096]
    - [5, 112819.9]
  - - [1024, 4096, 1, 16384]
    - [6, 145016.0]
  - - [4096, 256, 1, 1024]
    - [1, 83641.6]
  - - [4096, 1024, 1, 4096]
    - [4, 128764.6]
  - - [4096, 4096, 1, 16384]
    - [3, 134790.0]
  - - [8192, 256, 1, 1024]
    - [2, 99372.0]
  - - [8192, 1024, 1, 4096]
    - [5, 139164.3]
  - - [8192, 4096, 1, 16384]
    - [4, 150733.9]
  - - [32768, 256, 1, 1024]
    - [4, 120652.3]
  - - [32768, 1024, 1, 4096]
    - [4, 148671.9]
  - - [32768, 4096, 1, 16384]
    - [4, 162383.6]
- null
- null
- DeviceEfficiency
- GridBased
