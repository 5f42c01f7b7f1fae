// Tells the user, in plain HTML, why the app cannot go on.

/** Once this is true the program's memory cannot be trusted, so nothing calls it and nothing is saved. */
let hasFailed = false;
/** The message of the last panic, which comes just before the error that ends the program. */
let lastPanic = "";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function showFailure(headline, detail) {
  if (hasFailed) return;
  hasFailed = true;
  element("message").hidden = element("reload").hidden = false;
  element("message").role = "alert";
  element("headline").textContent = element("status").textContent = headline;
  element("detail").textContent = detail;
  element("reload").onclick = () => location.reload();
}

/** @param {string} message */
function reportCrash(message) {
  lastPanic = message;
}

/** A crash with no panic before it is a failed allocation. */
function causeOfCrash() {
  return lastPanic || "it ran out of memory";
}

function watchForCrashes() {
  /** @param {unknown} error */
  const hear = (error) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      showFailure("gameolife has crashed. Your stored boards are intact; reload to go on.", `The cause: ${causeOfCrash()}`);
    }
  };
  addEventListener("error", (event) => hear(event.error));
  addEventListener("unhandledrejection", (event) => hear(event.reason));
}
