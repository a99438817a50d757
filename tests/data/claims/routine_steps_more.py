"""Twenty model-written steps that learning-theory papers state without proof: the held half."""

from sympy import Rational, exp, log, sqrt, symbols

from lagreg.language import (
    Abs,
    And,
    Bernoulli,
    Eq,
    FiniteSupport,
    Fn,
    ForAll,
    Instances,
    Mean,
    Sum,
    Support,
    function,
    indicator,
    law,
    sequence,
    step,
)

i, j, k, s, t, m, n, H, K, T = symbols("i j k s t m n H K T", integer=True)
x, y, u, c, beta, gamma, delta, eps, eta, lam, rho, B, G = symbols(
    "x y u c beta gamma delta eps eta lam rho B G", real=True
)
d = sequence("d")
g = sequence("g")
p = sequence("p")
q = sequence("q")
r = sequence("r")
v = sequence("v")
w = sequence("w")
gap = sequence("gap")
loss = sequence("loss")
N = sequence("N")
Q = sequence("Q")
V = sequence("V")
W = sequence("W")
f = function("f", x)
mu = law("mu", x)
nu = law("nu", x)

# (a) Bounds term by term

a_gap_weighted_pulls = step(
    "a-gap-weighted-pulls",
    "The regret is at least the smallest gap times the suboptimal pulls",
    given=[K >= 2, ForAll(i, [i >= 2, i <= K], And(gap(i) >= delta, N(i) >= 0)), Eq(gap(1), 0)],
    states=Sum(i, 1, K, gap(i) * N(i)) >= delta * Sum(i, 2, K, N(i)),
    instances=Instances([{"K": 3, "delta": "1/4", "gap": [0, "1/4", "1/2"], "N": [10, 4, 2]}]),
)

a_second_order_weights = step(
    "a-second-order-weights",
    "The second-order bound on the exponential, averaged under the weights",
    given=[
        K >= 1,
        eta > 0,
        ForAll(i, [i >= 1, i <= K], And(p(i) >= 0, loss(i) >= 0)),
        Eq(Sum(i, 1, K, p(i)), 1),
    ],
    states=Sum(i, 1, K, p(i) * exp(-eta * loss(i)))
    <= 1 - eta * Sum(i, 1, K, p(i) * loss(i)) + eta**2 / 2 * Sum(i, 1, K, p(i) * loss(i) ** 2),
    instances=Instances([{"K": 2, "eta": "1/2", "p": ["1/3", "2/3"], "loss": [2, "1/2"]}]),
)

a_split_small_gaps = step(
    "a-split-small-gaps",
    "Arms with a gap below the threshold cost at most the threshold per round",
    given=[K >= 1, eps > 0, ForAll(j, [j >= 1, j <= K], N(j) >= 0), Eq(Sum(j, 1, K, N(j)), T)],
    states=Sum(j, 1, K, gap(j) * N(j)) <= eps * T + Sum(j, 1, K, indicator(gap(j) > eps) * gap(j) * N(j)),
    instances=Instances([{"K": 3, "T": 10, "eps": "1/4", "gap": [0, "1/8", "1/2"], "N": [5, 3, 2]}]),
)

a_good_event_split = step(
    "a-good-event-split",
    "The mean regret splits over the good event and its complement",
    given=[
        FiniteSupport(nu),
        eps >= 0,
        B >= 0,
        ForAll(y, Support(nu, y), f(y) <= B),
        Mean(y, nu, indicator(f(y) > eps)) <= delta,
    ],
    states=Mean(y, nu, f(y)) <= eps + B * delta,
    instances=Instances(
        [
            {
                "nu": Bernoulli(Rational(1, 10)),
                "f": Fn(y, 3 * y + Rational(1, 4)),
                "eps": "1/2",
                "B": 4,
                "delta": "1/8",
            }
        ]
    ),
)


# (b) Telescoping sums

