import { Plus, Trash2 } from 'lucide';
import { useState } from 'preact/hooks';
import { ICONS, Piece, PieceArt } from '../board/Piece';
import type { SheetPiece } from '../generated/protocol';
import { Dialog } from '../ui/Dialog';
import { Switch, TextField } from '../ui/fields';
import { Icon, IconButton } from '../ui/Icon';
import { Tile, Words } from './controls';
import { MovesForm } from './MovesForm';
import { gameOf, type FormProps } from './sheet';

const ALPHABET = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Each kind of piece: its name, its picture, its moves and what it promotes to. */
export function PiecesForm({ sheet, change }: FormProps) {
  const [wanted, setWanted] = useState<string>();
  const [adding, setAdding] = useState(false);
  const piece = sheet.pieces.find(({ letter }) => letter === wanted) ?? sheet.pieces[0];
  const free = ALPHABET.filter((letter) => !sheet.pieces.some((taken) => taken.letter === letter));
  const add = (letter: string) => (change({ t: 'addPiece', letter }), setWanted(letter), setAdding(false));
  return (
    <div class="stack">
      <div class="pictures" role="group" aria-label="Kinds of piece">
        {sheet.pieces.map(({ letter, name }) => (
          <Tile key={letter} label={name} chosen={letter === piece?.letter} onClick={() => setWanted(letter)}>
            <Piece game={gameOf(sheet)} piece={{ side: 'white', letter }} />
          </Tile>
        ))}
        <button class="button" disabled={free.length === 0} onClick={() => setAdding(true)}>
          <Icon of={Plus} /> New piece
        </button>
      </div>
      {piece && <PieceForm {...{ sheet, change, piece }} />}
      {adding && (
        <Dialog title="The new piece’s letter" onClose={() => setAdding(false)}>
          <p class="muted">It stands for the piece in written moves and positions.</p>
          <div class="row">
            {free.map((letter) => (
              <button key={letter} class="button square" onClick={() => add(letter)}>
                {letter}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}

function PieceForm({ sheet, change, piece }: FormProps & { piece: SheetPiece }) {
  const { letter } = piece;
  const [choosing, setChoosing] = useState(false);
  const targets = sheet.pieces.filter(
    (other) => piece.promotesTo.includes(other.letter) || (other !== piece && !other.royal),
  );
  const onIcon = (icon: string | null) => (change({ t: 'icon', letter, icon }), setChoosing(false));
  return (
    <>
      <div class="inline-form">
        <Words key={letter} label={`Name of piece ${letter}`} text={piece.name} field={{ t: 'name', letter }} />
        <button class="button" onClick={() => setChoosing(true)}>
          Picture
        </button>
        <IconButton
          final
          icon={Trash2}
          label="Remove this piece"
          onClick={() => change({ t: 'removePiece', letter })}
        />
      </div>
      <MovesForm {...{ sheet, change, piece }} />
      {/* A royal piece may not be a pawn or promote, and one that does needs these to stop. */}
      {(!piece.royal || piece.pawn || piece.doubleStep || piece.promotesTo.length > 0) && (
        <>
          <div class="row switches">
            <Switch label="Counts as a pawn" on={piece.pawn} onChange={(on) => change({ t: 'pawn', letter, on })} />
            {(piece.pawn || piece.doubleStep) && (
              <Switch
                label="Double step"
                on={piece.doubleStep}
                onChange={(on) => change({ t: 'doubleStep', letter, on })}
              />
            )}
          </div>
          <fieldset class="field">
            <legend class="label">Promotes to</legend>
            <div class="pictures">
              {targets.map(({ letter: to, name }) => {
                const chosen = piece.promotesTo.includes(to);
                return (
                  <Tile
                    key={to}
                    label={name}
                    chosen={chosen}
                    onClick={() => change({ t: 'promotion', letter, to, on: !chosen })}
                  >
                    <Piece game={gameOf(sheet)} piece={{ side: 'white', letter: to }} />
                  </Tile>
                );
              })}
            </div>
          </fieldset>
        </>
      )}
      {choosing && <IconDialog piece={piece} onChoose={onIcon} onClose={() => setChoosing(false)} />}
    </>
  );
}

function IconDialog({
  piece,
  onChoose,
  onClose,
}: {
  piece: SheetPiece;
  onChoose: (icon: string | null) => void;
  onClose: () => void;
}) {
  const [search, setSearch] = useState('');
  const found = ICONS.filter((icon) => icon.includes(search.trim().toLowerCase()));
  return (
    <Dialog title={`A picture for the ${piece.name}`} onClose={onClose}>
      <TextField label="Search" type="search" autofocus onInput={(event) => setSearch(event.currentTarget.value)} />
      <div class="pictures icons">
        {[null, ...found].map((icon) => (
          <Tile
            key={icon ?? ''}
            label={icon ?? 'Its letter'}
            chosen={icon === piece.icon}
            onClick={() => onChoose(icon)}
          >
            <span class="piece">
              <PieceArt icon={icon} letter={piece.letter} shade="light" />
            </span>
          </Tile>
        ))}
      </div>
    </Dialog>
  );
}
