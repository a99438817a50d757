"""How a search ends without a certificate."""


class Undecided(Exception):
    """The search gives up."""

    is_final = False  # whether no other search could succeed


class Possible(Undecided):
    """It has met a point at which everything holds, but perhaps only after rounding a root."""

    def __init__(self, is_exact: bool) -> None:
        self.is_final = is_exact


class Budget:
    """A step takes some microseconds. One budget may be a share of another."""

    def __init__(self, steps: int, whole: "Budget | None" = None) -> None:
        self.steps, self.whole = steps, whole

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.whole:
            self.whole.spend(steps)
        if self.steps < 0:
            raise Undecided
