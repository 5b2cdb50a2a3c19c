include "natives.mzn";

predicate fzn_diffn(array[int] of var int: xs, array[int] of var int: ys,
                    array[int] of var int: widths, array[int] of var int: heights) =
  native_gecode_nooverlap(xs, widths, ys, heights);
