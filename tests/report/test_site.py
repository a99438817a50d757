"""`lagreg report`, on small files of claims."""

import re
from pathlib import Path

import pytest
from sites import PAPER, SOUND, SPREAD, assert_links_stay_inside, published, read, write_claims

from lagreg.report.site.layout import SITE

MARKUP = '"><script>alert(1)</script><img src=x onerror=alert(1)>'
HOSTILE = rf"""
M = {MARKUP!r}
odd = Symbol(r"}}\href{{javascript:1}}{{a}}\text{{" + M + "}}", real=True)
named = define("../../" + M, M, M + "{{", [x], 2 * x, note=M)
drawn = define("drawn", M, "drawn", [x], x, latex=r"\href{{{{javascript:1}}}}{{{{a}}}}\text{{{{" + M + "}}}}")
broken = define("broken", M, "broken", [x], x, latex=r"\left(" + M)
first = step("$\\bad{{$" + M, M, given=[odd > 1], states=named(odd) + drawn(odd) + broken(odd) >= 3,
             by=lambda: [unfold(named, drawn, broken)], note=M)
wrong = mistake("DRAWN", M, states=odd <= 1)
finding(M, 1, where=M, written=M, explanation=M, repair=M, evidence=[wrong], repaired=[first])
"""


@pytest.fixture
def report(lagreg, tmp_path):
    return lambda claims: lagreg(f"report --out {tmp_path}/out --claims {write_claims(tmp_path, claims)}")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return published(SPREAD + PAPER, tmp_path_factory.mktemp("site"))


def test_the_first_screen_gives_the_three_answers(site):
    first = read(site / "index.html").text.partition("Each name leads")[0]
    assert "Yes, with repairs 1 result: 1 proved" in first
    assert "What did checking find? 1 error error F1 (1). Not at 0. Also 1 gap: 2 findings in all." in first
    assert "1 cited theorem" in first


def test_every_id_is_an_anchor_and_every_link_leads_somewhere(site):
    index = read(site / "index.html")
    assert {"cite-exp", "def-twice", "eq-1", "thm-1.1", "aside", "eq-1-as-written"} <= {*index.values("id")}
    assert re.search(r"Equations by number .*? \(1\) Cited", index.text)
    assert re.search(r"sympy \d+\.\d+.*Seeds", index.text)
    assert_links_stay_inside(site)


def test_a_false_variant_is_not_called_a_mistake_of_the_author(site):
    page = read(site / "lagreg-report/claim-eq-1-tightened.html")
    assert "in order to be shown false" in page.text and "mistake" not in page.text


def test_a_result_has_its_statement_its_terms_and_its_steps(site):
    page = read(site / "lagreg-report/claim-thm-1.1.html")
    assert page.tags["math"] and re.search(r"Its terms Twice a number\..*?2x", page.text)
    assert re.search(
        r"The steps \(1\)\. At twice x.*?Example at x=1: 3≤7\.389", page.text
    )  # 1 + 2 against e²
    assert "claim-thm-1.1.html#claim-eq-1" in read(site / "lagreg-report/claim-eq-1.html").values("href")


def test_a_page_explains_the_words_that_it_uses_and_no_others(report, tmp_path):
    report(SOUND.replace("Below its tangent", "What Z3 says of a twin"))
    body, _, words = read(tmp_path / "out/index.html").text.partition("Words on this page")
    assert "Z3 says" in body and all(f"{word}A " in words for word in ("Z3", "twin"))
    assert "provedFollows" in words and not re.search("Arb|tested|refuted", words)


def test_the_commands_on_a_page_run(site, lagreg):
    html = (site / "lagreg-report/claim-thm-1.1.html").read_text(encoding="utf-8")
    commands = re.findall(r"lagreg ((?:verify|audit) [^<\n]+)", html)
    assert [lagreg(command).status for command in commands] == [0, 0]


def test_a_finding_has_its_counterexample_and_one_word_for_its_standing(site):
    assert "error F1 (1). Not at 0." in read(site / "lagreg-report/claim-eq-1.html").text
    text = read(site / "lagreg-report/findings.html").text
    assert re.search(r"Take x=0.*?left side is 2.*?right side is 1.*?Take one\.", text)
    assert not re.search("refuted|confirmed", text)


NOTED = 'finding("N", 1, written="w", explanation="e", repair="r", {})'


@pytest.mark.parametrize(
    ("fields", "shown_on"),
    [
        ('where="Theorem 1.1"', {"thm-1.1"}),
        ('where="Section 2, (1)"', {"eq-1", "thm-1.1"}),
        ('where="Theorem 1.10, (11) and log(1)", affects=["aside"]', {"aside"}),
        ('where="p. 3", repaired=[inner]', {"eq-1", "thm-1.1"}),
    ],
)
def test_a_finding_shows_on_all_that_it_concerns(report, tmp_path, fields, shown_on):
    assert report(SPREAD + PAPER + NOTED.format(fields)).status == 0
    paths = tmp_path.glob("out/lagreg-report/claim-*.html")
    found = {path.stem for path in paths if "findings.html#N" in read(path).values("href")}
    assert found == {f"claim-{id}" for id in shown_on}


