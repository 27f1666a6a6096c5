// The workbench. `#gallery`, `#file`, `#game/NAME`, `#opened/ID` and `#link/DATA` say what is open.

import { button, byId, fill } from "../common/dom.js";
import { Play } from "../common/play.js";
import { Latest, Refusal, ask, connect, lookUp, messageOf, solvedGame, stopAll } from "./api.js";
import { showClaims } from "./claims.js";
import { Controls } from "./controls.js";
import { Document } from "./document.js";
import { isAnyAtRisk } from "./drafts.js";
import { Editor } from "./editor.js";
import { showGallery } from "./gallery.js";
import { MapPanel } from "./map.js";
import { showPattern } from "./pattern.js";
import { dismiss, exportLesson, offerLink, openFile, tell } from "./sharing.js";
import { shelve, sourceAt } from "./sources.js";

/** The pause in typing after which the rules are checked. */
const TYPING_MILLISECONDS = 250;
/** How often a page that is in view looks for changes to the file. */
const WATCH_MILLISECONDS = 1000;
const TABS = { play: "Play and map", claims: "Claims", pattern: "Pattern finder" };

const editor = new Editor(byId("editor"), byId("problems"), edited);
const controls = new Controls(byId("controls"), () => void check());
const play = new Play(byId("play"));
const map = new MapPanel(byId("map"), (settings) => controls.set(settings));
const [opening, checking] = [new Latest(), new Latest()];
const tabs = Object.entries(TABS).map(([name, text]) => ({ name, element: button("", () => showTab(name), text) }));

/** @type {Document | undefined} */
let open;
/** @type {Source | undefined} where its text came from */
let source;
/** @type {Course | undefined} a link's game in progress, until play has taken it up */
let course;
/** @type {Promise<Shipped[]> | undefined} */
let shipped;
/** @type {Backend} */
let backend;
/** @type {{subject: Subject, outline: Outline, signal: AbortSignal, shown: Set<string>} | undefined} */
let checked;
/** @type {Source | undefined} */
let warnedOf;
let tab = "play";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let typing;

/** Calls off all work on the rules and the start as they were. */
function invalidate() {
    clearTimeout(typing);
    checked = undefined;
    play.stop();
    map.stop();
    return checking.begin();
}

/** The gallery must lead back to an edit of a link's rules, even if another tab has removed them from it. */
function keepOnShelf() {
    if (!source?.key || !open?.isEdited) return;
    if (shelve(source).isKept || warnedOf === source) return;
    warnedOf = source;
    tell("This browser has no room to list these rules in the gallery. Download them to be safe.");
}

function edited() {
    open?.edited();
    keepOnShelf();
    course = undefined;
    invalidate();
    byId("results").inert = true;
    typing = setTimeout(check, TYPING_MILLISECONDS);
}

async function check() {
    const signal = invalidate();
    const written = { name: open?.name ?? "", rules: editor.text, overrides: [] };
    /** @type {(subject: Subject) => Promise<Outline>} */
    const outlineOf = (subject) => ask(subject, { ask: "outline" }, signal);
    let isFileSound = false;
    try {
        let outline = await outlineOf(written);
        isFileSound = true;
        editor.showProblems(outline.problems);
        setTitle(outline.game.title);
        controls.keepTo(outline.controls);
        const subject = { ...written, overrides: controls.overrides };
        if (subject.overrides.length) outline = await outlineOf(subject);
        controls.keepTo(outline.controls);
        controls.show();
        checked = { subject, outline, signal, shown: new Set() };
        showTab(tab);
    } catch (error) {
        if (signal.aborted) return;
        const problems = error instanceof Refusal ? error.problems : [];
        const unplaced = { message: messageOf(error), notes: [], help: null, from: null, to: null, line: null };
        if (isFileSound) controls.show(messageOf(error));
        else editor.showProblems(problems.length ? problems : [{ severity: "error", ...unplaced }]);
    }
    byId("results").inert = !checked;
}

/**
 * A tab's work begins when it is first shown.
 * @param {string} name
 */
