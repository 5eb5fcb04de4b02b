import { unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { Failure } from "../../../src/platform/errors.ts";
import { decodeText } from "../../../src/platform/text.ts";
import type { Block } from "../sections.ts";

const MAX_PART_MEGABYTES = 100;
const PARTS = /^word\/(document\d*|styles|footnotes|endnotes)\.xml$/;
/** Word's outline levels count from 0, and this one means body text. */
const BODY_LEVEL = 9;

function levelOf(attributes: Record<string, string>): number | undefined {
  const level = Number(attributes["w:val"]);
  return level < BODY_LEVEL ? level + 1 : undefined;
}

/** Style ids differ by language ("Heading1", "1", "berschrift1"); the names and outline levels do not. */
function headingStyles(xml: string): Map<string, number | undefined> {
  const levels = new Map<string, number | undefined>();
  let id = "";
  const onopentag = (name: string, attributes: Record<string, string>) => {
    const value = attributes["w:val"] ?? "";
    if (name === "w:style") id = attributes["w:styleId"] ?? "";
    else if (name === "w:name" && /^heading \d$/i.test(value)) levels.set(id, Number(value.at(-1)));
    else if (name === "w:basedOn" && !levels.has(id)) levels.set(id, levels.get(value));
    else if (name === "w:outlineLvl") levels.set(id, levelOf(attributes));
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return levels;
}

function paragraphs(xml: string, styles: Map<string, number | undefined>): Block[] {
  const blocks: Block[] = [];
  const depth: Record<string, number> = {};
  const within = (name: string) => (depth[name] ?? 0) > 0;
  let block: Block = { text: "" };
  const close = () => {
    blocks.push({ ...block, text: block.text.trimEnd() });
    block = { text: "" };
  };
  const handlers = {
    onopentag(name: string, attributes: Record<string, string>) {
      depth[name] = (depth[name] ?? 0) + 1;
      if (name === "w:tc") block.text += "| ";
      else if (name === "w:tab" && !within("w:tabs")) block.text += "\t";
      else if (name === "w:br" || name === "w:cr") block.text += "\n";
      else if (name === "w:noBreakHyphen") block.text += "-";
      else if (within("w:tc") || within("w:pPrChange")) return;
      else if (name === "w:pStyle") block.level = styles.get(attributes["w:val"] ?? "");
      else if (name === "w:outlineLvl") block.level = levelOf(attributes);
    },
    ontext(text: string) {
      // A text box is stored twice, the second time as a fallback for old readers.
      if ((within("w:t") || within("m:t")) && !within("mc:Fallback") && !within("w:moveFrom")) block.text += text;
    },
    onclosetag(name: string) {
      depth[name] = (depth[name] ?? 1) - 1;
      if (within("w:tbl")) block.text += name === "w:p" ? " " : name === "w:tr" ? "|\n" : "";
      else if (name === "w:p" || name === "w:tbl") close();
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return blocks;
}

export function wordBlocks(bytes: Uint8Array): Block[] {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new Failure("docs.word_old_or_locked");
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (PARTS.test(name) && originalSize > MAX_PART_MEGABYTES * 1024 * 1024) {
        throw new Failure("docs.word_text_too_large", { megabytes: MAX_PART_MEGABYTES });
      }
      return PARTS.test(name);
    },
  });
  const main = Object.keys(parts).find((name) => name.startsWith("word/document"));
  if (!main) throw new Failure("docs.not_word");
  const xml = (name: string) => decodeText(parts[name] ?? new Uint8Array());
  const styles = headingStyles(xml("word/styles.xml"));
  return [main, "word/footnotes.xml", "word/endnotes.xml"].flatMap((name) => paragraphs(xml(name), styles));
}
