"""Divergences summed over every pattern of input signs, in ball arithmetic."""

from collections.abc import Iterator, Sequence

from flint import arb


def enumerated_kl(theta: Sequence[arb], gaps: Sequence[arb], T: int) -> arb:
    """KL(P_θ ‖ P_{θ+gaps}) by (82) and (86). Both sequences have one length, at most T."""
    total, pairs = arb(0), [(arb(0), arb(0))]
    for j, rounds in _stages([abs(a) + abs(d) for a, d in zip(theta, gaps, strict=True)], T):
        # Negating every input changes nothing, so the first sign stays positive.
        signs = (1,) if pairs == [(0, 0)] else (1, -1)
        pairs = [(a + sign * theta[j], d + sign * gaps[j]) for a, d in pairs for sign in signs]
        total += rounds * _mean(
            [_softplus(a + d) - _softplus(a) - _sigmoid(a) * d for a, d in pairs if not d.is_zero()],
            len(pairs),
        )
    return total


def enumerated_distortion(theta: Sequence[arb], T: int, h: int) -> arb:
    """(26): the entropy of the forecast (25), less that of the true one."""
    total, retained, omitted = arb(0), [arb(0)], [arb(0)]
    for j, rounds in _stages(theta, T):
        if j < h:
            signs = (1,) if retained == [0] else (1, -1)
            retained = [R + sign * theta[j] for R in retained for sign in signs]
        else:
            omitted = [W + sign * theta[j] for W in omitted for sign in (1, -1)]
            total += rounds * _mean(
                [_entropy_gain([R + W for W in omitted]) for R in retained], len(retained)
            )
    return total


def _stages(theta: Sequence[arb], T: int) -> Iterator[tuple[int, int]]:
    """Each index with a nonzero coefficient, and the number of rounds for which it is the last such."""
    present = [j for j, value in enumerate(theta) if not value.is_zero()]
    return ((j, following - j) for j, following in zip(present, [*present[1:], T], strict=False))


def _entropy_gain(logits: list[arb]) -> arb:
    laws, n = [(_sigmoid(x), _sigmoid(-x)) for x in logits], len(logits)
    average = _mean([p for p, _ in laws], n), _mean([q for _, q in laws], n)
    return _entropy(*average) - _mean([_entropy(p, q) for p, q in laws], n)


def _entropy(p: arb, q: arb) -> arb:
    return -p * p.log() - q * q.log()


def _mean(terms: list[arb], count: int) -> arb:
    return sum(terms, arb(0)) / count


def _sigmoid(x: arb) -> arb:
    return 1 / (1 + (-x).exp())


def _softplus(x: arb) -> arb:
    return x.exp().log1p()
