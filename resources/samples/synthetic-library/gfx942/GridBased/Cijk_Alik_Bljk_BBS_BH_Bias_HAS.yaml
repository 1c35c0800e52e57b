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
- - 1LDSBuffer: 0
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
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT32x32x256_MI16x16x1_GSU1_ASEM1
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
    SolutionIndex: 1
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
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [2, 4]
    MacroTile0: 64
    MacroTile1: 128
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 2
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT64x128x128_MI16x16x1_GSU1_ASEM1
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
    DepthU: 128
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 8
    GlobalSplitUAlgorithm: MultipleBuffer
    KernelLanguage: Assembly
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveGroup: [2, 2]
    MIWaveTile: [2, 4]
    MacroTile0: 64
    MacroTile1: 128
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    PrefetchGlobalRead: 2
    PrefetchLocalRead: 1
    ScheduleIterAlg: 3
    SolutionIndex: 3
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT64x128x128_MI16x16x1_GSU8_ASEM1
    SourceSwap: false
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 8]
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
    SolutionIndex: 4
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
    DepthU: 128
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 4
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
    SolutionIndex: 5
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT128x128x128_MI16x16x1_GSU4_ASEM1
    SourceSwap: false
    StaggerU: 0
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 4]
    _GlobalAccumulation: MultipleBuffer
    _WorkspaceSizePerElemC: 4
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
    SolutionIndex: 6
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
    AssertSummationElementMultiple: 1
    BufferLoad: true
    BufferStore: true
    DepthU: 64
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    GlobalSplitU: 8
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
    SolutionIndex: 7
    SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_Bias_HAS_MT128x256x64_MI16x16x1_GSU8_ASEM1
    SourceSwap: false
    StaggerU: 32
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMapping: 8
    WorkspaceCheck: [4, 0, 8]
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
    SolutionIndex: 8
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
    SolutionIndex: 9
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
    SolutionIndex: 10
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
    SolutionIndex: 11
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
    - [0, 82255.4]
  - - [1024, 256, 1, 4096]
    - [0, 143024.6]
  - - [1024, 256, 1, 16384]
    - [3, 236203.2]
  - - [1024, 1024, 1, 1024]
    - [1, 182071.6]
  - - [1024, 1024, 1, 4096]
    - [5, 270575.0]
  - - [1024, 1024, 1, 16384]
    - [7, 376077.7]
  - - [1024, 4096, 1, 1024]
    - [4, 329383.4]
  - - [1024, 4096, 1, 4096]
    - [4, 397138.3]
  - - [1024, 4096, 1, 16384]
    - [10, 488897.0]
  - - [1024, 16384, 1, 1024]
    - [9, 459997.4]
  - - [1024, 16384, 1, 4096]
    - [9, 506752.4]
  - - [1024, 16384, 1, 16384]
    - [9, 519223.9]
  - - [4096, 256, 1, 1024]
    - [1, 176476.5]
  - - [4096, 256, 1, 4096]
    - [1, 251133.5]
  - - [4096, 256, 1, 16384]
    - [5, 338156.0]
  - - [4096, 1024, 1, 1024]
    - [4, 329383.4]
  - - [4096, 1024, 1, 4096]
    - [4, 397138.3]
  - - [4096, 1024, 1, 16384]
    - [10, 488897.0]
  - - [4096, 4096, 1, 1024]
    - [9, 468186.7]
  - - [4096, 4096, 1, 4096]
    - [9, 512850.8]
  - - [4096, 4096, 1, 16384]
    - [9, 524532.2]
  - - [4096, 16384, 1, 1024]
    - [8, 497749.5]
  - - [4096, 16384, 1, 4096]
    - [8, 530457.2]
  - - [4096, 16384, 1, 16384]
    - [8, 538595.9]
  - - [8192, 256, 1, 1024]
    - [2, 240326.0]
  - - [8192, 256, 1, 4096]
    - [2, 301916.2]
  - - [8192, 256, 1, 16384]
    - [11, 377745.3]
  - - [8192, 1024, 1, 1024]
    - [6, 390446.4]
  - - [8192, 1024, 1, 4096]
    - [6, 437418.4]
  - - [8192, 1024, 1, 16384]
    - [10, 501023.6]
  - - [8192, 4096, 1, 1024]
    - [9, 481557.0]
  - - [8192, 4096, 1, 4096]
    - [9, 517182.1]
  - - [8192, 4096, 1, 16384]
    - [9, 526260.5]
  - - [8192, 16384, 1, 1024]
    - [9, 558936.5]
  - - [8192, 16384, 1, 4096]
    - [9, 594130.8]
  - - [8192, 16384, 1, 16384]
    - [9, 602605.7]
  - - [32768, 256, 1, 1024]
    - [6, 347032.6]
  - - [32768, 256, 1, 4096]
    - [6, 391030.4]
  - - [32768, 256, 1, 16384]
    - [10, 439778.4]
  - - [32768, 1024, 1, 1024]
    - [9, 474134.3]
  - - [32768, 1024, 1, 4096]
    - [9, 512072.3]
  - - [32768, 1024, 1, 16384]
    - [9, 521943.2]
  - - [32768, 4096, 1, 1024]
    - [9, 557728.6]
  - - [32768, 4096, 1, 4096]
    - [9, 593563.0]
  - - [32768, 4096, 1, 16384]
    - [9, 602242.9]
  - - [32768, 16384, 1, 1024]
    - [9, 582947.5]
  - - [32768, 16384, 1, 4096]
    - [9, 617295.4]
  - - [32768, 16384, 1, 16384]
    - [9, 625360.3]
- null
- null
- DeviceEfficiency
- GridBased
