// The heat map, in colours that colour-blind people can tell apart.

import { make, upTo } from "./dom.js";

const SIDE = 28;
/** A map of one integer wraps into rows of this many. */
const STRIP = 12;
/** Stops along the viridis scale. */
const SCALE = [
    [68, 1, 84],
    [59, 82, 139],
    [33, 145, 140],
    [94, 201, 98],
    [253, 231, 37],
];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

/**
 * Red, green and blue.
 * @param {number} share from 0 to 1
 */
export function shade(share) {
    const stop = Math.min(Math.floor(share * 4), 3);
    return SCALE[stop].map((low, part) => Math.round(low + (SCALE[stop + 1][part] - low) * (share * 4 - stop)));
}

/**
 * Each axis's value in a cell.
 * @param {MapFacts} map
 * @param {number} cell
 */
export function valuesAt({ axes }, cell) {
    let rest = BigInt(cell);
    return axes.map(({ low, high }) => {
        const size = BigInt(high) - BigInt(low) + 1n;
        const value = BigInt(low) + (rest % size);
        rest /= size;
        return String(value);
    });
}

/** @param {MapFacts} map */
export const sizesOf = ({ axes }) => axes.map(({ low, high }) => Number(BigInt(high) - BigInt(low)) + 1);

/** What a map's answers mean, in words and on the scale of colours. */
export class Key {
    #map;
    #answers;
    #isPuzzle;
    /** @type {Record<string, string>} */
    #words = { win: "wins", lose: "loses", draw: "draws", "?": "unknown", "": "undefined" };
    /** @type {[least: bigint, most: bigint] | undefined} */
    #ends;

