"""Twenty model-written steps of the sort that a learning-theory paper states without proof."""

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
    function,
    indicator,
    law,
    sequence,
    step,
)

H, K, N, T, i, j, k, m, n, s, t = symbols("H K N T i j k m n s t", integer=True)
Delta, Fmin, G, L, R, alpha, c, delta, eps, eta, gamma, lam, rho, x, z = symbols(
    "Delta Fmin G L R alpha c delta eps eta gamma lam rho x z", real=True
)
F = sequence("F")
M = sequence("M")
V = sequence("V")
d = sequence("d")
ev = sequence("ev")
g = sequence("g")
gap = sequence("gap")
loss = sequence("loss")
lr = sequence("lr")
p = sequence("p")
pulls = sequence("pulls")
r = sequence("r")
theta = sequence("theta")
y = sequence("y")
f = function("f", x)
mu = law("mu", x)
nu = law("nu", z)

# (a) Bounds term by term

step(
    "gradient-term-lipschitz",
    "Bounded gradients bound the variance term of the regret",
    given=[T >= 1, ForAll(t, [1 <= t, t <= T], And(lr(t) > 0, Abs(g(t)) <= G))],
    states=Sum(t, 1, T, lr(t) * g(t) ** 2 / 2) <= G**2 / 2 * Sum(t, 1, T, lr(t)),
    instances=Instances([dict(T=3, G=2, lr=[1, "1/2", "1/3"], g=[1, -2, "1/2"])]),
)

step(
    "ucb-pulls-to-regret",
    "From the number of pulls of each suboptimal arm to the regret",
    given=[
        K >= 2,
        n >= 2,
        ForAll(k, [2 <= k, k <= K], And(gap(k) > 0, pulls(k) <= 8 * log(n) / gap(k) ** 2 + 3)),
    ],
    states=Sum(k, 2, K, gap(k) * pulls(k))
    <= 8 * log(n) * Sum(k, 2, K, 1 / gap(k)) + 3 * Sum(k, 2, K, gap(k)),
    instances=Instances([dict(K=3, n=100, gap=[0, "1/2", 1], pulls=[50, 30, 20])]),
)

step(
    "exploration-floor",
    "Forced exploration bounds the second moments of the importance-weighted losses",
    given=[
        K >= 1,
        gamma > 0,
        gamma <= 1,
        ForAll(i, [1 <= i, i <= K], And(p(i) >= gamma / K, Abs(loss(i)) <= 1)),
    ],
    states=Sum(i, 1, K, loss(i) ** 2 / p(i)) <= K**2 / gamma,
    instances=Instances([dict(K=2, gamma="1/2", p=["1/4", "3/4"], loss=[1, "1/2"])]),
)

step(
    "mgf-quadratic",
    "The moment generating function of a centred bounded variable at a small parameter",
    given=[
        FiniteSupport(nu),
        ForAll(z, Support(nu, z), Abs(z) <= 1),
        Eq(Mean(z, nu, z), 0),
        lam >= 0,
        lam <= 1,
    ],
    states=Mean(z, nu, exp(lam * z)) <= 1 + lam**2 * Mean(z, nu, z**2),
    instances=Instances([dict(nu=Bind(z, Bernoulli(Rational(1, 2)), Point(2 * z - 1)), lam="1/2")]),
)

# (b) Telescoping sums

step(
    "descent-average-gradient",
    "Sufficient decrease bounds the average squared gradient",
    given=[N >= 1, L > 0, ForAll(k, [0 <= k, k < N], F(k + 1) <= F(k) - g(k) ** 2 / (2 * L)), F(N) >= Fmin],
    states=Sum(k, 0, N - 1, g(k) ** 2) / N <= 2 * L * (F(0) - Fmin) / N,
    instances=Instances([dict(N=3, L=1, Fmin=0, F=Fn(k, 8 / 2**k), g=Fn(k, 2 / 2**k))]),
)

step(
    "strongly-convex-cancel",
    "With steps 1/(alpha t) the distance terms cancel against strong convexity",
    given=[T >= 1, alpha > 0],
    states=Eq(Sum(t, 1, T, alpha * t / 2 * (d(t) - d(t + 1)) - alpha / 2 * d(t)), -alpha * T * d(T + 1) / 2),
    instances=Instances([dict(T=3, alpha=2, d=[4, 1, 3, 2])]),
)

step(
    "adagrad-increments",
    "Increments over the root of the running total",
    given=[n >= 1, V(0) > 0, ForAll(s, [1 <= s, s <= n], And(V(s) > 0, Eq(V(s), V(s - 1) + g(s) ** 2)))],
    states=Sum(s, 1, n, g(s) ** 2 / sqrt(V(s))) <= 2 * (sqrt(V(n)) - sqrt(V(0))),
    instances=Instances([dict(n=3, V=Fn(s, 1 + s), g=[1, -1, 1])]),
)

step(
    "confidence-budget",
    "The failure probabilities delta/(k(k+1)) add up to less than delta",
    given=[m >= 1, delta > 0],
    states=Sum(k, 1, m, delta / (k * (k + 1))) < delta,
    instances=Instances([dict(m=4, delta="1/10")]),
)

# (c) Geometric sums, and sums against integrals