b_ogd_fixed_step = step(
    "b-ogd-fixed-step",
    "Summing the one-step bound of gradient descent with a fixed step",
    given=[
        T >= 1,
        eta > 0,
        ForAll(
            t,
            [t >= 1, t <= T],
            r(t) <= ((w(t) - u) ** 2 - (w(t + 1) - u) ** 2) / (2 * eta) + eta / 2 * g(t) ** 2,
        ),
    ],
    states=Sum(t, 1, T, r(t)) <= (w(1) - u) ** 2 / (2 * eta) + eta / 2 * Sum(t, 1, T, g(t) ** 2),
    instances=Instances([{"T": 2, "eta": "1/2", "u": 0, "w": [2, 1, "1/2"], "g": [2, 1], "r": [4, 1]}]),
)

b_log_potential_ratios = step(
    "b-log-potential-ratios",
    "The log ratios of successive potentials add up",
    given=[n >= 1, ForAll(s, [s >= 0, s <= n], W(s) > 0)],
    states=Eq(Sum(s, 1, n, log(W(s) / W(s - 1))), log(W(n) / W(0))),
    instances=Instances([{"n": 3, "W": Fn(s, s**2 + 2)}]),
)

b_strongly_convex_cancel = step(
    "b-strongly-convex-cancel",
    "With steps 1/(lam t) the distance terms cancel",
    given=[T >= 1, lam > 0, ForAll(t, t >= 1, d(t) >= 0)],
    states=Sum(t, 1, T, lam * (t - 1) / 2 * d(t) - lam * t / 2 * d(t + 1)) <= 0,
    instances=Instances([{"T": 3, "lam": 2, "d": [4, 3, 1, "1/2"]}]),
)

b_adagrad_increments = step(
    "b-adagrad-increments",
    "Increments over the root of the running total telescope",
    given=[T >= 1, V(0) >= 0, ForAll(t, [t >= 1, t <= T], And(V(t) > 0, V(t) >= V(t - 1)))],
    states=Sum(t, 1, T, (V(t) - V(t - 1)) / sqrt(V(t))) <= 2 * (sqrt(V(T)) - sqrt(V(0))),
    instances=Instances([{"T": 3, "V": [1, 3, 4]}]),
)


# (c) Geometric sums and comparison with an integral

c_discounted_return = step(
    "c-discounted-return",
    "A discounted return of bounded rewards is bounded",
    given=[H >= 1, gamma > 0, gamma < 1, ForAll(t, [t >= 0, t < H], And(r(t) >= 0, r(t) <= B))],
    states=Sum(t, 0, H - 1, gamma**t * r(t)) <= B / (1 - gamma),
    instances=Instances([{"H": 4, "gamma": "1/2", "B": 1, "r": Fn(t, 1 / (t + 1))}]),
)

c_geometric_from_m = step(
    "c-geometric-from-m",
    "A geometric sum that starts at m, in closed form",
    given=[m >= 0, n >= m, rho > 0, rho < 1],
    states=Eq(Sum(j, m, n, rho**j), (rho**m - rho ** (n + 1)) / (1 - rho)),
    instances=Instances([{"m": 2, "n": 5, "rho": "2/3"}]),
)

c_deviation_probabilities = step(
    "c-deviation-probabilities",
    "Hoeffding tails summed over the sample size",
    given=[n >= 1, eps > 0],
    states=Sum(s, 1, n, exp(-s * eps**2 / 2)) <= 2 / eps**2,
    instances=Instances([{"n": 6, "eps": 1}]),
)

c_step_sizes_lower = step(
    "c-step-sizes-lower",
    "The step sizes c/sqrt(k + 1) add up to at least a square root",
    given=[n >= 1, c > 0],
    states=Sum(k, 0, n - 1, c / sqrt(k + 1)) >= 2 * c * (sqrt(n + 1) - 1),
    instances=Instances([{"n": 5, "c": "1/2"}]),
)


# (d) One induction

d_contraction_with_noise = step(
    "d-contraction-with-noise",
    "A contraction with an additive error settles at a noise floor",
    given=[T >= 1, rho > 0, rho < 1, eps >= 0, ForAll(t, [t >= 1, t < T], V(t + 1) <= rho * V(t) + eps)],
    states=V(T) <= rho ** (T - 1) * V(1) + eps / (1 - rho),
    instances=Instances([{"T": 3, "rho": "1/2", "eps": 1, "V": [8, 5, "7/2"]}]),
)

