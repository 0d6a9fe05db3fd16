// Turns the page's own style sheets into those of an element, which is a window of its own inside someone else's page.
import type { Plugin } from 'vite';

/** Below this width the element is laid out as an upright phone is. */
const UPRIGHT = 740;

/** Widths are the element's, and it is never short of height. */
function containerQuery(media: string): string {
  const alternatives = media.split(',').map((alternative) =>
    alternative
      .replace('(orientation: portrait)', `(width < ${UPRIGHT}px)`)
      .replace('(orientation: landscape)', `(width >= ${UPRIGHT}px)`)
      .replace(/\([^()]*height[^()]*\)( and \(pointer: \w+\))?/, '(width < 0px)'),
  );
  return `@container khagan (${alternatives.map((one) => `(${one.trim()})`).join(' or ')}) {`;
}

function forShadow(css: string): string {
  return (
    css
      // A shadow root can have no font of its own.
      .replace(/@font-face \{[^}]*\}/, '')
      .replace(/:root|^body\b/gm, '.khagan')
      .replace(/@media ([^{]*(?:width|height)[^{]*) \{/g, (_, media: string) => containerQuery(media))
      .replace(/(\d)vw\b/g, '$1cqw')
      // The host page sets what a rem is.
      .replace(/([\d.]+)rem\b/g, (_, rems: string) => `${Number(rems) * 16}px`)
  );
}

/** Writes all the bundle's CSS as the module `styles.js`. */
export function shadowStyles(): Plugin {
  return {
    name: 'shadow-styles',
    transform: { order: 'pre', handler: (code, id) => (id.endsWith('.css') ? forShadow(code) : undefined) },
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const sheet = Object.values(bundle).find(({ fileName }) => fileName.endsWith('.css'));
        if (sheet?.type !== 'asset') throw new Error('the element has no style sheet');
        delete bundle[sheet.fileName];
        const css = Buffer.from(sheet.source).toString();
        // Custom properties are inherited even through `all: initial`.
        const own = new Set(css.match(/(?<=var\()--(?!khagan-)[\w-]+/g));
        const reset = `.frame{${[...own].map((name) => `${name}:initial`).join(';')}}`;
        const source = `export const styles = ${JSON.stringify(reset + css)};\n`;
        this.emitFile({ type: 'asset', fileName: 'styles.js', source });
      },
    },
  };
}
