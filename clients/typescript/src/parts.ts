const partKind = 7;
const lastPartKind = 9;
/** Far more than any pack's tables. It keeps a broken server from filling the memory. */
const mostBytes = 256 * 2 ** 20;

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** Joins the parts in which a long message comes. */
export class Parts {
  private held: Uint8Array[] = [];
  private size = 0;

  /** Gives a whole message, or null while more parts are to come. */
  add(message: Uint8Array): Uint8Array | null {
    if (message[0] !== partKind && message[0] !== lastPartKind) return message;
    this.size += message.length;
    if (this.size > mostBytes) throw new Error(`a message in parts is over ${mostBytes} bytes`);
    // A copy, since a transport may use its buffer again.
    this.held.push(new Uint8Array(message.subarray(1)));
    if (message[0] === partKind) return null;
    const whole = concatenate(this.held);
    this.clear();
    return whole;
  }

  clear(): void {
    [this.held, this.size] = [[], 0];
  }
}
