"""Everything that a file of claims is written with."""

from lagreg.audit.claims import Instances, Twin
from lagreg.audit.declare import cite, define, finding, mistake, primitive, remark, restate, result, step
from lagreg.audit.evidence.ball import Ball
from lagreg.audit.evidence.draws import rationals, scales
from lagreg.audit.evidence.trust import certified
from lagreg.audit.evidence.values import Assuming, Unresolved, entries, fraction
from lagreg.audit.language import (
    Abs, And, Bernoulli, Bind, Continuous, Derivative, Eq, Exists, FiniteSupport, Fn, ForAll, If, Implies,
    Inf, Integrable, Integral, Largest, Le, Lt, Max, Mean, Min, Ne, Not, Or, Point, Product, Sum, Sup,
    SupExists, Support, Uniform, ceiling, floor, function, indicator, law, sequence,
)  # fmt: skip
from lagreg.audit.rules.calculus import differentiate, integrate
from lagreg.audit.rules.extrema import bounded, largest
from lagreg.audit.rules.means import dominate
from lagreg.audit.rules.ranges import peel, redraw, reindex, swap
from lagreg.audit.rules.rewriting import expand, simplify
from lagreg.audit.rules.structure import at, because, extensional, have, induction, obtain, unfold, use, when
from lagreg.audit.rules.termwise import termwise
