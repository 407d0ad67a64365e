"""Attention."""

import math
from itertools import accumulate, cycle, product

import torch
from harness.cases import FLAGS, cases, gradients, packed_bits, wide
from torch.nn import functional

FROM_BNSD = {
    "BNSD": lambda x: x,
    "BSND": lambda x: x.transpose(1, 2),
    "BSH": lambda x: x.transpose(1, 2).flatten(2),
}
TRAINING_LAYOUTS = FROM_BNSD | {"SBH": lambda x: x.permute(2, 0, 1, 3).flatten(2)}


@cases("FusedInferAttentionScoreV2")
def _(draw):
    everything = torch.ones(5, 9, dtype=torch.bool)
    mask = torch.rand(2, 1, 5, 9) < 0.3
    mask[0, 0, 1] = True
    rules = (
        ({}, everything),
        ({"attenMask": mask, "sparseMode": 1}, ~mask),
        ({"attenMask": mask, "preTokens": 1, "nextTokens": 2}, ~mask & everything.tril(2).triu(-1)),
        ({"sparseMode": 2}, everything.tril()),
        ({"sparseMode": 3}, everything.tril(4)),
        ({"sparseMode": 4, "preTokens": 2, "nextTokens": 1}, everything.tril(5).triu(2)),
        ({"actualSeqLengthsKv": [9, 4]}, torch.arange(9) < torch.tensor([9, 4]).view(2, 1, 1, 1)),
    )
    for (rule, seen), layout, shifted in product(rules, (*FROM_BNSD, "BNSD_BSND"), FLAGS):
        q, k, v, shift = draw(2, 6, 5, 8), draw(2, 2, 9, 8), draw(2, 2, 9, 4), draw(1, 6, 5, 9)
        bias = torch.where(seen, wide(shift) * shifted, -math.inf)
        out = functional.scaled_dot_product_attention(
            wide(q), wide(k), wide(v), bias, scale=0.3, enable_gqa=True
        )
        lse = (0.3 * wide(q) @ wide(k).repeat_interleave(3, 1).mT + bias).logsumexp(-1, True)
        arrange = FROM_BNSD[layout[:4]]
        given = {"query": arrange(q), "key": [arrange(k)], "value": [arrange(v)]}
        given |= {"pseShift": shift if shifted else None, "scaleValue": 0.3, "inputLayout": layout}
        given |= {"numHeads": 6, "numKeyValueHeads": 2, "softmaxLseFlag": True}
        yield given | rule | {"softmaxLse": torch.float32}, (FROM_BNSD[layout[-4:]](out), lse)


# Only its shape is checked, so one element stands for all.
TRIANGLE = {"attenMaskOptional": torch.ones((), dtype=torch.bool).expand(2048, 2048)}


