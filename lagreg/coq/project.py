"""The project that `--out` leaves: it builds with make and Coq alone."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from lagreg.coq.assumptions import CLASSICAL
from lagreg.coq.compiler import COQC
from lagreg.coq.library import required_by
from lagreg.report.layouts import Layout

RECORD = "Certified.txt"
PROJECT = Layout(
    "certify",
    "project",
    ("_CoqProject", "Makefile", "Statements.v", "Theorems.v", "Assumptions.v", RECORD),
    ("theories", "proofs"),
)


def _makefile(sources: Mapping[str, str]) -> str:
    built = {PurePosixPath(path).stem: f"{path}o" for path in sources}
    rules = (" ".join([f"{path}o:", *map(built.__getitem__, required_by(sources[path]))]) for path in sources)
    allowed = "|".join(sorted(CLASSICAL)).replace(".", "[.]")
    return "\n".join(
        [
            "# `make` has Coq check every proof, and print the theorems and their axioms. -j adds cores.",
            "# It fails if there is an axiom other than these, which are those of Coq's standard library.",
            f"CLASSICAL := {allowed}",
            "SOURCES := $(filter %.v,$(shell cat _CoqProject))",
            "\n.PHONY: all clean",
            "all: $(SOURCES:.v=.vo)",
            "\t@cat Assumptions.txt",
            "\t@! sed -n '/^Axioms:$$/,$$p' Assumptions.txt | grep '^[^ :]' \\",
            "\t  | grep -Ev '^(Axioms:|$(CLASSICAL))( :|$$)'",
            "\nAssumptions.vo: private OUTPUT := >Assumptions.txt",
            "\nclean:",
            "\trm -f Assumptions.txt $(foreach suffix,.vo .vok .vos,$(SOURCES:.v=$(suffix)))",
            "\n%.vo: %.v",
            "\t@echo coqc $<",
            f"\t@{COQC.replace('$', '$$')} $< $(OUTPUT)\n",
            *rules,
        ]
    )


def project_files(sources: Mapping[str, str]) -> dict[str, str]:
    listing = "\n".join(["-Q . Lagreg", *sources])
    return {**sources, "_CoqProject": listing, "Makefile": _makefile(sources)}
