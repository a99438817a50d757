"""Twenty model-written steps, from a writer who was told to avoid the best known ones."""

from sympy import Rational, exp, log, sqrt, symbols

from lagreg.language import (
    Abs,
    And,
    Bernoulli,
    Bind,
    Continuous,
    Eq,
    FiniteSupport,
    Fn,
    ForAll,
    Instances,
    Integral,
    Max,
    Mean,
    Point,
    Sum,
    Support,
    function,
    indicator,
    law,
    sequence,
    step,
)

d, h, i, j, k, m, n, s, t, H, M, N, S, T = symbols("d h i j k m n s t H M N S T", integer=True)
c, x, y, z, C, D, G, L, R = symbols("c x y z C D G L R", real=True)
alpha, beta, gamma, delta, epsilon, lam, mu, rho = symbols(
    "alpha beta gamma delta epsilon lam mu rho", real=True
)
p = sequence("p")
q = sequence("q")
r = sequence("r")
u = sequence("u")
v = sequence("v")
w = sequence("w")
g = sequence("g")
eig = sequence("eig")
dist = sequence("dist")
gap = sequence("gap")
pulls = sequence("pulls")
err = sequence("err")
align = sequence("align")
norm = sequence("norm")
trace = sequence("trace")
phi = sequence("phi")
A = sequence("A")
P = sequence("P")
Q = sequence("Q")
V = sequence("V")
W = sequence("W")
nu = law("nu", x)
data = law("data", x)
margin = function("margin", x)
bonus = function("bonus", x)
excess = function("excess", x)

step(
    "a-backup-keeps-optimism",
    "One backup keeps approximate optimism and discounts its error",
    given=[
        S >= 1,
        gamma >= 0,
        gamma < 1,
        Eq(Sum(s, 1, S, P(s)), 1),
        ForAll(s, [1 <= s, s <= S], P(s) >= 0),
        ForAll(s, [1 <= s, s <= S], W(s) >= V(s) - epsilon),
    ],
    states=c + gamma * Sum(s, 1, S, P(s) * W(s)) >= c + gamma * Sum(s, 1, S, P(s) * V(s)) - gamma * epsilon,
    instances=Instances(
        [
            {
                "S": 2,
                "gamma": "9/10",
                "c": 1,
                "epsilon": "1/2",
                "P": ["1/4", "3/4"],
                "V": [3, 2],
                "W": ["5/2", 2],
            }
        ]
    ),
)

step(
    "a-relative-entropy-below-chi-square",
    "Relative entropy is at most the chi-square divergence, by log u <= u - 1 in each term",
    given=[m >= 1, ForAll(k, [1 <= k, k <= m], And(p(k) > 0, q(k) > 0)), Eq(Sum(k, 1, m, p(k)), 1)],
    states=Sum(k, 1, m, p(k) * log(p(k) / q(k))) <= Sum(k, 1, m, p(k) ** 2 / q(k)) - 1,
    instances=Instances([{"m": 2, "p": ["1/4", "3/4"], "q": ["1/2", "1/2"]}]),
)

step(
    "a-error-below-hinge-risk",
    "The chance of a nonpositive margin is at most the hinge risk at scale rho",
    given=[FiniteSupport(data), rho > 0],
    states=Mean(z, data, indicator(margin(z) <= 0)) <= Mean(z, data, Max(0, 1 - margin(z) / rho)),
    instances=Instances([{"data": Bernoulli(Rational(2, 3)), "rho": 2, "margin": Fn(z, 2 * z - 1)}]),
)

step(
    "a-contraction-in-the-eigenbasis",
    "A gradient step on a quadratic shrinks each coordinate of the eigenbasis",
    given=[d >= 1, mu > 0, L >= mu, ForAll(i, [1 <= i, i <= d], And(mu <= eig(i), eig(i) <= L))],
    states=Sum(i, 1, d, (v(i) - eig(i) * v(i) / L) ** 2) <= (1 - mu / L) ** 2 * Sum(i, 1, d, v(i) ** 2),
    instances=Instances([{"d": 3, "mu": 1, "L": 4, "eig": [1, 2, 4], "v": [2, -1, 3]}]),
)

step(
    "b-violation-below-queue",
    "The average constraint violation is at most the final virtual queue over the horizon",
    given=[T >= 1, Eq(Q(1), 0), ForAll(t, [1 <= t, t <= T], Eq(Q(t + 1), Max(Q(t) + g(t), 0)))],
    states=Sum(t, 1, T, g(t)) / T <= Q(T + 1) / T,
    instances=Instances([{"T": 3, "g": [1, -2, 3], "Q": [0, 1, 0, 3]}]),
)

