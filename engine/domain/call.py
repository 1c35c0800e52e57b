"""What a caller tells AMD's libraries besides a GEMM's sizes and types."""

from dataclasses import dataclass, replace

from ..plumbing.words import byte_size

MATRICES = "ABCD"


@dataclass(frozen=True, slots=True)
class Call:
    """None of this chooses a table, but a solution may be unusable because of it. None is the library's default."""

    library: str = ""
    """hipblaslt or rocblas, if the source says which was called."""
    alpha: float = 1
    beta: float = 0
    padding: tuple[int, ...] = (0, 0, 0, 0)
    """For A, B, C and D, how far the leading dimension exceeds the packed one. So a call holds for any size."""
    batch_gaps: tuple[int, ...] | None = None
    """For A, B, C and D, how far the batch stride exceeds the matrix. None is a call that gives no strides."""
    is_in_place: bool = True
    """Whether C and D are one buffer."""
    workspace_bytes: int | None = None
    allows_atomics: bool | None = None
    activation: str = ""
    bias_source: str = "d"
    bias_type: str = ""
    auxiliary_type: str = ""
    is_fnuz: bool = False
    """Whether the caller spelt its 8-bit floats as FNUZ."""

    def with_handle_of(self, other: "Call") -> "Call":
        """Fill in the workspace and atomics, which a program sets once for all its calls, from another call."""
        workspace = other.workspace_bytes if self.workspace_bytes is None else self.workspace_bytes
        atomics = other.allows_atomics if self.allows_atomics is None else self.allows_atomics
        return replace(self, workspace_bytes=workspace, allows_atomics=atomics)

    def __str__(self) -> str:
        """Only what is unusual is named."""
        padded = ", ".join(
            f"ld{name.lower()} +{extra}" for name, extra in zip(MATRICES, self.padding, strict=True) if extra
        )
        parts = {
            f"alpha {self.alpha:g}": self.alpha != 1,
            f"beta {self.beta:g}": self.beta != 0,
            padded: padded,
            "unpacked batches": any(self.batch_gaps or ()),
            self.activation: self.activation,
            f"bias of {self.bias_source.upper()}": self.bias_source != "d",
            f"{self.bias_type} bias": self.bias_type,
            f"workspace {byte_size(self.workspace_bytes or 0)}": self.workspace_bytes is not None,
            "atomics" if self.allows_atomics else "no atomics": self.allows_atomics is not None,
        }
        return ", ".join(words for words, applies in parts.items() if applies)
