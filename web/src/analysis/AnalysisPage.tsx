import { useState } from 'preact/hooks';
import { useLoad } from '../lib/hooks';
import type { PageProps } from '../lib/router';
import { Loaded } from '../ui/Loaded';
import { AnalysisView } from './AnalysisView';
import { openAddress, type Shelf } from './shelf';
import './analysis.css';
import './review.css';

/** `/analysis`, and `/review/ID` for a table's game. */
export default function AnalysisPage({ params, query }: PageProps) {
  // The board that is left goes at once, so that it cannot save itself under the new address.
  return <Opening key={query} query={query} table={params.id} />;
}

function Opening({ query, table }: { query: URLSearchParams; table?: string }) {
  const opened = useLoad(() => openAddress(query, table), []);
  return <Loaded from={opened}>{(first) => <Desk first={first} table={table} />}</Loaded>;
}

function Desk({ first, table }: { first: Shelf; table?: string }) {
  const [shelf, setShelf] = useState(first);
  return <AnalysisView key={shelf} shelf={shelf} reviewing={!!table && shelf === first} onOpen={setShelf} />;
}
