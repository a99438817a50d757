"""Runs with `--report DIR`, so that one run of the claims serves the suite and the report."""

from pathlib import Path


def test_the_report(request, ledger, outcomes):
    from lagreg.report.site.publish import publish

    from lagreg.report.site.pages import site_files
    from lagreg.report.site.run import run_ledger

    run = run_ledger(ledger, outcomes=outcomes)
    publish(site_files(run), Path(request.config.getoption("--report")))
    assert not run.unexpected
