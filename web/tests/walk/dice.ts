import { createHash } from 'node:crypto';

/** Choices that follow from a seed. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  /** A whole number from 0 up to, and without, `bound`. */
  below(bound: number): number {
    return Math.floor(this.share() * bound);
  }

  chance(share: number): boolean {
    return this.share() < share;
  }

  pick<T>(items: readonly T[], weigh: (item: T) => number = () => 1): T {
    let left = this.share() * items.reduce((sum, item) => sum + weigh(item), 0);
    const picked = items.find((item) => (left -= weigh(item)) < 0);
    if (picked === undefined) throw new Error('There is nothing to pick from.');
    return picked;
  }

  private share(): number {
    return createHash('sha256').update(`${this.seed} ${this.throws++}`).digest().readUInt32BE() / 2 ** 32;
  }
}
