"""The textbook theorems of Appendix C."""

from ...vocabulary.notation import *
from .graphs import E, forest, forests_with, rooted, rooting

forest_has_roots = cite(
    "cite-forest-rooting",
    "Each tree of a finite forest can be rooted",
    given=[forest(n, m, E)],
    states=rooted(n, m, E, rooting(n, m, E)),
    instances=forests_with(),
)
