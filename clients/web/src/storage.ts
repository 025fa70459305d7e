// What a tab remembers over a reload. A browser that blocks site data throws at any use of its storage, and then a
// value lasts only as long as the page.

const kept = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return sessionStorage.getItem(name) ?? kept.get(name);
  } catch {
    return kept.get(name);
  }
}

export function remember(name: string, text: string): void {
  kept.set(name, text);
  try {
    sessionStorage.setItem(name, text);
  } catch {
    return;
  }
}