def test_only_an_error_is_called_false(report, tmp_path):
    report(SPREAD + PAPER.replace('kind="error", ', ""))
    assert "What did checking find? 2 gaps" in read(tmp_path / "out/index.html").text
    assert not [
        path for path in tmp_path.rglob("*.html") if "badge error" in path.read_text(encoding="utf-8")
    ]


@pytest.mark.parametrize(
    ("claims", "status", "answer"),
    [
        (SOUND, 0, "Yes 2 results: 2 proved"),
        (SOUND + NOTED.format('where="(7)", kind="improvement"'), 0, "Yes 2 results"),
        (SOUND + NOTED.format('where="(7)", kind="gap"'), 0, "Yes, with repairs"),
        (SOUND + 'step("false", "t", states=x <= 1)', 1, "No 3 results: 2 proved, 1 refuted."),
        (SPREAD + PAPER + 'step("false", "t", states=x <= 1)', 1, "Not as stated"),
        ('step("empty", "t", given=[x > 1, x < 0], states=x <= 1)', 3, "Not established"),
        ('step("sum", "t", states=Le(Sum(j, 1, 3, sin(x + j)), 3))', 0, "As far as tested"),
        ('remark("prose", "t", "nothing to check")', 0, "No result is claimed"),
    ],
    ids=["proved", "improvement", "gap", "refuted", "refuted aside", "undecided", "tested", "nothing"],
)
def test_the_answer_and_the_status_come_from_the_run(report, tmp_path, claims, status, answer):
    finished = report(claims)
    assert (finished.status, finished.out) == (status, f"{tmp_path}/out/index.html\n")
    assert f"Do the claims hold? {answer}" in read(tmp_path / "out/index.html").text
    assert_links_stay_inside(tmp_path / "out")


def test_a_step_that_fails_only_where_the_result_uses_it_is_refuted(report, tmp_path):
    finished = report("""
lucky = step("lucky", "t", states=Le(Sum(j, 1, 2, x), 100),
             instances=Instances([{"x": k} for k in range(30)]))
step("top", "t", states=x <= 1 + x**2, instances=Instances([{"x": 60}]), by=lambda: [use(lucky)])
""")
    assert finished.status == 1 and "lucky is refuted" in finished.err
    assert "Do the claims hold? No" in read(tmp_path / "out/index.html").text


def test_the_text_of_claims_cannot_inject_markup(report, tmp_path):
    finished = report(HOSTILE)
    assert finished.status == 0, finished.err
    assert {path.name for path in tmp_path.iterdir()} <= {"out", "claims_0.py", "__pycache__"}
    files = [*(tmp_path / "out").rglob("*.html"), *(tmp_path / "out").rglob("*.svg")]
    assert len({path.name.lower() for path in files}) == len(files) == 8
    for path in files:
        page = read(path)
        assert not page.tags["script"] and not page.values("onerror") and "x" not in page.values("src")
        assert not [link for link in page.values("href") if "javascript" in link]
        assert path.stem.startswith("plot") or MARKUP in page.text
    assert_links_stay_inside(tmp_path / "out")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_rebuild_removes_its_stale_pages_and_nothing_else(report, tmp_path):
    out = tmp_path / "out"
    report(SOUND)
    stale = out / "lagreg-report/claim-squared.html"
    others = [out / "notes.txt", out / "lagreg-report/claim-mine.html", out / "lagreg-report/copy.html"]
    for path in others:
        path.write_bytes(stale.read_bytes())
    kept = {path: path.read_bytes() for path in others}
    assert report(SOUND.replace('"squared"', '"renamed"')).status == 0
    assert not stale.exists() and (out / "lagreg-report/claim-renamed.html").exists()
    assert kept.items() <= contents(out).items()
    assert {path.name for path in out.iterdir()} == {"index.html", "lagreg-report", "notes.txt"}


@pytest.mark.parametrize("name", ["index.html", "lagreg-report", "lagreg-report/fonts.css"])
def test_a_file_of_someone_else_is_not_overwritten(report, tmp_path, name):
    (path := tmp_path / "out" / name).parent.mkdir(parents=True)
    path.write_text("mine")
    before = contents(tmp_path / "out")
    finished = report(SOUND)
    assert finished.status == 2 and name in finished.err
    assert contents(tmp_path / "out") == before


def test_bad_input_leaves_the_earlier_report(report, lagreg, tmp_path):
    report(SOUND)
    before = contents(tmp_path / "out")
    assert report("step(").status == 2
    assert lagreg(f"report --out {tmp_path}/out/index.html/deeper").status == 2
    assert lagreg("report --out ''").status == 2
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("moves", range(6))
def test_an_interruption_at_any_rename_leaves_the_earlier_report(tmp_path, monkeypatch, moves):
    SITE.publish(
        {"lagreg-report/a.html": "old", "lagreg-report/b.html": "old", "index.html": "old"}, tmp_path
    )
    before, replace, count = contents(tmp_path), Path.replace, iter(range(100))

    def interrupted(source, target):
        if next(count) == moves:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        SITE.publish(
            {"lagreg-report/a.html": "new", "lagreg-report/c.html": "new", "index.html": "new"}, tmp_path
        )
    assert contents(tmp_path) == before
