// Every sound is synthesised here.
import { soundOn } from './preferences';

/** Start (s), pitch (Hz), length (s), loudness, and whether it is a wooden knock or a bell. */
type Tone = [at: number, pitch: number, length: number, gain: number, knock?: 'knock'];

const chime = (step: number, ...pitches: number[]) => pitches.map((pitch, i): Tone => [i * step, pitch, 0.55, 0.12]);

const SOUNDS = {
  move: [[0, 260, 0.08, 0.5, 'knock']],
  capture: [
    [0, 420, 0.06, 0.5, 'knock'],
    [0.045, 210, 0.11, 0.65, 'knock'],
  ],
  check: [
    [0, 260, 0.08, 0.5, 'knock'],
    [0.04, 988, 0.3, 0.1],
  ],
  special: [[0, 260, 0.08, 0.5, 'knock'], ...chime(0.05, 784, 1047, 1319)],
  refused: [[0, 130, 0.14, 0.2]],
  notice: chime(0.11, 659, 880),
  lowTime: chime(0.14, 1175, 1175, 1175),
  win: chime(0.11, 523, 659, 784, 1047),
  end: chime(0.16, 523, 440, 349),
} satisfies Record<string, Tone[]>;

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

/** Browsers allow sound only once the visitor has done something. */
export function allowSoundAfterGesture(within: EventTarget): void {
  for (const gesture of ['pointerup', 'keydown']) {
    within.addEventListener(gesture, () => {
      if (soundOn.value) (audio ??= new AudioContext()).resume().catch(() => undefined);
    });
  }
}

export function playSound(sound: Sound): void {
  if (!soundOn.value || audio?.state !== 'running') return;
  for (const tone of SOUNDS[sound] as Tone[]) playTone(audio, tone);
}

function playTone(context: AudioContext, [at, pitch, length, gain, knock]: Tone): void {
  const start = context.currentTime + at;
  // A block of wood rings at uneven overtones, and a bell at the octave.
  for (const [index, overtone] of (knock ? [1, 2.76, 5.4] : [1, 2]).entries()) {
    const oscillator = new OscillatorNode(context, { frequency: pitch * overtone });
    const envelope = new GainNode(context, { gain: 0 });
    const end = start + length / (index + 1);
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain / (1 + 2 * index), start + 0.002);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}
