// What the user sent from the editor, as a message for the model.
import { fileURLToPath } from "node:url";
import type { ContentBlock, EmbeddedResourceResource } from "@agentclientprotocol/sdk";
import type { Prompt } from "../agent/api.ts";
import {
  type Attachable,
  attachment,
  fittedImage,
  readPath,
  refuseIfHidden,
  refuseIfTooMany,
} from "../agent/attachments.ts";
import { Failure } from "../platform/errors.ts";
import { realPath, shownPath } from "../platform/paths.ts";

type Rules = Pick<Attachable, "project" | "mayRead">;

/** `typed` has the names of mentions where they stood, and `attached` has what they hold. */
export async function readPrompt(blocks: ContentBlock[], rules: Rules): Promise<{ typed: string; attached: Prompt }> {
  refuseIfTooMany(blocks.filter(({ type }) => type !== "text").length);
  let typed = "";
  const attached: Required<Pick<Prompt, "text" | "images">> = { text: "", images: [] };
  for (const block of blocks) {
    if (block.type === "text") typed += block.text;
    else if (block.type === "audio") throw new Failure("acp.no_audio");
    else if (block.type === "image") {
      nameOf(block.uri ?? "", rules);
      attached.images.push(await imageOf(block.data, block.uri ?? block.mimeType));
    } else {
      const { name, path } = nameOf(block.type === "resource" ? block.resource.uri : block.uri, rules);
      const content =
        block.type === "resource" ? await embedded(block.resource) : path && (await readPath(path, rules));
      typed += `${/\S$/.test(typed) ? " " : ""}@${name}`;
      if (!content) continue;
      attached.text += attachment(name, content.text);
      attached.images.push(...(content.images ?? []));
    }
  }
  return { typed: typed.trim(), attached };
}

/** Throws for a file that a rule hides: that the editor has already read it changes nothing. */
function nameOf(uri: string, rules: Rules): { name: string; path?: string } {
  const url = URL.parse(uri);
  if (url?.protocol !== "file:") return { name: uri };
  const path = url.host && process.platform !== "win32" ? decodeURIComponent(url.pathname) : fileURLToPath(url);
  const name = shownPath(rules.project, realPath(path));
  refuseIfHidden(name, path, rules);
  // The fragment of a selection, such as #L10:20, tells the model where it is from.
  return { name: name + url.hash, path };
}

async function embedded(resource: EmbeddedResourceResource): Promise<Prompt> {
  if ("text" in resource) return { text: resource.text };
  if (!resource.mimeType?.startsWith("image/")) return { text: "Not attached: it is not text. Use a tool to read it." };
  return { text: "An image.", images: [await imageOf(resource.blob, resource.uri)] };
}

const imageOf = (base64: string, name: string) => fittedImage(Buffer.from(base64, "base64"), name);
