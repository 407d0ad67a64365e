"""Padding with a tensor's own elements."""

from functools import partial
from itertools import product

from harness.cases import cases, gradients, wide
from torch.nn import functional

MODES = {"Reflection": "reflect", "Replication": "replicate"}
# For the last three axes of a tensor of [..., 4, 4, 5]. Some crop the whole middle away.
PADDINGS = (
    (4, 1, 0, 3, 2, 2),
    (0, 0, 0, 0, 0, 0),
    (-1, 3, 2, -3, -1, -1),
    (-6, 4, 3, -5, 1, 0),
    (2, 2, -2, 0, 3, 3),
)


@cases(*map("".join, product(MODES, ("Pad1d", "Pad2d", "Pad3d"), ("", "Backward"))))
def _(draw, name):
    kind, rest = name.split("Pad")
    axes = int(rest[0])
    longer = [(7, 0, 0, 5, 1, 4)] if kind == "Replication" else []
    for outer, sides in [*product([(2,), (2, 3)], [*PADDINGS, *longer]), ((0, 2), PADDINGS[0])]:
        x, padding = draw(*outer, *(4, 4, 5)[-axes:]), sides[: 2 * axes]
        pad = partial(functional.pad, pad=padding, mode=MODES[kind])
        given, padded = {"self": x, "padding": padding}, pad(wide(x))
        if name.endswith("Backward"):
            slopes = draw(*padded.shape)
            real = (lambda it: it.double()) if draw.is_integer else wide
            (result,) = gradients(pad, real(slopes), real(x))
            yield given | {"gradOutput": slopes}, result.long() if draw.is_integer else result
        else:
            yield given, padded
