// The package's other files. `tools/pack.ts` writes this module with a literal `new URL` for each, which bundlers follow.
export const play: () => URL;
export const files: () => URL;
export const worker: () => URL;
/** By the hash of the rules that each was learned for. */
export const nets: Record<string, (() => URL) | undefined>;
