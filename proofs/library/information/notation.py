"""The language, with densities, relative entropy and mixtures."""

from ..notation import *
from .densities import *
