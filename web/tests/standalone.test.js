// The page that needs no server, from a file, in both browsers at once.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { answers } from "./page/answers.js";
import { ADDRESS, NAMES, launch, visit } from "./page/browsers.js";
import { use } from "./page/use.js";

describe("the page", { concurrency: NAMES.length }, () => {
    for (const name of NAMES) {
        test(name, { concurrency: 1 }, async (context) => {
            const browser = await launch(name);
            context.after(browser.close);
            await use(context, browser);
            const tab = await visit(await browser.profile(), ADDRESS);
            await answers(context, browser, tab);
            assert.deepEqual(tab.faults, []);
        });
    }
});
