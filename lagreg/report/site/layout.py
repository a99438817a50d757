"""Where the files of a report go."""

from lagreg.report.layouts import Layout

INDEX, FOLDER = "index.html", "lagreg-report"
SITE = Layout("report", "report", (INDEX,), (FOLDER,))
