"""The report on a part of the paper: what it says, and how Chromium and Firefox show and print it."""

import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest
from browsers import Chromium, Firefox, started
from sites import assert_links_stay_inside, read

from lagreg.claims.chains import chain
from lagreg.claims.ledger import Ledger, claim, paper, paper_findings
from lagreg.claims.verdicts import Verdict
from lagreg.report.original import TITLE, read_paper
from lagreg.report.site import graph, plots
from lagreg.report.site.layout import FOLDER, INDEX, SITE
from lagreg.report.site.outline import Outline
from lagreg.report.site.pages import site_files
from lagreg.report.site.run import Run, run_ledger

RESULT = "claim-lem-3.2"  # it has steps of the paper's, added ones, and lemmas of the library
PAGES = ["index", RESULT, "findings", "statements", "constants", "plots"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The path of each page by its name."""
    out = tmp_path_factory.mktemp("paper")
    (copy := out / "copy.txt").write_text(f"{TITLE}\n\nx\\leq y+42\n\n(95)\n")
    claims = [claim(id) for id in ("lem-3.2", "eq-95", "eq-60", "eq-60-as-written", "aux-60-no-constant")]
    run = run_ledger(Ledger(claims, [finding for finding in paper_findings() if finding.label == "A2"]))
    cheap = [
        lambda: plots.bracket_plot(100),
        lambda: plots.regret_plot([10, 30]),
        lambda: plots.gram_plot(200),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plots, "PAPER_PLOTS", [plots.spectrum_plot, *cheap, plots.ray_plot])
        SITE.publish(site_files(replace(run, paper=read_paper(str(copy)))), out)
    return {path.stem: path for path in [out / INDEX, *(out / FOLDER).glob("*.html")]}


def test_the_counts_add_up(site):
    text = read(site["index"]).text
    assert "Does the paper hold? Yes, with repairs 1 result: 1 proved." in text
    for whole in (r"(\d+) results?:", r"Our (\d+) statements?, against the paper’s:", r"There are (\d+):"):
        total, parts = re.search(whole + r"((?: \d+ \w+[,.])+)", text).groups()
        assert int(total) == sum(map(int, re.findall(r"\d+", parts)))
    assert re.search(r"1 error error A2 Section 4\.3, \(60\)\. .*?hypothesis.*? 1 finding in all", text)


def test_the_mark_stands_beside_the_verdict(site):
    assert "(60) proved repaired" in read(site["claim-eq-60"]).text
    for name in ("index", "statements", RESULT):
        assert re.search(r"Lemma 3\.2.{0,200}? proved (same|stronger|narrower)", read(site[name]).text)


def test_the_readers_copy_stands_beside_ours(site, lagreg, tmp_path):
    assert re.search(r'class="beside".*?y\+42', site["claim-eq-95"].read_text(encoding="utf-8"), re.DOTALL)
    (other := tmp_path / "other.txt").write_text("Another paper")
    finished = lagreg(f"report --out {tmp_path}/out --paper {other}")
    assert finished.status == 2 and "it is not the paper" in finished.err and "Checking" not in finished.err


def test_the_plots_and_their_commands(site, lagreg):
    assert read(site["plots"]).tags["img"] == 6 and read(site["constants"]).tags["table"] > 1
    assert "1.443" in read(site["constants"]).text  # 1/log 2, rounded up
    assert "Its constants" in read(site[RESULT]).text
    assert_links_stay_inside(site["index"].parent)
    for command in [*plots.spectrum_plot().commands, *plots.gram_plot(200).commands]:
        assert lagreg(shlex.join(shlex.split(command)[1:])).status == 0


def test_the_graph_has_the_steps_in_plain_view_and_each_links_back(site):
    html = site[RESULT].read_text(encoding="utf-8")
    folds = re.compile(r'<details class="fold".*?</details>', re.DOTALL)
    in_view, folded = (
        set(re.findall(r'class="step[^"]*" id="(.*?)"', part))
        for part in (folds.sub("", html), "".join(folds.findall(html)))
    )
    graphs = re.findall(r"<svg.*?</svg>", html, re.DOTALL)
    assert [set(re.findall(r'href="#(.*?)"', each)) for each in graphs] == [in_view, in_view]
    assert {name.split("-")[1] for name in in_view} == {"lem", "eq", "step"}
    assert {name.split("-")[1] for name in folded} == {"aux", "lib"}
    for name in (in_view | folded) - {RESULT}:
        assert f"{RESULT}.html#{name}" in read(site[name]).values("href")


def test_every_graph_has_only_ancestors_and_no_overlaps():
    for result in (each for each in paper().claims if each.kind == "result"):
        outline = Outline(chain(result))
        assert all(set(used) <= set(chain(step, deep=True)) for step, used in outline.premises.items())
        for width in (330, 860):
            nodes = graph.laid_out(outline.premises, width).nodes
            assert {node.claim for node in nodes} == {c for c in outline.listed if not outline.folds(c)}
            for a, b in combinations(nodes, 2):
                assert a.row != b.row or abs(a.x - b.x) > (a.width + b.width) / 2


@pytest.fixture(scope="module", params=[Chromium, Firefox])
def browser(request, tmp_path_factory):
    if not shutil.which(request.param.program):
        pytest.skip(f"{request.param.program} is not on PATH")
    with started(request.param, tmp_path_factory.mktemp("browser")) as running:
        yield running


def each(browser, selector, expression):
    """The value for each element `e` that is laid out, whose rectangle is `box`."""
    found = f"[...document.querySelectorAll('{selector}')].filter(e => e.getClientRects().length)"
    return browser.evaluate(
        f"{found}.map(e => {{ const box = e.getBoundingClientRect(); return {expression} }})"
    )


@pytest.mark.parametrize("name", PAGES)
def test_nothing_runs_off_the_side(site, browser, name):
    browser.open(site[name])
    each(browser, "details", "e.open = true")
    for width in (390, 768, 1280):
        browser.resize(width, 700)
        assert browser.evaluate("[innerWidth, document.documentElement.scrollWidth <= innerWidth]") == [
            width,
            True,
        ]
        assert all(each(browser, "img", "e.naturalWidth > 0"))
        assert width == 390 or all(each(browser, ".text, .scroll", "e.scrollWidth <= e.clientWidth + 1"))


def test_a_telephone_shows_the_findings_and_the_whole_graph(site, browser):
    browser.resize(390, 660)
    browser.open(site["index"])
    assert each(browser, ".answer .found", "box.height > 0 && box.bottom < innerHeight") == [True]
    browser.open(site[RESULT])
    assert each(browser, ".narrow .root", "box.left > 0 && box.right < innerWidth") == [True]
    assert min(each(browser, ".narrow text", "box.height")) > 10


def test_a_tablet_has_room_for_the_titles(site, browser):
    browser.resize(768, 1000)
    browser.open(site["index"])
    assert min(each(browser, ".results td:nth-child(2)", "box.width")) > 350


def test_the_font_is_ours_and_its_large_operators_work(site, browser):
    browser.open(site["statements"])
    large_sum = '<math displaystyle="true"><mo lspace="0" rspace="0">∑</mo></math>'
    each(browser, "main", f"e.innerHTML = `{large_sum}`")
    in_ems = "box.width / parseFloat(getComputedStyle(e).fontSize)"
    as_in_tex = [pytest.approx(1.444, abs=0.02)]  # the width in cmex10
    assert each(browser, "math", in_ems) == as_in_tex
    each(browser, "math", "e.style.fontFamily = 'Latin Modern Math, math'")
    assert each(browser, "math", in_ems) != as_in_tex  # so the system did not supply it


def test_a_finding_is_copied_in_one_piece(site, browser):
    browser.open(site["findings"])
    each(browser, "details", "e.open = true")
    assert set(each(browser, ".whole", "getComputedStyle(e).userSelect")) == {"all"}
    text, latex = each(browser, ".whole", "(getSelection().selectAllChildren(e), getSelection().toString())")
    assert re.search("hypothesis A² ?T ≥ 1", text) and re.search(
        r"hypothesis \$[^$]*A\^[^$]*\\ge[^$]*1[^$]*\$", latex
    )


CONTRAST = """(() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3)
    .map(v => ((v / 255 + .055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [.2126, .7152, .0722][i], .05);
  const style = getComputedStyle, drawn = e.matches("text");
  let ground = e;
  while (style(ground).backgroundColor == "rgba(0, 0, 0, 0)") ground = ground.parentElement;
  const ink = light(drawn ? style(e).fill : style(e).color);
  const frame = e.parentElement.querySelector("rect");
  return ink / light(drawn ? style(frame).fill : style(ground).backgroundColor);
})()"""


@pytest.mark.parametrize("browser", [Chromium], indirect=True)
@pytest.mark.parametrize("name", ["index", RESULT, "findings"])
def test_both_themes_have_good_contrast(site, browser, name):
    browser.open(site[name])
    selector = "p, a:not(svg *, .error), summary, dt, h3, .line, .badge:not(.error), svg text"
    browser.prefer("dark")
    assert min(each(browser, selector, CONTRAST)) > 4.5
    browser.prefer("light")
    assert max(each(browser, selector, CONTRAST)) < 1 / 4.5


def printed(browser, path):
    """For each page, its words with their left, top, right and bottom, in points."""
    browser.open(path)
    xml = subprocess.run(
        ["pdftotext", "-bbox", "-", "-"], input=browser.pdf(), capture_output=True, check=True
    )
    word = r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<'
    pages = xml.stdout.decode().split("<page ")[1:]
    return [[(text, *map(float, box)) for *box, text in re.findall(word, page)] for page in pages]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on PATH")
def test_paper_has_the_folded_steps_and_loses_nothing_at_the_margin(site, browser):
    pages = {name: printed(browser, site[name]) for name in ("index", RESULT, "constants", "plots")}
    assert len(pages["index"]) <= 3
    for name, found in pages.items():
        assert max(right for page in found for *_, right, _ in page) < 595 - 40, name  # A4, less its margin
    browser.open(site[RESULT])
    assert not any(each(browser, ".fold", "e.open"))
    text = "".join(word for page in pages[RESULT] for word, *_ in page)
    assert text.count("≤") == each(browser, "body", "e.textContent")[0].count("≤") > 50
    boxes = [[box for word, *box in page if word.isalpha() and len(word) > 3] for page in pages["plots"]]
    for a, b in (pair for page in boxes for pair in combinations(page, 2)):
        assert min(a[2], b[2]) - max(a[0], b[0]) < 2 or min(a[3], b[3]) - max(a[1], b[1]) < (a[3] - a[1]) / 2


def test_an_error_in_its_proof_is_no_charge_against_a_result():
    ids = ("cor-4.9", "eq-60", "lem-3.2")
    result, equation, other = map(claim, ids)
    error = SimpleNamespace(group="error", row={"evidence": [], "concerns": ids[:2]})
    proved = dict.fromkeys(map(claim, ids), SimpleNamespace(verdict=Verdict.PROVED))
    run = Run(Ledger([], []), (), proved, {}, {})
    vars(run)["findings"] = [error]
    assert [run.stands_despite_findings(each) for each in (result, equation, other)] == [True, False, False]
    proved[result] = SimpleNamespace(verdict=Verdict.TESTED)
    assert not run.stands_despite_findings(result)
