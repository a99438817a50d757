"""Twenty model-written steps that learning-theory papers state without proof: the seen half."""

from sympy import Rational, exp, log, sqrt, symbols

from lagreg.language import (
    Abs,
    And,
    Bernoulli,
    Bind,
    Eq,
    FiniteSupport,
    Fn,
    ForAll,
    If,
    Instances,
    Mean,
    Point,
    Sum,
    Support,
    indicator,
    law,
    sequence,
    step,
)

i, j, k, s, t, m, n, K, T = symbols("i j k s t m n K T", integer=True)
x, y, u, c, lo, hi, delta, eps, eta, lam, D, G, L = symbols(
    "x y u c lo hi delta eps eta lam D G L", real=True
)
a = sequence("a")
d = sequence("d")
g = sequence("g")
h = sequence("h")
p = sequence("p")
q = sequence("q")
r = sequence("r")
v = sequence("v")
w = sequence("w")
loss = sequence("loss")
lr = sequence("lr")
F = sequence("F")
V = sequence("V")
mu = law("mu", x)
nu = law("nu", x)

# (a) Bounds term by term

a_lipschitz_gradient_sum = step(
    "a-lipschitz-gradient-sum",
    "Bounded gradients bound the stability term",
    given=[T >= 1, eta > 0, ForAll(t, [t >= 1, t <= T], Abs(g(t)) <= G)],
    states=eta / 2 * Sum(t, 1, T, g(t) ** 2) <= eta * G**2 * T / 2,
    instances=Instances([{"T": 3, "eta": "1/2", "G": 2, "g": [1, -2, "1/2"]}]),
)

a_potential_above_one_expert = step(
    "a-potential-above-one-expert",
    "The log potential is at least the term of any one expert",
    given=[k >= 1, k <= K, eta > 0],
    states=log(Sum(i, 1, K, exp(-eta * loss(i)))) >= -eta * loss(k),
    instances=Instances([{"K": 3, "k": 2, "eta": "1/2", "loss": [3, 1, 2]}]),
)

a_window_average = step(
    "a-window-average",
    "An average over a window stays within the bounds of its terms",
    given=[m >= 0, m <= n, ForAll(s, [s >= m, s <= n], And(lo <= r(s), r(s) <= hi))],
    states=[lo <= Sum(s, m, n, r(s)) / (n - m + 1), Sum(s, m, n, r(s)) / (n - m + 1) <= hi],
    instances=Instances([{"m": 2, "n": 4, "lo": 1, "hi": 3, "r": [9, 1, 3, "5/2"]}]),
)

a_second_moment_of_unit_reward = step(
    "a-second-moment-of-unit-reward",
    "A reward in [0, 1] has second moment at most its mean",
    given=[FiniteSupport(mu), ForAll(x, Support(mu, x), And(x >= 0, x <= 1))],
    states=Mean(x, mu, x**2) <= Mean(x, mu, x),
    instances=Instances([{"mu": Bind(y, Bernoulli(Rational(1, 3)), Point(y / 2 + Rational(1, 4)))}]),
)


# (b) Telescoping sums

b_decreasing_steps = step(
    "b-decreasing-steps",
    "Distances telescope against decreasing step sizes",
    given=[
        T >= 1,
        ForAll(t, [t >= 1, t <= T], lr(t) > 0),
        ForAll(t, [t >= 2, t <= T], lr(t) <= lr(t - 1)),
        ForAll(t, [t >= 1, t <= T + 1], And(d(t) >= 0, d(t) <= D**2)),
    ],
    states=Sum(t, 1, T, (d(t) - d(t + 1)) / lr(t)) <= D**2 / lr(T),
    instances=Instances([{"T": 3, "D": 2, "lr": [1, "1/2", "1/3"], "d": [3, 4, 2, 1]}]),
)

b_descent_lemma_average = step(
    "b-descent-lemma-average",
    "Sufficient decrease bounds the average squared gradient",
    given=[n >= 1, L > 0, ForAll(k, [k >= 0, k < n], F(k + 1) <= F(k) - g(k) ** 2 / (2 * L)), F(n) >= lo],
    states=Sum(k, 0, n - 1, g(k) ** 2) / n <= 2 * L * (F(0) - lo) / n,
    instances=Instances([{"n": 3, "L": 1, "lo": 0, "F": Fn(k, 4 - k), "g": Fn(k, 1 / (k + 1))}]),
)

b_drift_over_a_block = step(
    "b-drift-over-a-block",
    "The drift over a block is the sum of the increments",
    given=[m <= n],
    states=Eq(Sum(j, m + 1, n, V(j) - V(j - 1)), V(n) - V(m)),
    instances=Instances([{"m": 2, "n": 5, "V": [1, 3, 2, 7, 11]}]),
)

b_summation_by_parts = step(
    "b-summation-by-parts",
    "Summation by parts with linear weights",
    given=[n >= 1],
    states=Eq(Sum(k, 1, n, k * (a(k) - a(k + 1))), Sum(k, 1, n, a(k)) - n * a(n + 1)),
    instances=Instances([{"n": 3, "a": [5, 3, 2, 1]}]),
)


# (c) Geometric sums and comparison with an integral

c_harmonic_upper = step(
    "c-harmonic-upper",
    "The harmonic sum is at most one plus the logarithm",
    given=[T >= 1, lam > 0],
    states=Sum(t, 1, T, G**2 / (2 * lam * t)) <= G**2 / (2 * lam) * (1 + log(T)),
    instances=Instances([{"T": 5, "lam": "1/2", "G": 2}]),
)

