import type { IconNode } from 'lucide';
import { h } from 'preact';

/** An icon from `lucide`, as large as the text around it. */
export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface IconButtonProps {
  icon: IconNode;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** It must not be tapped twice, or by accident. */
  final?: boolean;
}

export function IconButton({ icon, label, onClick, disabled, final }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`button quiet square${final ? ' final' : ''}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon of={icon} />
    </button>
  );
}
