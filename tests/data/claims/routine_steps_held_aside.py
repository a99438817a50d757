"""Twenty more model-written steps. The automation was not tuned on them: keep it so."""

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
    Integral,
    Max,
    Mean,
    Sum,
    Support,
    function,
    indicator,
    law,
    sequence,
    step,
)

K, N, T, i, j, k, m, n, s, t = symbols("K N T i j k m n s t", integer=True)
B, C, D, L, alpha, beta, delta, eps, eta, gamma, rho, sigma, u, x = symbols(
    "B C D L alpha beta delta eps eta gamma rho sigma u x", real=True
)
Phi = sequence("Phi")
V = sequence("V")
W = sequence("W")
b = sequence("b")
d = sequence("d")
e = sequence("e")
g = sequence("g")
h = sequence("h")
loss = sequence("loss")
lr = sequence("lr")
p = sequence("p")
pulls = sequence("pulls")
q = sequence("q")
r = sequence("r")
v = sequence("v")
w = sequence("w")
y = sequence("y")
f = function("f", x)
mu = law("mu", x)

# (a) Bounds term by term

step(
    "weighted-loss-range",
    "A convex combination of losses in [0, 1] lies in [0, 1]",
    given=[
        K >= 1,
        ForAll(i, [1 <= i, i <= K], And(p(i) >= 0, loss(i) >= 0, loss(i) <= 1)),
        Eq(Sum(i, 1, K, p(i)), 1),
    ],
    states=[Sum(i, 1, K, p(i) * loss(i)) >= 0, Sum(i, 1, K, p(i) * loss(i)) <= 1],
    instances=Instances([dict(K=3, p=["1/2", "1/3", "1/6"], loss=["1/4", 1, "1/2"])]),
)

step(
    "hedge-second-order",
    "Second-order bound on the normaliser of exponential weights",
    given=[N >= 1, eta > 0, ForAll(j, [1 <= j, j <= N], And(w(j) >= 0, loss(j) >= 0))],
    states=Sum(j, 1, N, w(j) * exp(-eta * loss(j)))
    <= Sum(j, 1, N, w(j))
    - eta * Sum(j, 1, N, w(j) * loss(j))
    + eta**2 / 2 * Sum(j, 1, N, w(j) * loss(j) ** 2),
    instances=Instances([dict(N=2, eta="1/2", w=[1, 2], loss=[1, "1/3"])]),
)

step(
    "second-moment-by-mean",
    "The second moment of a bounded nonnegative loss is at most the range times its mean",
    given=[FiniteSupport(mu), ForAll(x, Support(mu, x), And(f(x) >= 0, f(x) <= B))],
    states=Mean(x, mu, f(x) ** 2) <= B * Mean(x, mu, f(x)),
    instances=Instances([dict(mu=Bernoulli(Rational(1, 3)), f=Fn(x, x + 1), B=2)]),
)

step(
    "mistakes-by-hinge",
    "Mistakes are bounded by the cumulative hinge loss at a margin",
    given=[m >= 1, rho > 0],
    states=Sum(s, 0, m - 1, indicator(y(s + 1) * v(s + 1) <= 0))
    <= Sum(s, 0, m - 1, Max(0, 1 - y(s + 1) * v(s + 1) / rho)),
    instances=Instances([dict(m=3, rho="1/2", y=[1, -1, 1], v=[1, "1/2", "1/4"])]),
)

# (b) Telescoping sums

step(
    "ogd-fixed-step",
    "Summing the one-step inequality of gradient descent with a fixed step",
    given=[
        T >= 1,
        eta > 0,
        ForAll(
            t,
            [1 <= t, t <= T],
            r(t) <= ((w(t) - u) ** 2 - (w(t + 1) - u) ** 2) / (2 * eta) + eta * g(t) ** 2 / 2,
        ),
    ],
    states=Sum(t, 1, T, r(t)) <= (w(1) - u) ** 2 / (2 * eta) + eta / 2 * Sum(t, 1, T, g(t) ** 2),
    instances=Instances([dict(T=2, eta="1/2", u=0, w=[2, 1, "1/2"], g=[2, 1], r=[4, 1])]),
)

step(
    "decreasing-steps-diameter",
    "The distance terms under nonincreasing step sizes",
    given=[
        T >= 1,
        ForAll(t, [1 <= t, t <= T], lr(t) > 0),
        ForAll(t, [2 <= t, t <= T], lr(t) <= lr(t - 1)),
        ForAll(t, [1 <= t, t <= T + 1], And(d(t) >= 0, d(t) <= D**2)),
    ],
    states=Sum(t, 1, T, (d(t) - d(t + 1)) / (2 * lr(t))) <= D**2 / (2 * lr(T)),
    instances=Instances([dict(T=3, D=2, lr=[1, "1/2", "1/3"], d=[3, 4, 2, 1])]),
)

step(
    "log-potential",
    "The logarithms of successive ratios of the total weight telescope",
    given=[n >= 1, ForAll(t, [1 <= t, t <= n + 1], W(t) > 0)],
    states=Eq(Sum(t, 1, n, log(W(t + 1) / W(t))), log(W(n + 1)) - log(W(1))),
    instances=Instances([dict(n=3, W=[4, 3, 2, "3/2"])]),
)

step(
    "drift-over-window",
    "A drift inequality summed over a window of rounds",
    given=[
        0 <= m,
        m <= n,
        eps > 0,
        ForAll(j, [m <= j, j <= n], Phi(j + 1) - Phi(j) <= B - eps * q(j)),
        Phi(n + 1) >= 0,
    ],
    states=Sum(j, m, n, q(j)) <= (Phi(m) + (n - m + 1) * B) / eps,
    instances=Instances([dict(m=2, n=4, eps="1/2", B=1, Phi=[0, 3, 2, 2, 1], q=[0, 4, 2, 3])]),
)

