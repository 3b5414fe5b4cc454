/** The contents: a menu, or on a wide screen a list in the margin that folds away for a wide lab. */

/** How far down the screen a heading has to rise to begin its section. */
const READING_LINE = 0.3;

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** @param {HTMLElement} nav Where the stylesheet puts it in the margin, its box is the list's room. */
function hasRoom(nav) {
  if (getComputedStyle(nav).position !== "fixed") return false;
  const room = nav.getBoundingClientRect();
  const wide = document.querySelectorAll("main, article > *, .lab");
  return ![...wide].some((element) => overlap(room, element.getBoundingClientRect()));
}

/** @param {HTMLAnchorElement[]} links */
function markSection(links) {
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const current = links.findLast((link) => {
    const box = document.getElementById(link.getAttribute("href").slice(1))?.getBoundingClientRect();
    return box?.height && box.top < innerHeight * (atEnd ? 1 : READING_LINE);
  });
  for (const link of links) {
    if (link !== current) link.removeAttribute("aria-current");
    else if (!link.hasAttribute("aria-current")) link.setAttribute("aria-current", "location");
  }
}

export function startContents() {
  // An old link's settings and anchor are meant for the page that the reader picks.
  for (const link of document.querySelectorAll(".namesakes a")) link.href += location.search + location.hash;
  const menu = document.querySelector(".masthead nav details");
  if (!menu) return;
  const [nav, list] = [menu.parentElement, menu.querySelector("ol")];
  const sections = [...list.querySelectorAll('a[href^="#"]')];
  let inMargin = false;

  const update = () => {
    markSection(sections);
    if (hasRoom(nav) === inMargin) return;
    const hadFocus = list.contains(document.activeElement);
    menu.open = inMargin = nav.classList.toggle("in-margin");
    if (hadFocus && !inMargin) menu.querySelector("summary").focus({ preventScroll: true });
  };
  addEventListener("scroll", update, { passive: true });
  addEventListener("resize", update);
  new ResizeObserver(update).observe(document.body);

  menu.addEventListener("toggle", () => {
    const link = list.querySelector('[aria-current="page"]');
    const page = link?.parentElement.matches(".book-part") ? link : link?.parentElement;
    if (page) list.scrollTop = page.offsetTop + page.offsetHeight - list.clientHeight * 0.9;
  });
  addEventListener("click", ({ target }) => {
    if (!inMargin && (!menu.contains(target) || target.closest("a"))) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || inMargin) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}
