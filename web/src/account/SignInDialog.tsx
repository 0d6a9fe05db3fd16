import { signal } from '@preact/signals';
import { post } from '../lib/api';
import { toast } from '../lib/notices';
import { changeIdentity, me } from '../lib/site';
import { Dialog } from '../ui/Dialog';
import { Choices, Form, TextField } from '../ui/fields';

/** Set it to open the dialog, for signing in or signing up. */
export const signInWanted = signal<'in' | 'up'>();

export function SignInDialog() {
  const mode = signInWanted.value ?? 'in';
  const isNew = mode === 'up';
  const close = () => (signInWanted.value = undefined);

  async function submit(field: (name: string) => string) {
    await post(`/sign-${mode}`, { name: field('name').trim(), password: field('password') });
    await changeIdentity();
    close();
    toast(`Welcome${isNew ? '' : ' back'}, ${me.value?.name}.`);
  }

  return (
    <Dialog title={isNew ? 'Make an account' : 'Sign in'} onClose={close}>
      <Choices
        label={`You are playing as ${me.value?.name}`}
        value={mode}
        onChange={(value) => (signInWanted.value = value)}
        options={[
          ['in', 'I have an account'],
          ['up', 'I’m new'],
        ]}
      />
      <Form submit={isNew ? 'Sign up' : 'Sign in'} onSubmit={submit}>
        {isNew && (
          <p>An account gives you a rating and a collection, and keeps the games that you played as a guest.</p>
        )}
        <TextField
          label="Name"
          name="name"
          hint={isNew ? '2 to 20 letters, digits, _ or -' : undefined}
          autocomplete="username"
          autocapitalize="off"
          spellcheck={false}
          required
          autofocus
        />
        <TextField
          label="Password"
          name="password"
          type="password"
          hint={isNew ? 'At least 8 characters' : undefined}
          autocomplete={isNew ? 'new-password' : 'current-password'}
          minLength={isNew ? 8 : undefined}
          required
        />
      </Form>
    </Dialog>
  );
}
