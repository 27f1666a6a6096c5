// A field for each param and state variable. What the user sets there overrides the file.

import { button, fill, make } from "../common/dom.js";

/** What a claim's question can set besides whole params and state. These have a field only while they are set. */
const OCCASIONAL = /^(turn|last|opening|prev\..*|.*\[\d+\])$/;

export class Controls {
    /** @type {Map<string, string>} */
    #set = new Map();
    /** @type {Outline["controls"]} */
    #controls = [];
    #root;
    #onChange;

    /**
     * @param {HTMLElement} root
     * @param {() => void} onChange
     */
    constructor(root, onChange) {
        this.#root = root;
        this.#onChange = onChange;
    }

    /** @returns {[name: string, value: string][]} */
    get settings() {
        return [...this.#set];
    }

    get overrides() {
        return [...this.#set].map(([name, value]) => `${name}=${value}`);
    }

    /** @param {[name: string, value: string][]} settings all that stays set */
    clear(settings = []) {
        this.#set = new Map(settings);
        this.#controls = [];
    }

    /** @param {[name: string, value: string][]} settings an empty value goes back to the file's */
    set(settings) {
        for (const [name, value] of settings) {
            if (value.trim()) this.#set.set(name, value.trim());
            else this.#set.delete(name);
        }
        this.#onChange();
    }

    /**
     * Forgets what was set for names that the file no longer has.
     * @param {Outline["controls"]} controls
     */
    keepTo(controls) {
        this.#controls = controls;
        for (const name of this.#set.keys())
            if (!OCCASIONAL.test(name) && !controls.some((control) => control.name === name)) this.#set.delete(name);
    }

    /** @param {string} [error] why what was set is no start */
    show(error) {
        const focused = this.#root.contains(document.activeElement) && document.activeElement?.ariaLabel;
        const occasional = [...this.#set.keys()].filter((name) => OCCASIONAL.test(name));
        const controls = [
            ...this.#controls,
            ...occasional.map((name) => ({ name, param: false, integer: false, value: "" })),
        ];
        const group = (/** @type {string} */ title, /** @type {boolean} */ param) => {
            const fields = controls.filter((control) => control.param === param).map((one) => this.#field(one));
            return fields.length > 0 && make("div", "bar", make("h2", "", title), ...fields);
        };
        const reset = () => this.set([...this.#set.keys()].map((name) => [name, ""]));
        fill(
            this.#root,
            group("Params", true),
            group("Start", false),
            this.#set.size > 0 && button("", reset, "Reset"),
            error && make("pre", "trouble", error),
        );
        for (const element of this.#root.querySelectorAll("input, button")) {
            if (element instanceof HTMLElement && focused && element.ariaLabel === focused) element.focus();
        }
    }

    /** @param {Outline["controls"][number]} control */
    #field({ name, integer, value }) {
        const text = this.#set.get(name) ?? value;
        const input = Object.assign(make("input", this.#set.has(name) ? "changed" : ""), {
            value: text,
            ariaLabel: name,
        });
        input.style.width = `calc(${Math.min(Math.max(text.length + 1, 3), 40)}ch + 1.3rem)`;
        input.onchange = () => this.set([[name, input.value]]);
        const step = (/** @type {bigint} */ by, /** @type {string} */ sign, /** @type {string} */ verb) => {
            const act = () => {
                input.value = String(BigInt(/^-?\d+$/.test(input.value) ? input.value : value) + by);
                this.set([[name, input.value]]);
            };
            return integer && Object.assign(button("step", act, sign), { ariaLabel: `${verb} ${name}` });
        };
        return make("span", "control", make("label", "", name, input), step(-1n, "−", "lower"), step(1n, "+", "raise"));
    }
}
