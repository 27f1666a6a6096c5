// The user's own files, and the shipped games by folder.

import { button, fill, make } from "../common/dom.js";
import { Drafts } from "./drafts.js";
import { shelf, unshelve } from "./sources.js";

/**
 * @param {import("./sources.js").Shelved} file
 * @param {() => void} onRemove
 */
function ownCard(file, onRemove) {
    const drafts = new Drafts(file.key);
    const remove = () => {
        if (drafts.areAny && !confirm(`Remove ${file.name} from this browser, with your edits of it?`)) return;
        drafts.clear();
        unshelve(file);
        onRemove();
    };
    const when = new Date(file.time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    const about = make("span", "aside", when, drafts.areAny && ", edited");
    const link = Object.assign(make("a", "", make("b", "", file.name)), { href: file.hash });
    return make("div", "panel own", link, make("div", "bar", about, button("", remove, "Remove")));
}

/**
 * @param {HTMLElement} root
 * @param {Shipped[]} games
 */
export function showGallery(root, games) {
    const card = (/** @type {Shipped} */ { name, title, about }) => {
        const link = make("a", "panel", make("b", "", title), make("code", "", name), make("p", "aside", about));
        return Object.assign(link, { href: `#game/${name}` });
    };
    const sections = [...new Set(games.map(({ folder }) => folder))].flatMap((folder) => [
        make("h2", "", folder || "Source games"),
        make("div", "games", ...games.filter((game) => game.folder === folder).map(card)),
    ]);
    const own = shelf().map((file) => ownCard(file, () => showGallery(root, games)));
    fill(root, ...(own.length ? [make("h2", "", "Your files"), make("div", "games", ...own)] : []), ...sections);
}
