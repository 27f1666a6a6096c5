// A heat map with too many cells for a shape each. It is painted at the screen's own resolution.
//
// Where a pixel covers several cells it has their mean colour. But if losses or wins are rare, a pixel that covers
// one has its colour and stands for that cell, so that a thin line stays visible and can be clicked.

import { make, upTo } from "../common/dom.js";
import { Key, shade, sizesOf } from "../common/heat.js";
import { fromBase64 } from "./bytes.js";

/**
 * As in style.css.
 * @type {Record<string, number[]>}
 */
const COLOURS = { win: [211, 231, 247], lose: [184, 66, 0], draw: [232, 192, 32] };
const [UNKNOWN, ABSENT] = [
    [187, 187, 187],
    [255, 255, 255],
];
/** The mean of wins and losses can be grey too, so a pixel that covers an unknown cell is striped in these two. */
const STRIPES = [187, 70];
/** An answer is rare if no more than this share of the cells have it. */
const RARE = 0.02;
const MAX_HEIGHT = 640;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The first of 1, 2, 5, 10, 20, … that is not less.
 * @param {number} least
 */
const roundFrom = (least) =>
    upTo(8)
        .flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power))
        .find((round) => round >= least) ?? least;

/** The cells as they lie on the screen, in columns from the left and rows from the top. */
class Sheet {
    /**
     * @param {LargeMap} map
     * @param {GameInfo} info
     */
    constructor(map, info) {
        const { buffer } = fromBase64(map.codes);
        const codes =
            map.width === 1
                ? new Uint8Array(buffer)
                : map.width === 2
                  ? new Uint16Array(buffer)
                  : new Uint32Array(buffer);
        const [across, up] = sizesOf(map);
        this.codes = codes;
        this.unknown = map.answers.indexOf("?");
        /** A map of one integer wraps, and is read like a text. */
        this.wraps = !up;
        this.columns = up ? across : roundFrom(Math.sqrt(across));
        this.rows = Math.ceil(codes.length / this.columns);

        const counts = new Uint32Array(map.answers.length);
        for (let cell = 0; cell < codes.length; cell += 1) counts[codes[cell]] += 1;
        const key = new Key(
            map,
            info,
            map.answers.filter((_, code) => counts[code] > 0),
        );
        this.key = key;
        this.colours = new Uint8Array(3 * counts.length);
        /** Of the cells under one pixel, that of the highest rank stands for all. */
        this.ranks = new Uint32Array(counts.length);
        map.answers.forEach((answer, code) => {
            const share = answer === null ? undefined : key.share(answer);
            this.colours.set(
                answer === null ? ABSENT : share === undefined ? (COLOURS[answer] ?? UNKNOWN) : shade(share),
                3 * code,
            );
            const isNotable = answer !== null && (share === undefined || (map.shows === "grundy" && answer === "0"));
            if (isNotable && counts[code] <= RARE * codes.length) this.ranks[code] = codes.length - counts[code];
        });
    }

    /** @type {(column: number, row: number) => number} It is past the last cell where a wrapped map has ended. */
    cellAt = (column, row) => (this.wraps ? row : this.rows - 1 - row) * this.columns + column;

    /** @param {number} cell */
    placeOf(cell) {
        const row = Math.floor(cell / this.columns);
        return [cell % this.columns, this.wraps ? row : this.rows - 1 - row];
    }

    /**
     * The picture, and the cell that each of its pixels stands for. It has no more pixels than there are cells.
     * @param {number} width
     * @param {number} height
     */
    paint(width, height) {
        const { codes, colours, ranks, unknown } = this;
        const [image, cells] = [new ImageData(width, height), new Uint32Array(width * height)];
        const { data } = image;
        const edges = (/** @type {number} */ pixels, /** @type {number} */ count) =>
            upTo(pixels + 1).map((pixel) => Math.round((pixel * count) / pixels));
        const [lefts, tops] = [edges(width, this.columns), edges(height, this.rows)];
        for (let y = 0, pixel = 0; y < height; y += 1) {
            for (let x = 0; x < width; x += 1, pixel += 1) {
                let best = this.cellAt(lefts[x], tops[y]);
                let isOpen = false;
                let rank = 0,
                    count = 0,
                    red = 0,
                    green = 0,
                    blue = 0;
                for (let row = tops[y]; row < tops[y + 1]; row += 1) {
                    const first = this.cellAt(lefts[x], row);
                    const end = Math.min(first + lefts[x + 1] - lefts[x], codes.length);
                    for (let cell = first; cell < end; cell += 1, count += 1) {
                        const code = codes[cell];
                        if (ranks[code] > rank) [best, rank] = [cell, ranks[code]];
                        isOpen ||= code === unknown;
                        red += colours[3 * code];
                        green += colours[3 * code + 1];
                        blue += colours[3 * code + 2];
                    }
                }
                cells[pixel] = best;
                const own = 3 * codes[best];
                data[4 * pixel] = rank ? colours[own] : red / count;
                data[4 * pixel + 1] = rank ? colours[own + 1] : green / count;
                data[4 * pixel + 2] = rank ? colours[own + 2] : blue / count;
                if (isOpen) data.fill(STRIPES[((x + y) >> 2) & 1], 4 * pixel, 4 * pixel + 3);
                data[4 * pixel + 3] = count ? 255 : 0;
            }
        }
        return { image, cells };
    }
}

/**
 * Round numbers along one side.
 * @param {"across" | "up"} side
 * @param {bigint} low the first of `count` values
 * @param {number} count
 * @param {number} most how many have room
 * @param {(value: bigint) => string} [label] for a side that runs downwards
 */
