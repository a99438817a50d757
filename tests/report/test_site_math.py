"""Graphs show what a result rests on."""

from itertools import combinations

from lagreg.claims.ledger import paper
from lagreg.report.site import graph


def test_a_graph_has_only_ancestors_and_no_overlaps():
    def beneath(claim, seen):
        for premise in set(claim.premises) - seen:
            seen.add(premise)
            beneath(premise, seen)
        return seen

    for result in (claim for claim in paper().claims if claim.kind == "result"):
        premises, _ = graph.thinned(result)
        assert all(set(below) <= beneath(claim, set()) for claim, below in premises.items())
        nodes = graph.ancestry(result).nodes
        assert {node.claim for node in nodes} == {result}.union(*premises.values())
        for a, b in combinations(nodes, 2):
            assert a.row != b.row or abs(a.x - b.x) > (a.width + b.width) / 2
