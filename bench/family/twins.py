"""What PyTorch calls each operator.

A twin takes the operator's inputs in the prototype's order, and `out`. It returns the result, which
it writes into `out` if that is a tensor and PyTorch has a way to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

Function = Callable[..., Any]
Range = tuple[float, float]

nn: Any = torch._C._nn
FORMS = ("none", "tanh")
UNIT = ((-0.999, 0.999),)
POSITIVE = ((0.01, 9.0),)
PROBABILITY = ((0.001, 0.999),)
DIVISION = ((-90.0, 90.0), (1.0, 9.0))
SHIFT = ((-90.0, 90.0), (0.0, 7.0))


@dataclass(frozen=True)
class Twin:
    function: Function
    # Values for the scalars and plain arguments. The benchmark takes the first.
    settings: tuple[tuple[Any, ...], ...] = ((),)
    ranges: tuple[Range, ...] = ((-4.0, 4.0),)  # of the tensors in turn; the last serves the rest
    halved: str = ""  # the input that has twice the elements along its last axis


def gradient(name: str) -> Function:
    """One of ATen's backward functions."""
    overloads = getattr(torch.ops.aten, name)

    def call(*arguments: Any, out: Tensor | None, **named: Any) -> Any:
        if out is None or "grad_input" not in overloads.overloads():
            return overloads(*arguments, **named)
        return overloads.grad_input(*arguments, **named, grad_input=out)

    return call


def by_autograd(forward: Function, x: Tensor, upstream: Tensor) -> Tensor:
    x = x.detach().requires_grad_()
    return torch.autograd.grad(forward(x), x, upstream)[0]


def fast_gelu(x: Tensor, out: Tensor | None = None) -> Tensor:
    return torch.mul(x, torch.sigmoid(1.702 * x), out=out)


def swiglu(x: Tensor, dim: int, out: Tensor | None = None) -> Tensor:
    a, b = x.chunk(2, dim)
    return torch.mul(functional.silu(a), b, out=out)


def geglu(x: Tensor, dim: int, form: int, left: bool, out: Tensor | None = None) -> Any:
    a, b = x.chunk(2, dim)[:: 1 if left else -1]
    activated = functional.gelu(a, approximate=FORMS[form])
    return torch.mul(activated, b, out=out), activated


def geglu_backward(upstream: Tensor, x: Tensor, gelu: Tensor, *settings: Any, out: Any) -> Tensor:
    dim, form, left = settings
    a, b = x.chunk(2, dim)[:: 1 if left else -1]
    of_gate = torch.ops.aten.gelu_backward(upstream * b, a, approximate=FORMS[form])
    return torch.cat([of_gate, upstream * gelu][:: 1 if left else -1], dim, out=out)


def swiglu_backward(upstream: Tensor, x: Tensor, dim: int, out: Tensor | None) -> Tensor:
    a, b = x.chunk(2, dim)
    of_gate = torch.ops.aten.silu_backward(upstream * b, a)
    return torch.cat([of_gate, upstream * functional.silu(a)], dim, out=out)


def clipped_swiglu(x: Tensor, *settings: Any, out: Tensor | None) -> Tensor:
    dim, alpha, limit, bias, interleaved = settings
    a, b = (x[..., ::2], x[..., 1::2]) if interleaved else x.chunk(2, dim)
    a = a.clamp(max=limit)
    return torch.mul(a * torch.sigmoid(alpha * a), b.clamp(-limit, limit) + bias, out=out)


def in_place(method: str) -> Function:
    return lambda x, *rest, out: getattr(x.clone() if out is None else out, method)(*rest)


def with_alpha(function: Function) -> Function:
    return lambda a, b, alpha, out: function(a, b, alpha=alpha, out=out)


def with_value(function: Function) -> Function:
    return lambda x, a, b, value, out: function(x, a, b, value=value, out=out)


def no_out(function: Function) -> Function:
    def call(*arguments: Any, out: Tensor | None) -> Any:
        return function(*arguments)

    return call


def cast(x: Tensor, dtype: torch.dtype, out: Tensor | None) -> Tensor:
    return x.to(dtype) if out is None else out.copy_(x)


def divide(a: Tensor, b: Any, mode: int, out: Tensor | None) -> Tensor:
    return torch.div(a, b, rounding_mode=(None, "trunc", "floor")[mode], out=out)