    /**
     * @param {MapFacts} map
     * @param {GameInfo} info
     * @param {(string | null)[]} answers those that occur in it
     */
    constructor(map, info, answers) {
        this.#map = map;
        this.#answers = answers;
        this.#isPuzzle = info.players.length === 1 && !info.forPoints;
        if (this.#isPuzzle) Object.assign(this.#words, { win: "can be solved", lose: "cannot be solved" });
        for (const answer of answers) {
            if (answer === null || answer in this.#words) continue;
            const number = BigInt(answer);
            const [least, most] = this.#ends ?? [number, number];
            this.#ends = [number < least ? number : least, number > most ? number : most];
        }
    }

    /**
     * Where a number lies on the scale, from 0 to 1.
     * @param {string} answer
     */
    share(answer) {
        if (!this.#ends || answer in this.#words) return undefined;
        const [least, most] = this.#ends;
        return Number((100n * (BigInt(answer) - least)) / (most - least || 1n)) / 100;
    }

    /**
     * @param {number} cell
     * @param {string} answer
     */
    describe(cell, answer) {
        const values = valuesAt(this.#map, cell);
        const where = this.#map.axes.map(({ name }, axis) => `${name} = ${values[axis]}`).join(", ");
        return `${where}: ${this.#words[answer] ?? answer}`;
    }

    /**
     * The picture with its heading and its legend.
     * @param {Element[]} picture
     */
    frame(...picture) {
        const [map, words, ends] = [this.#map, this.#words, this.#ends];
        const { axes } = map;
        const keys = Object.keys(words).filter((answer) => this.#answers.includes(answer));
        const swatch = (/** @type {string} */ answer) => make("i", answer.length > 1 ? answer : "unknown");
        const legend = make(
            "p",
            "legend",
            !map.numeric && !this.#isPuzzle && make("span", "", "The player to move"),
            map.numeric && make("span", "", map.shows),
            ends && make("span", "", String(ends[0]), make("i", "scale"), String(ends[1])),
            ...keys.map((answer) => make("span", "", swatch(answer), words[answer])),
        );
        const remarks = [map.undefined, map.limit && `Some cells are unknown: ${map.limit}`];
        const fixed = axes[0].list?.flatMap((value, item) => {
            const name = `${axes[0].target}[${item}]`;
            return axes.some((axis) => axis.name === name) ? [] : [`${name} = ${value}`];
        });
        const ranges = axes.map(({ name, low, high }) => `${name} = ${low}..${high}`);
        const heading = make("p", "aside position", [...ranges, ...(fixed ?? []).slice(0, 8)].join(", "));
        const notes = remarks.map((text) => text && make("p", "remark", `${text}.`));
        return make("div", "stack", heading, ...picture, legend, ...notes);
    }
}

/**
 * @param {HeatMap} map
 * @param {GameInfo} info
 * @param {(cell: number) => void} [choose] makes the cells clickable
 */
export function heatMap(map, info, choose) {
    const { axes, cells } = map;
    const [across, up] = sizesOf(map);
    const columns = up ? across : Math.min(across, STRIP);
    const rows = Math.ceil(cells.length / columns);
    const key = new Key(map, info, cells);

    const squares = cells.flatMap((answer, cell) => {
        if (answer === null) return [];
        const row = Math.floor(cell / columns);
        const [x, y] = [(cell % columns) * SIDE, (up ? rows - 1 - row : row) * SIDE];
        const values = valuesAt(map, cell);
        const share = key.share(answer);
        const kind = share === undefined ? (answer.length > 1 ? answer : "unknown") : share < 0.6 ? "dark" : "light";
        const square = shape("rect", { x, y, width: SIDE, height: SIDE });
        if (share !== undefined) square.setAttribute("fill", `rgb(${shade(share).join(" ")})`);
        const isHere = axes.every(({ now }, axis) => now === values[axis]);
        const group = shape("g", { class: `cell ${kind}${isHere ? " here" : ""}`, "data-cell": cell }, square);
        group.append(shape("title", {}, key.describe(cell, answer)));
        const text = !up ? values[0] : (share !== undefined || answer === "?") && columns <= 26 ? answer : "";
        if (text && text.length <= 4) {
            const size = text.length > 2 ? 10 : 13;
            group.append(shape("text", { x: x + SIDE / 2, y: y + SIDE / 2, "font-size": size }, text));
        }
        return [group];
    });
    // Drawn last, so that no neighbour covers its outline.
    squares.sort((a, b) => Number(a.classList.contains("here")) - Number(b.classList.contains("here")));

    const font = Math.max(11, (Math.max(columns, rows) * SIDE) / 30);
    const labels = up ? ticks(map, columns, rows, font) : { shapes: [], left: 2, below: 2 };
    const [width, height] = [columns * SIDE + labels.left + font, rows * SIDE + labels.below + 2];
    const attributes = { class: choose ? "heat clickable" : "heat", viewBox: `${-labels.left} -2 ${width} ${height}` };
    const picture = shape(
        "svg",
        { ...attributes, role: "img", "aria-label": "Heat map" },
        ...labels.shapes,
        ...squares,
    );
    picture.style.maxWidth = `${Math.min(width * 1.4, (480 * width) / height)}px`;
    picture.onclick = ({ target }) => {
        const cell = target instanceof Element && target.closest(".cell")?.getAttribute("data-cell");
        if (cell) choose?.(Number(cell));
    };
    return key.frame(picture);
}

/**
 * The numbers and names along two axes, and the room that they need.
 * @param {HeatMap} map
 * @param {number} columns
 * @param {number} rows
 * @param {number} font
 */
function ticks({ axes }, columns, rows, font) {
    const digits = axes.map(({ low, high }) => Math.max(low.length, high.length));
    const left = font * (2 + 0.65 * digits[1]);
    /** @type {(x: number, y: number, text: string, more?: Record<string, string>) => SVGElement} */
    const label = (x, y, text, more) => shape("text", { x, y, "font-size": font, ...more }, text);
    const marks = (/** @type {number} */ axis, /** @type {number} */ count, /** @type {number} */ room) => {
        const step = BigInt([1, 2, 5, 10, 20, 50].find((step) => step * SIDE >= room) ?? 100);
        const all = upTo(count).map((place) => ({ place, value: BigInt(axes[axis].low) + BigInt(place) }));
        return all.filter(({ value }) => value % step === 0n);
    };
    const [bottom, middle] = [rows * SIDE, SIDE / 2];
    const [nameX, nameY] = [font * 0.7 - left, bottom / 2];
    const shapes = [
        ...marks(0, columns, font * (0.65 * digits[0] + 0.8)).map(({ place, value }) =>
            label(place * SIDE + middle, bottom + font, `${value}`),
        ),
        ...marks(1, rows, font * 1.6).map(({ place, value }) =>
            label(-font * 0.4, bottom - place * SIDE - middle, `${value}`, { class: "end" }),
        ),
        label((columns * SIDE) / 2, bottom + 2.3 * font, axes[0].name, { class: "axis" }),
        label(nameX, nameY, axes[1].name, { class: "axis", transform: `rotate(-90 ${nameX} ${nameY})` }),
    ];
    return { shapes, left, below: 3.1 * font };
}