function showTab(name) {
    tab = name;
    for (const { name, element } of tabs) {
        element.ariaPressed = String(name === tab);
        byId(`tab-${name}`).hidden = name !== tab;
    }
    if (!checked || checked.shown.has(tab)) return;
    const { subject, outline, signal, shown } = checked;
    shown.add(tab);
    if (tab === "play") {
        void play.start(solvedGame(subject, outline.game), course);
        course = undefined;
        void map.show(subject, outline);
    } else if (tab === "claims") {
        void showClaims(byId("tab-claims"), subject, outline, playFrom, signal);
    } else {
        showPattern(byId("tab-pattern"), subject, outline, (claim) => editor.append(claim), signal);
    }
}

/** @param {[string, string][]} settings */
function playFrom(settings) {
    tab = "play";
    controls.clear();
    controls.set(settings);
}

/** @param {string} title */
function setTitle(title) {
    byId("title").textContent = title;
    document.title = `${title} · whowins`;
}

/** @param {boolean} isFresh the user has asked for this very text, and not for an edit of it */
async function route(isFresh) {
    const signal = opening.begin();
    invalidate();
    const [games, file] = await Promise.all([(shipped ??= lookUp({ ask: "gallery" })), backend.file()]);
    const found = await sourceAt(location.hash, games, file).catch((error) => new Error(messageOf(error)));
    if (signal.aborted) return;
    source = found instanceof Error ? undefined : found;
    Object.assign(byId("own"), { hidden: !file || source === file, title: file?.name });
    [byId("gallery").hidden, byId("trouble").hidden] = [Boolean(source), true];
    for (const id of ["bench", "link", "export"]) byId(id).hidden = !source;
    if (found instanceof Error) tell(found);
    else dismiss();
    setTitle(source?.name ?? "Gallery");
    scrollTo(0, 0);
    open?.close();
    open = source && new Document(byId("document"), editor, { ...source, isFresh: isFresh && Boolean(source.key) });
    if (!source) return showGallery(byId("gallery"), games);
    course = source.course;
    controls.clear(source.settings);
    controls.show();
    map.clear();
    play.clear();
    byId("results").inert = true;
    showTab("play");
    await check();
}

/** @param {boolean} isFresh */
async function navigate(isFresh) {
    try {
        await route(isFresh);
    } catch (error) {
        shipped = undefined;
        Object.assign(byId("trouble"), { hidden: false, textContent: messageOf(error) });
    }
}

/** @param {File} file */
async function pick(file) {
    const opened = await openFile(file);
    if (!opened) return;
    history.pushState(null, "", opened.hash);
    await navigate(true);
    if (!opened.isKept) tell("This browser does not keep the file, so open it again after a reload.");
}

function link() {
    const inPlay = checked?.shown.has("play") ? play.course : (course ?? { ...play.course, moves: [] });
    void offerLink({ name: open?.name ?? "", rules: editor.text, settings: controls.settings, course: inPlay });
}

/** Another tab, or another program, may have been at work on the same game. */
function catchUp() {
    open?.refresh();
    keepOnShelf();
    void open?.readFile();
}

/** Whether the address is a link that has just been followed. A reload or Back comes to a marked entry of the history. */
function isNewLink() {
    if (!location.hash.startsWith("#link/") || history.state?.isOpened) return false;
    history.replaceState({ isOpened: true }, "");
    return true;
}

/** @param {Backend} chosen */
export function start(chosen) {
    connect((backend = chosen));
    fill(byId("tabs"), ...tabs.map(({ element }) => element));
    const picker = /** @type {HTMLInputElement} */ (byId("picker"));
    picker.onchange = () => {
        const file = picker.files?.[0];
        // Otherwise the same file could not be chosen twice in a row.
        if (file) void pick(file).finally(() => (picker.value = ""));
    };
    byId("open").onclick = () => picker.click();
    byId("link").onclick = link;
    byId("export").onclick = () =>
        exportLesson({ name: open?.name ?? "", rules: editor.text, overrides: controls.overrides });
    byId("stop").onclick = stopAll;
    addEventListener("hashchange", () => navigate(isNewLink()));
    addEventListener("beforeunload", (event) => isAnyAtRisk() && event.preventDefault());
    addEventListener("storage", catchUp);
    addEventListener("visibilitychange", catchUp);
    setInterval(() => document.hidden || open?.readFile(), WATCH_MILLISECONDS);
    addEventListener("keydown", (event) => {
        if (!open || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        void open.save();
    });
    void navigate(isNewLink());
}
