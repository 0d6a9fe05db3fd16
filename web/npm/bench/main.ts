// Run by scripts/bench-npm, with a folder in which the package and ffish are installed.
import { launchChromium } from '../../tests/harness/chromium';
import { staticHost } from '../tests/harness/host';
import { measureDownloads } from './download';
import { measureGames } from './games';
import { measureSearch } from './search';

const [project = '', binary = '', ...parts] = process.argv.slice(2);
const PARTS = ['games', 'search', 'download'];
const stray = parts.find((part) => !PARTS.includes(part));
if (stray) throw new Error(`there is no part \`${stray}\`: expected ${PARTS.join(', ')}`);
const wanted = (part: string) => parts.length === 0 || parts.includes(part);

if (wanted('games')) await measureGames(project);
const [browser, host] = await Promise.all([launchChromium(), staticHost(project)]);
try {
  if (wanted('search')) await measureSearch(browser, host, binary);
  if (wanted('download')) await measureDownloads(browser, host);
} finally {
  await browser.close();
  host.close();
}
