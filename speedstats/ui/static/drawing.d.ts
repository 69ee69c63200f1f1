// Types that several modules share. Those that Python also has are in server.d.ts.

type Pen = CanvasRenderingContext2D;

interface Point {
  x: number;
  y: number;
}

/** The replay at one time. */
interface Moment {
  ms: number;
  clicks: number;
  cells: string[];
  mouse: Point & { held: number; pressed: number };
  /** One CSS pixel, in cells. */
  pixel: number;
}

/** Something drawn over the board. The pen's unit is one cell. */
interface Layer {
  draw(pen: Pen, moment: Moment): void;
  /** Gives it a switch on the page. */
  toggle?: { label: string; key: string; on: boolean };
}
