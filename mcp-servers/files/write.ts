import { existsSync } from "node:fs";
import { sentence } from "../../src/messages/index.ts";
import { Failure } from "../../src/platform/errors.ts";
import { outputLimit } from "../../src/platform/output.ts";
import { decodeText } from "../../src/platform/text.ts";
import type { CallContext, ToolOutput } from "../kit/tool.ts";
import { excerptOf, looksBinary } from "./excerpt.ts";
import { checkNewName, type Place } from "./locate.ts";
import { rewriteBytes } from "./recode.ts";
import { authorizeChange, authorizeLook, type Content, currentContent, locateForChange, save } from "./save.ts";
import { checkUnchanged, firstUnreadLine, hasChangedSinceRead, remember, WHOLE_FILE } from "./seen.ts";
import { syntaxNote } from "./syntax.ts";

export async function writeFile(
  { path, content }: { path: string; content: string },
  context: CallContext,
): Promise<ToolOutput> {
  const place = await locateForChange(path, context);
  const earlier = existsSync(place.path) ? currentContent(place, context) : undefined;
  if (!earlier) checkNewName(place);
  const recoded = earlier
    ? rewriteBytes(earlier.bytes, content, context.config.files.encoding)
    : { bytes: Buffer.from(content), before: "", after: content };
  const losesText = earlier && recoded.before !== "" && !earlier.bytes.equals(recoded.bytes);
  if (losesText && context.host === "deskhand") await refuseIfUnread(place, earlier, context);
  else if (earlier) checkUnchanged(place, earlier.hash, context);
  const syntax = await syntaxNote(place.name, recoded, context);
  const diff = await authorizeChange(place, earlier, recoded, context);
  const notes = await save(place, earlier, recoded, context);
  remember(place.path, recoded.bytes, [WHOLE_FILE], context);
  const lines = content.split("\n").length - (content === "" || content.endsWith("\n") ? 1 : 0);
  const text = sentence("outcome.written", { name: place.name, lines, isNew: !earlier }) + notes + syntax;
  return { text, details: { diff } };
}

/** The refusal shows what the model has not seen, and so counts as a read of that. */
async function refuseIfUnread(place: Place, { bytes, hash }: Content, context: CallContext): Promise<void> {
  const { path, name } = place;
  const first = firstUnreadLine(path, hash, context);
  if (first === undefined) return;
  await authorizeLook(place, "read", context);
  const content = decodeText(bytes, context.config.files.encoding);
  if (looksBinary(content)) throw new Failure("files.unread_binary", { name });
  const changed = hasChangedSinceRead(path, hash, context);
  const room = outputLimit(context.config.model.contextWindow);
  const window = { first, limit: Number.POSITIVE_INFINITY, room, bare: context.small };
  const { text, shown, hasCutLine } = await excerptOf(name, [content], window);
  remember(path, bytes, shown, context);
  const rest = hasCutLine ? "unreadable" : firstUnreadLine(path, hash, context) === undefined ? "none" : "unread";
  throw new Failure("files.unread", { name, text, first, changed, rest });
}
