// Drives the engine of tesseract.js directly, a line at a time. Its worker would add a thread, and would encode and
// decode every line as an image file.

import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { readAsset } from "../platform/assets.ts";
import { Failure } from "../platform/errors.ts";
import type { Plane } from "./plane.ts";

const CORE = "node_modules/tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm";
const DATA = {
  eng: "node_modules/@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
  chi_sim: "node_modules/@tesseract.js-data/chi_sim/4.0.0_best_int/chi_sim.traineddata.gz",
};
/** Room for either language, so that each is unpacked in one go, without waiting for this thread. */
const UNPACKED_BYTES = 6e6;
export type Language = keyof typeof DATA;

// Values of Tesseract's enums, which this build does not fill in.
const LSTM_ONLY = 1;
const RAW_LINE = "13";
const WORD = 3;
const SYMBOL = 4;
/** The engine multiplies the doubt of a word by this, and not that of a symbol. */
const WORD_DOUBT = 7;

export interface Glyph {
  text: string;
  left: number;
  right: number;
  /** Of the glyph's word, from 0 to 1. That is the confidence of its worst glyph. */
  confidence: number;
  /** Of this glyph alone, on the same scale. */
  own: number;
  startsWord: boolean;
}

export type Recognise = (page: Plane, language: Language) => Glyph[];

// biome-ignore lint/suspicious/noExplicitAny: Emscripten's bindings come without types.
type Binding = any;

/** It outlives an engine, so that the next one runs at full speed from its first line. */
let compiled: WebAssembly.Module | undefined;

export async function openTesseract(): Promise<Recognise> {
  // The languages are unpacked on other threads while the core loads.
  const unpack = async (language: Language) =>
    promisify(gunzip)(readAsset(DATA[language]), { chunkSize: UNPACKED_BYTES });
  const [eng, chi_sim, { core, heap }] = await Promise.all([unpack("eng"), unpack("chi_sim"), loadCore()]);
  for (const [language, data] of Object.entries({ eng, chi_sim }))
    core.FS.writeFile(fileOf(language), data, { canOwn: true });
  return recogniserOf(core, heap);
}

const fileOf = (language: string): string => `/${language}.traineddata`;

async function loadCore(): Promise<{ core: Binding; heap: WebAssembly.Memory }> {
  // @ts-expect-error The package has no types.
  const { default: load } = await import("tesseract.js-core/tesseract-core-relaxedsimd-lstm.js");
  const wasm = compiled ?? new WebAssembly.Module(readAsset(CORE) as BufferSource);
  compiled = wasm;
  let heap!: WebAssembly.Memory;
  const core: Binding = await load({
    // Standard output may be carrying a protocol.
    print() {},
    printErr() {},
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      const instance = new WebAssembly.Instance(wasm, imports);
      heap = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory) as WebAssembly.Memory;
      done(instance);
    },
  });
  return { core, heap };
}

function recogniserOf(core: Binding, heap: WebAssembly.Memory): Recognise {
  const engines: Partial<Record<Language, Binding>> = {};
  return ({ width, height, data }, language) => {
    engines[language] ??= openLanguage(core, language);
    const address = core._malloc(data.length);
    new Uint8Array(heap.buffer).set(data, address);
    engines[language].SetImage(address, width, height, 1, width);
    core._free(address);
    return recognise(core, engines[language]);
  };
}

function openLanguage(core: Binding, language: Language): Binding {
  const engine = new core.TessBaseAPI();
  if (engine.Init("/", language, LSTM_ONLY) !== 0) throw new Failure("desktop.ocr_language_missing", { language });
  core.FS.unlink(fileOf(language));
  engine.SetVariable("tessedit_pageseg_mode", RAW_LINE);
  engine.SetVariable("tessedit_do_invert", "0");
  engine.SetVariable("user_defined_dpi", "300");
  return engine;
}

function recognise(core: Binding, engine: Binding): Glyph[] {
  engine.Recognize(null);
  const cursor = engine.GetIterator();
  const glyphs: Glyph[] = [];
  if (core.getPointer(cursor) === 0) return glyphs;
  do {
    if (cursor.Empty(WORD) || cursor.Empty(SYMBOL)) continue;
    const { x0, x1 } = cursor.getBoundingBox(SYMBOL);
    glyphs.push({
      text: cursor.GetUTF8Text(SYMBOL),
      left: x0,
      right: x1,
      confidence: cursor.Confidence(WORD) / 100,
      own: Math.max(0, 1 - WORD_DOUBT * (1 - cursor.Confidence(SYMBOL) / 100)),
      startsWord: cursor.IsAtBeginningOf(WORD),
    });
  } while (cursor.Next(SYMBOL));
  core.destroy(cursor);
  return glyphs;
}
