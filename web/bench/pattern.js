// The pattern finder: what the answers do as some integers grow, as claims to add to the file.

import { button, fill, make } from "../common/dom.js";
import { Latest, ask, trouble } from "./api.js";

/**
 * @typedef {{words: string, claim: string, proved: boolean, standing: string}} Finding
 * @typedef {{patterns: Finding[], remarks: string[]}} Study
 */

/**
 * @param {Finding} finding
 * @param {string} rules
 * @param {(claim: string) => void} onAdd
 */
function row({ words, claim, proved, standing }, rules, onAdd) {
    const add = rules.includes(claim)
        ? make("p", "aside", "It is in the rules.")
        : button("", () => onAdd(claim), "Add to the rules");
    const body = make(
        "div",
        "stack",
        make("p", "", words),
        make("p", "prose", standing),
        make("pre", "rules", claim),
        add,
    );
    return make("div", "finding", make("span", proved ? "badge good" : "badge", proved ? "proved" : "checked"), body);
}

/**
 * @param {HTMLElement} root
 * @param {Subject} subject
 * @param {Outline} outline
 * @param {(claim: string) => void} onAdd
 * @param {AbortSignal} outdated
 */
export function showPattern(root, subject, { axes, shown }, onAdd, outdated) {
    const boxes = [...new Set(axes.map(({ target }) => target))].map((name) => {
        const checked = shown.some((place) => axes[place].target === name);
        return Object.assign(make("input"), { type: "checkbox", name, checked });
    });
    const [work, results] = [new Latest(), make("div", "stack")];
    const find = async () => {
        const signal = AbortSignal.any([outdated, work.begin()]);
        const names = boxes.filter(({ checked }) => checked).map(({ name }) => name);
        const overrides = subject.overrides.filter((override) => !names.includes(override.split(/[=[]/)[0]));
        if (names.length === 0) return fill(results, make("p", "aside", "Tick what should grow."));
        fill(results, make("p", "aside", "Looking…"));
        try {
            /** @type {Study} */
            const { patterns, remarks } = await ask({ ...subject, overrides }, { ask: "pattern", names }, signal);
            const found = patterns.map((finding, place) => {
                const repeats = finding.proved && finding.standing === patterns[place - 1]?.standing;
                return row(
                    repeats ? { ...finding, standing: "Proved in the same way." } : finding,
                    subject.rules,
                    onAdd,
                );
            });
            fill(results, ...found, ...remarks.map((remark) => make("p", "remark", remark)));
        } catch (error) {
            if (!signal.aborted) fill(results, trouble(error));
        }
    };
    const labels = boxes.map((box) => make("label", "range", box, box.name));
    fill(root, make("div", "bar", "As these grow:", ...labels, button("primary", find, "Find a pattern")), results);
}
