"""Appendix A.4: the logit is a part that the window holds, plus an independent part that it omits."""

from .notation import *
from .geometry import cross_terms_vanish
from .losses import spliced, window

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


def _resampled(count: Any, inputs: Any = U) -> Any:
    return Mean(W, signs(count), F(spliced(inputs, W, count)))


def _unchanged(count: Any) -> Any:
    return Eq(Mean(U, signs(T), F(U)), Mean(U, signs(T), _resampled(count)))


def _one_more_input() -> list[Any]:
    """Drawing input k again is the same as taking it from W too."""
    redrawn = Mean(x, SIGN, _resampled(k - 1, updated(U, k, x)))
    peeled = Mean(W, signs(k - 1), Mean(x, SIGN, F(spliced(U, updated(W, k, x), k))))
    alike = [
        extensional(spliced(updated(U, k, x), W, k - 1), spliced(U, updated(W, k, x), k), i) for x in (1, -1)
    ]
    pointwise = termwise(U, peel(_resampled(k)), have(Eq(redrawn, peeled), termwise(W, *alike)))
    return [
        redraw(_unchanged(k - 1).rhs, k),
        have(Eq(Mean(U, signs(T), redrawn), _unchanged(k).rhs), pointwise),
    ]


resampling = step(
    "aux-resampling",
    "Drawing the first k inputs again changes no mean",
    given=[k <= T],
    states=_unchanged(k),
    instances=sources_with(F=Fn(U, exp(U(1) + U(2) * U(3) + U(1) * U(2))), k=t),
    by=lambda: [
        unfold(signs, spliced),
        have(ForAll(m, m < 1, _unchanged(m)), termwise((U, W), extensional(spliced(U, W, m), U, i))),
        when(k >= 0, induction(k, 0, at(k), when(k >= 1, *_one_more_input()))),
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
    instances=sources_with(U=[1, -1, 1], W=[-1, 1, 1]),
    by=lambda: [unfold(logit, omitted, window, spliced), termwise(j)],
)

_mean, _square = Mean(W, older, older_part), Mean(W, older, older_part**2)
_jointly = Fn(U, G(window(U, t, h), omitted(theta, U, t, h)))
_separately = Mean(U, signs(T), Mean(W, older, G(window(U, t, h), older_part)))
_new, _lag = spliced(U, W, t - h), t + 1 - j
_SAME_WINDOW = extensional(window(_new, t, h), window(U, t, h), i)
_SAME_PARTS = termwise((U, W), _SAME_WINDOW, have(Eq(omitted(theta, _new, t, h), older_part), termwise(j)))
split = step(
    "step-A.4-split",
    "The omitted part is independent of the window and centred, and its variance is the energy of its lags",
    given=IN_ROUND,
    states=[Eq(Mean(U, signs(T), _jointly(U)), _separately), Eq(_mean, 0), Eq(_square, round_energy)],
    instances=sources_with(G=Fn((U, x), exp(x * (1 + U(2) + U(3))))),
    note="Independence is stated as: fresh older inputs change the mean of no function G of the two.",
    by=lambda: [
        unfold(omitted),
        have(Eq(_square, round_energy), *cross_terms_vanish(h + 1, t - h)),
        have(Eq(_mean, 0), unfold(signs), expand(), termwise(j, redraw(Mean(W, older, W(_lag)), _lag))),
        use(resampling, F=_jointly, k=t - h),
        have(
            Eq(Mean(U, signs(T), Mean(W, older, _jointly(_new))), _separately),
            unfold(spliced, window),
            _SAME_PARTS,
        ),
    ],
)
