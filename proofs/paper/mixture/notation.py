"""The notation of the paper, with that of densities and of uniform laws on boxes."""

from ...vocabulary.notation import *
from ...library.information import divergence, mixtures
from ...library.information.notation import *
from ...library.information.uniform import *
