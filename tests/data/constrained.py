"""True claims about constrained sequences and functions, as an author writes them: with no instances.

They are model-written. The search for instances was tuned on every other one, from the first.
"""

from sympy import Rational, exp, log, sqrt, symbols

from lagreg.language import *

i, j, k, n, t, N, T = symbols("i j k n t N T", integer=True)
x, y, z, s, q, c, lo, hi, eta, L, G, D, m, eps = symbols("x y z s q c lo hi eta L G D m eps", real=True)
a, b, d, g, p, r, u, v = map(sequence, "abdgpruv")
f, h = function("f", x), function("h", x)
w, loss, P = function("w", t, i), function("loss", t, i), function("P", i, j)
cost, slope = function("cost", t, x), function("slope", t, x)
mu = law("mu", x)


def each(index, last, body):
    return ForAll(index, [index >= 1, index <= last], body)


def total(body):
    return Sum(j, 1, n, body)


def distribution(masses):
    return [each(j, n, masses(j) > 0), Eq(total(masses(j)), 1)]


CONVEX = ForAll((x, y, s), [s >= 0, s <= 1], f(s * x + (1 - s) * y) <= s * f(x) + (1 - s) * f(y))
TANGENTS = ForAll((x, y), [], f(y) >= f(x) + h(x) * (y - x))
LOSSES = ForAll((t, i), [t >= 1, t <= T, i >= 1, i <= N], [loss(t, i) >= 0, loss(t, i) <= 1])

