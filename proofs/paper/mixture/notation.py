"""The notation of the paper, with that of densities, of uniform laws on boxes and of their mixtures."""

from lagreg.model.constants import KL_UPPER

from ...vocabulary.notation import *
from ...library.information import divergence, mixtures
from ...library.information.notation import *
from ...library.information.uniform import *
from ...vocabulary.mixtures import *