# (c) Geometric sums, and sums against integrals

step(
    "momentum-weights",
    "The total weight of an exponential moving average",
    given=[t >= 1, beta > 0, beta < 1],
    states=Eq((1 - beta) * Sum(i, 1, t, beta ** (t - i)), 1 - beta**t),
    instances=Instances([dict(t=4, beta="9/10")]),
)

step(
    "bonus-sum",
    "The sum of the confidence widths of one arm",
    given=[N >= 1, delta > 0, delta < 1],
    states=Sum(j, 1, N, sqrt(2 * log(1 / delta) / j)) <= 2 * sqrt(2 * N * log(1 / delta)),
    instances=Instances([dict(N=6, delta="1/10")]),
)

step(
    "polynomial-steps-lower",
    "Polynomially decaying step sizes add up to at least their integral",
    given=[n >= 1, alpha > 0, alpha < 1],
    states=Sum(k, 1, n, k ** (-alpha)) >= ((n + 1) ** (1 - alpha) - 1) / (1 - alpha),
    instances=Instances([dict(n=5, alpha="2/3")]),
)

step(
    "cubic-tail-integral",
    "The tail of the cubic failure probabilities against its integral",
    given=[K >= 1, n >= K + 1],
    states=Sum(t, K + 1, n, 2 / t**3) <= Integral(x, K, n, 2 / x**3),
    instances=Instances([dict(K=2, n=6)]),
)

# (d) One induction

step(
    "linear-rate",
    "A contraction at each step gives a linear rate",
    given=[n >= 0, sigma > 0, sigma < L, ForAll(k, k >= 0, e(k + 1) <= (1 - sigma / L) * e(k))],
    states=e(n) <= (1 - sigma / L) ** n * e(0),
    instances=Instances([dict(n=3, sigma=1, L=2, e=Fn(k, 5 / 3**k))]),
)

step(
    "frank-wolfe-rate",
    "The recursion of the conditional gradient method",
    given=[
        n >= 1,
        C > 0,
        ForAll(k, [0 <= k, k < n], h(k + 1) <= (1 - 2 / (k + 2)) * h(k) + C / 2 * (2 / (k + 2)) ** 2),
    ],
    states=h(n) <= 2 * C / (n + 2),
    instances=Instances([dict(n=3, C=2, h=[1, "3/4", "5/8"])]),
)

step(
    "weights-closed-form",
    "The multiplicative update in closed form",
    given=[T >= 0, Eq(w(1), 1), ForAll(t, [1 <= t, t <= T], Eq(w(t + 1), w(t) * exp(-eta * loss(t))))],
    states=Eq(w(T + 1), exp(-eta * Sum(s, 1, T, loss(s)))),
    instances=Instances([dict(T=2, eta=log(2), loss=[1, 2], w=[1, "1/2", "1/8"])]),
)

step(
    "error-propagation",
    "Unrolling the error of approximate value iteration",
    given=[K >= 1, gamma > 0, gamma < 1, ForAll(k, [1 <= k, k <= K], e(k) <= gamma * e(k - 1) + b(k))],
    states=e(K) <= gamma**K * e(0) + Sum(j, 1, K, gamma ** (K - j) * b(j)),
    instances=Instances([dict(K=3, gamma="1/2", e=[1, 2, 1], b=[1, 2, "1/2"])]),
)

# (e) Standard inequalities

step(
    "root-pulls",
    "Cauchy-Schwarz on the numbers of pulls",
    given=[K >= 1, ForAll(i, [1 <= i, i <= K], pulls(i) >= 0), Eq(Sum(i, 1, K, pulls(i)), T)],
    states=Sum(i, 1, K, sqrt(pulls(i))) <= sqrt(K * T),
    instances=Instances([dict(K=3, T=14, pulls=[1, 4, 9])]),
)

step(
    "dual-local-norms",
    "Cauchy-Schwarz in a diagonal norm and its dual",
    given=[n >= 1, ForAll(j, [1 <= j, j <= n], h(j) > 0)],
    states=Sum(j, 1, n, g(j) * v(j))
    <= sqrt(Sum(j, 1, n, g(j) ** 2 / h(j))) * sqrt(Sum(j, 1, n, h(j) * v(j) ** 2)),
    instances=Instances([dict(n=2, h=[1, 3], g=[2, 1], v=[1, 2])]),
)

step(
    "model-error-l1",
    "The triangle inequality bounds the error of an expected value by the l1 distance",
    given=[N >= 1, ForAll(s, [1 <= s, s <= N], Abs(V(s)) <= B)],
    states=Abs(Sum(s, 1, N, (p(s) - q(s)) * V(s))) <= B * Sum(s, 1, N, Abs(p(s) - q(s))),
    instances=Instances([dict(N=2, B=3, V=[3, -1], p=["1/2", "1/2"], q=["1/4", "3/4"])]),
)

step(
    "entropy-cross-entropy",
    "Gibbs' inequality: the entropy is at most the cross-entropy",
    given=[
        n >= 1,
        ForAll(i, [1 <= i, i <= n], And(p(i) > 0, q(i) > 0)),
        Eq(Sum(i, 1, n, p(i)), 1),
        Sum(i, 1, n, q(i)) <= 1,
    ],
    states=-Sum(i, 1, n, p(i) * log(p(i))) <= Sum(i, 1, n, p(i) * log(1 / q(i))),
    instances=Instances([dict(n=2, p=["1/3", "2/3"], q=["1/2", "1/4"])]),
)
