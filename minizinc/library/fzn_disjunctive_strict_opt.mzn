include "fzn_disjunctive_opt.mzn";

% Here even a task without duration may not begin strictly inside another.
predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  forall(span in duration)(span >= 0) /\
  fzn_disjunctive_opt(start, duration) /\
  forall(brief, other in index_set(start) where brief != other /\ lb(duration[brief]) <= 0)(
    absent(start[brief]) \/ absent(start[other]) \/
    unriddle_value(start[brief]) <= unriddle_value(start[other]) \/
    unriddle_value(start[brief]) >= unriddle_value(start[other]) + duration[other]
  );
