// Has the board find its drawings beside the package's scripts.
import { signal } from '@preact/signals';
import { pictures } from '../../../src/board/pictures';
import { download } from '../host.js';
import { drawings } from './drawings.js';

const copies = signal<Record<number, string>>({});
const asked = new Set<number>();

pictures.piece = (name) => drawings[name]?.().href ?? '';

// SVG's <use> takes nothing from another origin. Until a copy has come, or if none does, a font draws the character.
pictures.character = (point) => {
  const address = drawings[`characters/${point}`]?.();
  if (address && !asked.has(point)) {
    asked.add(point);
    download(address).then(
      (file) => {
        const copy = URL.createObjectURL(new Blob([file], { type: 'image/svg+xml' }));
        copies.value = { ...copies.value, [point]: copy };
      },
      () => {},
    );
  }
  return copies.value[point];
};
