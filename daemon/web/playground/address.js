// The address is #VIEW?FIELDS. It follows the form on show, and no server is sent it.

const links = [...document.querySelectorAll("nav a")];
const nameOf = (hash) => hash.slice(1).split("?")[0];
const linkTo = (name) => links.find((link) => nameOf(link.hash) === name);
const savedHashes = new Map();

export const currentView = () => nameOf((linkTo(nameOf(location.hash)) ?? links[0]).hash);

/** Marks a view's link and shows it. With null, none is shown. */
export function showView(name) {
  for (const link of links) {
    link.ariaCurrent = link === linkTo(name) ? "page" : null;
    document.getElementById(`${nameOf(link.hash)}-view`).hidden = link !== linkTo(name);
  }
}

export function saveAddress(name, values) {
  // A comma is as valid as its escape, and easier to read.
  const hash = `#${name}?${String(new URLSearchParams(values)).replaceAll("%2C", ",")}`;

  savedHashes.set(name, hash);
  linkTo(name).href = hash;
  if (currentView() === name) history.replaceState(null, "", hash);
}

/** Goes to a view as it stands. Unlike a click on its link, this takes effect at once. */
export function visit(name) {
  history.pushState(null, "", linkTo(name).href);
  showView(name);
}

/** Whether the current view's form already holds what the address says. */
export const isAddressShown = () => savedHashes.get(currentView()) === location.hash;

export const forgetShownAddresses = () => savedHashes.clear();

/** The address's fields, or null if it has none. */
export function addressValues() {
  const query = location.hash.match(/\?(.+)/)?.[1];
  return query ? Object.fromEntries(new URLSearchParams(query)) : null;
}
