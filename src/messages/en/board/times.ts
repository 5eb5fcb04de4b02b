// Days, clock times and durations as the board writes them in English and for programs. Times are Unix seconds.

/** YYYY-MM-DD in the user's zone. */
export function dayOf(time: number): string {
  const date = new Date(time * 1000);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join("-");
}

export function clockOf(time: number): string {
  const date = new Date(time * 1000);
  return [date.getHours(), date.getMinutes()].map(twoDigits).join(":");
}

export function durationOf(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${twoDigits(minutes % 60)} min`;
}

function twoDigits(part: number): string {
  return String(part).padStart(2, "0");
}
