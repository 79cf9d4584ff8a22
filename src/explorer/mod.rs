//! Six ways to explore a graph.
