// The browser's storage, which may be refused altogether, be full, or hold anything.

/**
 * @template Result
 * @param {() => Result} use
 */
export function attempt(use) {
    try {
        return use();
    } catch {
        return undefined;
    }
}

/**
 * What the chosen slots of localStorage hold, each with its `slot`, the latest first.
 * @param {(slot: string) => boolean} isChosen
 */
export function storedWhere(isChosen) {
    return (attempt(() => Object.keys(localStorage)) ?? [])
        .filter(isChosen)
        .map((slot) => ({ ...attempt(() => JSON.parse(localStorage.getItem(slot) ?? "")), slot }))
        .sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

/** One that no other tab picks. A page from an http: host has no `crypto.randomUUID`. */
export const newName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
