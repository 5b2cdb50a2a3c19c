% Over a long horizon, the standard decomposition counts the demand of a task that has no duration.
predicate fzn_cumulative_reif(
  array[int] of var int: start,
  array[int] of var int: duration,
  array[int] of var int: resource,
  var int: capacity,
  var bool: bb
);
