include "unriddle_natives.mzn";

% The chosen nodes and edges form one piece, which is not empty. Each edge becomes a node between its two ends.
predicate unriddle_one_piece(
  array[int] of int: from, array[int] of int: to, array[int] of var bool: nodes, array[int] of var bool: edges
) =
  exists(nodes) /\
  forall(e in index_set(edges))((edges[e] -> nodes[from[e]]) /\ (edges[e] -> nodes[to[e]])) /\
  unriddle_connected(
    array1d(nodes) ++ array1d(edges),
    [
      [length(nodes) + e - min(index_set(edges)) + 1, end - min(index_set(nodes)) + 1][column]
      | e in index_set(edges), end in [from[e], to[e]], column in 1..2
    ]
  );

% One piece without a loop has one edge fewer than it has nodes.
predicate unriddle_tree(
  array[int] of int: from, array[int] of int: to, var int: root, array[int] of var bool: nodes, array[int] of var bool: edges
) = nodes[root] /\ sum(edges) = sum(nodes) - 1 /\ unriddle_one_piece(from, to, nodes, edges);
