"""Everything that a file of claims is written with."""

from lagreg.evidence.subjects import Instances
from lagreg.claims.record import Twin
from lagreg.claims.declare import cite, define, finding, mistake, primitive, remark, restate, result, step
from lagreg.evidence.ball import Ball
from lagreg.evidence.draws import rationals, scales
from lagreg.evidence.trust import certified
from lagreg.evidence.values import Assuming, Unresolved, entries, fraction
from lagreg.statements.forms import (
    Abs, And, Bernoulli, Bind, Continuous, Derivative, Eq, Exists, FiniteSupport, Fn, ForAll, If, Implies,
    Inf, Integrable, Integral, Largest, Le, Lt, Max, Mean, Measurable, Min, Ne, Not, Or, Point, Product, Sum,
    Sup, SupExists, Support, Uniform, ceiling, floor, function, indicator, law, sequence,
)  # fmt: skip
from lagreg.tactics.calculus import differentiate, integrate, trigonometry
from lagreg.tactics.exchange import swap
from lagreg.tactics.extrema import bounded, largest
from lagreg.tactics.induction import induction
from lagreg.tactics.matching import apply
from lagreg.tactics.means import dominate
from lagreg.tactics.premises import unfold, use
from lagreg.tactics.ranges import peel, redraw, reindex
from lagreg.tactics.rewriting import expand, simplify
from lagreg.tactics.structure import at, because, chain, extensional, have, obtain, stop, when
from lagreg.tactics.telescoping import telescope
from lagreg.tactics.termwise import termwise
from lagreg.typesetting.letters import letter
from lagreg.typesetting.shorthands import shorthand
