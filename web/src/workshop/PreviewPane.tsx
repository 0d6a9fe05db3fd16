import { useState } from 'preact/hooks';
import type { Preview } from '../generated/protocol';
import { LiveExample } from '../learn/LiveExample';
import { refereeOf } from '../learn/referee';
import { Rules } from '../learn/Rules';
import { Choices } from '../ui/fields';
import { Spinner } from '../ui/Loaded';
import { BalanceTest } from './BalanceTest';

/** The game as it plays, its rules page and its balance, for the last text that loaded. */
export function PreviewPane({ working, broken }: { working?: Preview; broken: boolean }) {
  const [tab, setTab] = useState<'board' | 'rules' | 'balance'>('board');
  const { guide, start, text = '' } = working ?? {};
  if (!guide || !start)
    return broken ? <p class="empty">The game shows here once its file has no error.</p> : <Spinner />;
  const referee = refereeOf({ source: text });
  const staging = { options: {}, fen: start.fen, moves: [], position: start };
  const example = { title: guide.game.title, text: guide.aim.join(' '), staging, refusal: null };
  return (
    <>
      <div class="tabs">
        <Choices
          label="Preview"
          value={tab}
          onChange={setTab}
          options={[
            ['board', 'Try it'],
            ['rules', 'Rules page'],
            ['balance', 'Balance'],
          ]}
        />
      </div>
      {broken && <p class="notice">The file has an error, so this is the game as it last worked.</p>}
      {tab === 'board' && (
        <div class="trial">
          <LiveExample key={text} game={guide.game} {...{ example, referee }} />
        </div>
      )}
      {tab === 'rules' && <Rules key={text} {...{ guide, referee }} />}
      {tab === 'balance' && <BalanceTest key={text} game={guide.game} text={text} />}
    </>
  );
}