step(
    "discounted-return",
    "A discounted sum of bounded rewards",
    given=[H >= 1, gamma > 0, gamma < 1, ForAll(t, [0 <= t, t <= H - 1], And(r(t) >= 0, r(t) <= R))],
    states=Sum(t, 0, H - 1, gamma**t * r(t)) <= R / (1 - gamma),
    instances=Instances([dict(H=3, gamma="1/2", R=2, r=Fn(t, 2 - t / 2))]),
)

step(
    "doubling-trick",
    "The regrets of epochs of doubling length",
    given=[m >= 0, T >= 2**m],
    states=Sum(k, 0, m, sqrt(2**k)) <= sqrt(2) / (sqrt(2) - 1) * sqrt(T),
    instances=Instances([dict(m=3, T=10)]),
)

step(
    "exponential-tail-sum",
    "Summing Hoeffding tails over the sample sizes beyond a threshold",
    given=[m >= 0, n > m, Delta > 0],
    states=Sum(s, m + 1, n, exp(-s * Delta**2 / 2)) <= 2 / Delta**2 * exp(-m * Delta**2 / 2),
    instances=Instances([dict(m=2, n=8, Delta=1)]),
)

step(
    "harmonic-regret",
    "The steps of the strongly convex case add up to a logarithm",
    given=[T >= 1, lam > 0],
    states=Sum(t, 1, T, G**2 / (2 * lam * t)) <= G**2 / (2 * lam) * (1 + log(T)),
    instances=Instances([dict(T=5, lam="1/2", G=2)]),
)

# (d) One induction

step(
    "noise-floor",
    "A contraction with additive noise converges to a noise floor",
    given=[T >= 1, rho > 0, rho < 1, c >= 0, ForAll(t, [1 <= t, t < T], d(t + 1) <= rho * d(t) + c)],
    states=d(T) <= rho ** (T - 1) * d(1) + c / (1 - rho),
    instances=Instances([dict(T=4, rho="1/2", c=1, d=[10, 6, 4, 3])]),
)

step(
    "running-mean",
    "The incremental update computes the empirical mean",
    given=[n >= 1, Eq(M(1), y(1)), ForAll(j, [2 <= j, j <= n], Eq(M(j), M(j - 1) + (y(j) - M(j - 1)) / j))],
    states=Eq(M(n), Sum(i, 1, n, y(i)) / n),
    instances=Instances([dict(n=3, y=[2, 4, 9], M=[2, 3, 5])]),
)

step(
    "nesterov-growth",
    "The momentum parameters of the accelerated method grow linearly",
    given=[
        N >= 1,
        Eq(theta(1), 1),
        ForAll(k, [1 <= k, k < N], Eq(theta(k + 1), (1 + sqrt(1 + 4 * theta(k) ** 2)) / 2)),
    ],
    states=theta(N) >= (N + 1) / 2,
    instances=Instances([dict(N=2, theta=Fn(k, If(k <= 1, 1, (1 + sqrt(5)) / 2)))]),
)

step(
    "quadratic-decrease",
    "A decrease proportional to the squared gap gives a rate of 1/t",
    given=[
        T >= 1,
        c > 0,
        ForAll(t, [0 <= t, t <= T], gap(t) >= 0),
        ForAll(t, [0 <= t, t < T], gap(t + 1) <= gap(t) - c * gap(t) ** 2),
    ],
    states=gap(T) <= 1 / (c * T),
    instances=Instances([dict(T=3, c=1, gap=Fn(t, 1 / (2 * t + 2)))]),
)

# (e) Standard inequalities

step(
    "mix-loss-jensen",
    "By Jensen's inequality the mix loss is at most the mean loss",
    given=[FiniteSupport(mu), eta > 0],
    states=-log(Mean(x, mu, exp(-eta * f(x)))) / eta <= Mean(x, mu, f(x)),
    instances=Instances([dict(mu=Bernoulli(Rational(1, 4)), eta=2, f=Fn(x, 1 + 2 * x))]),
)

step(
    "log-det-trace",
    "AM-GM bounds the log-determinant by the trace",
    given=[m >= 1, ForAll(k, [1 <= k, k <= m], ev(k) > 0)],
    states=Sum(k, 1, m, log(ev(k))) <= m * log(Sum(k, 1, m, ev(k)) / m),
    instances=Instances([dict(m=3, ev=[1, 2, 6])]),
)

step(
    "chernoff-markov",
    "Markov's inequality for the exponential",
    given=[FiniteSupport(nu), lam > 0],
    states=Mean(z, nu, indicator(z >= eps)) <= exp(-lam * eps) * Mean(z, nu, exp(lam * z)),
    instances=Instances([dict(nu=Bernoulli(Rational(1, 3)), lam=2, eps="3/4")]),
)

step(
    "hoeffding-lemma-loss",
    "Hoeffding's lemma for a loss in [0, 1]",
    given=[FiniteSupport(mu), eta > 0, ForAll(x, Support(mu, x), And(0 <= x, x <= 1))],
    states=log(Mean(x, mu, exp(-eta * x))) <= -eta * Mean(x, mu, x) + eta**2 / 8,
    instances=Instances([dict(mu=Bernoulli(Rational(1, 3)), eta=1)]),
)
