// The file's claims, decided one after another.

import { button, counted, fill, make } from "../common/dom.js";
import { Breakdown, ask, timesStopped, trouble } from "./api.js";
import { proofOf } from "./proof.js";

/**
 * @param {Verdict} verdict
 * @param {boolean} refute
 * @param {(settings: [string, string][]) => void} onTry
 */
function evidence({ status, asExpected, cases, counterexample, starts, details }, refute, onTry) {
    const summary = [
        cases && `True in ${cases === "1" ? "its" : "all"} ${counted(cases, "case")}.`,
        counterexample && `Counterexample: ${counterexample}.`,
        refute && asExpected && "The file expects it to be false.",
    ];
    // Where a claim came out the other way, the details point into its text.
    const isDiagram = !asExpected && status !== "undecided";
    return [
        summary.some(Boolean) && make("p", "aside", summary.filter(Boolean).join(" ")),
        details &&
            (isDiagram
                ? make("pre", "trouble", details)
                : make("p", "prose", details.replace(/^ +/gm, "").replaceAll("\n", status === "proved" ? " " : "\n"))),
        ...starts.map(({ words, settings }) => button("", () => onTry(settings), `Play from ${words}`)),
    ];
}

/**
 * The claims are about the file as written, whatever start has been set.
 * @param {HTMLElement} root
 * @param {Subject} subject
 * @param {Outline} outline
 * @param {(settings: [string, string][]) => void} onTry
 * @param {AbortSignal} signal
 */
export async function showClaims(root, subject, outline, onTry, signal) {
    const { claims } = outline;
    const rows = claims.map(({ text }) => ({
        badge: make("span", "badge", "waiting"),
        body: make("div", "stack", make("p", "", text)),
    }));
    const example =
        'This file has no claim. Add one, such as: claim "multiples of 4 lose" for pile in 0..100: loses(pile) <=> pile % 4 == 0';
    fill(
        root,
        ...rows.map(({ badge, body }) => make("div", "finding", badge, body)),
        !rows.length && make("p", "aside", example),
    );
    const [stopped, asWritten] = [timesStopped(), { ...subject, overrides: [] }];
    for (const [index, { badge, body }] of rows.entries()) {
        badge.textContent = stopped === timesStopped() ? "checking" : "stopped";
        if (stopped !== timesStopped()) continue;
        try {
            /** @type {Verdict} */
            const verdict = await ask(asWritten, { ask: "claim", index }, signal);
            badge.textContent = verdict.status;
            if (verdict.status !== "undecided") badge.classList.add(verdict.asExpected ? "good" : "bad");
            fill(body, ...body.children, ...evidence(verdict, claims[index].refute, onTry));
            if (verdict.status === "proved") body.append(proofOf(asWritten, index, signal));
        } catch (error) {
            if (signal.aborted) return;
            const failed = error instanceof Breakdown ? "undecided" : "error";
            badge.textContent = stopped === timesStopped() ? failed : "stopped";
            if (stopped === timesStopped()) body.append(trouble(error));
        }
    }
    const again = () => showClaims(root, subject, outline, onTry, signal);
    if (stopped !== timesStopped()) root.append(make("div", "bar", button("", again, "Check again")));
}
