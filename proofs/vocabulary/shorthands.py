"""The paper's names for expressions: N, κ and the constants. Each is printed with its value beneath."""

from lagreg.model.catalogue import named_values
from lagreg.model.constants import kappa

from .symbols import *

_B0 = symbols("B0", real=True)
# 1/(2s − 1), 3C_s/2, 4/κ² and 1/(2κ) are as short as a name, and occur where they are not these constants.
_BY_CHANCE = {"power_tail", "power_head_scaled", "ray_good_error", "newton_oracle"}
_DEFINED = {"exponential_dimension"}  # a reciprocal, which would be folded into its own definition

shorthand("N", T - J + 1)
shorthand(r"\kappa_{B/2}", kappa(B / 2))
shorthand(r"\kappa_{B_0}", kappa(_B0))
for _constant, _value in named_values():
    if _constant.name not in _BY_CHANCE | _DEFINED:
        shorthand(_constant.symbol, _value.xreplace({B: _B0}) if "B_0" in _constant.symbol else _value)
