"use strict";
// Adds the theme switch, the filters and the keys. The page is complete without this script.

const theme = document.getElementById("theme");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (document.documentElement.dataset.theme ?? (systemDark.matches ? "dark" : "light")) === "dark";
const showTheme = () => theme.setAttribute("aria-pressed", isDark());
theme.addEventListener("click", () => {
  document.documentElement.dataset.theme = isDark() ? "light" : "dark";
  showTheme();
});
systemDark.addEventListener("change", showTheme);
showTheme();
theme.hidden = false;

const form = document.getElementById("filters");
if (form) {
  const cards = [...document.querySelectorAll(".finding")];
  const texts = new Map(cards.map((card) => [card, card.textContent.toLowerCase()]));
  const search = form.elements.text;

  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = [...form.querySelectorAll("select")].filter((select) => select.value);
    for (const card of cards) {
      card.hidden = !(
        chosen.every((select) => card.dataset[select.name] === select.value) &&
        words.every((word) => texts.get(card).includes(word))
      );
    }
    const shown = new Set(cards.filter((card) => !card.hidden).map((card) => card.id));
    const active = words.length + chosen.length > 0;
    for (const chip of document.querySelectorAll(".chip")) {
      chip.classList.toggle("dim", active && !shown.has(chip.dataset.card));
    }
    document.getElementById("shown").textContent = active ? `${shown.size} of ${cards.length}` : cards.length;
    document.getElementById("no-match").hidden = shown.size > 0;
  };

  const clear = () => {
    for (const field of form.querySelectorAll("input, select")) field.value = "";
    filter();
  };

  const visit = (card) => {
    card.querySelector("summary").focus({ preventScroll: true });
    card.scrollIntoView();
  };

  const step = (by) => {
    const shown = cards.filter((card) => !card.hidden);
    const next = shown[shown.indexOf(document.activeElement.closest(".finding")) + by];
    if (next) visit(next);
  };

  const reveal = (id) => {
    const card = cards.find((each) => each.id === id);
    if (!card) return;
    if (card.hidden) clear();
    card.open = true;
    requestAnimationFrame(() => visit(card)); // after the browser has followed the link
  };

  form.addEventListener("input", filter);
  form.addEventListener("reset", clear);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    step(1);
  });
  document.addEventListener("click", (event) => reveal(event.target.closest(".chip")?.dataset.card));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return clear();
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const action = { "/": () => search.focus(), j: () => step(1), k: () => step(-1) }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  form.hidden = false;
  filter();
  reveal(location.hash.slice(1));
}