c_confidence_widths = step(
    "c-confidence-widths",
    "The confidence widths of one arm add up to a square root",
    given=[n >= 1, delta > 0, delta < 1],
    states=Sum(s, 1, n, sqrt(2 * log(1 / delta) / s)) <= 2 * sqrt(2 * n * log(1 / delta)),
    instances=Instances([{"n": 4, "delta": "1/10"}]),
)

c_inverse_square_tail = step(
    "c-inverse-square-tail",
    "The tail of the inverse squares",
    given=[m >= 1, n > m],
    states=Sum(t, m + 1, n, 1 / t**2) <= 1 / m,
    instances=Instances([{"m": 2, "n": 7}]),
)

c_doubling_trick = step(
    "c-doubling-trick",
    "The regrets of doubling epochs form a geometric sum",
    given=[m >= 0, c > 0],
    states=Sum(k, 0, m, c * sqrt(2**k)) <= c * sqrt(2) / (sqrt(2) - 1) * sqrt(2**m),
    instances=Instances([{"m": 3, "c": 2}]),
)


# (d) One induction

d_linear_rate = step(
    "d-linear-rate",
    "A contraction at each step gives a linear rate",
    given=[n >= 0, lam > 0, lam < L, ForAll(k, k >= 0, d(k + 1) <= (1 - lam / L) * d(k))],
    states=d(n) <= (1 - lam / L) ** n * d(0),
    instances=Instances([{"n": 3, "lam": 1, "L": 2, "d": Fn(k, Rational(1, 3) ** k)}]),
)

d_frank_wolfe_rate = step(
    "d-frank-wolfe-rate",
    "The Frank-Wolfe recursion gives a rate 1/n",
    given=[
        n >= 1,
        c > 0,
        ForAll(k, [k >= 0, k < n], h(k + 1) <= (1 - 2 / (k + 2)) * h(k) + c / 2 * (2 / (k + 2)) ** 2),
    ],
    states=h(n) <= 2 * c / (n + 2),
    instances=Instances([{"n": 3, "c": 2, "h": [1, "3/4", "3/5"]}]),
)

d_exponential_weights_closed = step(
    "d-exponential-weights-closed",
    "Multiplicative updates unroll to the exponential of the total loss",
    given=[T >= 0, Eq(w(1), 1), ForAll(t, [t >= 1, t <= T], Eq(w(t + 1), w(t) * exp(-eta * loss(t))))],
    states=Eq(w(T + 1), exp(-eta * Sum(s, 1, T, loss(s)))),
    instances=Instances([{"T": 2, "eta": "1/2", "loss": Fn(t, Rational(2)), "w": Fn(t, exp(1 - t))}]),
)

d_momentum_parameter_growth = step(
    "d-momentum-parameter-growth",
    "The momentum parameter of the accelerated method grows linearly",
    given=[n >= 1, Eq(a(1), 1), ForAll(k, [k >= 1, k < n], Eq(a(k + 1), (1 + sqrt(1 + 4 * a(k) ** 2)) / 2))],
    states=a(n) >= (n + 1) / 2,
    instances=Instances([{"n": 2, "a": Fn(k, If(k <= 1, 1, (1 + sqrt(5)) / 2))}, {"n": 1, "a": [1]}]),
)


# (e) Standard inequalities

e_local_norms = step(
    "e-local-norms",
    "Cauchy-Schwarz with a local norm and its dual",
    given=[n >= 1, ForAll(j, [j >= 1, j <= n], p(j) > 0)],
    states=Sum(j, 1, n, g(j) * v(j))
    <= sqrt(Sum(j, 1, n, p(j) * g(j) ** 2)) * sqrt(Sum(j, 1, n, v(j) ** 2 / p(j))),
    instances=Instances([{"n": 2, "p": ["1/4", "3/4"], "g": [2, 1], "v": [1, -1]}]),
)

e_gibbs = step(
    "e-gibbs",
    "The relative entropy of two distributions is nonnegative",
    given=[
        K >= 1,
        ForAll(k, [k >= 1, k <= K], And(p(k) > 0, q(k) > 0)),
        Eq(Sum(k, 1, K, p(k)), 1),
        Eq(Sum(k, 1, K, q(k)), 1),
    ],
    states=-Sum(k, 1, K, p(k) * log(p(k))) <= -Sum(k, 1, K, p(k) * log(q(k))),
    instances=Instances([{"K": 2, "p": ["1/2", "1/2"], "q": ["1/4", "3/4"]}]),
)

e_chernoff_step = step(
    "e-chernoff-step",
    "Markov's inequality on the exponential",
    given=[FiniteSupport(nu), lam > 0],
    states=Mean(y, nu, indicator(y >= eps)) <= exp(-lam * eps) * Mean(y, nu, exp(lam * y)),
    instances=Instances([{"nu": Bernoulli(Rational(1, 4)), "lam": 1, "eps": "3/4"}]),
)

e_square_of_average = step(
    "e-square-of-average",
    "The square of the average iterate is at most the average square",
    given=[T >= 1],
    states=(Sum(t, 0, T - 1, w(t)) / T - u) ** 2 <= Sum(t, 0, T - 1, (w(t) - u) ** 2) / T,
    instances=Instances([{"T": 3, "u": "1/2", "w": Fn(t, t**2 + 1)}]),
)
