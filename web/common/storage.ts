// The browser's storage. Each draft and each game has a key of its own, which is a prefix and then an id.

/** What `action` gives, or nothing where the browser's storage is full or switched off. */
export function withStorage<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** The ids of all that is stored under `prefix`. */
export function storedIds(prefix: string): string[] {
  const keys = withStorage(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function readStored(key: string): string | undefined {
  return withStorage(() => localStorage.getItem(key)) ?? undefined;
}

/** Whether the browser took it. */
export function writeStored(key: string, text: string): boolean {
  const isStored = withStorage(() => {
    localStorage.setItem(key, text);
    return true;
  });
  return isStored ?? false;
}

export function removeStored(key: string): void {
  withStorage(() => localStorage.removeItem(key));
}

/** Random, so that tabs need not agree on the next one. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}
