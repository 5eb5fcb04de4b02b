import { noteLitter, releaseUnusedPages } from "../platform/memory.ts";
import type { Plane } from "./plane.ts";

/** A score for each place of a template's top-left corner. */
export interface Scores {
  width: number;
  height: number;
  data: Float32Array;
}

/** Normalised correlation at every place. Only the pixels where `mask` is not 0 count. */
export type Correlate = (picture: Plane, template: Plane, mask?: Plane) => Scores;

// biome-ignore lint/suspicious/noExplicitAny: Emscripten's bindings come without usable types.
type Binding = any;

/** About what reading and unpacking the library leaves behind. */
const LOADING_BYTES = 14e6;

let loaded: Promise<Correlate> | undefined;

export function openCorrelation(): Promise<Correlate> {
  loaded ??= load();
  return loaded;
}

async function load(): Promise<Correlate> {
  // This library usually loads last, when a process is at its largest.
  await releaseUnusedPages();
  const process: NodeJS.EventEmitter = globalThis.process;
  const before = ["uncaughtException", "unhandledRejection"].map((event) => ({ event, own: process.listeners(event) }));
  const cv: Binding = (await import("opencv-wasm")).default.cv;
  noteLitter(LOADING_BYTES);
  // Loading it adds handlers that would end the process at anybody's error.
  for (const { event, own } of before) {
    for (const added of process.listeners(event)) if (!own.includes(added)) process.off(event, added as () => void);
  }
  return (picture, template, mask) =>
    mask ? masked(cv, picture, template, mask) : match(cv, picture, template, cv.TM_CCOEFF_NORMED);
}

function match(cv: Binding, picture: Plane | Scores, template: Plane | Scores, method: number): Scores {
  const inputs = [picture, template].map(({ width, height, data }) =>
    cv.matFromArray(height, width, data instanceof Float32Array ? cv.CV_32FC1 : cv.CV_8UC1, data),
  );
  const result = new cv.Mat();
  try {
    cv.matchTemplate(...inputs, result, method);
    return { width: result.cols, height: result.rows, data: result.data32F.slice() };
  } finally {
    for (const mat of [...inputs, result]) mat.delete();
  }
}

/** OpenCV's own masked match gives NaN or infinity on flat patches, so it is put together from three plain sums. */
function masked(cv: Binding, picture: Plane, template: Plane, mask: Plane): Scores {
  const floats = (plane: Plane, map: (value: number, at: number) => number): Scores => ({
    ...plane,
    data: new Float32Array(plane.data).map(map),
  });
  const counted = template.data.filter((_, at) => mask.data[at]);
  const mean = counted.reduce((sum, value) => sum + value, 0) / counted.length;
  const energy = counted.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const ones = floats(mask, Math.sign);
  const centred = floats(picture, (value) => value - 128);
  const pattern = floats(template, (value, at) => (mask.data[at] ? value - mean : 0));
  const sums = match(cv, centred, ones, cv.TM_CCORR).data;
  const squares = match(
    cv,
    floats(picture, (value) => (value - 128) ** 2),
    ones,
    cv.TM_CCORR,
  ).data;
  const scores = match(cv, centred, pattern, cv.TM_CCORR);
  scores.data = scores.data.map((product, at) => {
    const variation = (squares[at] as number) - (sums[at] as number) ** 2 / counted.length;
    return variation > counted.length && energy > 0 ? product / Math.sqrt(variation * energy) : 0;
  });
  return scores;
}
