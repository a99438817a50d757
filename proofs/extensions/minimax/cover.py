"""Both ends of a small case: a prior's information, and a bound on a whole cell from its corners."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.information.mixtures import is_density as mixture_is_density
from ...paper.basics.density import source_density
from ...paper.basics.minimax import (
    FLAT,
    minimax_above_information,
    minimax_at_most,
    ray_minimax_above_information,
    ray_minimax_at_most,
)
from ...paper.memory.curvature import between, bregman, by_curvature, logit_kl, psi_derivatives
from ...paper.mixture.information import compensation, information_nonnegative
from .mixture import total_loss
from .moments import centred_sum, chance, coin_covariance
from .scalars import exp_of_log, exp_of_sum, scaled_order, slope_range, tangent_gap, tilted_product

restate(
    "ext-minimax-prior",
    "The information of any prior on the box, or on the ray, is a lower end",
    minimax_above_information,
    ray_minimax_above_information,
)

dominated_term = step(
    "aux-cover-term",
    "One term of a relative entropy, when its density x lies below y",
    given=[x > 0, x <= y, z > 0, delta > 0],
    states=x * log(x / z) <= y * log(y / z) - (y - x) * (1 + log(delta)) + delta * z,
    instances=varied({"x": 1, "y": 2, "z": 3, "delta": "1/2"}, {"x": 2}, {"z": "1/5"}),
    by=lambda: [
        use(scaled_order, a=x, x=log(x / z), y=log(y / z)),
        have(1 + log(delta) - delta * z / y <= log(y / z), because(y > 0, z > 0, delta > 0)),
        use(scaled_order, a=y - x, x=1 + log(delta) - delta * z / y, y=log(y / z)),
        have((y - x) * delta * z / y <= delta * z, because(x > 0, x <= y, z > 0, delta > 0)),
    ],
)

_mixed = mixture(prior, family)
dominated = step(
    "aux-cover-dominated",
    "A law below 1 + δ times a mixture is nearly as close to Q as the mixed laws are",
    given=[
        DENSITIES,
        density(base, P),
        density(base, Q),
        delta > 0,
        ForAll(D, Support(base, D), P(D) <= (1 + delta) * _mixed(D)),
        ForAll(theta, Support(prior, theta), kl(base, member(theta), Q) <= c),
        FINITE_DATA,
        FiniteSupport(prior),
    ],
    states=kl(base, P, Q) <= bounds.cell_bound(c, delta),
    instances=Instances(two_points(delta=3, c=3).examples),
    by=lambda: [
        use(mixture_is_density),
        have(
            kl(base, _mixed, Q) <= c,
            have(Mean(theta, prior, kl(base, member(theta), Q)) <= c, termwise(theta)),
            use(compensation),
            use(information_nonnegative),
        ),
        use(scaled_order, a=1 + delta, x=kl(base, _mixed, Q), y=c),
        unfold(kl, density),
        have(
            kl(base, P, Q)
            <= (1 + delta)
            * (kl(base, _mixed, Q) + (log(1 + delta) - 1 - log(delta)) * Mean(D, base, _mixed(D)))
            + (1 + log(delta)) * Mean(D, base, P(D))
            + delta * Mean(D, base, Q(D)),
            termwise(
                D,
                use(dominated_term, x=P(D), y=(1 + delta) * _mixed(D), z=Q(D)),
                use(log_of_multiple, a=1 + delta, x=_mixed(D), z=Q(D)),
            ),
        ),
    ],
)
log_of_multiple = step(
    "aux-cover-log",
    "The logarithm of a multiple",
    given=[a > 0, x > 0, z > 0],
    states=Eq(log(a * x / z), log(a) + log(x / z)),
    instances=varied({"a": 2, "x": 3, "z": 5}, {"a": "1/2"}),
)

local_gap = step(
    "aux-cover-far-gap",
    "Beyond c, the curvature is at most σ′(c)",
    given=[c >= 0, Or(Eq(c, 0), And(a >= c, b >= c), And(a <= -c, b <= -c))],
    states=tangent_gap(a, b) <= slope(c) * (b - a) ** 2 / 2,
    instances=varied({"a": 2, "b": 3, "c": 1}, {"a": -1, "b": -3}, {"c": 0, "b": -1}),
    by=lambda: [
        have(
            logit_kl <= slope(c) * (b - a) ** 2 / 2,
            *by_curvature(
                Le,
                slope(c),
                have(Le(c, Abs(between)), because(*local_gap.given, s >= 0, s <= 1)),
                use(psi_derivatives, z=between),
                use(slope_falls, z=between),
            ),
        ),
        use(bregman),
        unfold(tangent_gap),
    ],
)
slope_falls = step(
    "aux-cover-slope-falls",
    "σ′ falls away from 0",
    given=[c >= 0, Le(c, Abs(z))],
    states=slope(z) <= slope(c),
    instances=varied({"c": 1, "z": 2}, {"z": -3}),
    by=lambda: [
        unfold(sigma),
        when(z >= 0, have(slope(z) <= slope(c), because(c >= 0, c <= z))),
        when(z <= 0, have(slope(z) <= slope(c), because(c >= 0, z <= -c))),
    ],
)

# A cell is v + Σ_i [0, 1]·edge(i, ·), and θ is its point with the coordinates `chance`.
edge = function("edge", i, j)


def _in_cell(coordinates: Any) -> Any:
    return Fn(j, v(j) + Sum(i, 1, d, coordinates(i) * edge(i, j)))


_inside = _in_cell(chance)
_changes = Fn(i, logit(Fn(j, edge(i, j)), U, t))
_middle = logit(v, U, t) + Sum(i, 1, d, _changes(i)) / 2
_half_range = Sum(i, 1, d, Abs(_changes(i))) / 2
_nearest = Max(Abs(_middle) - _half_range, 0)
_round_excess = slope(_nearest) * inner(_changes, _changes, d) / 8
_IN_CUBE = each_lag([chance(j) >= 0, chance(j) <= 1], d)
_corners = Product(i, d, Bernoulli(chance(i)))

_CELL = varied(
    {"T": 2, "t": 2, "d": 2, "v": ["1/2", "1/4"], "edge": [["1/10", 0], [0, "1/5"]], "chance": ["1/3", "1/2"]}
    | {"U": [1, -1], "Y": [1, 0], "delta": "1/300", "Q": FLAT, "c": "3/20"},
    {"d": 1, "delta": "1/1000"},
    {"T": 1, "t": 1, "c": "1/20"},
)

cell_logit = step(
    "aux-cover-logit",
    "A logit is affine on the cell, and stays within half its range of the middle",
    given=[_IN_CUBE],
    states=[
        Eq(logit(_inside, U, t), logit(v, U, t) + inner(chance, _changes, d)),
        Le(Abs(logit(_inside, U, t) - _middle), _half_range),
    ],
    instances=_CELL,
    by=lambda: [
        have(
            Eq(logit(_inside, U, t), logit(v, U, t) + inner(chance, _changes, d)),
            unfold(logit),
            have(
                Eq(logit(_inside, U, t), logit(v, U, t) + _by_lag),
                termwise(k, over=[logit(_inside, U, t), logit(v, U, t), _by_lag]),
            ),
            swap(_by_lag),
            have(
                Eq(
                    Sum(i, 1, d, Sum(j, 1, t, chance(i) * edge(i, j) * U(t + 1 - j))),
                    inner(chance, _changes, d),
                ),
                termwise(i, expand(Sum(j, 1, t, chance(i) * edge(i, j) * U(t + 1 - j)))),
            ),
        ),
        have(
            [
                sign * (inner(chance, _changes, d) - Sum(i, 1, d, _changes(i)) / 2) <= _half_range
                for sign in (1, -1)
            ],
            termwise(k),
        ),
    ],
)
_by_lag = Sum(j, 1, t, Sum(i, 1, d, chance(i) * edge(i, j)) * U(t + 1 - j))

_here, _there = logit(_inside, U, t), logit(_in_cell(g), U, t)
_move = centred_sum(_changes, chance, g, d)
_loss_change = loss(_there, y) - loss(_here, y)
corner_loss = step(
    "aux-cover-round",
    "On average over the corners, one round's loss is nearly that at θ",
    given=[d >= 0, _IN_CUBE],
    states=Mean(g, _corners, _loss_change) <= _round_excess,
    instances=varied(_CELL.examples[0] | {"y": 1}, {"d": 1}),
    by=lambda: [
        have(
            Mean(g, _corners, _loss_change)
            <= (sigma(_here) - y) * Mean(g, _corners, _move)
            + slope(_nearest) * Mean(g, _corners, _move**2) / 2,
            termwise(
                g,
                use(cell_logit),
                use(cell_logit, chance=g),
                have(Eq(_move, inner(g, _changes, d) - inner(chance, _changes, d)), termwise(k)),
                use(local_gap, a=_here, b=_there, c=_nearest),
                unfold(loss, tangent_gap),
            ),
        ),
        use(coin_covariance, T=d, k=d, a=0, b=1, f=_changes, g=Fn(i, 0)),
        use(coin_covariance, T=d, k=d, a=0, b=0, f=_changes, g=_changes),
        have(
            Sum(i, 1, d, _changes(i) ** 2 * chance(i) * (1 - chance(i))) <= inner(_changes, _changes, d) / 4,
            termwise(k),
        ),
        use(slope_range, z=_nearest),
        use(
            scaled_order, a=slope(_nearest), x=Mean(g, _corners, _move**2), y=inner(_changes, _changes, d) / 4
        ),
    ],
)

_excess = Sum(t, 1, T, _round_excess)
_fit_here, _fit_there = -total_loss(_here), -total_loss(_there)
_changes_sum = Sum(t, 1, T, _loss_change.xreplace({y: Y(t)}))
below_corners = step(
    "aux-cover-likelihood",
    "On every path, the likelihood at θ is at most 1 + δ times its mean at the corners",
    given=[d >= 0, _IN_CUBE, delta > 0, _excess <= log(1 + delta)],
    states=exp(_fit_here) <= (1 + delta) * Mean(g, _corners, exp(_fit_there)),
    instances=_CELL,
    by=lambda: [
        swap(Mean(g, _corners, _changes_sum)),
        have(
            Sum(t, 1, T, Mean(g, _corners, _changes_sum.args[-1])) <= _excess,
            termwise(t, use(corner_loss, y=Y(t))),
        ),
        have(
            exp(_fit_here) * (1 + log(1 + delta) - Mean(g, _corners, _changes_sum))
            <= (1 + delta) * Mean(g, _corners, exp(_fit_there)),
            termwise(
                g,
                have(Eq(_changes_sum, _fit_here - _fit_there), termwise(t)),
                use(exp_tangent, x=_fit_here, y=_fit_there, a=1 + delta),
            ),
        ),
        use(scaled_order, a=exp(_fit_here), x=1, y=1 + log(1 + delta) - Mean(g, _corners, _changes_sum)),
    ],
)
exp_tangent = step(
    "aux-cover-tangent",
    "The exponential lies above its tangent",
    given=[a > 0],
    states=exp(x) * (1 + log(a) + y - x) <= a * exp(y),
    instances=varied({"a": 2, "x": 1, "y": "1/2"}, {"y": 2}),
    by=lambda: [
        use(tilted_product, a=1, y=0, z=log(a) + y - x, w=log(a) + y),
        use(exp_of_sum, x=log(a), y=y),
        use(exp_of_log, x=a, y=log(a)),
    ],
)

corners = define(
    "def-corners", "Corners of the unit cube, with these means", "Corners", (chance, d), _corners
)
_family = Fn((theta, D), source(_in_cell(theta), T)(D))
cell = step(
    "ext-minimax-cell",
    "The regret anywhere in a cell, from the regret at its corners",
    given=[
        T >= 0,
        d >= 0,
        _IN_CUBE,
        delta > 0,
        density(fair_paths(T), Q),
        ForAll(U, Support(signs(T), U), _excess <= log(1 + delta)),
        ForAll(g, Support(corners(chance, d), g), regret(_in_cell(g), Q) <= c),
    ],
    states=regret(_inside, Q) <= bounds.cell_bound(c, delta),
    instances=_CELL,
    by=lambda: [
        have(
            DENSITIES.xreplace({prior: corners(chance, d), family: _family, base: fair_paths(T)}),
            use(source_density, theta=_in_cell(theta)),
        ),
        use(source_density, theta=_inside),
        have(
            ForAll(
                D,
                Support(fair_paths(T), D),
                source(_inside, T)(D) <= (1 + delta) * mixture(corners(chance, d), _family)(D),
            ),
            use(on_paths),
        ),
        use(dominated, prior=corners(chance, d), family=_family, base=fair_paths(T), P=source(_inside, T)),
    ],
)
on_paths = step(
    "aux-cover-paths",
    "The same for the densities of whole paths",
    given=[d >= 0, _IN_CUBE, delta > 0, ForAll(U, Support(signs(T), U), _excess <= log(1 + delta))],
    states=ForAll(
        D,
        Support(fair_paths(T), D),
        source(_inside, T)(D) <= (1 + delta) * mixture(corners(chance, d), _family)(D),
    ),
    instances=Instances(_CELL.examples[1:]),
    by=lambda: [
        unfold(fair_paths),
        obtain(U, [Support(signs(T), U), Support(fair_paths.equation.args[1].args[2], D)]),
        obtain(Y, Support(Point(path(U, Y)), D)),
        extensional(inputs(D), U, k, unfold(inputs, path), at(0, k)),
        use(below_corners, Y=marks(D), U=inputs(D)),
        unfold(source, mixture, corners),
    ],
)

restate(
    "ext-minimax-cover",
    "Once cells cover the box, or the ray, the largest of their bounds is an upper end",
    cell,
    minimax_at_most,
    ray_minimax_at_most,
)
