import type { ComponentType } from 'preact';
import HomePage from '../home/HomePage';
import { matchPath, type PageProps } from '../lib/router';

type Loader = () => Promise<{ default: ComponentType<PageProps> }>;

/** Each view is the default export of a module that is fetched when it is first shown. */
const ROUTES: Record<string, Loader> = {
  '/': () => Promise.resolve({ default: HomePage }),
  '/t/:id': () => import('../table/TablePage'),
  '/learn': () => import('../learn/LearnPage'),
  '/learn/:id': () => import('../learn/LessonPage'),
  '/rules/:id': () => import('../learn/RulesPage'),
  '/workshop': () => import('../workshop/WorkshopPage'),
  '/workshop/:id': () => import('../workshop/WorkshopPage'),
  '/lobby': () => import('../lobby/LobbyPage'),
  '/arena': () => import('../arena/ArenasPage'),
  '/arena/:code': () => import('../arena/ArenaPage'),
  '/armoury': () => import('../draft/ArmouryPage'),
  '/armoury/:game': () => import('../draft/ArmouryPage'),
  '/armoury/:game/:side': () => import('../draft/ArmyPage'),
  '/leaderboard': () => import('../account/LeaderboardPage'),
  '/@/:name': () => import('../account/ProfilePage'),
  '/account': () => import('../account/AccountPage'),
  '/analysis': () => import('../analysis/AnalysisPage'),
  '/review/:id': () => import('../analysis/AnalysisPage'),
  '/editor': () => import('../analysis/EditorPage'),
  '/credits': () => import('./CreditsPage'),
};

/** The links in the header. */
export const NAVIGATION: [path: string, label: string][] = [
  ['/', 'Play'],
  ['/learn', 'Learn'],
  ['/lobby', 'Lobby'],
  ['/arena', 'Arena'],
  ['/workshop', 'Workshop'],
  ['/analysis', 'Analysis'],
  ['/armoury', 'Armoury'],
  ['/leaderboard', 'Leaderboard'],
];

export function findRoute(path: string) {
  for (const [pattern, load] of Object.entries(ROUTES)) {
    const params = matchPath(pattern, path);
    if (params) return { load, params };
  }
  return undefined;
}
