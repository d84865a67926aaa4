// What the browser keeps between visits. It may forbid that, and the page then starts afresh each time.

/** @type {(key: string) => any} */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // There is nothing that the user could do about it.
  }
}
