import { toastError } from '../lib/notices';
import { changeIdentity, signedOut, type Former } from '../lib/site';
import { Dialog } from '../ui/Dialog';
import { signInWanted } from './SignInDialog';

/** Says that this browser's session has ended, which it did not ask for. */
export function SignedOutDialog({ former: { name, guest } }: { former: Former }) {
  function goOn(signIn: boolean) {
    signedOut.value = undefined;
    changeIdentity().then(() => (signInWanted.value = signIn ? 'in' : undefined), toastError);
  }
  return (
    <Dialog title="You are signed out" onClose={() => goOn(false)}>
      <p role="alert">
        You are no longer here as <b>{name}</b>, and can’t move in that name’s games.
      </p>
      <p class="muted">
        {guest
          ? 'That happens when a guest is deleted or banned, or has become part of an account,'
          : 'That happens when an account’s password is changed, when it is deleted or banned,'}{' '}
        or when the browser drops this site’s cookie.
      </p>
      <div class="row">
        <button class="button primary" autofocus onClick={() => goOn(true)}>
          Sign in again
        </button>
        <button class="button" onClick={() => goOn(false)}>
          Go on as a new guest
        </button>
      </div>
    </Dialog>
  );
}