STATEMENTS = {
    "entropy": (distribution(p), -total(p(j) * log(p(j))) <= log(n)),
    "gibbs": ([*distribution(p), *distribution(r)], total(p(j) * log(p(j) / r(j))) >= 0),
    "contraction": (
        [q > 0, q < 1, n >= 0, Eq(d(0), 1), ForAll(k, k >= 0, Eq(d(k + 1), q * d(k)))],
        d(n) <= 1,
    ),
    "affine-recursion": (
        [q > 0, q < 1, c > 0, n >= 0, Eq(d(0), 0), ForAll(k, k >= 0, Eq(d(k + 1), q * d(k) + c))],
        d(n) <= c / (1 - q),
    ),
    "falling": ([n >= 1, ForAll(j, j >= 1, [r(j + 1) < r(j), r(j) > 0])], n * r(n) <= total(r(j))),
    "rising-bounded": (
        [n >= 1, ForAll(j, j >= 1, [a(j) < a(j + 1), a(j) > 0, a(j) <= 1])],
        total(a(j + 1) - a(j)) <= 1,
    ),
    "formula": ([n >= 1, ForAll(j, j >= 1, Eq(a(j), 1 / (j * (j + 1))))], total(a(j)) <= 1),
    "step-sizes": (
        [T >= 1, D > 0, G > 0, ForAll(t, t >= 1, Eq(a(t), D / (G * sqrt(t))))],
        Sum(t, 1, T, a(t)) <= 2 * D * sqrt(T) / G,
    ),
    "midpoint": ([CONVEX, Eq(f(0), 0), f(1) > 0], f(Rational(1, 2)) <= f(1) / 2),
    "jensen": ([CONVEX, *distribution(p)], f(total(p(j) * u(j))) <= total(p(j) * f(u(j)))),
    "lipschitz": (
        [L > 0, Eq(f(0), 0), ForAll((x, y), [], Abs(f(x) - f(y)) <= L * Abs(x - y))],
        Abs(f(z)) <= L * Abs(z),
    ),
    "fixed-point": (
        [
            *(q > 0, q < 1, n >= 0, Eq(f(z), z), ForAll((x, y), [], Abs(f(x) - f(y)) <= q * Abs(x - y))),
            ForAll(k, k >= 0, Eq(u(k + 1), f(u(k)))),
        ],
        Abs(u(n) - z) <= q**n * Abs(u(0) - z),
    ),
    "gradient-descent": (
        [
            *(T >= 1, eta > 0, Eq(u(1), 0), each(t, T, Abs(g(t)) <= G)),
            ForAll(t, t >= 1, Eq(u(t + 1), u(t) - eta * g(t))),
        ],
        Sum(t, 1, T, g(t) * (u(t) - z)) <= z**2 / (2 * eta) + eta * G**2 * T / 2,
    ),
    "descent-lemma": (
        [
            *(L > 0, n >= 1, ForAll((x, y), [], f(y) <= f(x) + h(x) * (y - x) + L * (y - x) ** 2 / 2)),
            ForAll(k, k >= 1, Eq(u(k + 1), u(k) - h(u(k)) / L)),
        ],
        f(u(n + 1)) <= f(u(n)) - h(u(n)) ** 2 / (2 * L),
    ),
    "hedge-weights": (
        [
            *(T >= 1, N >= 2, eta > 0, LOSSES, each(i, N, Eq(w(1, i), 1))),
            ForAll((t, i), [t >= 1, i >= 1, i <= N], Eq(w(t + 1, i), w(t, i) * exp(-eta * loss(t, i)))),
        ],
        Sum(i, 1, N, w(T + 1, i)) <= N,
    ),
    "mixed-loss": (
        [T >= 1, N >= 2, LOSSES, each(t, T, [each(i, N, w(t, i) >= 0), Eq(Sum(i, 1, N, w(t, i)), 1)])],
        Sum(t, 1, T, Sum(i, 1, N, w(t, i) * loss(t, i))) <= T,
    ),
    "centred": ([n >= 2, Eq(total(u(j)), 0)], total(u(j) ** 2) <= total((u(j) - c) ** 2)),
    "unit-vectors": ([Eq(total(u(j) ** 2), 1), Eq(total(v(j) ** 2), 1)], total(u(j) * v(j)) <= 1),
    "monotone-gradient": ([TANGENTS, lo < hi], h(lo) <= h(hi)),
    "strongly-convex": (
        [m > 0, Eq(h(z), 0), ForAll((x, y), [], f(y) >= f(x) + h(x) * (y - x) + m * (y - x) ** 2 / 2)],
        f(c) - f(z) >= m * (c - z) ** 2 / 2,
    ),
    "fibonacci": (
        [n >= 1, Eq(a(1), 1), Eq(a(2), 1), ForAll(k, k >= 1, Eq(a(k + 2), a(k + 1) + a(k)))],
        a(n) <= 2**n,
    ),
    "quadratic-decay": (
        [n >= 1, ForAll(k, k >= 1, [d(k) > 0, d(k + 1) <= d(k) - d(k) ** 2])],
        d(n) <= 1 / n,
    ),
    "tuned-rate": (
        [T >= 100, N >= 2, Eq(eta, sqrt(8 * log(N) / T)), each(t, T, [g(t) > 0, g(t) <= 1])],
        log(N) / eta + eta * Sum(t, 1, T, g(t)) / 8 <= sqrt(T * log(N) / 2),
    ),
    "partial-sums": (
        [T >= 1, Eq(b(0), 1), ForAll(t, t >= 1, [a(t) > 0, Eq(b(t), b(t - 1) + a(t))])],
        Sum(t, 1, T, a(t) / b(t)) <= log(b(T)),
    ),
    "stochastic-matrix": (
        [*distribution(p), each(i, n, [each(j, n, P(i, j) >= 0), Eq(total(P(i, j)), 1)])],
        Eq(total(Sum(i, 1, n, p(i) * P(i, j))), 1),
    ),
    "signs": (
        [n >= 2, each(j, n, Eq(u(j) ** 2, 1)), each(j, n, [r(j) > 0, r(j) <= c / j**2])],
        total(u(j) * r(j)) <= 2 * c,
    ),
    "link": (
        [lo < hi, ForAll(x, [], [f(x) > 0, f(x) < 1]), ForAll((x, y), x < y, f(x) < f(y))],
        log(f(lo) / (1 - f(lo))) < log(f(hi) / (1 - f(hi))),
    ),
    "online-convex": (
        [
            T >= 1,
            each(t, T, ForAll((x, y), [], cost(t, y) >= cost(t, x) + slope(t, x) * (y - x))),
            each(t, T, Eq(g(t), slope(t, u(t)))),
        ],
        Sum(t, 1, T, cost(t, u(t)) - cost(t, z)) <= Sum(t, 1, T, g(t) * (u(t) - z)),
    ),
    "bhatia-davis": (
        [FiniteSupport(mu), ForAll(x, Support(mu, x), [x >= 0, x <= 1]), Eq(Mean(x, mu, x), m)],
        Mean(x, mu, (x - m) ** 2) <= m * (1 - m),
    ),
    "concave": (
        [
            *(lo > 0, hi > 0, Eq(f(0), 0), ForAll(x, x > 0, f(x) > 0)),
            ForAll(
                (x, y, s),
                [x >= 0, y >= 0, s >= 0, s <= 1],
                f(s * x + (1 - s) * y) >= s * f(x) + (1 - s) * f(y),
            ),
        ],
        f(lo + hi) <= f(lo) + f(hi),
    ),
    "gronwall": (
        [n >= 1, c > 0, ForAll(k, k >= 1, [b(k) > 0, u(k) > 0, u(k) <= c + Sum(j, 1, k - 1, b(j) * u(j))])],
        u(n) <= c * exp(Sum(j, 1, n - 1, b(j))),
    ),
    "averages": (
        [n >= 1, eps > 0, ForAll(k, k >= 1, [Abs(a(k) - m) <= eps, Eq(k * b(k), Sum(j, 1, k, a(j)))])],
        Abs(b(n) - m) <= eps,
    ),
}
CLAIMS = [step(id, id, given=given, states=states) for id, (given, states) in STATEMENTS.items()]
TUNED, HELD_BACK = CLAIMS[::2], CLAIMS[1::2]
