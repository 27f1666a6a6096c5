// The page that needs no server, from a file, in each browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answers } from "./page/answers.js";
import { ADDRESS, NAMES, launch, visit } from "./page/browsers.js";
import { use } from "./page/use.js";

for (const name of NAMES) {
    test(name, async (context) => {
        const browser = await launch(name);
        context.after(browser.close);
        await use(context, browser);
        const tab = await visit(await browser.profile(), ADDRESS);
        await answers(context, browser, tab);
        assert.deepEqual(tab.faults, []);
    });
}
