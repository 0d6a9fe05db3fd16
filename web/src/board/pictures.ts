/** Where the build's drawings are. A board that is not on Khagan's own site says otherwise. */
export const pictures = {
  piece: (name: string) => `/pieces/${name}.svg`,
  /** A character that has no address comes from the player's own fonts. */
  character: (point: number): string | undefined => `/pieces/characters/${point}.svg`,
};
