import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readAsset } from "../../../platform/assets.ts";
import { unlessMissing } from "../../../platform/errors.ts";
import { decodeImage, encodeWebp } from "../../../vision/codec.ts";
import { summarise } from "../../describe.ts";
import { auditFolder, readAudit } from "../log.ts";
import type { Picture } from "../record.ts";

/** A browser opens a page of this size at once. Past it the oldest pictures are left out. */
const MAX_PICTURE_BYTES = 60e6;
const MAX_SIDE = 1920;

/** A run as one page that needs nothing else. */
export async function renderTrace(session: string): Promise<string> {
  const gallery = new Gallery(auditFolder(session));
  const steps = [];
  for (const { action, durable: _, data: __, before, after, ...record } of readAudit(session).reverse()) {
    steps.push({
      ...record,
      summary: record.origin?.optional ? summarise(action, { optional: true }) : record.summary,
      name: action.name,
      expect: action.expect,
      after: await gallery.add(after),
      before: await gallery.add(before),
    });
  }
  // The page's script puts all of this on the page as text, and with no "<" nothing in it can end the element.
  const data = JSON.stringify({ session, steps: steps.reverse(), images: gallery.images }).replaceAll("<", "\\u003c");
  // A browser hashes a script after it has turned CRLF into LF.
  const asset = (name: string) => readAsset(`src/gui/audit/trace/${name}`).toString().replaceAll("\r\n", "\n");
  const style = asset("page.css");
  const script = asset("page.js");
  const allow = (code: string) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
  const policy = `default-src 'none'; img-src data:; style-src ${allow(style)}; script-src ${allow(script)}`;
  return asset("page.html")
    .replace(
      "</head>",
      () => `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style></head>`,
    )
    .replace(
      "</body>",
      () => `<script id="data" type="application/json">${data}</script><script type="module">${script}</script></body>`,
    );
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
