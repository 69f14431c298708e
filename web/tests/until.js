// No test waits for a time: each waits for a thing to be so.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** Only a failure waits this long, so it is generous to a loaded machine. */
export const patienceMs = 170_000;

/** Waits until `read` gives `wanted`. @param {() => unknown} read @param {unknown} wanted */
export async function until(read, wanted = true) {
  const deadline = Date.now() + Number(process.env.INAROW_PATIENCE_MS ?? patienceMs);
  let got = await read();
  for (
    let pause = 20;
    !isDeepStrictEqual(got, wanted) && Date.now() < deadline;
    pause = Math.min(2 * pause, 400)
  ) {
    await sleep(pause);
    got = await read();
  }
  assert.deepEqual(got, wanted);
}
