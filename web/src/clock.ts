// Durations are measured on the server's clock, since that is where their starts come from.

import { signal } from "@preact/signals";

/** A Date header is in whole seconds, so a smaller difference than this is noise. */
const tolerance = 2_000;

let skew = 0;

/** The server's time, which ticks each second. */
export const now = signal(Date.now());

const tick = () => (now.value = Date.now() + skew);
setInterval(tick, 1_000);

export function setClock(dateHeader: string | null): void {
  const measured = Date.parse(dateHeader ?? "") - Date.now();
  if (Math.abs(measured - skew) > tolerance) {
    skew = measured;
    tick();
  }
}
