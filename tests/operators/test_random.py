"""The distributions of the random operators. Their exact values are checked in cases/random.py."""

import math
from itertools import permutations

import pytest
import torch

from bench.family.acl import StatusError

COUNT = 300_000
SIGMAS = 5  # the seeds are fixed, so a pass is a pass on every run
OFFSET_OF_A_CALL = 12  # what torch_npu adds, whatever the size


@pytest.fixture
def run(foothill):
    operators = {op["name"]: op for op in foothill.operators()}
    return lambda name, *values: foothill.bind(operators[f"aclnn{name}"], values)()


@pytest.fixture
def fill(run):
    def filled(name, *values, dtype=torch.float32, seed=1, offset=0):
        out = torch.empty(COUNT, dtype=dtype)
        run(name, out, *values, seed, offset)
        return out

    return filled


def assert_frequencies(samples, chances):
    counts = samples.flatten().long().bincount(minlength=len(chances))
    expected = samples.numel() * torch.as_tensor(chances, dtype=torch.double)
    assert ((counts - expected).abs() <= SIGMAS * expected.sqrt()).all()


def assert_uniform(quantiles):
    """The test of Kolmogorov and Smirnov, at a level of one in a million."""
    ranks = (torch.arange(len(quantiles)) + 0.5) / len(quantiles)
    assert (quantiles.sort().values - ranks).abs().max() * math.sqrt(len(quantiles)) < 2.7


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64], ids=str)
def test_uniform_and_normal(fill, dtype):
    assert_uniform((fill("InplaceUniform", -1, 3, dtype=dtype) + 1) / 4)
    scores = (fill("InplaceNormal", 2, 3, dtype=dtype).double() - 2) / 3
    assert_uniform(torch.special.ndtr(scores))
    tail = math.erfc(3.5 / math.sqrt(2))
    assert_frequencies(scores.abs() > 3.5, [1 - tail, tail])


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32], ids=str)
@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 0), (-3, -2), (100, 101)])
def test_rounding_never_reaches_the_upper_bound(fill, dtype, low, high):
    values = fill("InplaceUniform", low, high, dtype=dtype)
    assert low <= values.min() < values.max() < high


@pytest.mark.parametrize(("low", "high"), [(0, 1000), (-1003, -990), (257, 261)])
def test_rounded_integers_stay_in_range(fill, low, high):
    values = fill("InplaceRandom", low, high, dtype=torch.bfloat16).double()
    assert low <= values.min() < values.max() < high


def test_integers_and_coins(fill):
    assert_frequencies(fill("InplaceRandom", -3, 8, dtype=torch.int8) + 3, [1 / 11] * 11)
    assert_frequencies(fill("InplaceBernoulli", 0.01), [0.99, 0.01])


def test_dropout(run):
    mask, out = torch.empty(16 * math.ceil(COUNT / 128), dtype=torch.uint8), torch.empty(COUNT)
    run("DropoutGenMaskV2", [COUNT], 0.2, 1, 0, torch.float32, mask)
    run("DropoutDoMask", torch.full((COUNT,), 0.8), mask, 0.2, out)
    assert_frequencies(out.round().view(-1, 2) @ torch.tensor([1.0, 2]), [0.04, 0.16, 0.16, 0.64])


@pytest.mark.parametrize("replaces", [False, True])
def test_pairs_of_samples(run, replaces):
    chances = torch.tensor([0.1, 0, 0.6, 0.3])
    out = torch.empty(COUNT // 4, 2, dtype=torch.long)
    run("Multinomial", (7 * chances).expand(len(out), 4), 2, replaces, 1, 0, out)
    pairs = torch.outer(chances, chances)
    if not replaces:
        pairs = pairs.fill_diagonal_(0) / (1 - chances[:, None])
    assert_frequencies(4 * out[:, 0] + out[:, 1], pairs.flatten())


def test_every_permutation_is_as_likely(run):
    orders, out, drawn = list(permutations(range(4))), torch.empty(4, dtype=torch.long), []
    for call in range(4800):
        run("Randperm", 4, 1, OFFSET_OF_A_CALL * call, out)
        drawn.append(orders.index(tuple(out.tolist())))
    assert_frequencies(torch.tensor(drawn), [1 / 24] * 24)


@pytest.mark.parametrize("other", [{"offset": OFFSET_OF_A_CALL}, {"offset": 1}, {"seed": 2}])
def test_successive_calls_are_independent_at_every_lag(fill, other):
    first, second = (fill("InplaceNormal", 0, 1, **key).double() for key in ({}, other))
    products = torch.fft.irfft(torch.fft.rfft(first) * torch.fft.rfft(second).conj())
    assert products.abs().max() < 6.5 * math.sqrt(COUNT)  # the largest of COUNT normal numbers


def test_threads_change_nothing(fill, restart):
    results = []
    for threads in ("1", "2", "3"):
        restart(FOOTHILL_THREADS=threads)
        results.append(torch.cat([fill("InplaceNormal", 0, 1), fill("InplaceRandom", 0, 99)]))
    assert all(torch.equal(results[0], other) for other in results[1:])


@pytest.mark.parametrize(
    ("name", "values", "dtype", "message"),
    [
        ("InplaceUniform", (2, 1), torch.float32, "from is 2 and to is 1"),
        ("InplaceUniform", (0, 1e5), torch.float16, "finite in FLOAT16"),
        ("InplaceNormal", (0, -1), torch.float32, "std is -1"),
        ("InplaceRandom", (5, 5), torch.int32, "to is 5"),
        ("InplaceRandom", (0, 129), torch.int8, "selfRef is INT8"),
        ("InplaceRandom", (257, 258), torch.bfloat16, "must hold a number between"),
        ("InplaceBernoulli", (math.nan,), torch.float32, "prob is nan"),
    ],
)
def test_impossible_parameters(fill, name, values, dtype, message):
    with pytest.raises(StatusError, match=message):
        fill(name, *values, dtype=dtype)
