/** In CSS pixels, from the top left of the window's page. */
export interface Point {
  x: number;
  y: number;
}

/** The little that the scenarios need of a browser. Mouse and keys are the browser's own, not scripted events. */
export interface Driver {
  open(url: string): Promise<unknown>;
  back(): Promise<unknown>;
  reload(): Promise<unknown>;
  resize(width: number, height: number): Promise<unknown>;
  /** The source of an expression, and its value once it has settled. */
  evaluate(expression: string): Promise<unknown>;
  /** Presses the mouse at the first point, and lets go at the last. */
  stroke(from: Point, ...onward: Point[]): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Gives the page's file field a file. */
  chooseFile(path: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}
