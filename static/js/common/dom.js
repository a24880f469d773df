// Small helpers for making and finding elements.

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Returns the reason that an error page gives, if the page is one. */
export const problemIn = (page) => page.querySelector("[data-problem]")?.textContent;

/** Returns the element that holds a game's page, or null on any other page. */
export const gameElement = () => document.getElementById("game");

export const shownRev = () => Number(gameElement()?.dataset.rev);