def subtract_from(a: Tensor, b: Any, alpha: float, out: Tensor | None) -> Tensor:
    minuend = b if isinstance(b, Tensor) else torch.tensor(b, dtype=a.dtype)  # on the host
    return torch.sub(minuend, a, alpha=alpha, out=out)


def add_relu(a: Tensor, b: Tensor, alpha: float, out: Tensor | None) -> Tensor:
    return torch.add(a, b, alpha=alpha, out=out).relu_()


def hardswish_backward(upstream: Tensor, x: Tensor, out: Tensor | None) -> Tensor:
    """The form of PyTorch 2.7 and earlier, which is on the slope at ±3."""
    if out is not None:  # being timed, where no input is ±3
        return gradient("hardswish_backward")(upstream, x, out=out)
    later = torch.ops.aten.hardswish_backward(upstream, x)
    return torch.where(x.abs() == 3, upstream * (x / 3 + 0.5), later)


def _same_names() -> dict[str, Twin]:
    """The operators whose twins need no adapting."""
    groups: list[tuple[str, dict[str, Any]]] = [
        (
            "Abs Asinh Atan Atan2 Ceil Complex Cos Cosh Erf Erfc Exp Exp2 Expm1 Floor Frac Gcd "
            "IsNegInf IsPosInf Lerp LogAddExp LogAddExp2 Maximum Minimum Mul Neg Polar Round "
            "Sigmoid Signbit Sin Sinc Sinh Tan Tanh Trunc",
            {},
        ),
        ("Acos Asin Atanh Erfinv", {"ranges": UNIT}),
        ("Log Log10 Log1p Log2 Reciprocal Rsqrt Sqrt", {"ranges": POSITIVE}),
        ("Acosh", {"ranges": ((1.0, 9.0),)}),
        ("Div", {"ranges": DIVISION}),
    ]
    twins = {
        name: Twin(getattr(torch, name.lower()), **options)
        for names, options in groups
        for name in names.split()
    }
    twins["Sign"] = Twin(torch.sgn)
    for name in ("Eq", "Ge", "Gt", "Le", "Lt", "Ne"):
        twins[f"{name}Tensor"] = Twin(getattr(torch, name.lower()))
        twins[f"{name}Scalar"] = Twin(getattr(torch, name.lower()), ((1.5,), (3,)))
    for name in ("And", "Or", "Xor"):
        twins[f"Bitwise{name}Tensor"] = Twin(getattr(torch, f"bitwise_{name.lower()}"))
        twins[f"Bitwise{name}Scalar"] = Twin(getattr(torch, f"bitwise_{name.lower()}"), ((5,),))
        twins[f"Logical{name}"] = Twin(getattr(torch, f"logical_{name.lower()}"))
    return twins


ALPHA = ((1,), (2,), (0.75,))
OTHER_AND_ALPHA = ((3, 1), (1.5, 2))
SCALAR = ((1.5,), (3,))
BOUNDS = ((-1.5, 2.5), (1, 3))
LAMBDA = ((0.5,),)
SOFTNESS = ((1, 20), (0.5, 1))
LAST_AXIS = ((-1,),)
SIDES = ((-1, 0, True), (-1, 1, False))

