"""The cube is closed and convex."""

from .notation import *
from .algebra import between, closed_convex, cube, in_cube, is_convex, is_limit, within
from .instances import RUNS

cube_member = step(
    "aux-cube-member",
    "A vector is in the cube exactly when no coordinate exceeds 1 in size",
    states=[Implies(Eq(cube(d)(v), 1), in_cube(d, v)), Implies(in_cube(d, v), Eq(cube(d)(v), 1))],
    instances=RUNS,
    by=lambda: [unfold(cube)],
)

_excess = (Abs(w(i)) - 1) / 2
cube_closed_convex = step(
    "aux-cube-closed-convex",
    "The cube is closed and convex",
    states=closed_convex(d, cube(d)),
    instances=Instances([{"d": size} for size in (2, 0, 1, 3)]),
    by=lambda: [
        unfold(closed_convex),
        have(
            is_convex(cube(d)),
            use(cube_member),
            use(cube_member, v=w),
            have(in_cube(d, between(v, w))),
            use(cube_member, v=between(v, w)),
        ),
        have(
            ForAll(w, is_limit(cube(d)), Eq(cube(d)(w), 1)),
            have(
                each(i, d, Le(Abs(w(i)), 1)),
                when(
                    _excess > 0,
                    at(_excess),
                    obtain(v, [Eq(cube(d)(v), 1), within(_excess)]),
                    use(cube_member),
                    have(Le(Abs(w(i)), 1)),
                ),
            ),
            use(cube_member, v=w),
        ),
    ],
)
