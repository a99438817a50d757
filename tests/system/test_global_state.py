"""The library leaves the process as it found it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from flint import ctx

from lagreg.arithmetic.precision import precision


def test_no_setting_changes(script):
    changed = script("""
        import decimal, gc, logging, multiprocessing, os, random, signal, sys, threading, warnings
        import flint, hypothesis, matplotlib.figure, mpmath, numba, numpy, sympy, z3
        import scipy.optimize, scipy.signal  # importing SciPy adds its own filters of warnings

        def settings():
            return {
                "z3": [z3.get_param(name) for name in ("rlimit", "timeout", "ctrl_c", "smt.random_seed")],
                "start-method": multiprocessing.get_start_method(allow_none=True),
                "flint": (flint.ctx.prec, flint.ctx.cap),
                "mpmath": mpmath.mp.prec,
                "decimal": decimal.getcontext().prec,
                "gc": (gc.isenabled(), gc.get_threshold()),
                "warnings": list(warnings.filters),
                "signals": [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
                "sys": (sys.getrecursionlimit(), sys.get_int_max_str_digits(), sys.unraisablehook),
                "paths": (list(sys.path), list(sys.meta_path), dict(os.environ)),
                "numpy": (numpy.geterr(), numpy.get_printoptions(), float(numpy.float64(5e-324) * 2).hex()),
                "random": (random.getstate(), numpy.random.get_state()[1].tolist()),
                "logging": (logging.root.level, list(logging.root.handlers)),
                "running": (threading.active_count(), multiprocessing.active_children()),
                "files": os.listdir(),
            }

        flint.ctx.prec = 77
        before = settings()
        import lagreg
        from lagreg.claims.ledger import paper
        paper()
        for jobs in (1, 2):
            assert not any(outcome.problems for outcome in lagreg.verify([127], jobs=jobs).values())
        lagreg.prove("log(1+x) <= x", ["x > 0"])
        envelope = lagreg.Polynomial(A="0.5", s=2)
        lagreg.spectrum(envelope, 10**9)
        lagreg.minimax(envelope, 100)
        newton = lagreg.OnlineNewton(envelope, 100)
        newton.fresh().run(*lagreg.simulate(envelope, 100, seed=1))
        lagreg.simulated_regret([newton], [0.5], 100)
        print(*(name for name, value in settings().items() if value != before[name]))
    """)
    assert changed == []


def test_a_thread_cannot_change_the_precision_of_another():
    before, intruded = (ctx.prec, ctx.cap), Event()

    def intrude():
        with precision(20, terms=3):
            intruded.set()

    with ThreadPoolExecutor() as pool, precision(200, terms=40):
        pool.submit(intrude)
        assert not intruded.wait(0.1)
        assert (ctx.prec, ctx.cap) == (200, 40)
    assert intruded.is_set()
    assert (ctx.prec, ctx.cap) == before
