import type { Box } from "../platform/pixels.ts";
import type { Plane } from "./plane.ts";

/** The boxes of the connected groups of ones in a plane of ones and zeros. The plane is cleared on the way. */
export function takeBlobs({ width, height, data }: Plane): Box[] {
  const blobs: Box[] = [];
  const pending: number[] = [];
  for (let start = data.indexOf(1); start >= 0; start = data.indexOf(1, start)) {
    let left = width;
    let right = 0;
    let bottom = 0;
    data[start] = 0;
    pending.push(start);
    for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
      const y = Math.floor(at / width);
      const x = at - y * width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        const last = row * width + Math.min(width - 1, x + 1);
        for (let next = row * width + Math.max(0, x - 1); next <= last; next++) {
          if (data[next] === 0) continue;
          data[next] = 0;
          pending.push(next);
        }
      }
    }
    const top = Math.floor(start / width);
    blobs.push({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 });
  }
  return blobs;
}
