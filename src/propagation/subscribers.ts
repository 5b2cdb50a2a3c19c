// Who must hear of a signed variable's rise: the bits of `Trail.subscribers`. Each store sets its own.
export const CLAUSE_WATCHES = 1;
export const FLAGS_OF_VARIABLE = 2;
export const OWNER_OF_FLAG = 4;
export const AT_MOST_ONE_GROUPS = 8;
export const EDGES_FROM_IT = 16;
export const EDGES_UNDER_IT = 32;
export const SUM_SLACKS = 64;
export const PROPAGATORS = 128;
