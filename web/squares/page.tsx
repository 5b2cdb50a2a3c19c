export const SquaresPage = (): null => null;
