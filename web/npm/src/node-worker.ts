import { parentPort } from 'node:worker_threads';
import type { Question } from './messages.js';
import { think } from './thinking.js';

parentPort?.on('message', (question: Question) => think(question, (answer) => parentPort?.postMessage(answer)));
