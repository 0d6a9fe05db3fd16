import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Board } from '../board/Board';
import { placeOf, type Mark } from '../board/model';
import { PieceCard } from '../board/PieceCard';
import { Stage } from '../board/Stage';
import type { AreaView, ArmyView, ExtraView, GameInfo, PieceView } from '../generated/protocol';
import { announce } from '../lib/notices';
import { describeChange, piecesOf, readPicks, slotsOf, type Army } from './army';
import { DraftLine, TypedChoice } from './parts';
import { Palette } from './Palette';
import type { Edits } from './useEdits';
import './draft.css';

interface Props {
  game: GameInfo;
  view: ArmyView;
  extras: ExtraView[];
  edits: Edits<Army>;
  /** Has the server take a whole army, and gives it back as it then stands. */
  submit: (army: Army) => Promise<Army>;
  /** What else stands on the board, and the squares whose pieces are secret. */
  others: PieceView[];
  hidden: string[];
  top: ComponentChildren;
  /** Over and under the pieces to choose from. */
  before?: ComponentChildren;
  after?: ComponentChildren;
  aside?: ComponentChildren;
}

/** At first, the piece that one most likely wants to put in. With prices there is no telling. */
function firstChoice({ priced, recruits }: AreaView): string | undefined {
  return priced ? undefined : recruits.find((recruit) => recruit.owned && recruit.picked)?.letter;
}

/** An army on its board. Choose a piece, then tap the squares that it should take. */
export function ArmyStage({ game, view, extras, edits, submit, others, hidden, ...slots }: Props) {
  const { side } = view;
  const army = edits.shown;
  const [chosen, setChosen] = useState(() => view.areas.map(firstChoice));
  const [studied, setStudied] = useState(() => chosen.find(Boolean) ?? Object.values(view.army).find(Boolean));
  useArmyNews(game, view, extras);

  function change(picks: Army) {
    const offered = ([square, letter]: [string, string]) =>
      slotsOf(view).some((slot) => slot.square === square && slot.choices.includes(letter));
    const apply = (before: Army) => ({ ...before, ...picks });
    edits.run((confirmed) => submit(apply(confirmed)), Object.entries(picks).every(offered) ? apply : undefined);
  }

  function onTap(square: string) {
    const index = view.areas.findIndex((area) => area.slots.some((slot) => slot.square === square));
    const slot = view.areas[index]?.slots.find((other) => other.square === square);
    const letter = chosen[index];
    if (!slot) return;
    if (letter === undefined) return setStudied(army[square] || studied);
    change({ [square]: army[square] === letter ? slot.default : letter });
  }

  function onDrag(from: string, to: string | undefined) {
    if (from in army && to && to in army) change({ [from]: army[to] ?? '', [to]: army[from] ?? '' });
  }

  const marks = [
    ...hidden.map((square): Mark => ({ square, tone: 'faint', hatched: true, label: 'secret' })),
    ...view.areas.flatMap((area, index) => marksOf(area, army, chosen[index])),
  ];
  const pieces = [...others, ...piecesOf(army, side)];
  const rows = [...pieces, ...slotsOf(view)].map(({ square }) => placeOf({ ...game, orientation: side }, square)[1]);
  return (
    <Stage
      game={game}
      top={slots.top}
      board={
        <div class="army-board" style={{ '--in-use': (game.ranks - Math.min(...rows)) / game.files }}>
          <Board
            {...{ game, marks }}
            position={{ pieces }}
            orientation={side}
            editor={{ onTap, onDrag }}
            label="Your army"
          />
        </div>
      }
      line={<DraftLine refusal={edits.refusal}>{extras.map((extra) => extra.text).join(' ')}</DraftLine>}
      panel={
        <>
          {slots.before}
          <div class="card palettes">
            {view.areas.map((area, index) => (
              <Palette
                key={area.title}
                {...{ game, view, area, extras }}
                chosen={chosen[index]}
                onChoose={(letter) => (setChosen(chosen.with(index, letter)), setStudied(letter || studied))}
              />
            ))}
            <p class="muted small">
              Choose a piece, then tap its squares. Tap again to undo, or drag to swap.
              {slotsOf(view).some((slot) => slot.lent) &&
                ' A piece with a grey ring is lent: it may stay, but not move.'}
            </p>
          </div>
          <TypedChoice
            label="Type picks"
            example={exampleOf(view)}
            edits={edits}
            send={(text, confirmed) => submit({ ...confirmed, ...readPicks(text) })}
          />
          {slots.after}
        </>
      }
      aside={
        <>
          {studied && (
            <div class="card">
              <PieceCard game={game} piece={{ square: '', side, letter: studied }} />
            </div>
          )}
          {slots.aside}
        </>
      }
    />
  );
}

function marksOf({ slots, priced }: AreaView, army: Army, chosen: string | undefined): Mark[] {
  return slots.flatMap(({ square, choices, lent, default: first }): Mark | [] => {
    const affordable = priced && chosen !== undefined && chosen !== army[square] && choices.includes(chosen);
    if (affordable) return { square, tone: 'info', label: 'the chosen piece fits here' };
    if (army[square] !== first) return { square, tone: 'good', label: 'your pick' };
    return lent ? { square, tone: 'faint', label: 'lent' } : [];
  });
}

function exampleOf({ areas }: ArmyView): string {
  const pick = ({ slots }: AreaView) => {
    const slot = slots.at(-1);
    const letter = slot?.choices.find((choice) => choice && choice !== slot.default);
    return slot && letter ? `${letter}${slot.square}` : [];
  };
  return areas.flatMap(pick).join(' ');
}

function useArmyNews(game: GameInfo, view: ArmyView, extras: ExtraView[]): void {
  const previous = useRef({ view, extras });
  useEffect(() => {
    const before = previous.current;
    previous.current = { view, extras };
    const news = extras.filter((extra, index) => extra.present !== before.extras[index]?.present);
    const words = [...news.map((extra) => extra.text), describeChange(game, before.view, view)].join(' ').trim();
    if (words) announce(words);
  }, [view, extras]);
}
