"""Resizing, and sampling at the points of a grid."""

import math
import re
from functools import partial
from itertools import cycle, product

import torch
from harness.cases import FLAGS, cases, gradients, wide
from torch.nn import functional

EXTENTS = (10, 6, 3)
# Sizes, or else scales. At 1.7, a scale that was rounded to float would pick another element.
RESIZINGS = (
    [20, 12, 6],
    [3, 11, 3],
    [1, 1, 1],
    [10, 6, 3],
    [10, 2, 7],
    (1.7, 0.6, 2.5),
    (0.25, 1.5, 2 / 3),
)
SCALE_NAMES = {1: ["scales"], 2: ["scalesH", "scalesW"], 3: ["scalesD", "scalesH", "scalesW"]}
MODES = {
    "NearestExact": "nearest-exact",
    "Nearest": "nearest",
    "Linear": "linear",
    "Bilinear": "bilinear",
    "Trilinear": "trilinear",
    "Bicubic": "bicubic",
}
UPSAMPLINGS = """
    Nearest1dV2 Nearest2dV2 Nearest3d Nearest1dBackward Nearest2dBackward Nearest3dBackward
    NearestExact1d NearestExact2d NearestExact3d
    NearestExact1dBackward NearestExact2dBackward NearestExact3dBackward
    Linear1d Bilinear2d Trilinear3d Bicubic2d Bilinear2dAA Bicubic2dAA
    Linear1dBackward Bilinear2dBackwardV2 Trilinear3dBackward Bicubic2dBackward
    Bilinear2dAABackward Bicubic2dAAGrad
"""


def moved(resize, x):
    """PyTorch finds the nearest elements of a float tensor. These are the same, in any dtype."""
    extents = x.shape[2:]
    sources = resize(torch.arange(float(math.prod(extents))).view(1, 1, *extents))
    return x.flatten(2)[..., sources[0, 0].long()]


@cases(*(f"Upsample{it}" for it in UPSAMPLINGS.split()))
def _(draw, name):
    kind, axes = re.match(r"Upsample(\D+)(\d)", name).groups()
    axes, is_nearest = int(axes), "Nearest" in kind
    names = ["scaleL"] if name == "UpsampleNearest1dV2" else SCALE_NAMES[axes]
    batches = cycle((2, 1, 1, 1, 1, 1, 1, 1, 0))
    for target, aligns in product(RESIZINGS, (None,) if is_nearest else FLAGS):
        has_scales = isinstance(target, tuple)
        resize = partial(
            functional.interpolate,
            **{"scale_factor" if has_scales else "size": target[:axes]},
            mode=MODES[kind],
            align_corners=aligns,
            antialias="AA" in name,
        )
        resize = partial(moved, resize) if is_nearest else resize
        x = draw(next(batches), 2, *EXTENTS[:axes], special=is_nearest)
        result = resize(x if is_nearest else wide(x))
        given = dict(zip(names, target[:axes], strict=True)) if has_scales else {names[0]: -1}
        given |= {"outputSize": result.shape[2:]} | ({} if is_nearest else {"alignCorners": aligns})
        if "Backward" not in name and "Grad" not in name:
            yield given | {"self": x}, result
            continue
        dy = draw(*result.shape)
        yield given | {"gradOut": dy, "inputSize": x.shape}, gradients(resize, dy, x)


@cases("Resize")
def _(draw):
    for mode, scales in product(("nearest", "bilinear"), ([2, 3], [0.6, 0.6], [0.7, 1])):
        x = draw(2, 3, 10, 4)
        size = [int(10 * scales[0]), int(4 * scales[1])]
        result = functional.interpolate(wide(x), size, mode=mode)
        yield {"self": x, "scales": [1, 1, *scales], "mode": mode}, result


@cases("AffineGrid")
def _(draw):
    for size, aligns in product(
        ([2, 3, 4, 5], [1, 1, 1, 3], [2, 1, 3, 2, 4], [1, 2, 2, 1, 1]), FLAGS
    ):
        theta = draw(size[0], len(size) - 2, len(size) - 1)
        result = torch.affine_grid_generator(wide(theta), size, aligns)
        yield {"theta": theta, "size": size, "alignCorners": aligns}, result


@cases("GridSampler2D", "GridSampler3D", "GridSampler2DBackward", "GridSampler3DBackward")
def _(draw, name):
    axes = 3 if "3D" in name else 2
    masks = cycle([(True, True)] * 3 + [(True, False), (False, True)])
    shapes = cycle([(2, 3, 5, 4, 3)] * 4 + [(1, 2, 1, 2, 1), (2, 1, 4, 1, 2), (0, 2, 3, 3, 3)])
    for mode, padding, aligns in product(range(3 if axes == 2 else 2), range(3), FLAGS):
        x = draw(*next(shapes)[: axes + 2])
        grid = draw(len(x), *(3, 4, 2)[:axes], axes)
        grid[:, 0, 0], grid[:, 1, 0], grid[:, 2, 0] = -1, 1, 0
        modes = {"interpolationMode": mode, "paddingMode": padding, "alignCorners": aligns}
        sample = partial(
            getattr(torch, f"grid_sampler_{axes}d"),
            interpolation_mode=mode,
            padding_mode=padding,
            align_corners=aligns,
        )
        given = modes | {"input": x, "grid": grid}
        result = sample(wide(x), wide(grid))
        if not name.endswith("Backward"):
            yield given, result
            continue
        dy, mask = draw(*result.shape) / 4, next(masks)
        results = zip(gradients(sample, dy, x, grid), mask, strict=True)
        given |= {"gradOutput": dy, "outputMask": mask}
        yield given, tuple(it if is_wanted else None for it, is_wanted in results)
