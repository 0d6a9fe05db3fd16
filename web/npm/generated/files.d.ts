// Generated from crates/wasm by
// KHAGAN_UPDATE_TYPES=1 scripts/build-npm dev
/* tslint:disable */

export class PgnReader {
    free(): void;
    [Symbol.dispose](): void;
    constructor(file: Uint8Array | number[], sources: string[]);
    /**
     * The next game. After an error it goes on with the one that follows.
     */
    read(): string | undefined;
}

export function decode(file: Uint8Array | number[]): string;

/**
 * Without it, a bug would be reported as "unreachable".
 */
export function report_panics(): void;


export interface Started {
  memory: WebAssembly.Memory;
}

export function initSync(given: { module: WebAssembly.Module }): Started;

export default function init(given: { module_or_path: WebAssembly.Module }): Promise<Started>;
