import { useState } from 'preact/hooks';
import type { TokenInfo } from '../generated/protocol';
import { get, path, post, remove } from '../lib/api';
import { useLoad } from '../lib/hooks';
import { toastError } from '../lib/notices';
import { dateWords } from '../lib/time';
import { CopyField } from '../ui/CopyField';
import { Failure, Form, TextField } from '../ui/fields';

export function Tokens() {
  const tokens = useLoad(() => get<TokenInfo[]>('/account/tokens'), []);
  const [fresh, setFresh] = useState<TokenInfo>();

  async function make(field: (name: string) => string, form: HTMLFormElement) {
    // A token whose answer was lost is listed too, so that it can be revoked.
    setFresh(await post<TokenInfo>('/account/tokens', { label: field('label') }).finally(tokens.reload));
    form.reset();
  }

  const revoke = ({ id }: TokenInfo) => void remove(path`/account/tokens/${id}`).then(tokens.reload, toastError);

  return (
    <section class="card stack" aria-label="API tokens">
      <h2>API tokens</h2>
      <p class="muted">A token lets a bot or another program play as you, through the lichess Board and Bot API.</p>
      <Failure error={tokens.error} />
      {tokens.value?.map((token) => (
        <div key={token.id} class="stack">
          <div class="row spread">
            <span>
              <b>{token.label}</b> <span class="muted small">made {dateWords(token.createdAt)}</span>
            </span>
            <button class="button small final" aria-label={`Revoke ${token.label}`} onClick={() => revoke(token)}>
              Revoke
            </button>
          </div>
          {token.id === fresh?.id && (
            <div class="notice">
              <CopyField label="Your new token. It is shown only now." text={fresh.secret ?? ''} />
            </div>
          )}
        </div>
      ))}
      <Form submit="Make a token" onSubmit={make}>
        <TextField label="What it is for" name="label" placeholder="My bot" maxLength={40} required />
      </Form>
    </section>
  );
}
