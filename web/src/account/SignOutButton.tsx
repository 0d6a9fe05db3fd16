import { LogOut } from 'lucide';
import { post } from '../lib/api';
import { toastError } from '../lib/notices';
import { navigate } from '../lib/router';
import { changeIdentity } from '../lib/site';
import { Icon } from '../ui/Icon';

async function signOut() {
  await changeIdentity(() => post('/sign-out'));
  navigate('/');
}

export function SignOutButton() {
  return (
    <button class="button" onClick={() => void signOut().catch(toastError)}>
      <Icon of={LogOut} /> Sign out
    </button>
  );
}
