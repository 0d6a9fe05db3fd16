import { generate } from 'lean-qr';
import { toSvgPath } from 'lean-qr/extras/svg';

const MARGIN = 3;

export function QrCode({ link }: { link: string }) {
  const code = generate(link);
  const side = code.size + 2 * MARGIN;
  return (
    <svg width="148" height="148" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The link as a QR code">
      <rect width={side} height={side} rx="2" fill="#fff" />
      <path d={toSvgPath(code)} transform={`translate(${MARGIN} ${MARGIN})`} shape-rendering="crispEdges" />
    </svg>
  );
}
