"""The short-time Fourier transform."""

from itertools import cycle

import torch
from harness.cases import cases, wide


@cases("aclStft")
def _(draw):
    # The lengths are short, a product, a prime, twice a prime, and a product of products.
    sizes = ((1, 9, 1), (8, 2, 8), (9, 4, 4), (60, 25, 60), (37, 7, 30), (74, 99, 74), (1200, 9, 9))
    flags = cycle(((False, True, True), (True, False, False), (False, True, False)))
    batches = cycle(((2,), ()))
    for n, hop, length in sizes:
        normalized, onesided, is_complex = next(flags)
        x, window = draw(*next(batches), n + 30), None if hop in (2, 4) else draw(length) / 4
        onesided = onesided and not x.is_complex()
        weights = torch.ones(length, dtype=torch.double) if window is None else wide(window)
        options = {"normalized": normalized, "onesided": onesided}
        result = torch.stft(wide(x), n, hop, length, weights, False, return_complex=True, **options)
        given = options | {"self": x, "windowOptional": window, "returnComplex": is_complex}
        given |= {"nFft": n, "hopLength": hop, "winLength": length}
        if is_complex:
            yield given | {"out": x.dtype.to_complex()}, result
        else:
            yield given | {"out": x.dtype.to_real()}, torch.view_as_real(result)
