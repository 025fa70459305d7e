// The codes of docs/reference/packed.md. Values pass 32 bits, so this adds and divides where it could shift.

const widestNumber = 48;
const utf8 = new TextDecoder();

/** Each method throws if the bytes run out or hold no such code. */
export class BitReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  flag(): boolean {
    if (this.at >= 8 * this.bytes.length) throw new Error("a packed message is cut short");
    return ((this.bytes[this.at >> 3] >> (this.at++ & 7)) & 1) === 1;
  }

  u(order: number): number {
    let width = order;
    while (!this.flag()) if (++width > widestNumber) throw new Error("a packed message has a number that is too long");
    return 2 ** width - 2 ** order + this.fixed(width);
  }

  s(order: number): number {
    const value = this.u(order);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  count(order: number, most: number, what: string): number {
    const count = this.u(order);
    if (count > most) throw new Error(`a packed message has ${count} ${what}, and the most is ${most}`);
    return count;
  }

  text(): string {
    const length = this.count(3, this.bytes.length, "bytes of text");
    return utf8.decode(Uint8Array.from({ length }, () => this.fixed(8)));
  }

  private fixed(width: number): number {
    let value = 0;
    for (let bit = 0, worth = 1; bit < width; ++bit, worth *= 2) if (this.flag()) value += worth;
    return value;
  }
}

export class BitWriter {
  private readonly bytes: number[];
  private at = 8;

  /** `kind` is the message's first byte. */
  constructor(kind: number) {
    this.bytes = [kind];
  }

  /** It returns the flag, so that what the flag announces can follow in an `if`. */
  flag(isSet: boolean): boolean {
    if (this.at % 8 === 0) this.bytes.push(0);
    if (isSet) this.bytes[this.at >> 3] |= 1 << (this.at & 7);
    ++this.at;
    return isSet;
  }

  u(order: number, value: number): void {
    let width = order;
    let rest = value;
    for (; rest >= 2 ** width; rest -= 2 ** width++) this.flag(false);
    this.flag(true);
    for (; width > 0; --width, rest = Math.floor(rest / 2)) this.flag(rest % 2 === 1);
  }

  s(order: number, value: number): void {
    this.u(order, value < 0 ? -2 * value - 1 : 2 * value);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}
