from sympy import exp, log, symbols
from lagreg import claim
from lagreg.language import Eq, Fn, ForAll, Sum, function, have, peel, step, telescope, termwise, use

N, T, i, j, k, s, t = symbols("N T i j k s t", integer=True)
eta, loss = symbols("eta", positive=True), function("ell", t, i)
L = lambda t, i: Sum(s, 1, t, loss(s, i))  # the loss of expert i so far
W = lambda t: Sum(j, 1, N, exp(-eta * L(t, j)))  # the total weight
p = exp(-eta * L(t - 1, i)) / W(t - 1)  # the share of expert i in round t
mean = lambda value: Sum(i, 1, N, p * value)
bounded = ForAll((t, i), [t >= 1, t <= T, i >= 1, i <= N], [loss(t, i) >= 0, loss(t, i) <= 1])
total, potential = Sum(t, 1, T, mean(loss(t, i))), lambda t: eta * t / 8 - log(W(t)) / eta

one_round = [  # the mean loss of round t is at most the increase of the potential
    have([W(t - 1) > 0, W(t) > 0]),
    have(Eq(mean(exp(-eta * loss(t, i))), W(t) / W(t - 1)), termwise(i, peel(L(t, i)))),
    use(claim("lib-hoeffding-weights"), v=Fn(i, p), u=Fn(i, loss(t, i)), s=-eta, a=0, b=1, m=1, n=N),
]
regret = step(
    "regret",
    "The regret of exponential weights against any expert k",
    given=[bounded, T >= 0, k >= 1, k <= N],
    states=total - L(T, k) <= log(N) / eta + eta * T / 8,
    by=lambda: [
        have(total <= potential(T) - potential(0), telescope(t, potential(t), *one_round)),
        have([Eq(W(0), N), exp(-eta * L(T, k)) <= W(T)]),
        have(-eta * L(T, k) <= log(W(T))),
    ],
)
