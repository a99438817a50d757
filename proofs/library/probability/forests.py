"""Graphs on the vertices 1..n, whose edge e in 1..m joins E(e, 1) and E(e, 2). A forest can be rooted."""
