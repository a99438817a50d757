"""The language, and the terms of Section 5."""

from ...vocabulary.notation import *
from ...library.convexity.projection import cube, diamond, projection
from ...library.matrices.elimination import inverse, solved
from ...library.matrices.notation import entrywise, g, minus, positive_definite, w, with_values
from ...vocabulary.newton import *
