// The heat map's panel: its axes, what it shows, and the start that a click sets.

import { button, fill, make, select } from "../common/dom.js";
import { heatMap, valuesAt } from "../common/heat.js";
import { Latest, ask, trouble } from "./api.js";
import { pixelMap } from "./pixels.js";

/** What a map can show, the default first. */
const SHOWN = {
    game: ["outcome", "grundy", "plies"],
    points: ["margin", "outcome"],
    puzzle: ["plies", "outcome", "paths"],
};

/** @typedef {{name: string, low: string, high: string}} Range */
/** @typedef {(edit: (ranges: Range[]) => Range[], keepsForm?: boolean) => void} Change */

/**
 * @param {MapFacts} map
 * @param {number} cell
 * @returns {[string, string][]}
 */
function settingsAt(map, cell) {
    const values = valuesAt(map, cell);
    return map.axes.map(({ target, list }, axis) => {
        const itemAt = (/** @type {number} */ place) =>
            values[map.axes.findIndex((other) => other.target === target && other.item === place)];
        return [target, list ? `[${list.map((item, place) => itemAt(place) ?? item).join(", ")}]` : values[axis]];
    });
}

export class MapPanel {
    /** @type {Range[] | undefined} undefined until the user picks axes or clicks a cell */
    #ranges;
    #shows = "";
    #work = new Latest();
    #picture = make("div", "stack");
    #form = make("div", "stack");
    #onChoose;

    /**
     * @param {HTMLElement} root
     * @param {(settings: [string, string][]) => void} onChoose
     */
    constructor(root, onChoose) {
        this.#onChoose = onChoose;
        fill(root, this.#picture, this.#form);
    }

    clear() {
        [this.#ranges, this.#shows] = [undefined, ""];
        fill(this.#picture);
    }

    stop() {
        this.#work.begin();
    }

    /**
     * @param {Subject} subject
     * @param {Outline} outline
     * @param {boolean} keepsForm only the end of a range has changed, and its field shows that
     */
    async show(subject, outline, keepsForm = false) {
        const signal = this.#work.begin();
        const { axes, game } = outline;
        if (this.#ranges?.some((range) => !axes.some(({ name }) => name === range.name))) this.#ranges = undefined;
        const ranges = this.#ranges ?? outline.shown.map((place) => axes[place]);
        const kinds = game.forPoints ? SHOWN.points : game.players.length > 1 ? SHOWN.game : SHOWN.puzzle;
        const show = kinds.includes(this.#shows) ? this.#shows : kinds[0];
        /** @type {Change} */
        const change = (edit, keepsForm) => {
            this.#ranges = edit(this.#ranges ?? ranges);
            void this.show(subject, outline, keepsForm);
        };
        const shows = select(
            kinds.map((kind) => [kind, kind]),
            show,
            (kind) => {
                this.#shows = kind;
                change((same) => same);
            },
        );
        const rows = [0, 1].map((place) => place <= ranges.length && rangeRow(axes, ranges, place, change));
        // A field that is being typed in stays, so that the keyboard can go from one end of a range to the next.
        if (!keepsForm) fill(this.#form, ...rows, make("label", "bar range", "show", shows));
        if (ranges.length === 0) return void fill(this.#picture, make("p", "aside", "Choose an integer to vary."));

        if (!this.#picture.querySelector("svg, canvas")) fill(this.#picture, make("p", "aside", "Solving…"));
        // Until the new map comes, the old one is not about these rules.
        this.#picture.inert = true;
        try {
            /** @type {HeatMap | LargeMap} */
            const map = await ask(subject, { ask: "map", axes: ranges, show }, signal);
            const choose = (/** @type {number} */ cell) => {
                this.#ranges = ranges;
                this.#onChoose(settingsAt(map, cell));
            };
            const drawn = "cells" in map ? heatMap(map, game, choose) : pixelMap(map, game, choose);
            fill(this.#picture, drawn, make("p", "aside", "Click a cell to start from there."));
        } catch (error) {
            if (signal.aborted) return;
            const again = button("", () => this.show(subject, outline), "Try again");
            fill(this.#picture, trouble(error), make("div", "bar", again));
        }
        this.#picture.inert = false;
    }
}

/**
 * @param {Axis[]} axes
 * @param {Range[]} ranges
 * @param {number} place
 * @param {Change} change
 */
function rangeRow(axes, ranges, place, change) {
    const range = ranges.at(place);
    const free = axes.filter(({ name }) => name === range?.name || ranges.every((other) => other.name !== name));
    if (free.length === 0) return undefined;
    /** @type {[string, string][]} */
    const names = [["", "none"], ...free.map(({ name }) => /** @type {[string, string]} */ ([name, name]))];
    const menu = select(names, range?.name ?? "", (chosen) =>
        change((now) => now.toSpliced(place, 1, ...axes.filter(({ name }) => name === chosen))),
    );
    const end = (/** @type {Range} */ range, /** @type {"low" | "high"} */ key) => {
        const input = Object.assign(make("input"), { value: range[key], ariaLabel: `${range.name} ${key}` });
        input.onchange = () => change((now) => now.with(place, { ...now[place], [key]: input.value }), true);
        return input;
    };
    const ends = range ? [end(range, "low"), "..", end(range, "high")] : [];
    return make("div", "bar range", make("label", "", place ? "up" : "across", menu), ...ends);
}
