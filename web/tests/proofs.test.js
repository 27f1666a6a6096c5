// Reads and downloads a proof in the workbench.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launch, press, see, serve, visit, whowins } from "./support.js";

const TEXT = "<img src=x onerror=alert(1)> 的倍數";
const RULES = `state pile = 10
move take(k in 1..3) { pile -= k }
claim "${TEXT}" for pile in 0..: loses(pile) <=> pile % 4 == 0
claim "small piles" for pile in 1..3: wins(pile)
claim "digits" for pile in 0..: is_power(pile, 2) => (loses(pile) <=> pile >= 4)
`;
const FORMATS = { Text: "txt", Markdown: "md", HTML: "html", LaTeX: "tex", Lean: "lean", JSON: "json" };

test("a proved claim shows its proof, which downloads as the command writes it", async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "whowins-"));
    const file = join(folder, "mine.game");
    writeFileSync(file, RULES);
    const [browser, server] = await Promise.all([launch(), serve(file)]);
    context.after(async () => {
        await Promise.all([browser.close(), server.stop()]);
        rmSync(folder, { recursive: true });
    });
    const { page, faults } = await visit(browser, server.address);
    await press(page, "Claims");
    const proofs = page.locator(".proof summary");
    await proofs.nth(1).waitFor();
    assert.equal(await proofs.count(), 2);

    await proofs.first().click();
    const sheet = page.frameLocator(".proof iframe");
    await sheet.getByText(TEXT).first().waitFor();
    await sheet.locator("svg").first().waitFor();
    assert.equal(await sheet.locator("img").count(), 0);
    for (const [label, ending] of Object.entries(FORMATS)) {
        const [download] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
        assert.equal(download.suggestedFilename(), `mine-proof-1.${ending}`);
        const written = join(folder, `proof.${ending}`);
        whowins("prove", file, "--claim", TEXT, "-o", written);
        assert.equal(readFileSync(await download.path(), "utf8"), readFileSync(written, "utf8"));
    }

    await page.setViewportSize({ width: 390, height: 800 });
    await page.waitForFunction(() => {
        const frame = document.querySelector("iframe");
        const inner = frame?.contentDocument?.documentElement;
        const isWhole = inner && inner.scrollHeight <= frame.clientHeight && inner.scrollWidth <= frame.clientWidth;
        return isWhole && document.documentElement.scrollWidth <= 390;
    });

    await proofs.last().click();
    await see(page, ".proof .aside", "There is no file for Lean");
    assert.equal(await page.getByRole("button", { name: "Lean", exact: true }).count(), 1);
    assert.deepEqual(faults, []);
});
