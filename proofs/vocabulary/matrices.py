"""The library's terms for vectors and matrices that the paper is written in."""

from ..library.matrices.notation import *
