import type { DraftInfo, GameInfo, NewDraft } from '../generated/protocol';
import { OptionField } from '../home/settingFields';
import { me } from '../lib/site';
import { Choices, Switch } from '../ui/fields';
import { LimitField } from './LimitField';

/** What decides which of a draft's settings a table may choose. */
export interface Circumstances {
  online: boolean;
  oneScreen: boolean;
  hasClock: boolean;
  /** The opponent is known to be a guest. */
  withGuest: boolean;
}

const mayCollect = (info: DraftInfo, { oneScreen, withGuest }: Circumstances) =>
  info.collection && !oneScreen && !withGuest && me.value?.kind !== 'guest';
const mayTime = ({ online, hasClock }: Circumstances) => hasClock && !online;

/** What was chosen, without the choices that are no longer on offer. */
export function draftRequest(info: DraftInfo, chosen: NewDraft, at: Circumstances): NewDraft {
  return {
    limit: chosen.limit,
    collection: mayCollect(info, at) ? (chosen.collection ?? true) : undefined,
    timed: mayTime(at) ? chosen.timed : undefined,
  };
}

interface Props {
  game: GameInfo;
  info: DraftInfo;
  at: Circumstances;
  draft: NewDraft;
  onDraft: (draft: NewDraft) => void;
  options: Record<string, string>;
  onOptions: (options: Record<string, string>) => void;
}

/** A new table's settings in a game with a draft. What each side promotes to follows from them. */
export function DraftFields({ game, info, at, draft, onDraft, options, onOptions }: Props) {
  const range = info.priceLimit;
  return (
    <>
      {range && (
        <LimitField
          {...{ game, range }}
          limit={draft.limit ?? range.default}
          onChange={(limit) => onDraft({ ...draft, limit })}
        />
      )}
      {mayCollect(info, at) && (
        <Choices
          label="Pieces"
          value={draft.collection ?? true}
          onChange={(collection) => onDraft({ ...draft, collection })}
          options={[
            [true, ['Collection', <span class="muted small">earns pawnpoints</span>]],
            [false, 'All open'],
          ]}
        />
      )}
      {mayCollect(info, at) && at.online && draft.collection !== false && (
        <p class="muted small">A guest can’t sit at a collection table. To play a guest, choose All open.</p>
      )}
      {game.options
        .filter((option) => option.choices.length > 0)
        .map((option) => (
          <OptionField
            key={option.key}
            {...{ game, option }}
            value={options[option.key] ?? option.default}
            onChange={(value) => onOptions({ ...options, [option.key]: value })}
          />
        ))}
      {mayTime(at) && (
        <Switch
          label={`Draft in ${info.seconds} seconds`}
          on={draft.timed ?? false}
          onChange={(timed) => onDraft({ ...draft, timed })}
        />
      )}
    </>
  );
}
