// Reading the window: through each accessibility reader, and from its pixels.
import type { TreeNode, TreeReader } from "../../desktop/types.ts";
import { type Remark, remark } from "../../gui/remark.ts";
import { Failure } from "../../platform/errors.ts";
import type { Box } from "../../platform/pixels.ts";
import { centre, contains, shift } from "../../vision/pixels.ts";
import { type Claim, NotTried } from "../claim.ts";
import { wineVersion } from "../machine.ts";
import { type Stage, showOn } from "../stage.ts";
import { CHECK_BOX, CHINESE, ENGLISH, FIELD, type Label } from "../window/layout.ts";
import { seeTestCard } from "./screen.ts";

const FIELD_TEXT = "Osaka 大阪 42";
const MAX_NODES = 100;

export function treeClaims(platform = process.platform): Claim<Stage>[] {
  const claim = (id: string, name: string, reader?: TreeReader): Claim<Stage> => ({
    id: `tree.${id}`,
    name: remark("self_test.tree", { reader: name }),
    attempt: (stage) => tryTree(stage, reader),
  });
  if (platform !== "win32") return [claim("atspi", "AT-SPI")];
  return [claim("uia", "UI Automation", "uia"), claim("msaa", "MSAA", "msaa")];
}

async function tryTree(stage: Stage, reader?: TreeReader): Promise<Remark> {
  const { window, onScreen } = await showOn(stage);
  const { offersTree } = await stage.window.ask({ text: FIELD_TEXT });
  if (!offersTree) throw new NotTried("self_test.no_accessibility_bus");
  const tree = await stage.desktop.tree(window, { ms: stage.patienceMs, nodes: MAX_NODES, reader });
  if (!tree && reader === "uia" && (await wineVersion())) throw new NotTried("self_test.wine_has_no_uia");
  if (!tree) throw new Failure("self_test.no_tree");
  const wanted: (Partial<TreeNode> & { box: Box })[] = [
    { role: "text", name: ENGLISH.text, box: ENGLISH.box },
    { role: "text", name: CHINESE.text, box: CHINESE.box },
    { role: "textbox", value: FIELD_TEXT, box: FIELD },
    { role: "checkbox", name: CHECK_BOX.text, checked: true, box: CHECK_BOX.box },
  ];
  for (const { box, ...facts } of wanted) {
    // A label's box is wider than its letters, and a reader may give either.
    const found = tree.nodes.find((node) => node.role === facts.role && contains(onScreen(box), centre(node.box)));
    if (!found) throw new Failure("self_test.control_missing", { wanted: JSON.stringify(facts) });
    const read = JSON.stringify(found, Object.keys(facts));
    if (read !== JSON.stringify(facts))
      throw new Failure("self_test.control_misread", { wanted: JSON.stringify(facts), read });
  }
  return remark("self_test.tree_passed");
}

export const ocrClaims: Claim<Stage>[] = [
  { id: "ocr.english", name: remark("self_test.ocr_english"), attempt: (stage) => tryOcr(stage, ENGLISH) },
  {
    id: "ocr.chinese",
    name: remark("self_test.ocr_chinese"),
    async attempt(stage) {
      if (!(await stage.window.ask()).hasChineseFont) throw new NotTried("self_test.no_chinese_font");
      return tryOcr(stage, CHINESE);
    },
  },
];

async function tryOcr(stage: Stage, { text, box }: Label): Promise<Remark> {
  const shown = await showOn(stage);
  // What is read is reported, so it must be certain that the pixels are this window's.
  await seeTestCard(stage, shown).catch((cause) => {
    throw cause.code === "self_test.capture_differs" ? new NotTried("self_test.no_capture_to_read") : cause;
  });
  // With some paper to the left of the first letter.
  const pixels = stage.desktop.capture(shown.onScreen(shift(box, { x: -10, y: -2 })));
  const lines = await stage.readLines(pixels, { scale: shown.display.scale });
  const read = lines.map((line) => line.text).join(" ");
  if (read.replaceAll(" ", "") !== text.replaceAll(" ", "")) {
    throw new Failure("self_test.text_misread", { text, read });
  }
  return remark("self_test.ocr_passed", { text });
}
