// Added to pages by `lassobook serve` alone: shows each new build, or why it failed.

import { patch } from "./patch.js";

/** @typedef {{tag: string, site: string, assets: string, failure: string}} News */
/** @typedef {{site: string, assets: string, text: string, root?: HTMLElement}} Version */

const OWN_SCRIPT = /<script type="module" src="\/\.preview\/reload\.js\?(\w+)-(\w+)"><\/script>/;
const [firstSite, shownAssets] = new URL(import.meta.url).search.slice(1).split("-");
let shownSite = firstSite;
const panel = document.createElement("pre");
panel.id = "lassobook-failure";
panel.role = "alert";
panel.tabIndex = 0;
panel.style.cssText = `
  position: fixed; inset: auto 0 0; z-index: 1000; box-sizing: border-box;
  width: auto; max-width: none; max-height: 60vh; overflow: auto; margin: 0; padding: 1rem 1.5rem;
  border: 0; border-top: 4px solid #ff6b6b; border-radius: 0; background: #2a1517; color: #ffecec;
  font: 14px/1.6 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere;`;

/** @param {string} failure */
function showFailure(failure) {
  panel.textContent = failure;
  if (failure) document.body.append(panel);
  else panel.remove();
}

function reload() {
  // The labs write their controls into the address, and the browser itself restores the scroll.
  document.dispatchEvent(new Event("lassobook:flush"));
  location.reload();
}

/** This page as the server has it now, without this script. @returns {Promise<Version | null>} */
async function fetchPage() {
  const text = await fetch(location.pathname).then((response) => response.text(), () => "");
  const [script, site, assets] = text.match(OWN_SCRIPT) ?? [];
  return script ? { site, assets, text: text.replace(script, "") } : null;
}

/** @param {Version} version */
function parsed(version) {
  return (version.root ??= new DOMParser().parseFromString(version.text, "text/html").documentElement);
}

let source = fetchPage();

// The browser's own list of requests stops growing after some hundreds, which a long sitting passes.
let hasSearched = false;
new PerformanceObserver((requests) => {
  hasSearched ||= requests.getEntries().some(({ name }) => name.includes("search-index"));
}).observe({ type: "resource", buffered: true });

/** Whether the page could be brought up to date without a reload. */
async function update() {
  if (hasSearched || document.querySelector("iframe, embed, object")) return false;
  const [before, after] = await Promise.all([source, fetchPage()]);
  if (before?.site !== shownSite || after?.assets !== shownAssets) return false;
  if (before.text !== after.text && !patch(parsed(before), parsed(after))) return false;
  [source, shownSite] = [after, after.site];
  return true;
}

/** A browser allows a host six connections, so hidden tabs must not hold on to theirs. */
async function untilVisible() {
  while (document.hidden) {
    await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
  }
}

/**
 * The server answers when it has something other than `tag` to tell.
 * @param {string} tag
 * @returns {Promise<News | null>} null if the server has stopped
 */
async function newsAfter(tag) {
  try {
    const response = await fetch(new URL(`news?${tag}`, import.meta.url), { cache: "no-store" });
    return await response.json();
  } catch {
    await new Promise((wake) => setTimeout(wake, 1000));
    return null;
  }
}

async function follow() {
  for (let tag = ""; ; ) {
    await untilVisible();
    const news = await newsAfter(tag);
    if (!news) continue;
    if (news.site !== shownSite && !(news.assets === shownAssets && (await update()))) return reload();
    showFailure(news.failure);
    tag = news.tag;
  }
}

follow();
