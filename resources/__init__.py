"""Data that ships with gemmscope."""

from pathlib import Path

FOLDER = Path(__file__).parent
SAMPLES = FOLDER / "samples"
SAMPLE_DESCRIPTIONS = {
    "synthetic-gfx942-bf16-TN.yaml": "hipBLASLt logic file\nMI300X, bf16, a grid of LLM sizes",
    "synthetic-gfx90a-f32-NN.yaml": "rocBLAS logic file\nMI210, f32, the nearest of scattered sizes",
    "synthetic-mali.mlgo": "MLGO heuristic trees\nMali-G77 and G710, to edit by drag and drop",
    "synthetic-encodings.mlir": "MLIR sparse encodings\nCSR, BSR, COO, 2:4 and CSF, drawn level by level",
    "cortex-m55.target": "TVM target\nA kernel's inner loop on Cortex-M55 and Cortex-M4",
    "synthetic-rules.td": "Enzyme BLAS rules\nThe derivatives of gemm, gemv, axpy and dot, to verify",
}
