"""Both ends of a small case: a prior's information, and a bound on a whole cell from its corners."""

from lagreg.regret.minimax import bounds

from .notation import *
from ...library.convexity import taylor
from ...library.information.mixtures import information_nonnegative
from ...library.information.mixtures import is_density as mixture_is_density
from ...library.probability.products import variances_add
from ...paper.converse import capacity
from ...paper.memory.curvature import kappa_falls, slope_form
from ...vocabulary import minimax_bounds as regrets
from ...vocabulary.likelihood import source_density

restate(
    "ext-minimax-prior",
    "The information of any prior on the box, or on the ray, is a lower end",
    capacity.minimax_above_information,
    capacity.ray_minimax_above_information,
)

dominated_term = step(
    "aux-cover-term",
    "One term of a relative entropy, when its density x lies below y",
    given=[x > 0, x <= y, z > 0, delta > 0],
    states=x * log(x / z) <= y * log(y / z) - (y - x) * (1 + log(delta)) + delta * z,
    by=lambda: [have((y - x) * (1 + log(delta) - delta * z / y) <= (y - x) * log(y / z))],
)

_mixed = mixture(prior, family)
_masses = [((1 + delta) * (log(1 + delta) - 1 - log(delta)), _mixed), (1 + log(delta), P), (delta, Q)]
_by_terms = (1 + delta) * kl(base, _mixed, Q) + sum(weight * Mean(D, base, of(D)) for weight, of in _masses)
_BELOW = ForAll(D, Support(base, D), P(D) <= (1 + delta) * _mixed(D))
dominated = step(
    "aux-cover-dominated",
    "A law below 1 + δ times a mixture is nearly as close to Q as the mixed laws are",
    given=[
        DENSITIES,
        density(base, P),
        density(base, Q),
        delta > 0,
        _BELOW,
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
            *capacity.ARE_LAWS,
            use(capacity.decomposition),
            use(information_nonnegative),
        ),
        unfold(kl, density),
        have(
            kl(base, P, Q) <= _by_terms,
            termwise(D, use(dominated_term, x=P(D), y=(1 + delta) * _mixed(D), z=Q(D))),
        ),
    ],
)

_between, _FAR = taylor.between(a, b), [c >= 0, Or(Eq(c, 0), And(a >= c, b >= c), And(a <= -c, b <= -c))]
_is_far = have(Le(c, Abs(_between)), because(*_FAR, s >= 0, s <= 1))
_falls = [use(kappa_falls, z=c, B=_between), use(slope_form, z=c), use(slope_form, z=_between)]
local_gap = step(
    "aux-cover-far-gap",
    "Beyond c, the curvature is at most σ′(c)",
    given=_FAR,
    states=loss(b, y) - loss(a, y) <= (sigma(a) - y) * (b - a) + slope(c) * (b - a) ** 2 / 2,
    instances=varied({"a": 2, "b": 3, "c": 1, "y": 0}, {"a": -1, "b": -3}, {"c": 0, "b": -1}),
    by=lambda: [unfold(loss), taylor.below((psi, sigma, slope), a, b, slope(c), _is_far, *_falls)],
)

# A cell is v + Σ_i [0, 1]·edge(i, ·), and θ is its point with the coordinates `chance`.
edge, chance = letter(function("edge", i, j), "E"), letter(sequence("chance"), "p")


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

_here, _there = logit(_inside, U, t), logit(_in_cell(g), U, t)
_along = inner(chance, _changes, d)
cell_logit = step(
    "aux-cover-logit",
    "A logit is affine on the cell, and stays within half its range of the middle",
    given=[_IN_CUBE],
    states=[Eq(_here, logit(v, U, t) + _along), Le(Abs(_here - _middle), _half_range)],
    instances=_CELL,
    by=lambda: [
        have(Eq(_here, logit(v, U, t) + _along), unfold(logit), expand()),
        have([sign * (_along - Sum(i, 1, d, _changes(i)) / 2) <= _half_range for sign in (1, -1)]),
    ],
)


def _at_corners(body: Any) -> Any:
    return Mean(g, _corners, body)


_term = Fn((j, x), _changes(j) * (x - chance(j)))
_move, _loss_change = Sum(j, 1, d, _term(j, g(j))), loss(_there, Y(t)) - loss(_here, Y(t))
corner_loss = step(
    "aux-cover-round",
    "On average over the corners, one round's loss is nearly that at θ",
    given=[d >= 0, _IN_CUBE],
    states=_at_corners(_loss_change) <= _round_excess,
    instances=_CELL,
    by=lambda: [
        have(
            _at_corners(_loss_change)
            <= (sigma(_here) - Y(t)) * _at_corners(_move) + slope(_nearest) * _at_corners(_move**2) / 2,
            termwise(
                g,
                use(cell_logit),
                use(cell_logit, chance=g),
                have(Eq(_move, inner(g, _changes, d) - _along)),
                use(local_gap, a=_here, b=_there, c=_nearest, y=Y(t)),
            ),
        ),
        use(variances_add, n=d, laws=Fn(j, Bernoulli(chance(j))), term=_term),
        have(
            Sum(j, 1, d, Mean(x, Bernoulli(chance(j)), _term(j, x) ** 2)) <= inner(_changes, _changes, d) / 4
        ),
    ],
)

_excess, _worse = Sum(t, 1, T, _round_excess), Sum(t, 1, T, _loss_change)
_fit_here, _fit_there = -total_loss(_here), -total_loss(_there)
below_corners = step(
    "aux-cover-likelihood",
    "On every path, the likelihood at θ is at most 1 + δ times its mean at the corners",
    given=[d >= 0, _IN_CUBE, delta > 0, _excess <= log(1 + delta)],
    states=exp(_fit_here) <= (1 + delta) * _at_corners(exp(_fit_there)),
    instances=_CELL,
    by=lambda: [
        chain(
            _at_corners(_worse),
            ("==", Sum(t, 1, T, _at_corners(_loss_change)), swap(_at_corners(_worse))),
            ("<=", _excess, termwise(t, use(corner_loss))),
        ),
        have(
            exp(_fit_here) * (1 + log(1 + delta) - _at_corners(_worse)) <= below_corners.states.rhs,
            termwise(g, have(Eq(_worse, _fit_here - _fit_there))),
        ),
    ],
)

corners = define(
    "def-corners", "Corners of the unit cube, with these means", "Corners", (chance, d), _corners, inline=True
)
_family = Fn((theta, D), source(_in_cell(theta), T)(D))
_IN_CELL = {prior: corners(chance, d), family: _family, base: fair_paths(T), P: source(_inside, T)}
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
        have(DENSITIES.xreplace(_IN_CELL), use(source_density, theta=_in_cell(theta))),
        use(source_density, theta=_inside),
        have(
            _BELOW.xreplace(_IN_CELL),
            unfold(fair_paths),
            obtain(U, [Support(signs(T), U), Support(fair_paths.equation.args[1].args[2], D)]),
            extensional(inputs(D), U, k, unfold(inputs, path)),
            use(below_corners, Y=marks(D), U=inputs(D)),
            unfold(source, mixture, corners),
        ),
        use_at(dominated, _IN_CELL),
    ],
)

restate(
    "ext-minimax-cover",
    "Once cells cover the box, or the ray, the largest of their bounds is an upper end",
    cell,
    regrets.minimax_at_most,
    regrets.ray_minimax_at_most,
)
