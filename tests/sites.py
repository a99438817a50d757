"""Small files of claims for the report, and a reader of its pages."""

from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote

from lagreg.claims.ledger import load
from lagreg.report.site.layout import SITE
from lagreg.report.site.pages import site_files
from lagreg.report.site.run import run_ledger

HEAD = """
from sympy import Symbol, exp, log, sin
from lagreg.language import *
x, j = Symbol("x", real=True), Symbol("j", integer=True)
"""
SOUND = """
tangent = step("eq-7", "Below its tangent", given=[x > -1], states=log(1 + x) <= x)
squared = step("squared", "The same at a square", states=log(1 + x**2) <= x**2, uses=[tangent])
"""
PAPER = """
textbook = cite("cite-exp", "Above its tangent", states=1 + x <= exp(x))
twice = define("def-twice", "Twice a number", "twice", [x], 2 * x)
inner = step("eq-1", "At twice x", states=1 + twice(x) <= exp(twice(x)),
             by=lambda: [use(textbook, x=twice(x))])
main = result(
    "thm-1.1", "With room to spare", states=twice(x) <= exp(twice(x)), by=lambda: [use(inner)],
    twins=[Twin("2 more", states=2 + twice(x) <= exp(twice(x)))], instances=Instances([{"x": 1}], SPREAD),
)
aside = step("aside", "Not an ancestor", states=x <= x**2 + 1)
wrong = mistake("eq-1-as-written", "With 2", states=2 + x <= exp(x), instances=Instances([{"x": 0}]))
sharp = mistake("eq-1-tightened", "With 3", states=3 + x <= exp(x), instances=Instances([{"x": 0}]))
finding("F2", 2, where="(1)", written="One.", explanation="It is sharp.", repair="None.", evidence=[sharp])
finding("F1", 3, kind="error", where="(1)", written="Two will do.", explanation="Not at 0.",
        repair="Take one.", evidence=[wrong], repaired=[inner])
"""
SPREAD = """
from hypothesis import strategies
SPREAD = strategies.fixed_dictionaries({"x": rationals(-2, 2)})
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = Counter(), [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] += 1
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


def read(path):
    return Page(path.read_text(encoding="utf-8"))


def write_claims(folder, claims):
    (path := folder / f"claims_{len(list(folder.glob('*.py')))}.py").write_text(HEAD + claims)
    return path


def published(claims, folder):
    path = write_claims(folder, claims)
    SITE.publish(site_files(run_ledger(load(path), ["--claims", str(path)])), folder / "out")
    return folder / "out"


def assert_links_stay_inside(out):
    found = {path.resolve(): read(path) for path in out.rglob("*.html")}
    for path, page in found.items():
        for link in page.values("href", "src"):
            file, _, anchor = link.partition("#")
            target = (path.parent / file).resolve() if file else path
            assert target.is_file() and target.is_relative_to(out.resolve()), (path.name, link)
            assert not anchor or unquote(anchor) in found[target].values("id"), (path.name, link)