step(
    "b-linearly-weighted-gaps",
    "Weighting round k by k makes the distances cancel",
    given=[
        n >= 1,
        mu > 0,
        ForAll(k, k >= 1, dist(k) >= 0),
        ForAll(
            k,
            [1 <= k, k <= n],
            gap(k) <= mu * (k - 1) / 4 * dist(k) - mu * (k + 1) / 4 * dist(k + 1) + G**2 / (mu * (k + 1)),
        ),
    ],
    states=Sum(k, 1, n, k * gap(k)) <= n * G**2 / mu,
    instances=Instances([{"n": 2, "mu": 1, "G": 2, "dist": [2, 1, "1/2"], "gap": ["3/2", 1]}]),
)

step(
    "b-increments-over-squared-total",
    "Increments over the squared running total sum to at most the reciprocal of its start",
    given=[
        T >= 1,
        lam > 0,
        Eq(A(0), lam),
        ForAll(t, [0 <= t, t <= T], A(t) > 0),
        ForAll(t, [1 <= t, t <= T], A(t) >= A(t - 1)),
    ],
    states=Sum(t, 1, T, (A(t) - A(t - 1)) / A(t) ** 2) <= 1 / lam,
    instances=Instances([{"T": 3, "lam": 2, "A": Fn(t, 2 + t**2)}]),
)

step(
    "b-moving-comparator",
    "Against a moving comparator the distances telescope up to its path length",
    given=[
        T >= 1,
        ForAll(t, [1 <= t, t <= T + 1], And(0 <= w(t), w(t) <= D)),
        ForAll(t, [1 <= t, t <= T], And(0 <= u(t), u(t) <= D)),
    ],
    states=Sum(t, 1, T, (w(t) - u(t)) ** 2 - (w(t + 1) - u(t)) ** 2)
    <= D**2 + 2 * D * Sum(t, 2, T, Abs(u(t) - u(t - 1))),
    instances=Instances([{"T": 3, "D": 1, "w": [0, "3/4", "1/4", 1], "u": [1, 0, 1]}]),
)

step(
    "c-linearly-growing-error",
    "An error that grows linearly in time has a discounted total quadratic in the horizon",
    given=[n >= 0, beta > 0, beta < 1, epsilon >= 0],
    states=Sum(k, 0, n, beta**k * k * epsilon) <= beta * epsilon / (1 - beta) ** 2,
    instances=Instances([{"n": 5, "beta": "1/2", "epsilon": "1/10"}]),
)

step(
    "c-last-phase-dominates",
    "When the accuracy halves in each phase, the last phase dominates the sample count",
    given=[M >= 1, C > 0, ForAll(j, [1 <= j, j <= M], pulls(j) <= C * 4**j + 1)],
    states=Sum(j, 1, M, pulls(j)) <= C * 4 ** (M + 1) / 3 + M,
    instances=Instances([{"M": 3, "C": "3/2", "pulls": [7, 25, 96]}]),
)

step(
    "c-bias-correction-factor",
    "The weights of an exponential average started at zero add up to one minus a power",
    given=[t >= 1, 0 < beta, beta < 1],
    states=Eq((1 - beta) * Sum(i, 1, t, beta ** (t - i)), 1 - beta**t),
    instances=Instances([{"t": 4, "beta": "9/10"}]),
)

step(
    "c-decreasing-bonus-below-integral",
    "The sum of a nonincreasing bonus is at most its integral shifted by one",
    given=[m >= 0, n > m, Continuous(bonus), ForAll(x, x >= 0, ForAll(y, y >= x, bonus(y) <= bonus(x)))],
    states=Sum(s, m + 1, n, bonus(s)) <= Integral(x, m, n, bonus(x)),
    instances=Instances([{"m": 1, "n": 4, "bonus": Fn(x, exp(-x / 2))}]),
)

step(
    "d-value-below-steps-to-go",
    "By backward induction a value is at most the number of steps that remain",
    given=[
        1 <= h,
        h <= H,
        Eq(V(H + 1), 0),
        ForAll(j, [1 <= j, j <= H], And(r(j) <= 1, V(j) <= r(j) + V(j + 1))),
    ],
    states=V(h) <= H - h + 1,
    instances=Instances([{"h": 2, "H": 4, "r": [1, "1/2", 1, 1], "V": ["7/2", "5/2", 2, 1, 0]}]),
)

