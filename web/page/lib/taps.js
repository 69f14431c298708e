// Tells the second tap of a double tap from a press of its own. The first may have moved the page, so
// the second is known by its place on the screen, whatever lies there now.

const doubleMs = 500;
const doublePixels = 24;

let first = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
let isTouch = false;
let isSecond = false;

/** Whether the click that is being handled is one. */
export const isSecondTap = () => isSecond;

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), { capture: true });
addEventListener(
  "click",
  ({ timeStamp, clientX, clientY, detail }) => {
    const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < doublePixels;
    // A click that a key made has no `detail`.
    isSecond = isTouch && detail > 0 && isNear && timeStamp - first.timeStamp < doubleMs;
    if (!isSecond) first = { timeStamp, clientX, clientY };
  },
  { capture: true },
);