d_incremental_mean = step(
    "d-incremental-mean",
    "The incremental update computes the empirical mean",
    given=[n >= 1, Eq(Q(1), r(1)), ForAll(j, [j >= 2, j <= n], Eq(Q(j), Q(j - 1) + (r(j) - Q(j - 1)) / j))],
    states=Eq(Q(n), Sum(i, 1, n, r(i)) / n),
    instances=Instances([{"n": 3, "r": [1, 3, 8], "Q": [1, 2, 4]}]),
)

d_quadratic_decrease = step(
    "d-quadratic-decrease",
    "A decrease by the square of the gap gives a rate 1/t",
    given=[
        T >= 1,
        c > 0,
        ForAll(t, [t >= 0, t <= T], gap(t) >= 0),
        ForAll(t, [t >= 0, t < T], gap(t + 1) <= gap(t) - c * gap(t) ** 2),
    ],
    states=gap(T) <= 1 / (c * T),
    instances=Instances([{"T": 3, "c": "1/2", "gap": Fn(t, 1 / (t + 1))}]),
)

d_moving_average_bounded = step(
    "d-moving-average-bounded",
    "An exponential moving average of bounded gradients is bounded",
    given=[
        T >= 1,
        beta >= 0,
        beta < 1,
        Eq(v(0), 0),
        ForAll(t, [t >= 1, t <= T], And(Eq(v(t), beta * v(t - 1) + (1 - beta) * g(t) ** 2), Abs(g(t)) <= G)),
    ],
    states=v(T) <= (1 - beta**T) * G**2,
    instances=Instances([{"T": 2, "beta": "1/2", "G": 2, "g": [2, -1], "v": [2, "3/2"]}]),
)


# (e) Standard inequalities

e_roots_of_counts = step(
    "e-roots-of-counts",
    "Cauchy-Schwarz on the roots of the pull counts",
    given=[K >= 1, ForAll(i, [i >= 1, i <= K], N(i) >= 0), Eq(Sum(i, 1, K, N(i)), T)],
    states=Sum(i, 1, K, sqrt(N(i))) <= sqrt(K * T),
    instances=Instances([{"K": 3, "T": 14, "N": [1, 4, 9]}]),
)

e_change_of_distribution = step(
    "e-change-of-distribution",
    "The means of a bounded loss differ by at most its bound times the l1 distance",
    given=[K >= 1, ForAll(i, [i >= 1, i <= K], Abs(loss(i)) <= B)],
    states=Abs(Sum(i, 1, K, p(i) * loss(i)) - Sum(i, 1, K, q(i) * loss(i)))
    <= B * Sum(i, 1, K, Abs(p(i) - q(i))),
    instances=Instances([{"K": 2, "B": 2, "loss": [2, -1], "p": ["1/2", "1/2"], "q": ["1/4", "3/4"]}]),
)

e_mean_below_log_mgf = step(
    "e-mean-below-log-mgf",
    "Jensen: the mean is at most the scaled log moment generating function",
    given=[FiniteSupport(mu), lam > 0],
    states=Mean(x, mu, f(x)) <= log(Mean(x, mu, exp(lam * f(x)))) / lam,
    instances=Instances([{"mu": Bernoulli(Rational(1, 3)), "lam": 2, "f": Fn(x, 3 * x + 1)}]),
)

e_hoeffding_mix_loss = step(
    "e-hoeffding-mix-loss",
    "Hoeffding's lemma on one round of exponential weights",
    given=[
        K >= 1,
        eta > 0,
        ForAll(i, [i >= 1, i <= K], And(p(i) >= 0, loss(i) >= 0, loss(i) <= 1)),
        Eq(Sum(i, 1, K, p(i)), 1),
    ],
    states=log(Sum(i, 1, K, p(i) * exp(-eta * loss(i)))) <= -eta * Sum(i, 1, K, p(i) * loss(i)) + eta**2 / 8,
    instances=Instances([{"K": 2, "eta": 1, "p": ["1/3", "2/3"], "loss": [1, "1/4"]}]),
)
