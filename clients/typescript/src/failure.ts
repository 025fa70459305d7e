// Puts into words why a connection failed.

/** What a WebSocket's `error` and `close` events may have. A browser's `error` has none of it. */
export interface SocketEvent {
  error?: unknown;
  code?: number;
  reason?: string;
}

/** The code of a connection that ended with no close frame. No server sends it. */
const abnormalClosure = 1006;

const causesByCode: [RegExp, string][] = [
  [/^ECONNREFUSED$/, "the connection was refused, so no server is listening there"],
  [/^(ENOTFOUND|EAI_\w+)$/, "the host's name is unknown"],
  [/^E(HOST|NET)UNREACH$/, "there is no route to the host"],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, "the connection timed out"],
  [/^(ECONNRESET|EPIPE)$/, "the other side reset the connection"],
  [/CERT|^UNABLE_TO_VERIFY/, "the server's TLS certificate was not accepted"],
  [/^(EPROTO|ERR_SSL_\w+)$/, "the TLS handshake failed; if the server has no TLS, use ws://"],
];

interface Fault {
  code?: unknown;
  message?: unknown;
  cause?: unknown;
  /** A host with several addresses fails once for each. */
  errors?: unknown[];
}

/** Empty if the error tells nothing. */
function causeOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return "";
  const { code, message, cause, errors } = error as Fault;
  const text = typeof message === "string" ? message : "";
  const known = causesByCode.find(([pattern]) => pattern.test(String(code)))?.[1];
  if (known) return `${known} (${known.includes("certificate") ? text : String(code)})`;
  const status = /^Unexpected server response: (\d+)/.exec(text)?.[1];
  if (status) return `the server answered with HTTP status ${status} instead of opening a WebSocket`;
  // Node's own WebSocket has this one text for every cause.
  return causeOf(cause ?? errors?.[0]) || (text.includes("network error or non-101") ? "" : text);
}

function hiddenCause(): string {
  const causes = "the server may be down, or the address or its TLS certificate may be wrong";
  return typeof location === "undefined"
    ? `this WebSocket does not say why (that of the package "ws" does): ${causes}`
    : `the browser does not tell a page why, though its console may: ${causes}`;
}

/** Without its query or password, which may be secret. */
function addressOf(url: string): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/, "");
}

function isMixedContent(url: string): boolean {
  const isLoopback = /^\w+:\/\/(localhost|[^/:]+\.localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i.test(url);
  return typeof location !== "undefined" && location.protocol === "https:" && /^(ws|http):/i.test(url) && !isLoopback;
}

/** For a connection that never opened. */
export function whyNotConnected(url: string, error: unknown): string {
  const cause = isMixedContent(url)
    ? "a page that came by https:// may not open ws://, which is mixed content; use wss://"
    : causeOf(error) || hiddenCause();
  return `cannot connect to ${addressOf(url)}: ${cause}`;
}

/** For a connection that had opened. */
export function whyLost({ error, code = abnormalClosure, reason }: SocketEvent): string {
  if (code !== abnormalClosure)
    return `the server closed the connection with code ${code}${reason ? `: ${reason}` : ""}`;
  const cause = causeOf(error);
  return `the connection was lost${cause ? `: ${cause}` : ""}`;
}
