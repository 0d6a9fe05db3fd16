// Draws each icon of the curated set as a piece: one SVG with the light piece on the left and the dark on the right.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { svgPathBbox } from 'svg-path-bbox';
import svgpath from 'svgpath';

const CELL = 512;
const BASELINE = 456;
const MAX_WIDTH = 400;
const MAX_HEIGHT = 400;

/** Foot soldiers stand shorter than officers, as in a real set. */
const HEIGHTS: Record<string, number> = {
  'chess-pawn': 332,
  'chess-rook': 368,
  meeple: 310,
  pawn: 320,
  barbute: 335,
  'viking-helmet': 335,
};

const SHADES = [
  { top: '#ffffff', bottom: '#efe0c2', hollow: '#d9c39a', lines: '#2a2019', edge: '#2a2019' },
  { top: '#41444f', bottom: '#15161c', hollow: '#62667a', lines: '#cfcbc2', edge: '#0b0b0f' },
];

let bodies: Record<string, { body: string } | undefined> | undefined;

function outlineOf(icon: string): string {
  const file = createRequire(import.meta.url).resolve('@iconify-json/game-icons/icons.json');
  bodies ??= (JSON.parse(readFileSync(file, 'utf8')) as { icons: NonNullable<typeof bodies> }).icons;
  const paths = [...(bodies[icon]?.body ?? '').matchAll(/ d="([^"]+)"/g)];
  if (paths.length === 0) throw new Error(`game-icons has no icon called ${icon}`);
  return paths
    .map((path) =>
      svgpath(path[1] ?? '')
        .abs()
        .toString(),
    )
    .join('');
}

/** Centres the drawing and stands it on the baseline that all pieces share. */
function fitted(icon: string): string {
  const outline = outlineOf(icon);
  const [left, top, right, bottom] = svgPathBbox(outline);
  const height = HEIGHTS[icon] ?? MAX_HEIGHT;
  const scale = Math.min(MAX_WIDTH / (right - left), height / (bottom - top));
  const lift = (height - (bottom - top) * scale) / 2;
  return svgpath(outline)
    .translate(-(left + right) / 2, -bottom)
    .scale(scale)
    .translate(CELL / 2, BASELINE - lift)
    .toString();
}

const compact = (path: string) => svgpath(path).rel().round(1).toString();

export function pieceSvg(icon: string): string {
  const outline = fitted(icon);
  // Filling each contour by itself closes the drawing's holes, so that no square shows through a piece.
  const contours = outline.split(/(?=M)/).map((contour) => `<path d="${compact(contour)}"/>`);
  const pieces = SHADES.map(
    ({ top, bottom, hollow, lines, edge }, index) =>
      `<linearGradient id="g${index}" x2=".5" y2="1"><stop stop-color="${top}"/><stop offset="1" stop-color="${bottom}"/></linearGradient>` +
      `<g transform="translate(${index * CELL})" stroke-linejoin="round">` +
      `<use href="#s" y="9" stroke="#000" stroke-width="40" opacity=".18"/>` +
      `<use href="#s" stroke="${edge}" stroke-width="32"/>` +
      `<use href="#s" fill="${hollow}"/>` +
      `<use href="#d" stroke="${lines}" stroke-width="${index ? 12 : 18}"/>` +
      `<use href="#d" fill="url(#g${index})"/></g>`,
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * CELL} ${CELL}" preserveAspectRatio="none">` +
    `<defs><g id="s">${contours.join('')}</g><path id="d" d="${compact(outline)}"/></defs>${pieces.join('')}</svg>`
  );
}
