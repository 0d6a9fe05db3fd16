/** A place in a ranking, with a medal for the first three. */
export function Place({ place }: { place: number }) {
  return <span class={`place place-${place}`}>{place}</span>;
}