function ticks(side, low, count, most, label) {
    const step = roundFrom((count - 1) / most);
    const first = Number((BigInt(step) - (low % BigInt(step))) % BigInt(step));
    const marks = upTo(Math.max(0, Math.ceil((count - first) / step))).map((index) => {
        const place = first + index * step;
        const mark = make("span", "", (label ?? String)(low + BigInt(place)));
        const share = (place + 0.5) / count;
        mark.style[side === "up" ? "bottom" : "left"] = `${100 * (label ? 1 - share : share)}%`;
        return mark;
    });
    const scale = make("div", `ticks ${side}`, ...marks);
    if (side === "up") scale.style.width = `${Math.max(0, ...marks.map((mark) => mark.textContent.length))}ch`;
    return scale;
}

/**
 * @param {LargeMap} map
 * @param {Sheet} sheet
 * @param {HTMLElement} field
 */
function withAxes({ axes }, { columns, rows, wraps }, field) {
    const lows = axes.map(({ low }) => BigInt(low));
    const shape = columns / rows;
    const digits = wraps ? 3 : Math.max(axes[0].low.length, axes[0].high.length);
    const [wide, tall] = [
        Math.max(1, (30 * Math.min(1, 2 * shape)) / (digits + 2)),
        Math.max(2, 6 / Math.max(1, shape)),
    ];
    const rowStart = (/** @type {bigint} */ row) => String(lows[0] + row * BigInt(columns));
    const across = [
        ticks("across", wraps ? 0n : lows[0], columns, wide),
        make("div", "axis across", wraps ? "plus" : axes[0].name),
    ];
    for (const part of [field, ...across]) part.style.maxWidth = `max(3rem, ${MAX_HEIGHT * shape}px)`;
    Object.assign(field.style, { aspectRatio: `${columns} / ${rows}`, width: "100%", maxHeight: `${MAX_HEIGHT}px` });
    const up = wraps ? ticks("up", 0n, rows, tall, rowStart) : ticks("up", lows[1], rows, tall);
    return make("div", "pixels", make("div", "axis up", axes[wraps ? 0 : 1].name), up, field, ...across);
}

/**
 * @param {LargeMap} map
 * @param {GameInfo} info
 * @param {(cell: number) => void} choose
 */
export function pixelMap(map, info, choose) {
    const sheet = new Sheet(map, info);
    const { columns, rows, codes, key } = sheet;
    const canvas = Object.assign(make("canvas"), { role: "img", ariaLabel: "Heat map" });
    const [here, pointer] = ["ring", "ring pointer"].map((kind) => Object.assign(make("i", kind), { hidden: true }));
    const field = Object.assign(make("div", "field", canvas, here, pointer), { tabIndex: 0 });
    const readout = make("p", "aside position readout", "Point, or use the arrow keys.");
    readout.ariaLive = "polite";

    /** @type {(ring: HTMLElement, cell: number) => void} */
    const put = (ring, cell) => {
        const [column, row] = sheet.placeOf(cell);
        Object.assign(ring.style, {
            left: `${(100 * (column + 0.5)) / columns}%`,
            top: `${(100 * (row + 0.5)) / rows}%`,
        });
        ring.hidden = false;
    };
    const sizes = sizesOf(map);
    const offsets = map.axes.map(({ now, low }) => Number(BigInt(now) - BigInt(low)));
    const isOnMap = offsets.every((offset, axis) => offset >= 0 && offset < sizes[axis]);
    let pointed = isOnMap ? offsets[0] + (offsets[1] ?? 0) * columns : 0;
    if (isOnMap) put(here, pointed);

    const point = (/** @type {number} */ cell) => {
        if (!(cell < codes.length)) return;
        put(pointer, (pointed = cell));
        readout.textContent = key.describe(cell, map.answers[codes[cell]] ?? "no such position");
    };
    const pick = () => map.answers[codes[pointed]] !== null && choose(pointed);

    let cells = new Uint32Array();
    const resizing = new ResizeObserver(([{ contentRect }]) => {
        if (!field.isConnected) return resizing.disconnect();
        const fit = (/** @type {number} */ size, /** @type {number} */ count) =>
            Math.min(count, Math.floor(size * devicePixelRatio));
        const [width, height] = [fit(contentRect.width, columns), fit(contentRect.height, rows)];
        if (!width || !height) return;
        const painted = sheet.paint(width, height);
        Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(painted.image, 0, 0);
        cells = painted.cells;
    });
    resizing.observe(field);

    const follow = (/** @type {MouseEvent} */ { clientX, clientY }) => {
        const { left, top, width, height } = canvas.getBoundingClientRect();
        const within = (/** @type {number} */ share, /** @type {number} */ pixels) =>
            Math.max(0, Math.min(pixels - 1, Math.floor(share * pixels)));
        const [x, y] = [
            within((clientX - left) / width, canvas.width),
            within((clientY - top) / height, canvas.height),
        ];
        point(cells[y * canvas.width + x]);
    };
    // A click's own place is rounded to whole pixels of CSS, and may be another cell than the one pointed at.
    field.onpointermove = field.onpointerdown = follow;
    field.onclick = () => void pick();
    field.onkeydown = (event) => {
        if (event.key === "Enter") return void pick();
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const [column, row] = sheet.placeOf(pointed).map((place, side) => place + ARROWS[event.key][side]);
        if (column >= 0 && column < columns && row >= 0 && row < rows) point(sheet.cellAt(column, row));
    };
    const stripes = map.limit && " Stripes cover unknown cells.";
    const blending = make("p", "aside", "Where cells share a pixel, their colours mix.", stripes);
    return key.frame(withAxes(map, sheet, field), readout, blending);
}
