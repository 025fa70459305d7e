/** In milliseconds. Pictures that are closer together are for one frame of the game. */
const sameFrameTime = 2;
/** How unevenly a game's frames may come, as a multiple of the time between them. */
const unevenness = 1.25;

/**
 * Tells whether the game is about to draw. An input frame that waits for that picture has every press up to then, so
 * the picture shows them all. A game that draws less often than once a tick is not waited for.
 */
export class DrawingPace {
  private last = -Infinity;
  private gap = Infinity;

  notePicture(now: number): void {
    if (now - this.last >= sameFrameTime) [this.gap, this.last] = [now - this.last, now];
  }

  expectsPicture(now: number, tickRate: number): boolean {
    const longest = (unevenness * 1000) / tickRate;
    return this.gap < longest && now - this.last < longest;
  }
}
