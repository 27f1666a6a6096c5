// Drives the page in Chromium and in Firefox. PAGE names the page, and CHROMIUM and FIREFOX the browsers.
//
// Playwright needs a Firefox of its own, so these tests use Puppeteer, which drives the stock one.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findBrowser } from "../support.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PAGE = resolve(ROOT, process.env.PAGE ?? join(process.env.CARGO_TARGET_DIR ?? "target", "whowins.html"));
export const ADDRESS = pathToFileURL(PAGE).href;
export const NAMES = /** @type {const} */ (["chromium", "firefox"]);
const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 60) * 1000;

/** @typedef {Awaited<ReturnType<typeof launch>>} Browser */

/** @param {(typeof NAMES)[number]} name */
export async function launch(name) {
    assert.ok(existsSync(PAGE), `there is no ${PAGE}; run \`npm --prefix web run page\`, or set PAGE`);
    const folder = mkdtempSync(join(tmpdir(), "whowins-"));
    const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const options =
        name === "chromium"
            ? {
                  executablePath: findBrowser("CHROMIUM", "chromium"),
                  args: ["--disable-gpu", "--disable-quic", ...asRoot],
              }
            : { executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox"), browser: name };
    const browser = await puppeteer.launch({ ...options, defaultViewport: { width: 1366, height: 900 } });
    return {
        /** For files of the test's own, and for downloads. */
        folder,
        /** A profile with no storage yet. */
        profile: () => browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: folder } }),
        async close() {
            await browser.close();
            rmSync(folder, { recursive: true });
        },
    };
}

export class Tab {
    /**
     * Its script errors, its dialogs, and its requests to anywhere else.
     * @type {string[]}
     */
    faults = [];
    isWatched = true;

    /** @param {import("puppeteer-core").Page} page */
    constructor(page) {
        this.page = page;
        page.setDefaultTimeout(PATIENCE_MILLISECONDS);
        // Firefox reports the end of a busy worker as an exception that has no value.
        page.on("pageerror", (error) => /uncaught exception: undefined/.test(`${error}`) || this.#note(`${error}`));
        page.on("dialog", (dialog) => {
            if (dialog.type() !== "beforeunload") this.#note(`a dialog: ${dialog.message()}`);
            void dialog.accept().catch(() => {});
        });
        page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && this.#note(message.text()));
        page.on("request", (request) => {
            const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
            if (!isOwn) this.#note(`a request for ${request.url()}`);
        });
    }

    /** @param {string} fault */
    #note(fault) {
        if (this.isWatched) this.faults.push(fault);
    }

    /**
     * Waits until an element that can be seen and used holds a text.
     * @param {string} selector
     * @param {string | RegExp} text
     */
    async see(selector, text = "") {
        const pattern = typeof text === "string" ? text.replace(/[^\w\s]/g, "\\$&") : text.source;
        const find = (/** @type {string} */ selector, /** @type {string} */ pattern) =>
            [...document.querySelectorAll(selector)].find(
                (element) =>
                    element.checkVisibility() &&
                    !element.closest("[inert], :disabled") &&
                    new RegExp(pattern).test(element.textContent),
            );
        const found = await this.page.waitForFunction(find, { polling: 20 }, selector, pattern).catch(async (error) => {
            assert.fail(`no ${selector} holds ${text}, but: ${await this.texts(selector)} ${this.faults} (${error})`);
        });
        return /** @type {import("puppeteer-core").ElementHandle<Element>} */ (found);
    }

    /** @param {string} selector */
    texts(selector) {
        return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent));
    }

    /**
     * Clicks a button, or the one that the page has meanwhile put in its place.
     * @param {string} name
     */
    async press(name) {
        const exactly = new RegExp(`^${name.replace(/[^\w\s]/g, "\\$&")}$`);
        const click = (/** @type {Element} */ button) =>
            button.isConnected && button instanceof HTMLElement && (button.click(), true);
        while (!(await (await this.see("button, summary", exactly)).evaluate(click)));
    }

    /**
     * @param {string} label
     * @param {string} text
     */
    async enter(label, text) {
        await (await this.see(`input[aria-label="${label}"]`)).click({ count: 3 });
        await this.page.keyboard.type(`${text}\n`);
    }

    /** @param {string} text */
    async typeAtEnd(text) {
        await (await this.see(".cm-line:last-child")).click();
        await this.page.keyboard.press("End");
        await this.page.keyboard.type(text);
    }

    /** @param {string} path */
    async open(path) {
        await this.see("#gallery, #bench");
        await (await this.page.$("input#picker"))?.uploadFile(path);
    }

    /**
     * Asks the page's solver, as its panels do.
     * @param {Partial<Subject> & Question} question
     */
    ask(question) {
        return this.page.evaluate(
            (request) => /** @type {Backend} */ (Reflect.get(globalThis, "whowins")).ask(request),
            { name: "", rules: "", overrides: [], ...question },
        );
    }
}

/**
 * @param {import("puppeteer-core").BrowserContext} profile
 * @param {string} address
 * @param {() => void} [prepare] runs in the page before its own script
 */
export async function visit(profile, address, prepare) {
    const tab = new Tab(await profile.newPage());
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    await tab.page.goto(address);
    return tab;
}

/**
 * The text of a download, once it has come.
 * @param {Browser} browser
 * @param {string} name
 */
export async function downloaded({ folder }, name) {
    const path = join(folder, name);
    for (let waited = 0; waited < PATIENCE_MILLISECONDS; waited += 50) {
        const text = existsSync(path) && readFileSync(path, "utf8");
        if (text) return text;
        await pause(50);
    }
    assert.fail(`${name} was not downloaded`);
}
