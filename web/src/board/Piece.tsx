import { ArrowLeftRight, ChevronsUp, Lock, Plus, Star } from 'lucide';
import iconList from '../../icons.txt?raw';
import type { PieceView, Shade, Side } from '../generated/protocol';
import { charactersOn, pieceSet } from '../lib/preferences';
import { ofSide } from '../lib/sides';
import { Icon } from '../ui/Icon';
import { kindOf, type BoardGame, type PieceGame } from './model';
import { pictures } from './pictures';
import { Token } from './Token';
import './piece.css';

/** The icons that a variant file may name. */
export const ICONS = iconList.trim().split(/\s+/);

interface ArtProps {
  icon?: string | null;
  letter: string;
  shade: Shade;
  /** For the orthodox pieces. By default, the player's choice. */
  set?: typeof pieceSet.value;
}

/** A picture alone, or a lettered disc. */
export function PieceArt({ icon, letter, shade, set = pieceSet.value }: ArtProps) {
  if (!icon || !ICONS.includes(icon)) return <span class={`art disc ${shade}`} data-letter={letter.replace('+', '')} />;
  const folder = icon.startsWith('chess-') && (set === 'classic' || set === 'modern') ? `${set}/` : '';
  return <span class={`art ${shade}`} style={{ backgroundImage: `url("${pictures.piece(folder + icon)}")` }} />;
}

/** What moves place on squares: its picture in a colour that is neither side's, or else a block. */
export function WallPiece({ game: { wall } }: { game: Pick<BoardGame, 'wall'> }) {
  const pictured = !!wall?.icon && ICONS.includes(wall.icon);
  return (
    <span class={`piece ${pictured ? 'neutral' : 'block'}`} aria-hidden="true">
      {pictured && <PieceArt icon={wall.icon} letter="" shade="light" />}
    </span>
  );
}

interface Props {
  game: PieceGame;
  piece: Omit<PieceView, 'square'>;
  /** A CSS length. Without one, the piece is as wide as its parent. */
  size?: string;
  canSwap?: boolean;
}

/** A piece with the badges of its state. It is decoration: whoever shows it names it. */
export function Piece({ game, piece: { side, letter, power, hasSuper }, size, canSwap }: Props) {
  const { shade } = ofSide(game.sides, side);
  const look = game.look?.token && charactersOn.value ? game.look : undefined;
  const art = (of: string) => {
    const picture = <PieceArt icon={kindOf(game, of)?.icon} letter={of} shade={shade} />;
    return look ? (
      <Token {...{ game, look, side }} letter={of}>
        {picture}
      </Token>
    ) : (
      picture
    );
  };
  const inRed = look?.token === 'wedge' && !!kindOf(game, letter)?.characters;
  const state = !power ? '' : !power.letter ? 'dormant' : power.locked ? 'locked' : 'active';
  return (
    <span class={`piece ${state}`} style={{ width: size }} aria-hidden="true">
      {art(power?.letter ?? letter)}
      {power?.letter && <span class="badge self">{art(letter)}</span>}
      {power?.locked && <Badge kind="lock" />}
      {letter.startsWith('+') && !inRed && <Badge kind="form" />}
      {hasSuper && <Badge kind="super" />}
      {canSwap && <Badge kind="swap" />}
    </span>
  );
}

const BADGES = { lock: Lock, form: Plus, promote: ChevronsUp, super: Star, swap: ArrowLeftRight };

export function Badge({ kind }: { kind: keyof typeof BADGES }) {
  return (
    <span class={`badge ${kind}`}>
      <Icon of={BADGES[kind]} />
    </span>
  );
}

/** Stands for a side: its royal piece, or else the one that it has most of. */
export function SideEmblem({
  game,
  side,
  size,
}: {
  game: Props['game'] & { start: PieceView[] };
  side: Side;
  size: string;
}) {
  const letters = game.start.filter((piece) => piece.side === side).map((piece) => piece.letter);
  const count = (letter: string) => (kindOf(game, letter)?.royal ? 999 : letters.filter((l) => l === letter).length);
  const letter = letters.toSorted((a, b) => count(b) - count(a))[0] ?? '';
  return <Piece game={game} piece={{ side, letter }} size={size} />;
}
