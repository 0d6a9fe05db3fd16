import type { Question } from './messages.js';
import { think } from './thinking.js';

onmessage = ({ data }: MessageEvent<Question>) => think(data, (answer) => postMessage(answer));
