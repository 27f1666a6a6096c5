// Hands a text to the browser as a file.

import { make } from "../common/dom.js";

/**
 * @param {string} text
 * @param {string} name a rule file's name or path
 * @param {string} ending what takes the place of its `.game`
 */
export function download(text, name, ending) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(make("a"), { href, download: name.replace(/^.*[/\\]|\.game$|[<>]/g, "") + ending }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