TWINS = _same_names() | {
    "Add": Twin(with_alpha(torch.add), ALPHA),
    "AddRelu": Twin(add_relu, ALPHA),
    "AddV3": Twin(with_alpha(torch.add), OTHER_AND_ALPHA),
    "Addcdiv": Twin(with_value(torch.addcdiv), ALPHA, ((-4, 4), *DIVISION)),
    "Addcmul": Twin(with_value(torch.addcmul), ALPHA),
    "Adds": Twin(with_alpha(torch.add), OTHER_AND_ALPHA),
    "AngleV2": Twin(torch.angle),
    "BitwiseNot": Twin(torch.bitwise_not),
    "Cast": Twin(cast, ((torch.float16,), (torch.float32,), (torch.int32,), (torch.bool,))),
    "Celu": Twin(
        lambda x, alpha, out: (
            functional.celu(x, alpha) if out is None else nn.elu(x, alpha, 1, 1 / alpha, out=out)
        ),
        ((1.5,),),
    ),
    "Clamp": Twin(torch.clamp, (*BOUNDS, (None, 2), (2, None))),
    "ClampMax": Twin(torch.clamp_max, SCALAR),
    "ClampMaxTensor": Twin(torch.clamp_max),
    "ClampMin": Twin(torch.clamp_min, SCALAR),
    "ClampMinTensor": Twin(torch.clamp_min),
    "ClampTensor": Twin(torch.clamp),
    "ClippedSwiglu": Twin(
        clipped_swiglu, ((-1, 1.702, 3.0, 1.0, False), (-1, 1.702, 3.0, 1.0, True)), halved="x"
    ),
    "DivMod": Twin(divide, ((1,), (0,), (2,)), DIVISION),
    "DivMods": Twin(divide, ((3, 1), (3, 0), (-1.5, 2)), DIVISION),
    "Divs": Twin(torch.div, SCALAR),
    "Elu": Twin(nn.elu, ((1, 1, 1), (1.5, 1.25, 0.5))),
    "EluBackward": Twin(
        gradient("elu_backward"), ((1.5, 1.25, 0.5, False), (1.5, 1.25, 0.5, True))
    ),
    "FastGelu": Twin(fast_gelu),
    "FastGeluBackward": Twin(
        lambda g, x, out: (
            by_autograd(fast_gelu, x, g)
            if out is None
            else gradient("silu_backward")(g, 1.702 * x, out=out)
        )
    ),
    "FloorDivide": Twin(torch.floor_divide, ranges=DIVISION),
    "FloorDivides": Twin(torch.floor_divide, SCALAR, DIVISION),
    "FmodScalar": Twin(torch.fmod, SCALAR, DIVISION),
    "FmodTensor": Twin(torch.fmod, ranges=DIVISION),
    "GeGluV3": Twin(geglu, SIDES, halved="self"),
    "GeGluV3Backward": Twin(geglu_backward, SIDES, halved="self"),
    "Gelu": Twin(lambda x, out: nn.gelu(x, approximate="tanh", out=out)),
    "GeluBackward": Twin(
        lambda g, x, out: gradient("gelu_backward")(g, x, approximate="tanh", out=out)
    ),
    "GeluBackwardV2": Twin(
        lambda g, x, form, out: gradient("gelu_backward")(g, x, approximate=form, out=out),
        (("tanh",), ("none",)),
    ),
    "GeluMul": Twin(
        lambda x, form, out: geglu(x, -1, FORMS.index(form), True, out)[0],
        (("none",), ("tanh",)),
        halved="input",
    ),
    "GeluV2": Twin(lambda x, form, out: nn.gelu(x, approximate=FORMS[form], out=out), ((1,), (0,))),
    "Glu": Twin(nn.glu, LAST_AXIS, halved="self"),
    "GluBackward": Twin(gradient("glu_backward"), LAST_AXIS, halved="self"),
    "Hardshrink": Twin(torch.hardshrink, LAMBDA),
    "HardshrinkBackward": Twin(gradient("hardshrink_backward"), LAMBDA),
    "Hardsigmoid": Twin(nn.hardsigmoid),
    "HardsigmoidBackward": Twin(gradient("hardsigmoid_backward")),
    "Hardswish": Twin(nn.hardswish),
    "HardswishBackward": Twin(hardswish_backward),
    "HardswishBackwardV2": Twin(gradient("hardswish_backward")),
    "Hardtanh": Twin(nn.hardtanh, BOUNDS),
    "HardtanhBackward": Twin(gradient("hardtanh_backward"), BOUNDS),
    "InplaceCopy": Twin(in_place("copy_")),
    "InplaceFillScalar": Twin(in_place("fill_"), SCALAR),
    "InplaceFillTensor": Twin(in_place("fill_")),
    "InplaceMaskedFillScalar": Twin(in_place("masked_fill_"), SCALAR),
    "InplaceMaskedFillTensor": Twin(in_place("masked_fill_")),
    "InplaceOne": Twin(lambda x, out: in_place("fill_")(x, 1, out=out)),
    "InplaceZero": Twin(in_place("zero_")),
    "IsClose": Twin(no_out(torch.isclose), ((0.25, 0.5, False), (0.0, 0.0, True))),
    "IsFinite": Twin(no_out(torch.isfinite)),
    "LeakyRelu": Twin(nn.leaky_relu, ((0.01,),)),
    "LeakyReluBackward": Twin(gradient("leaky_relu_backward"), ((0.01, False), (0.5, True))),
    "LeftShift": Twin(torch.bitwise_left_shift, ranges=SHIFT),
    "LeftShifts": Twin(torch.bitwise_left_shift, ((3,), (70,)), SHIFT),
    "Lerps": Twin(torch.lerp, ((0.25,), (0.75,))),
    "LogSigmoid": Twin(nn.log_sigmoid),
    "LogSigmoidBackward": Twin(
        lambda g, x, out: (
            by_autograd(functional.logsigmoid, x, g)
            if out is None
            else gradient("log_sigmoid_backward")(g, x, x, out=out)
        )
    ),
    "LogSigmoidForward": Twin(nn.log_sigmoid),
    "LogicalNot": Twin(torch.logical_not),
    "Logit": Twin(
        lambda x, eps, out: torch.logit(x, eps if eps >= 0 else None, out=out),
        ((-1.0,), (0.125,)),
        PROBABILITY,
    ),
    "LogitGrad": Twin(
        lambda x, g, eps, out: gradient("logit_backward")(g, x, eps if eps >= 0 else None, out=out),
        ((-1.0,), (0.125,)),
        PROBABILITY,
    ),
    "Mish": Twin(nn.mish),
    "MishBackward": Twin(gradient("mish_backward")),
    "Muls": Twin(torch.mul, SCALAR),
    "NanToNum": Twin(torch.nan_to_num, ((0.5, 99.0, -7.0),)),
    "PowScalarTensor": Twin(torch.pow, SCALAR),
    "PowTensorScalar": Twin(torch.pow, ((2,), (3,), (0.5,), (-0.5,), (-1.0,), (1.7,)), POSITIVE),
    "PowTensorTensor": Twin(torch.pow, ranges=(*POSITIVE, (-3, 3))),
    "Prelu": Twin(no_out(functional.prelu)),
    "Relu": Twin(lambda x, out: torch.relu(x) if out is None else torch.clamp_min(x, 0, out=out)),
    "RemainderScalarTensor": Twin(no_out(torch.remainder), ((70,), (-7.5,)), DIVISION[1:]),
    "RemainderTensorScalar": Twin(torch.remainder, SCALAR, DIVISION),
    "RemainderTensorTensor": Twin(torch.remainder, ranges=DIVISION),
    "RightShift": Twin(torch.bitwise_right_shift, ranges=SHIFT),
    "RoundDecimals": Twin(
        lambda x, decimals, out: torch.round(x, decimals=decimals, out=out),
        ((1,), (-1,), (0,)),
        DIVISION,
    ),
    "Rsub": Twin(subtract_from, ALPHA),
    "Rsubs": Twin(
        lambda a, b, alpha, out: (
            torch.rsub(a, b, alpha) if out is None else subtract_from(a, b, alpha, out)
        ),
        OTHER_AND_ALPHA,
    ),
    "SWhere": Twin(torch.where),
    "SigmoidBackward": Twin(gradient("sigmoid_backward")),
    "Silu": Twin(nn.silu),
    "SiluBackward": Twin(gradient("silu_backward")),
    "Softplus": Twin(nn.softplus, SOFTNESS),
    "SoftplusBackward": Twin(gradient("softplus_backward"), SOFTNESS),
    "Softshrink": Twin(nn.softshrink, LAMBDA),
    "SoftshrinkBackward": Twin(gradient("softshrink_backward"), LAMBDA),
    "Sub": Twin(with_alpha(torch.sub), ALPHA),
    "Subs": Twin(with_alpha(torch.sub), OTHER_AND_ALPHA),
    "SwiGlu": Twin(swiglu, LAST_AXIS, halved="x"),
    "SwiGluGrad": Twin(
        lambda g, x, dim, out: (
            by_autograd(lambda v: swiglu(v, dim), x, g)
            if out is None
            else swiglu_backward(g, x, dim, out)
        ),
        LAST_AXIS,
        halved="x",
    ),
    "TanhBackward": Twin(gradient("tanh_backward")),
    "Threshold": Twin(torch.threshold, BOUNDS),
    "ThresholdBackward": Twin(gradient("threshold_backward"), ((0,), (1.5,))),
    "XLogYScalarOther": Twin(torch.xlogy, SCALAR),
    "XLogYScalarSelf": Twin(torch.xlogy, SCALAR, POSITIVE),
    "XLogYTensor": Twin(torch.xlogy, ranges=POSITIVE),
}


def twin_of(name: str) -> Twin:
    """An in-place form shares its twin, and gives it `selfRef` as `out`."""
    short = name.removeprefix("aclnn")
    return TWINS.get(short) or TWINS[short.removeprefix("Inplace")]
