// The link in the address bar.

const links = { opened: 0, last: "", isInAddress: true };

/** The fragment to open. A saved page has its own, which it does not open again after a reload. */
function wantedFragment() {
  return location.hash.slice(1) || (history.state ? "" : (loaded.settings.fragment ?? ""));
}

/** @param {string} fragment */
function openFragment(fragment) {
  if (fragment) wasm_bindgen.open_link(`#${fragment}`);
}

/**
 * Takes a link out of the address once its board is one of the visitor's tabs, so that a reload does not add
 * it again. It comes back while the tabs cannot be stored.
 * @param {number} opened
 * @param {boolean} isStorageFailing
 */
function followLinks(opened, isStorageFailing) {
  if (isEmbedded() || opened === 0) return;
  if (opened > links.opened && wantedFragment()) Object.assign(links, { last: location.hash, isInAddress: true });
  links.opened = opened;
  if (links.isInAddress === isStorageFailing) return;
  links.isInAddress = isStorageFailing;
  history.replaceState(isStorageFailing ? null : "opened", "", location.href.split("#")[0] + (isStorageFailing ? links.last : ""));
}
