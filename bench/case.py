"""What one case is, and where its operands' elements lie."""

from dataclasses import dataclass

from bench.dtypes import DTYPES

SLICE_OFFSET = 3  # leaves the rows unaligned
SLICE_PADDING = 16


@dataclass(frozen=True)
class View:
    """A matrix in flat storage. Strides and offset count elements."""

    dtype: str
    shape: tuple[int, int]
    strides: tuple[int, int]
    offset: int = 0

    @classmethod
    def dense(cls, dtype: str, rows: int, columns: int) -> "View":
        return cls(dtype, (rows, columns), (columns, 1))

    @property
    def storage_shape(self) -> tuple[int, int]:
        """The dense matrix that this is a transpose or slice of."""
        major = 0 if self.strides[0] >= self.strides[1] else 1
        return self.shape[major], self.strides[major]

    @property
    def storage_bytes(self) -> int:
        rows, columns = self.storage_shape
        return rows * columns * DTYPES[self.dtype].itemsize


@dataclass(frozen=True)
class Case:
    """One call to time."""

    op: str
    dtypes: tuple[str, ...]  # of the inputs, then of the output
    log2_size: int
    threads: int
    layout: str = "contiguous"
    hostile: bool = False
    peers: bool = True  # false where only Foothill and the limit run

    @property
    def name(self) -> str:
        """Such as fmod/f32/transposed/2^17/1t."""
        dtypes = "-".join(self.dtypes) if self.layout == "mixed" else self.dtypes[0]
        variant = "hostile" if self.hostile else self.layout
        return f"{self.op}/{dtypes}/{variant}/{size_label(self.log2_size)}/{self.threads}t"

    @property
    def size(self) -> int:
        return 1 << self.log2_size

    @property
    def in_place(self) -> bool:
        return self.layout == "inplace"

    @property
    def out(self) -> View:
        rows = 1 << (self.log2_size // 2)
        return View.dense(self.dtypes[-1], rows, self.size // rows)

    @property
    def inputs(self) -> tuple[View, ...]:
        """Strided layouts apply to the first input, and broadcasts to the second."""
        shape = rows, columns = self.out.shape
        dtype = self.dtypes[0]
        first = {
            "transposed": View(dtype, shape, (1, rows)),
            "sliced": View(dtype, shape, (columns + SLICE_PADDING, 1), SLICE_OFFSET),
            "stepped": View(dtype, shape, (2 * columns, 2)),
        }.get(self.layout, View.dense(dtype, *shape))
        shape = {"row": (1, columns), "column": (rows, 1), "one": (1, 1)}.get(self.layout, shape)
        return first, *(View.dense(other, *shape) for other in self.dtypes[1:-1])

    @property
    def memcpy_bytes(self) -> int:
        """The size of a copy that reads and writes as many bytes in all."""
        full = [view for view in (*self.inputs, self.out) if view.shape == self.out.shape]
        return self.size * sum(DTYPES[view.dtype].itemsize for view in full) // 2


def size_label(log2_size: int) -> str:
    return str(1 << log2_size) if log2_size < 10 else f"2^{log2_size}"
