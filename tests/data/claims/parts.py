"""A small theory with a compound condition, for `lagreg impact`."""

from sympy import symbols

from lagreg.language import If, cite, define, result, step, unfold, use

x, y = symbols("x y", real=True)
unit = define(
    "unit", "From 0 to 1", "unit", (x,), {"low": x >= 0, "high": x <= 1}, evaluator=lambda x: 0 <= x <= 1
)
both = define("both", "Two such numbers", "both", (x, y), [unit(x), unit(y)])


def named(id, **rest):
    return result(id, f"The result {id} & <b>more</b>", twins=[], **rest)


cube = step("cube", "A cube is not negative", given=[unit(x)], states=x**3 >= 0, by=lambda: [unfold(unit)])
square = step("square", "A square is smaller", given=[unit(x)], states=x**2 <= x, by=lambda: [unfold(unit)])
named("by-low", given=[unit(x)], states=x**3 + 1 > 0, by=lambda: [use(cube)])
named("by-high", given=[unit(x)], states=x**2 <= x + 1, by=lambda: [use(square)])
named("idle", given=[unit(x)], states=x**2 + 1 > x, by=lambda: [use(square)])
named("nested", given=[both(x, y)], states=x + y <= 2, by=lambda: [unfold(both, unit)])

# One step concludes the condition, and a result that does not name it reads it from there.
product = step(
    "product",
    "x(1 − x) is such a number",
    given=[x >= 0, x <= 1],
    states=unit(x * (1 - x)),
    by=lambda: [unfold(unit)],
)
named("concludes", given=[x >= 0, x <= 1], states=unit(x * (1 - x)), by=lambda: [use(product)])
textbook = cite("textbook", "Taken on trust", given=[unit(x)], states=x**9 <= 1)
named("cites", given=[unit(x)], states=x**9 <= 2, by=lambda: [use(textbook)])
n = symbols("n", integer=True)
hidden = define("hidden", "It is x", "hidden", (n, x), lambda self: If(n <= 0, x, self(n - 1, x)))
inside = step(
    "inside",
    "So is it",
    given=[x >= 0, x <= 1],
    states=unit(hidden(0, x)),
    by=lambda: [unfold(hidden(0, x), unit)],
)
named("reads", given=[x >= 0, x <= 1], states=hidden(0, x) <= 1, by=lambda: [use(inside), unfold(unit)])

# Both hypotheses are handed down, and only the lowest step uses one of them.
opaque = define("opaque", "A name for x", "opaque", (x,), x)
GIVEN = [x >= 1, y >= 0]
lowest = step("lowest", "The lowest step", given=GIVEN, states=opaque(x) >= 1, by=lambda: [unfold(opaque)])
middle = step("middle", "The middle step", given=GIVEN, states=opaque(x) > 0, by=lambda: [use(lowest)])
top = named("top", given=GIVEN, states=opaque(x) > -1, by=lambda: [use(middle)])
named("above", given=GIVEN, states=opaque(x) > -2, by=lambda: [use(top)])
named("implied", given=[*GIVEN, x >= 2], states=opaque(x) > -1, by=lambda: [use(middle)])
false = named("false", states=x >= 0, by=list)

# Without its hypothesis, the lower step would have to take the false claim that it is offered.
lazy = step("lazy", "It has a spare premise", given=[x >= 0], states=2 * x >= x, uses=[false])
step("spare", "It hands its hypothesis down", given=[x >= 0], states=3 * x >= x, by=lambda: [use(lazy)])
