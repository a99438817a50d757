"""Runs with `--report DIR`, so that one run of the claims serves the suite and the report."""


def test_the_report(request, ledger, outcomes):

    from lagreg.report.site.layout import SITE
    from lagreg.report.site.pages import site_files
    from lagreg.report.site.run import run_ledger

    run = run_ledger(ledger, outcomes=outcomes)
    SITE.publish(site_files(run), SITE.destination(request.config.getoption("--report")))
    assert not run.unexpected
