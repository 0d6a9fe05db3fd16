import { useEffect, useRef, useState } from 'preact/hooks';
import { useLoad } from '../lib/hooks';
import type { PageProps } from '../lib/router';
import { Loaded } from '../ui/Loaded';
import { AnalysisView } from './AnalysisView';
import { openAddress, type Shelf } from './shelf';
import './analysis.css';
import './review.css';

/** `/analysis`, and `/review/ID` for a table's game. */
export default function AnalysisPage({ params, query }: PageProps) {
  const opened = useRef<Shelf>(undefined);
  // Skipping to the content changes the address too, and must not start the board afresh.
  const load = async () =>
    (opened.current = (location.hash && opened.current) || (await openAddress(query, params.id)));
  return <Loaded from={useLoad(load, [query])}>{(first) => <Desk first={first} table={params.id} />}</Loaded>;
}

function Desk({ first, table }: { first: Shelf; table?: string }) {
  const [shelf, setShelf] = useState(first);
  useEffect(() => setShelf(first), [first]);
  return <AnalysisView key={shelf} shelf={shelf} reviewing={!!table && shelf === first} onOpen={setShelf} />;
}
