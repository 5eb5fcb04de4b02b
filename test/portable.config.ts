// `npm run test:portable`: the tests that need no Linux program, shell or file system, and so can run on Windows.
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import everything from "../vitest.config.ts";

const PORTABLE = [
  "agent/history",
  "agent/repair/{names,stalls,written-calls}",
  "agent/small/{choices,request}",
  "cli/progress",
  "desktop/uia",
  "files/{loose-edits,replace}",
  "flows/{handlers,replay}",
  "gui/act/keyboard",
  "kanban/{mood,report,review}",
  "mcp/framing",
  "model/{arguments,images,tool-schema}",
  "platform/{database,utf16-output}",
  "scheduler/when",
  "shell/capture",
  "tui/output",
  "vision/{ocr,pictures,template,text,value}",
];

export default defineConfig({
  root: join(import.meta.dirname, ".."),
  test: { ...everything.test, include: PORTABLE.map((name) => `test/${name}.test.ts`) },
});
