import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import type { Image } from "../model/types.ts";
import { Failure, messageOf } from "../platform/errors.ts";
import { absolutePath, realPath } from "../platform/paths.ts";
import { decodeText } from "../platform/text.ts";
import type { Prompt } from "./api.ts";

export interface Attachable {
  project: string;
  mayRead(path: string): boolean;
  /** The MCP resource that a mention names, if it names one. */
  resource(name: string): Promise<Prompt> | undefined;
}

const MARK = "\n\n<attachment name=";
const MAX_TEXT_BYTES = 64_000;
const MAX_FOLDER_ENTRIES = 200;
const MAX_ATTACHMENTS = 50;
const MAX_IMAGE_MEGABYTES = 50;
const MAX_IMAGE_SIDE = 2000;
const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
// An @ mention, or a word as a terminal writes a dropped file: in quotes, or with its spaces escaped.
const WORD =
  /((?<![\w.@-])[@＠])?(?:"([^"\n]+)"|(?<!\w)'([^'\n]+)'|(?<=[@＠])“([^”\n]+)”|((?:\\ |[^\s"@＠,;，。；：、！？（）])+))/gu;

export function attachment(name: string, content: string): string {
  return `${MARK}${JSON.stringify(name)}>\n${content}\n</attachment>`;
}

/** A message as the user typed it, without what was attached. */
export function typedPart(text: string): string {
  return text.split(MARK, 1)[0] ?? "";
}

/** The same for a session's title, which has the message on one line. */
export function typedTitle(title: string): string {
  return title.split(` ${MARK.trim()}`, 1)[0] ?? "";
}

export function attachedNames(text: string): string[] {
  return text
    .split(MARK)
    .slice(1)
    .flatMap((part) => /^"(.*)">\n/.exec(part)?.[1]?.replaceAll("\\\\", "\\") ?? []);
}

/** Adds what `@` mentions name, and images named by their path. A word that names nothing stays a word. */
export async function withAttachments(text: string, from: Attachable): Promise<Prompt> {
  const prompt = { text, images: [] as Image[] };
  const seen = new Set<string>();
  for (const [, at, doubled, single, curly, bare = ""] of text.matchAll(WORD)) {
    const word = doubled ?? single ?? curly ?? bare.replaceAll("\\ ", " ");
    for (const name of new Set([word, word.replace(/^\(|[.:!?)]+$/g, ""), word.normalize("NFKC")])) {
      if (seen.has(name)) break;
      const found = await ((at && from.resource(name)) || ((at || IMAGE.test(name)) && readPath(name, from)));
      if (!found) continue;
      seen.add(name);
      refuseIfTooMany(seen.size);
      prompt.text += attachment(name, found.text);
      prompt.images.push(...(found.images ?? []));
      break;
    }
  }
  return prompt.images.length > 0 ? prompt : { text: prompt.text };
}

export function refuseIfTooMany(attachments: number): void {
  if (attachments > MAX_ATTACHMENTS) throw new Failure("terminal.too_many_attachments", { limit: MAX_ATTACHMENTS });
}

export function refuseIfHidden(name: string, path: string, { mayRead }: Pick<Attachable, "mayRead">): void {
  if (![path, realPath(path)].every(mayRead)) throw new Failure("terminal.attachment_denied", { name });
}

/** What a file or folder gives a message, or nothing where there is none of that name. */
export async function readPath(
  name: string,
  { project, mayRead }: Omit<Attachable, "resource">,
): Promise<Prompt | undefined> {
  // Merely looking at a network path makes Windows log on to that host, and this one may have been pasted.
  if (!name || /^[\\/]{2}/.test(name)) return undefined;
  const path = absolutePath(project, name);
  const stats = statOf(path);
  if (!stats?.isFile() && !stats?.isDirectory()) return undefined;
  refuseIfHidden(name, path, { mayRead });
  if (stats.isDirectory()) {
    const entries = readdirSync(path).filter((entry) => mayRead(realPath(absolutePath(path, `./${entry}`))));
    return { text: `A folder of ${entries.length} entries:\n${entries.slice(0, MAX_FOLDER_ENTRIES).join("\n")}` };
  }
  if (IMAGE.test(name)) {
    if (stats.size > MAX_IMAGE_MEGABYTES * 1e6)
      throw new Failure("config.too_large", { path, megabytes: MAX_IMAGE_MEGABYTES });
    return { text: "An image.", images: [await fittedImage(readFileSync(path), path)] };
  }
  const content = stats.size <= MAX_TEXT_BYTES ? decodeText(readFileSync(path)) : undefined;
  if (content === undefined || content.includes("\0") || /\.(pdf|docx)$/i.test(name)) {
    return { text: `Not attached: it has ${stats.size} bytes and is not short text. Use a tool to read it.` };
  }
  return { text: content.replaceAll("\r\n", "\n") };
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** An image in a size and a format that every provider takes. `path` names it in an error. */
export async function fittedImage(bytes: Buffer, path: string): Promise<Image> {
  const { default: sharp } = await import("sharp");
  try {
    const image = sharp(bytes, { autoOrient: true });
    const format = (await image.metadata()).format === "jpeg" ? "jpeg" : "png";
    const fitted = image.resize(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, { fit: "inside", withoutEnlargement: true });
    return { data: (await fitted.toFormat(format).toBuffer()).toString("base64"), mimeType: `image/${format}` };
  } catch (error) {
    throw new Failure("terminal.bad_image", { path, reason: messageOf(error) });
  }
}
