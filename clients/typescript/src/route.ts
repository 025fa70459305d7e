/** Gives the URL of the server that now has the match, or nothing if that is not known yet. */
export type Locate = (match: string) => Promise<string | null | undefined> | string | null | undefined;

/** Milliseconds after which a client stops waiting for the game's answer, and tries an address that it knows. */
const locateTime = 3000;

/** Chooses where a client dials next. */
export class Route {
  url: string;
  private lastGood: string;
  private isTold = false;
  private tries = 0;

  constructor(
    private readonly first: string,
    private readonly locate?: Locate,
  ) {
    this.url = this.lastGood = first;
  }

  noteWelcome(): void {
    [this.lastGood, this.tries] = [this.url, 0];
  }

  /** With the address that a Goodbye gave, or "". It returns whether it will go there. */
  noteLoss(address: string): boolean {
    return (this.isTold = this.goTo(address));
  }

  /** Sets `url` for the next try. */
  async choose(match: string): Promise<void> {
    if (this.isTold || this.goTo(await this.ask(match))) return;
    // The first address may be that of a load balancer, behind which any server can say where the match is.
    this.url = this.tries++ % 2 === 0 ? this.lastGood : this.first;
  }

  /** A backend that fails or hangs knows nothing. */
  private async ask(match: string): Promise<string> {
    if (!this.locate) return "";
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<string>((resolve) => (timer = setTimeout(resolve, locateTime, "")));
    try {
      return (await Promise.race([this.locate(match), late])) ?? "";
    } catch {
      return "";
    } finally {
      clearTimeout(timer);
    }
  }

  /** A client that began with TLS sends its token nowhere without. */
  private goTo(address: string): boolean {
    const isFit = (/^wss:/i.test(this.first) ? /^wss:\/\/\S+$/ : /^wss?:\/\/\S+$/).test(address);
    if (isFit) this.url = address;
    return isFit;
  }
}
