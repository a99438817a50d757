"""Relative entropy is a supremum of linear functionals. Gibbs' inequality follows."""

from .notation import *

g = function("g", D)
_mass = Mean(D, base, P(D))
_MEASURES = [ForAll(D, Support(base, D), [P(D) >= 0, Q(D) >= 0]), Integrable(*_mass.args)]
LAWS = [probability(base, P), probability(base, Q), *has_kl(P, Q)]

log_of_ratio = step(
    "lib-log-of-ratio",
    "The logarithm of a ratio, and the tangent bound on it",
    given=[x > 0, y > 0],
    states=[Eq(log(x / y), log(x) - log(y)), x - y <= x * log(x / y)],
)
young = step(
    "lib-relative-young",
    "Young's inequality for x log x and the exponential",
    given=[x >= 0, y >= 0, Implies(x > 0, y > 0)],
    states=x * z <= relative(x, y) + y * exp(z) - x,
    by=lambda: [when(x > 0, have(x * z <= x * log(x / y) + y * exp(z) - x))],
)

_gain, _cost = Mean(D, base, P(D) * g(D)), Mean(D, base, Q(D) * exp(g(D)))
variational = step(
    "lib-kl-variational",
    "The variational bound of Donsker and Varadhan, in its linear form and for any total masses",
    given=[*_MEASURES, *has_kl(P, Q), Integrable(*_gain.args), Integrable(*_cost.args)],
    states=_gain <= kl(base, P, Q) + _cost - _mass,
    instances=leanings(g=leaning(a)),
    by=lambda: [unfold(kl, dominated), termwise(D, use(young, x=P(D), y=Q(D), z=g(D)))],
)
gibbs = step(
    "lib-gibbs",
    "Gibbs' inequality: relative entropy is not negative",
    given=LAWS,
    states=Le(0, kl(base, P, Q)),
    instances=leanings(),
    by=lambda: [unfold(probability), use(variational, g=Fn(D, 0))],
)

larger = letter(function("larger", D), r"\tilde{Q}")
_own, _new = relative(P(D), Q(D)), relative(P(D), larger(D))
larger_reference = step(
    "lib-kl-larger-reference",
    "A reference that is at least s times another costs at most log(1/s) more",
    given=[
        *LAWS,
        probability(base, larger),
        dominated(base, P, larger),
        s > 0,
        ForAll(D, Support(base, D), larger(D) >= s * Q(D)),
    ],
    states=kl(base, P, larger) <= kl(base, P, Q) - log(s),
    instances=leanings(larger=leaning(z / 2), s="1/2"),
    by=lambda: [
        unfold(kl, probability, dominated),
        have(
            ForAll(D, Support(base, D), [-larger(D) <= _new, _new <= _own - P(D) * log(s)]),
            when(
                P(D) > 0,
                *(use(log_of_ratio, x=P(D), y=other(D)) for other in (Q, larger)),
                have(log(s) + log(Q(D)) <= log(larger(D))),
            ),
        ),
        dominate(kl(base, P, larger), D, Abs(_own - P(D) * log(s)) + larger(D)),
        have(kl(base, P, larger) <= kl(base, P, Q) - _mass * log(s)),
    ],
)
