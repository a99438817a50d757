"""All that a file on the paper starts from: the language, the paper's letters and its main terms."""

from lagreg.model import constants, sharp

from ..library.notation import *
from ..library.probability.notation import updated
from . import shorthands as shorthands
from .envelopes import *
from .information import *
from .instances import *
from .logistic import *
from .matrices import H, M, Z, dot, gram, loewner, quadratic, scalar_matrix
from .regret import *
from .source import *
from .symbols import *

kappa: Any = constants.kappa
