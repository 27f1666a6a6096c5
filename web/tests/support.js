// Starts the binary and a headless browser. WHOWINS names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const BINARY = process.env.WHOWINS ?? fileURLToPath(new URL("../../target/debug/whowins", import.meta.url));

/**
 * @param {string} variable may hold the browser's path
 * @param {string[]} names what it may be called on PATH
 */
export function findBrowser(variable, ...names) {
    const paths = (process.env.PATH ?? "")
        .split(delimiter)
        .flatMap((folder) => names.map((name) => join(folder, name)));
    const path = process.env[variable] ?? paths.find(existsSync);
    assert.ok(path, `put ${names[0]} on PATH, or set ${variable} to the browser's path`);
    return path;
}

export function launch() {
    const executablePath = findBrowser("CHROMIUM", "chromium");
    return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** @param {string[]} args */
export function whowins(...args) {
    return execFileSync(BINARY, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

/** @param {string[]} args */
export async function serve(...args) {
    const port = args.includes("--port") ? [] : ["--port", "0"];
    const server = spawn(BINARY, ["serve", ...port, ...args], { stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(server, "exit");
    const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    assert.equal(typeof address, "string", "the server did not start");
    const stop = async () => {
        server.kill();
        await ended;
    };
    return { address: String(address), stop };
}

/**
 * Opens a page. `faults` collects its script errors, its dialogs, and its requests to anywhere else.
 * @param {import("playwright-core").Browser | import("playwright-core").BrowserContext} browser
 * @param {string} address
 */
export async function visit(browser, address) {
    const page = await browser.newPage();
    await page.setViewportSize({ width: 1366, height: 768 });
    /** @type {string[]} */
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && void dialog.dismiss());
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    await page.route(
        (url) => !url.href.startsWith(address),
        (route) => faults.push(`a request for ${route.request().url()}`) && route.abort(),
    );
    await page.goto(address);
    return { page, faults };
}

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
export const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();

/** @type {(page: Page, text: string) => Promise<void>} */
export async function typeAtEnd(page, text) {
    await page.locator(".cm-content").click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText(text);
}