step(
    "d-newton-doubles-digits",
    "Quadratic convergence gives a doubly exponential error",
    given=[
        n >= 0,
        C > 0,
        err(0) <= 1 / (2 * C),
        ForAll(k, [0 <= k, k <= n], err(k) >= 0),
        ForAll(k, [0 <= k, k < n], err(k + 1) <= C * err(k) ** 2),
    ],
    states=err(n) <= Rational(1, 2) ** (2**n) / C,
    instances=Instances([{"n": 2, "C": 1, "err": Fn(k, Rational(1, 3) ** (2**k))}]),
)

step(
    "d-perceptron-growth",
    "After M mistakes the alignment has grown at least linearly and the squared norm at most linearly",
    given=[
        M >= 0,
        Eq(align(0), 0),
        Eq(norm(0), 0),
        ForAll(
            k,
            [1 <= k, k <= M],
            And(align(k) >= align(k - 1) + gamma, norm(k) ** 2 <= norm(k - 1) ** 2 + R**2),
        ),
    ],
    states=[align(M) >= M * gamma, norm(M) ** 2 <= M * R**2],
    instances=Instances([{"M": 3, "gamma": "1/2", "R": 2, "align": [1, "3/2", 2], "norm": [2, "5/2", 3]}]),
)

step(
    "d-eligibility-trace-unrolled",
    "An eligibility trace is the geometrically weighted sum of past features",
    given=[
        t >= 1,
        gamma > 0,
        lam > 0,
        Eq(trace(0), 0),
        ForAll(s, [1 <= s, s <= t], Eq(trace(s), gamma * lam * trace(s - 1) + phi(s))),
    ],
    states=Eq(trace(t), Sum(s, 1, t, (gamma * lam) ** (t - s) * phi(s))),
    instances=Instances([{"t": 3, "gamma": "3/4", "lam": "2/3", "phi": [2, 1, -3], "trace": [2, 2, -2]}]),
)

step(
    "e-expectation-to-confidence",
    "By Markov, a bound on the expected excess risk holds with high probability at the price 1/delta",
    given=[
        FiniteSupport(data),
        epsilon > 0,
        delta > 0,
        delta < 1,
        ForAll(z, [], excess(z) >= 0),
        Mean(z, data, excess(z)) <= epsilon,
    ],
    states=Mean(z, data, indicator(excess(z) <= epsilon / delta)) >= 1 - delta,
    instances=Instances(
        [{"data": Bernoulli(Rational(1, 8)), "epsilon": "1/8", "delta": "1/4", "excess": Fn(z, z**2)}]
    ),
)

step(
    "e-determinant-and-trace",
    "By AM-GM on the eigenvalues, the trace bounds the log determinant of the design matrix",
    given=[
        d >= 1,
        n >= 0,
        lam > 0,
        ForAll(i, [1 <= i, i <= d], eig(i) > 0),
        Sum(i, 1, d, eig(i)) <= d * lam + n * L**2,
    ],
    states=Sum(i, 1, d, log(eig(i))) <= d * log(lam + n * L**2 / d),
    instances=Instances([{"d": 2, "n": 4, "lam": 1, "L": 1, "eig": [2, 4]}]),
)

step(
    "e-merging-a-cell",
    "By the log-sum inequality, merging the outcomes m to n cannot raise their share of the divergence",
    given=[
        m <= n,
        ForAll(j, [m <= j, j <= n], And(p(j) > 0, q(j) > 0)),
        alpha > 0,
        beta > 0,
        Eq(alpha, Sum(j, m, n, p(j))),
        Eq(beta, Sum(j, m, n, q(j))),
    ],
    states=alpha * log(alpha / beta) <= Sum(j, m, n, p(j) * log(p(j) / q(j))),
    instances=Instances(
        [
            {
                "m": 2,
                "n": 3,
                "p": ["1/4", "1/2", "1/4"],
                "q": ["1/2", "1/4", "1/4"],
                "alpha": "3/4",
                "beta": "1/2",
            }
        ]
    ),
)

step(
    "e-expected-small-loss-bound",
    "By Jensen, the expectation moves inside the square root of a small-loss bound",
    given=[FiniteSupport(nu), N >= 2, ForAll(x, Support(nu, x), x >= 0), Mean(x, nu, x) <= L],
    states=Mean(x, nu, sqrt(2 * x * log(N))) <= sqrt(2 * L * log(N)),
    instances=Instances([{"nu": Bind(y, Bernoulli(Rational(1, 2)), Point(8 * y + 1)), "N": 3, "L": 5}]),
)
