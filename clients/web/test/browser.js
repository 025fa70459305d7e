import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

import { patience } from "../../testing/riposte.js";

/** Debian's Chromium, or the one that CHROMIUM names. It draws in software, so a machine needs no graphics card. */
export function launch() {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
}

/** `faults` gathers what it logs as errors, and anything that it loads from elsewhere. `prepare` runs before the page. */
export async function openTab(test, browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 760, height: 480 },
    deviceScaleFactor: 0.4,
    ...options,
  });
  test.after(() => context.close());
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(patience);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("console", (message) => message.type() === "info" && test.diagnostic?.(message.text()));
  page.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(url).origin) || faults.push(request.url()),
  );
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  // What covers the page says most about a wait that fails.
  await page.evaluate(() => {
    const screen = document.querySelector(".screen");
    new MutationObserver(() => console.info(screen.textContent)).observe(screen, { childList: true });
  });
  return Object.assign(page, { faults, assertClean: () => assert.deepEqual(faults, []) });
}

/** How full the bar over a unit is, as a percentage. */
export async function healthOf(page, name) {
  const bar = page.locator(".plate", { hasText: name }).locator(".bar");
  return parseFloat(await bar.evaluate((element) => element.style.getPropertyValue("--share")));
}
