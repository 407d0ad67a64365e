"""NumPy's ufuncs, with `out`."""

from functools import partial

import numpy as np

from bench.arena import Tensors
from bench.case import Case
from bench.dtypes import FLOATS, Array
from bench.libraries.base import Call, Interpreted


class NumPy(Interpreted):
    def version(self) -> str:
        return np.__version__

    def may_have(self, case: Case) -> bool:
        return "bf16" not in case.dtypes

    def bind(self, case: Case, tensors: Tensors) -> Call | None:
        np.seterr(all="ignore")
        out = tensors.out
        x = out if case.in_place else tensors.inputs[0]
        match case.op:
            case "sigmoid":
                return partial(_sigmoid, x, np.ones((), out.dtype), out)
            case "ceil":
                return partial(np.ceil, x, out)
            case "fmod" if case.layout == "mixed":  # else int32 with float would go to double
                return partial(np.fmod, x, tensors.inputs[1], out, dtype=out.dtype)
            case "fmod":
                return partial(np.fmod, x, tensors.inputs[1], out)
            case "eq":
                return partial(np.equal, x, np.array(tensors.scalar, x.dtype), out)
            case "isneginf" if case.dtypes[0] in FLOATS:  # one pass, where np.isneginf takes three
                return partial(np.equal, x, np.array(-np.inf, x.dtype), out)
            case "isneginf":
                return partial(np.isneginf, x, out)
        return None


def _sigmoid(x: Array, one: Array, out: Array) -> None:
    """NumPy has none, so this is the usual formula without its temporaries."""
    np.negative(x, out)
    np.exp(out, out)
    np.add(out, one, out)
    np.divide(one, out, out)
