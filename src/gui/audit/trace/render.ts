import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readAsset } from "../../../platform/assets.ts";
import { Failure, unlessMissing } from "../../../platform/errors.ts";
import { decodeImage, encodeWebp } from "../../../vision/codec.ts";
import { auditFolder } from "../log.ts";
import type { Picture } from "../record.ts";
import { type RowTold, readStory, type Told } from "./story.ts";
import { pageWords } from "./words.ts";

/** A browser opens a page of this size at once. Past it the oldest pictures are left out. */
const MAX_PICTURE_BYTES = 60e6;
const MAX_SIDE = 1920;
/** The rows that went well look alike, so only this many at each end have pictures. */
const SAMPLE_ROWS = 3;

/** A run as one page that needs nothing else. With `onlyRow`, it has that row of a run over rows. */
export async function renderTrace(session: string, onlyRow?: number): Promise<string> {
  const story = readStory(session);
  const isWanted = (row: number | undefined) => onlyRow === undefined || row === onlyRow;
  const rows = story.rows.filter(({ row }) => isWanted(row));
  if (onlyRow !== undefined && rows.length === 0) throw new Failure("flows.no_such_row", { session, row: onlyRow });
  const steps = story.steps.filter(({ origin }) => isWanted(origin?.row));
  const gallery = new Gallery(auditFolder(session));
  const pictures = new Map<Told, object>();
  for (const step of byNeedOfPictures(steps, rows)) {
    pictures.set(step, { after: await gallery.add(step.after), before: await gallery.add(step.before) });
  }
  const leftOut = { before: undefined, after: undefined, picturesLeftOut: true };
  const shown = steps.map((step) => ({ ...step, ...(pictures.get(step) ?? (step.before && leftOut)) }));
  // The page's script puts all of this on the page as text, and with no "<" nothing in it can end the element.
  const { locale, words } = pageWords();
  const all = { session, flow: story.flow, rows, steps: shown, images: gallery.images, locale, words };
  const data = JSON.stringify(all).replaceAll("<", "\\u003c");
  // A browser hashes a script after it has turned CRLF into LF.
  const asset = (name: string) => readAsset(`src/gui/audit/trace/${name}`).toString().replaceAll("\r\n", "\n");
  const style = asset("page.css");
  const script = asset("page.js");
  const allow = (code: string) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  const policy = `default-src 'none'; img-src data:; style-src ${allow(style)}; script-src ${allow(script)}`;
  return asset("page.html")
    .replace('lang="en"', `lang="${locale ?? "en"}"`)
    .replace(/\{(\w+)\}/g, (_, key) => words[key] ?? "")
    .replace(
      "</head>",
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style></head>`,
    )
    .replace(
      "</body>",
      () => `<script id="data" type="application/json">${data}</script><script type="module">${script}</script></body>`,
    );
}

/** The steps that get pictures, those that need them most first: of the rows that went wrong, then the newest. */
function byNeedOfPictures(steps: Told[], rows: RowTold[]): Told[] {
  const wrong = new Set(rows.filter(({ status }) => status !== "done").map(({ row }) => row));
  const samples = new Set([...rows.slice(0, SAMPLE_ROWS), ...rows.slice(-SAMPLE_ROWS)].map(({ row }) => row));
  const rank = ({ origin }: Told) => {
    const row = origin?.row;
    if (row !== undefined && wrong.has(row)) return 2;
    return row === undefined || samples.has(row) ? 1 : 0;
  };
  return steps
    .filter((step) => rank(step) > 0)
    .reverse()
    .sort((a, b) => rank(b) - rank(a));
}

/** Holds each picture once: one action's "after" is often the next one's "before". */
class Gallery {
  readonly images: string[] = [];
  readonly #indexes = new Map<string, number>();
  readonly #folder: string;
  #bytes = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** `image` is missing where the file was pruned, is damaged, or does not fit. */
  async add(picture: Picture | undefined): Promise<{ box: Picture["box"]; image?: number } | undefined> {
    if (!picture) return undefined;
    const { box, file } = picture;
    const png =
      this.#bytes < MAX_PICTURE_BYTES && unlessMissing(() => readFileSync(join(this.#folder, basename(file))));
    if (!png) return { box };
    const key = createHash("sha256").update(png).digest("hex");
    if (!this.#indexes.has(key)) {
      const image = await decodeImage(png).catch(() => undefined);
      if (!image) return { box };
      const url = `data:image/webp;base64,${(await encodeWebp(image.pixels, { maxSide: MAX_SIDE })).toString("base64")}`;
      this.#bytes += url.length;
      this.#indexes.set(key, this.images.push(url) - 1);
    }
    return { box, image: this.#indexes.get(key) };
  }
}
