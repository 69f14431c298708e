// When the page is drawn, what it shows afterwards, and the timers that a drawing asks for.

let draw = () => {};
let isDue = false;
/** @type {string | undefined} */
let result;
/** @type {Map<string, {timer: ReturnType<typeof setTimeout>, action: () => void, wanted: boolean}>} */
const timers = new Map();

/** @param {() => void} drawPage */
export function start(drawPage) {
  draw = drawPage;
  redraw();
}

/** Draws once the current event has been handled. */
export function redraw() {
  if (!isDue) queueMicrotask(drawFrame);
  isDue = true;
}

/** Brings the element with this id into view once it is drawn, and gives it the focus. @param {string} id */
export function reveal(id) {
  result = id;
  redraw();
}

/**
 * Called while drawing. Runs `action` once every drawing for `ms` has asked for it under this key.
 * @param {string} key @param {number} ms @param {() => void} action
 */
export function after(key, ms, action) {
  const fire = () => {
    const due = timers.get(key);
    timers.delete(key);
    due?.action();
    redraw();
  };
  timers.set(key, { timer: timers.get(key)?.timer ?? setTimeout(fire, ms), action, wanted: true });
}

export const isWaiting = () => [...timers.values()].some(({ wanted }) => wanted);

function drawFrame() {
  isDue = false;
  const focused = document.activeElement;
  const holder = focused?.closest("section");
  for (const entry of timers.values()) entry.wanted = false;
  draw();
  for (const [key, { timer, wanted }] of timers) {
    if (wanted) continue;
    clearTimeout(timer);
    timers.delete(key);
  }

  const shown = result && document.getElementById(result);
  result = undefined;
  if (shown && !shown.closest("[inert]")) {
    if (!shown.contains(document.activeElement)) shown.focus({ preventScroll: true });
    shown.scrollIntoView({ block: "nearest" });
  } else if (focused && (!focused.isConnected || focused.closest("[inert]"))) {
    const canHold = holder?.isConnected && !holder.closest("[inert]");
    (canHold ? holder : document.querySelector("main"))?.focus({ preventScroll: true });
  }
}
