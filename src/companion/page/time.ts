import { useEffect, useState } from "preact/hooks";
import { dayOf } from "../../kanban/time.ts";
import { words } from "./words.ts";

/** Draws the component again every so often, so that its times move on. */
export function useTick(milliseconds: number): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds]);
}

export function ago(time: number): string {
  const minutes = Math.floor((Date.now() / 1000 - time) / 60);
  if (minutes < 1) return words.justNow;
  if (minutes < 60) return words.ago(minutes, "minute");
  return minutes < 48 * 60 ? words.ago(Math.floor(minutes / 60), "hour") : words.ago(Math.floor(minutes / 1440), "day");
}

/** The time alone for today, and with the date for any other day. */
export function when(time: number): string {
  return dayOf(time) === dayOf(Date.now() / 1000) ? words.clock(time) : words.moment(time);
}
