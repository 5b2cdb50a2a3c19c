export const ModelPage = (): null => null;