def attended(q, k, v, shift, seen, kept):
    """The result, and the largest score and the sum of each softmax, eight times."""
    k, v = (it.repeat_interleave(q.shape[-3] // k.shape[-3], -3) for it in (k, v))
    scores = torch.where(seen, 0.3 * (q @ k.mT + shift), -math.inf)
    peak = functional.pad(scores.detach(), (0, 1), value=-math.inf).amax(-1, True)
    powers = (scores - peak.nan_to_num(neginf=0)).exp()
    total = powers.sum(-1, True)
    out = (powers / total.where(total > 0, 1) * kept) @ v
    return out, *(it.detach().expand(*it.shape[:-1], 8) for it in (peak, total))


def training_rules(queries, keys):
    """Each is the arguments, and the keys that each query then sees."""
    everything, corner = torch.ones(queries, keys, dtype=torch.bool), keys - queries
    mask = torch.rand(2, 1, queries, keys) < 0.3
    mask[0, 0, 0] = True
    masked, window = {"attenMaskOptional": mask}, {"preTokens": 20, "nextTokens": 1}
    return (
        ({"sparseMode": 2}, everything),
        (masked | {"sparseMode": 1}, ~mask),
        (masked | window, ~mask & everything.tril(1).triu(-20)),
        (TRIANGLE | {"sparseMode": 2}, everything.tril()),
        (TRIANGLE | {"sparseMode": 3}, everything.tril(corner)),
        (TRIANGLE | window | {"sparseMode": 4}, everything.tril(corner + 1).triu(corner - 20)),
    )


@cases("FlashAttentionScore", "FlashAttentionScoreGrad")
def _(draw, name):
    layouts = cycle((*TRAINING_LAYOUTS, "BNSD"))
    # The last sizes span several tiles, and end inside one.
    sizes = ((5, 9, 6, 2), (1, 3, 2, 2), (7, 2, 3, 1), (150, 301, 2, 1))
    for (queries, keys, heads, key_heads), shifted, keep in product(sizes, FLAGS, (1, 0.75)):
        for rule, seen in training_rules(queries, keys):
            q, dy = draw(2, heads, queries, 8), draw(2, heads, queries, 4) / 4
            k, v = draw(2, key_heads, keys, 8), draw(2, key_heads, keys, 4)
            shift, kept = draw(1, heads, queries, keys), torch.rand(2, heads, queries, keys) < keep

            leaves = [wide(it).requires_grad_() for it in (q, k, v, shift)]
            out, peak, total = attended(
                *leaves[:3], leaves[3] * shifted, seen, kept.double() / keep
            )

            layout = next(layouts)
            arrange = TRAINING_LAYOUTS[layout]
            given = rule | {"query": arrange(q), "key": arrange(k), "value": arrange(v)}
            given |= {"realShiftOptional": shift if shifted else None, "scaleValue": 0.3}
            given |= {"dropMaskOptional": packed_bits(kept) if keep < 1 else None, "keepProb": keep}
            given |= {"headNum": heads, "inputLayout": layout}
            if name == "FlashAttentionScore":
                given |= {"softmaxMaxOut": torch.float32, "softmaxSumOut": torch.float32}
                yield given, (peak, total, None, arrange(out.detach()))
                continue
            *slopes, of_shift = torch.autograd.grad(out, leaves, wide(dy))
            given |= {"dy": arrange(dy), "attentionIn": arrange(out.detach()).float()}
            given |= {"softmaxMax": peak.float(), "softmaxSum": total.float()}
            yield given, (*map(arrange, slopes), of_shift if shifted else None)


def seen_in_sequence(mode, mask, queries, keys):
    everything, corner = torch.ones(queries, keys, dtype=torch.bool), keys - queries
    if mode in (0, 1):
        return ~mask[:queries, :keys] & (everything if mode else everything.tril(1).triu(-3))
    if mode == 4:
        return everything.tril(corner + 1).triu(corner - 3)
    return everything.tril({None: keys, 2: 0, 3: corner}[mode])


PACKED = ("FlashAttentionVarLenScore", "FlashAttentionUnpaddingScoreGrad")


@cases(*PACKED, *(f"{name}V4" for name in PACKED))
def _(draw, name):
    lengths = ((3, 5), (2, 2), (2, 2), (0, 3), (4, 0), (7, 1), (3, 6), (3, 6))
    totals = [list(accumulate(it)) for it in zip(*lengths, strict=True)]
    mask, by_token = torch.rand(7, 6) < 0.3, name.endswith("V4")
    settings = cycle(((1, 0), (0.75, 2))[:: -1 if by_token else 1])
    for mode, (keep, spare) in zip((None, 0, 1, 2, 3, 4, 7, 8), settings, strict=False):
        modes = {7: [3] * 7 + [4], 8: [4] + [2] * 7}.get(mode, [mode] * 8)
        queries, keys = (it[-1] + spare for it in totals)
        q, dy, k, v = draw(queries, 3, 8), draw(queries, 3, 4), draw(keys, 1, 8), draw(keys, 1, 4)
        leaves = [wide(it).requires_grad_() for it in (q, k, v)]
        kept = [torch.rand(3, *it) < keep for it in lengths]
        seen = [seen_in_sequence(it, mask, *n) for it, n in zip(modes, lengths, strict=True)]
        # The spare tokens are in no sequence.
        seen.append(torch.zeros(spare, spare, dtype=torch.bool))
        factors = [it.double() / keep for it in kept] + [1]
        parts = [it.transpose(0, 1).tensor_split(totals[i > 0], 1) for i, it in enumerate(leaves)]
        results = map(attended, *parts, [0] * len(seen), seen, factors)
        outs, *statistics = zip(*results, strict=True)
        out = torch.cat(outs, 1).transpose(0, 1)
        peak, total = (
            torch.cat([(it.transpose(0, 1) if by_token else it).flatten() for it in each])
            for each in statistics
        )
        peak, total = peak.view(-1, 3, 8), total.view(-1, 3, 8)

        given = {"query": q, "key": k, "value": v, "scaleValue": 0.3, "keepProb": keep}
        given |= {"headNum": 3, "inputLayout": "TND", "preTokens": 3, "nextTokens": 1}
        given["actualSeqQLenOptional"] = totals[0] + [0] * spare
        given["actualSeqKvLenOptional"] = totals[1] + [0] * spare
        if mode is not None:
            given |= {"sparseMode": mode} | (TRIANGLE if mode > 1 else {"attenMaskOptional": mask})
        if keep < 1:
            given["dropMaskOptional"] = packed_bits(torch.cat([it.flatten() for it in kept]))
        if by_token:
            given["softmaxInLayout" if "Grad" in name else "softmaxOutLayout"] = "same_as_input"
        if "Grad" in name:
            given |= {"dy": dy, "attentionIn": out.detach().float()}
            given |= {"softmaxMax": peak.float(), "softmaxSum": total.float()}
            yield given, (*torch.autograd.grad(out, leaves, wide(dy)), None)
        else:
            given |= {"softmaxMaxOut": torch.float32, "softmaxSumOut": torch.float32}
            yield given, (peak, total, None, out.detach())


@cases("RotaryPositionEmbedding")
def _(draw):
    """A rotation is a product of complex numbers."""
    for mode, half in product((0, 1), (1, 10)):
        a, b, cos, sin = draw(2, 5, 3, half), draw(2, 5, 3, half), *draw(2, 1, 5, 1, half)
        turned = torch.complex(wide(a), wide(b)) * torch.complex(wide(cos), wide(sin))
        pairs = (a, b), (cos, cos), (sin, sin), (turned.real, turned.imag)
        *inputs, y = (torch.stack(pair, mode - 2).flatten(-2) for pair in pairs)
        yield dict(zip(("x", "cos", "sin"), inputs, strict=True)) | {"mode": mode}, y


@cases("RotaryPositionEmbeddingGrad")
def _(draw):
    for mode, shape, has_x in product((0, 1), ((1, 5, 1, 6), (2, 5, 3, 6), (3, 1), ()), FLAGS):

        def rotated(x, cos, sin, axis=mode - 2):
            a, b = x.unflatten(-1, (2, 3) if axis == -2 else (3, 2)).unbind(axis)
            return x * cos + torch.stack((-b, a), axis).flatten(-2) * sin

        dy, x, cos, sin = draw(2, 5, 3, 6), draw(2, 5, 3, 6), draw(*shape), draw(*shape)
        results = gradients(rotated, dy, x, cos, sin)
        given = {"dy": dy, "cos": cos, "sin": sin, "xOptional": x if has_x else None, "mode": mode}
        yield given, results if has_x else (results[0], None, None)
