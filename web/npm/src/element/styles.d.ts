/** All the CSS that the element imports. `tools/styles.ts` writes this module. */
export const styles: string;
