// The licence notices of all that the page embeds.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8").trim();

/**
 * A crate that offers a choice is used under the MIT licence.
 * @param {string} folder
 */
function licenceOf(folder) {
    const entries = readdirSync(folder, { withFileTypes: true });
    const names = entries
        .filter((entry) => entry.isFile() && /^(licen[cs]e|copying)/i.test(entry.name))
        .map(({ name }) => name);
    const terms = /^license = "(.*)"/m.exec(read(folder, "Cargo.toml"))?.[1];
    const mit = names.filter((name) => /mit/i.test(name) && !terms?.includes(" AND "));
    const texts = (mit.length ? mit : names).map((name) => read(folder, name));
    if (!texts.length && !terms) throw new Error(`the crate in ${folder} names no licence`);
    return texts.join("\n\n") || `Under the licence ${terms}.`;
}

/**
 * @param {string} root the repository
 * @param {{name: string, folder: string}[]} crates those of others that are linked in
 */
export function notices(root, crates) {
    /** @type {Map<string, string[]>} */
    const names = new Map();
    for (const { name, folder } of crates.toSorted((one, other) => (one.name < other.name ? -1 : 1))) {
        const text = licenceOf(folder);
        names.set(text, [...(names.get(text) ?? []), name]);
    }
    return [
        `whowins, under the MIT licence or the Apache License 2.0, at your choice\n\n${read(root, "LICENSE-MIT")}`,
        read(root, "web/vendor/LICENSE"),
        "Rust's standard library\n\nCopyright (c) The Rust Project Contributors. Under the MIT licence, as above.",
        ...[...names].map(([text, users]) => `${users.join(", ")}\n\n${text}`),
    ].join("\n\n---\n\n");
}
