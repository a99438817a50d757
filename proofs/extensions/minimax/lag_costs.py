"""Averaged over the signs, the inputs and the marks, each lag of the box pays its worth."""

from .notation import *
from .blend import misjudged, small_bias
from .chernoff import DRAWN, tilted_sign
from .decoding import line_weight, square_weight, weight_sign
from .lag_decoder import biased_cost, lag_cost, lag_worth
from .lattices import on_points, size_of
from .lower_box import LAG, SETTING, offset, snr, tilt
from .moments import inputs_are_signs
from .statistic import small_squares, within
from .variance import SIGNED, fluctuation, over_signs_of, over_source, unbiased, variance

LAG_EXAMPLES = varied(
    {
        "T": 2,
        "j": 1,
        "r": ["1/2", "1/4"],
        "B": 1,
        "f": r,
        "q": "1/3",
        "b": "3/4",
        "kappa": "4/5",
        "heat": "4/5",
    }
    | {"blend": "1/2", "bias": "1/30", "tilt": [0, "1/20"]}
    | {"count": [2, 2], "deviations": DEVIATIONS, "snr": Fn(j, kappa * f(j) * deviations(j)), "rho": [1, -1]},
    {"T": 1},
    {"T": 1, "count": [3]},
)
_at = LAG[:3]
_noise = fluctuation(j, DRAWN) / deviations(j)
LAG_COST = lag_cost(*LAG, _noise + offset(DRAWN), SIGNED(j))
LAG_WORTH = lag_worth(*LAG, q, bias)
BIASED = [*SETTING, blend * q <= 8 * bias * kappa]
_lattice = size_of(j) >= 3


def given_points(body: Any) -> Any:
    return over_signs_of(over_source(body, DRAWN))


_ONE_LAG = [*BIASED, on_points(rho), j >= 1, j <= T]
_scaled = times(f, rho)
_most = blend * q * W * a / 32
in_errors = step(
    "aux-lower-in-errors",
    "The bias of a lattice, in standard errors",
    given=[
        s > 0,
        a >= 0,
        Eq(4 * s**2, W),
        Eq(y, kappa * a * s),
        blend * q <= 8 * bias * kappa,
        Le(Abs(z), _most),
    ],
    states=Le(Abs(z / s), bias * y),
    instances=varied(
        {"s": 1, "a": 2, "W": 4, "y": 1, "kappa": "1/2", "blend": 1, "q": 1, "bias": "1/4", "z": "1/5"},
        {"z": "-1/4"},
    ),
    by=lambda: [
        have(Le(Abs(z), bias * y * s)),
        because(s > 0, Le(Abs(z), bias * y * s)),
    ],
)
small_offset = step(
    "aux-lower-offset",
    "A lattice misjudges its mean by a small share of its signal",
    given=[*BIASED, j >= 1, j <= T, _lattice, within(theta)],
    states=Le(Abs(offset(theta)), bias * snr(j)),
    instances=varied(LAG_EXAMPLES.examples[0] | {"theta": f, "count": [3, 2]}, {"T": 1}),
    by=lambda: [
        simplify(),
        use(small_squares, t=T),
        use(small_bias),
        use(in_errors, s=deviations(j), a=f(j), W=rounds(T, j), y=snr(j), z=misjudged(theta, T, j, q, blend)),
    ],
)
drawn_within = step(
    "aux-lower-within",
    "Signed shares of the amplitudes are within them",
    given=[each_lag([f(j) >= 0, Le(Abs(rho(j)), 1)]), are_signs(eps)],
    states=within(DRAWN),
    instances=varied(LAG_EXAMPLES.examples[0] | {"eps": [1, -1]}, {"rho": [0, 1]}),
    by=lambda: [have(Or(Eq(eps(j), 1), Eq(eps(j), -1)))],
)

_square, _raw_square = given_points(_noise**2), given_points(fluctuation(j, DRAWN) ** 2)
_line = line_weight(*_at) * SIGNED(j) + heat * offset(DRAWN)
_signed = over_signs_of(_line * over_source(_noise, DRAWN))
unit_noise = step(
    "aux-lower-unit-noise",
    "In standard errors, the noise is centred and has variance at most 1",
    given=[j >= 1, j <= T, ARE_DEVIATIONS],
    states=[Eq(_signed, 0), _square <= 1],
    instances=LAG_EXAMPLES,
    by=lambda: [
        have(
            Eq(_signed, 0),
            termwise(
                eps,
                have(
                    Eq(over_source(_noise, DRAWN), over_source(fluctuation(j, DRAWN), DRAWN) / deviations(j)),
                    termwise((U, Y)),
                ),
                use(unbiased, theta=DRAWN),
            ),
        ),
        use(variance, rho=_scaled),
        have(Eq(_square, _raw_square / deviations(j) ** 2), termwise((eps, U, Y))),
        have(
            _raw_square / deviations(j) ** 2 <= 1,
            because(deviations(j) > 0, _raw_square <= deviations(j) ** 2),
        ),
    ],
)
plain_cost = step(
    "aux-lower-mean-cost",
    "On average the noise of a lag costs nothing, and its worth remains",
    given=[*_ONE_LAG, tilt(j) <= 0],
    states=given_points(LAG_COST) + LAG_WORTH <= 0,
    instances=LAG_EXAMPLES,
    by=lambda: [
        have(
            given_points(LAG_COST) + LAG_WORTH <= square_weight(*_at) * (_square - 1) + _signed,
            termwise(
                eps,
                use(inputs_are_signs),
                use(drawn_within),
                when(_lattice, use(small_offset, theta=DRAWN)),
                have(
                    over_source(LAG_COST, DRAWN) + LAG_WORTH
                    <= square_weight(*_at) * (over_source(_noise**2, DRAWN) - 1)
                    + _line * over_source(_noise, DRAWN),
                    termwise(
                        (U, Y),
                        use(
                            biased_cost,
                            M=size_of(j),
                            y=snr(j),
                            lam=tilt(j),
                            w=_noise,
                            mu=offset(DRAWN),
                            p=SIGNED(j),
                        ),
                    ),
                ),
            ),
        ),
        use(weight_sign, M=size_of(j), y=snr(j)),
        use(unit_noise),
        because(
            given_points(LAG_COST) + LAG_WORTH <= square_weight(*_at) * (_square - 1) + _signed,
            square_weight(*_at) >= 0,
            *unit_noise.states,
        ),
    ],
)
tilted_cost = step(
    "aux-lower-tilted-cost",
    "The same for a sign with a tilt",
    given=[*_ONE_LAG, tilt(j) > 0],
    states=given_points(LAG_COST) + LAG_WORTH <= 0,
    instances=varied(LAG_EXAMPLES.examples[0] | {"j": 2}),
    by=lambda: [
        have(ForAll(k, [k >= 1, k <= T], Le(Abs(_scaled(k)), f(k)))),
        use(small_squares, theta=_scaled, t=T),
        have(Eq(size_of(j), 2)),
        unfold(lag_cost, lag_worth),
        simplify(),
        use(tilted_sign, s=deviations(j), y=snr(j), lam=tilt(j)),
    ],
)

mean_lag_cost = step(
    "aux-lower-lag-cost",
    "The same for every lag",
    given=_ONE_LAG,
    states=given_points(LAG_COST) + LAG_WORTH <= 0,
    instances=Instances(LAG_EXAMPLES.examples[1:]),
    by=lambda: [when(tilt(j) <= 0, use(plain_cost)), when(tilt(j) > 0, use(tilted_cost))],
)
