"""The element types, by the short names that case names use."""

from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

DTYPES: dict[str, np.dtype[Any]] = {
    "f32": np.dtype(np.float32),
    "f16": np.dtype(np.float16),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "f64": np.dtype(np.float64),
    "i32": np.dtype(np.int32),
    "i64": np.dtype(np.int64),
    "i8": np.dtype(np.int8),
    "bool": np.dtype(np.bool_),
}
FLOATS = ("f32", "f16", "bf16", "f64")
INTEGERS = ("i32", "i64", "i8")


def float_info(dtype: str) -> Any:
    """NumPy's finfo, for bfloat16 too."""
    return ml_dtypes.finfo(DTYPES[dtype])  # type: ignore[no-untyped-call]


def widen(values: Array) -> Array:
    """The same values in long double, which holds every 64-bit integer on x86-64 and aarch64."""
    with np.errstate(invalid="ignore"):
        if values.dtype == DTYPES["bf16"]:
            values = values.astype(np.float32)
        return values.astype(np.longdouble)
