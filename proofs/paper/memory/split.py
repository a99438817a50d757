"""Appendix A.4: the logit is a part that the window holds, plus an independent part that it omits."""

from ...vocabulary.notation import *
from ..basics.density import updated, with_functions
from ..basics.signs import orthogonality
from .losses import W, spliced, window

F, G = function("F", U), function("G", U, x)

retained = logit(theta, window(U, t, h), t)
omitted = define(
    "def-omitted",
    "The part of the logit that is due to the lags beyond h",
    "omitted",
    (theta, U, t, h),
    Sum(j, h + 1, t, theta(j) * U(t + 1 - j)),
)
older, older_part = signs(t - h), omitted(theta, W, t, h)
round_energy = Sum(j, h + 1, t, theta(j) ** 2)
IN_ROUND = [h >= 0, t >= 1, t <= T]
SIGNED = with_functions(U=[1, -1, 1], W=[-1, 1, 1])


def _resampled(count: Any, inputs: Any = U) -> Any:
    return Mean(W, signs(count), F(spliced(inputs, W, count)))


def _one_more_input() -> list[Any]:
    """Drawing input k again is the same as taking it from W too."""
    pairs = [(spliced(updated(U, k, sign), W, k - 1), spliced(U, updated(W, k, sign), k)) for sign in (1, -1)]
    both_signs = sum(_resampled(k - 1, updated(U, k, sign)) for sign in (1, -1)) / 2
    by_last = Mean(W, signs(k - 1), sum(F(right) for _, right in pairs) / 2)
    return [
        have(
            Eq(Mean(U, signs(T), _resampled(k - 1)), Mean(U, signs(T), both_signs)),
            unfold(signs, spliced),
            redraw(Mean(U, signs(T), _resampled(k - 1)), k),
        ),
        have(
            Eq(Mean(U, signs(T), both_signs), Mean(U, signs(T), _resampled(k))),
            termwise(
                U,
                have(Eq(_resampled(k), by_last), unfold(signs), peel(_resampled(k))),
                have(
                    Eq(both_signs, by_last),
                    unfold(spliced),
                    termwise(W, *(extensional(left, right, i) for left, right in pairs)),
                ),
            ),
        ),
    ]


def _no_input() -> list[Any]:
    return [unfold(spliced), termwise(U, termwise(W, extensional(spliced(U, W, k), U, i)))]


_unchanged = Eq(Mean(U, signs(T), F(U)), Mean(U, signs(T), _resampled(k)))
resampling = step(
    "aux-resampling",
    "Drawing the first k inputs again changes no mean",
    given=[k <= T],
    states=_unchanged,
    instances=with_functions(F=Fn(U, exp(U(1) + U(2) * U(3) + U(1) * U(2))), k=t),
    by=lambda: [
        when(k < 0, have(_unchanged, *_no_input())),
        when(
            k >= 0,
            induction(
                k,
                0,
                when(k < 1, have(_unchanged, *_no_input())),
                when(k >= 1, *_one_more_input()),
            ),
        ),
    ],
)

logit_parts = step(
    "aux-logit-parts",
    "The logit is the sum of its two parts, and new older inputs change the second alone",
    given=[h >= 0],
    states=[
        Eq(logit(theta, U, t), retained + omitted(theta, U, t, h)),
        Eq(logit(theta, spliced(U, W, t - h), t), retained + older_part),
    ],
    instances=SIGNED,
    by=lambda: [unfold(logit, omitted, window, spliced), termwise(j)],
)

_older_input = Mean(W, older, W(t + 1 - j))
omitted_mean = step(
    "aux-omitted-mean",
    "The omitted part is centred",
    states=Eq(Mean(W, older, older_part), 0),
    instances=SOURCES,
    by=lambda: [unfold(omitted, signs), expand(), termwise(j, redraw(_older_input, t + 1 - j))],
)

_shifted = Fn(j, theta(j + h))
omitted_square = step(
    "aux-omitted-square",
    "Its second moment is the energy of its lags",
    states=Eq(Mean(W, older, older_part**2), round_energy),
    instances=SOURCES,
    by=lambda: [
        unfold(omitted),
        when(t < h, have(Eq(Mean(W, older, older_part**2), 0), termwise(W))),
        when(t >= h, use(orthogonality, theta=_shifted, t=t - h, T=t - h)),
        reindex(round_energy, 1, h),
        have(
            Eq(Mean(W, older, older_part**2), Mean(W, older, logit(_shifted, W, t - h) ** 2)),
            unfold(logit),
            termwise(W, reindex(older_part, 1, h)),
        ),
    ],
)

_jointly = Fn(U, G(window(U, t, h), omitted(theta, U, t, h)))
_separately = Mean(U, signs(T), Mean(W, older, G(window(U, t, h), older_part)))
_new_inputs = spliced(U, W, t - h)
split = step(
    "step-A.4-split",
    "The omitted part is independent of the window and centred, and its variance is the energy of its lags",
    given=IN_ROUND,
    states=[Eq(Mean(U, signs(T), _jointly(U)), _separately), omitted_mean.states, omitted_square.states],
    instances=with_functions(G=Fn((U, x), exp(x * (1 + U(2) + U(3))))),
    note="Independence is stated as: fresh older inputs change the mean of no function G of the two.",
    by=lambda: [
        use(resampling, F=_jointly, k=t - h),
        have(
            Eq(Mean(U, signs(T), Mean(W, older, _jointly(_new_inputs))), _separately),
            unfold(spliced, window, omitted),
            termwise(
                (U, W),
                extensional(window(_new_inputs, t, h), window(U, t, h), i),
                have(Eq(omitted(theta, _new_inputs, t, h), older_part), termwise(j)),
            ),
        ),
        use(omitted_mean),
        use(omitted_square),
    ],
)
