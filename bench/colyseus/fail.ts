export function fail(reason: unknown): never {
  console.error(`colyseus: ${reason instanceof Error ? reason.message : String(reason)}`);
  process.exit(1);
}
