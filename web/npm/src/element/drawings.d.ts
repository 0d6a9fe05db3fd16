/** The pieces and characters by their names. `tools/pack.ts` writes this module. */
export const drawings: Record<string, (() => URL) | undefined>;
