// Open, Link and Export, and the notice in which they say how it went.

import { button, byId, fill, make } from "../common/dom.js";
import { Latest, ask, lookUp, messageOf, trouble } from "./api.js";
import { toBase64 } from "./bytes.js";
import { download } from "./download.js";
import { fragmentOf } from "./link.js";
import { ownSource, shelve } from "./sources.js";

/** Enough of a file for the solver to see that it is too large. */
const READ_BYTES = 2 << 20;

const exporting = new Latest();

export function dismiss() {
    exporting.begin();
    byId("notice").hidden = true;
}

/** @param {unknown} news words, an element, or an error */
export function tell(news) {
    const body = news instanceof Node ? news : typeof news === "string" ? make("p", "", news) : trouble(news);
    fill(byId("notice"), body, button("", dismiss, "Close")).hidden = false;
    byId("notice").scrollIntoView({ block: "nearest" });
}

/**
 * Puts a file on the shelf, or says why it is no rule file.
 * @param {File} file
 */
export async function openFile(file) {
    try {
        const bytes = toBase64(new Uint8Array(await file.slice(0, READ_BYTES).arrayBuffer()));
        const { text } = await lookUp({ ask: "decode", bytes });
        return shelve(ownSource(file.name, text));
    } catch (error) {
        tell(new Error(`${file.name} was not opened.\n${messageOf(error)}`));
    }
}

/** @param {Shared} shared */
export async function offerLink(shared) {
    try {
        // The folders of a served file are nobody else's business.
        const name = shared.name.replace(/^.*[/\\]/, "");
        const value = location.href.replace(/#.*/s, "") + (await fragmentOf({ ...shared, name }));
        const field = Object.assign(make("input"), { value, readOnly: true, ariaLabel: "Link" });
        const isLocal = location.protocol === "file:" || ["127.0.0.1", "localhost"].includes(location.hostname);
        const reach =
            isLocal && " It leads to this computer; others can put its part from # on after their own address.";
        const words = make("p", "aside", "This link holds the rules, the start and the moves so far.", reach);
        tell(make("div", "", field, words));
        field.select();
        // Where the browser refuses, the link is still there to be copied.
        await navigator.clipboard?.writeText(value).then(
            () => words.prepend("Copied. "),
            () => {},
        );
    } catch (error) {
        tell(error);
    }
}

/** @param {Subject} subject */
export async function exportLesson(subject) {
    const signal = exporting.begin();
    tell("Solving the whole game…");
    try {
        const { html } = await ask(subject, { ask: "lesson" }, signal);
        download(html, subject.name, "-lesson.html");
        tell("The lesson is among your downloads. It is one page, which needs no solver and no network.");
    } catch (error) {
        if (!signal.aborted) tell(error);
    }
}
