export const X: Record<string, number> = JSON.parse(globalThis.process?.env.X ?? "{}");
