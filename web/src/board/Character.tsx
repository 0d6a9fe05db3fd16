import drawn from '../../tools/characters.txt?raw';
import { pictures } from './pictures';

interface Props {
  of: string;
  x: number;
  y: number;
  width: number;
  height?: number;
}

/** A character in an SVG, centred on a point. One that the build has not drawn comes from the player's own fonts. */
export function Character({ of, x, y, width, height = width }: Props) {
  const transform = `translate(${x} ${y}) scale(${width / 1000} ${height / 1000})`;
  const outline = drawn.includes(of) && of.trim() && pictures.character(of.codePointAt(0) ?? 0);
  if (outline) return <use href={`${outline}#c`} transform={transform} />;
  return (
    <text transform={transform} font-size="900" font-weight="600" text-anchor="middle" dominant-baseline="central">
      {of}
    </text>
  );
}
