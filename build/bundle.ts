// Splits the program at every dynamic import. Shared modules go into shared pieces, so each keeps one identity.
import { basename, join } from "node:path";
import { type BuildOptions, build, transform } from "esbuild";
import { compilePage, pageScriptName } from "../src/companion/page-script.ts";
import { LANGUAGES } from "../src/messages/languages.ts";
import { adapters, pureBuiltins, unwritten } from "./adapters.ts";
import { type Item, sourceFiles } from "./contents.ts";
import { type Form, ROOT } from "./project.ts";

export interface Bundle {
  loader: string;
  pieces: Item[];
  entries: Record<string, string>;
  /** The files that went in, as paths from the project's root. */
  inputs: string[];
}

// Names are kept and lines are short, so that a crash in a bug report can be read.
// minifySyntax would save little, and takes most of the build's time on the long tables of PDF.js.
const OUTPUT = {
  target: "node24",
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "none",
} as const;

/** Imported dynamically, a CommonJS package has named exports in Node, but only a default one from esbuild. */
const NAME_EXPORTS = "module.exports={...module.exports.default,default:module.exports.default,__esModule:true};";

/** Libraries ask where their own file is. Nothing can lie below the executable, so none finds a stranger's file. */
const NOWHERE = Object.fromEntries(
  ["import.meta.url", "__filename", "__dirname"].map((name) => [name, "process.execPath"]),
);

/** Large libraries that one feature needs. Their pieces are compressed, which costs that feature a few milliseconds. */
const SELDOM_USED = [
  "@agentclientprotocol",
  "@mixmark-io",
  "@modelcontextprotocol",
  "@xterm",
  "csv-parse",
  "dbus-native",
  "fflate",
  "htmlparser2",
  "hucre",
  "iconv-lite",
  "oauth4webapi",
  "opencv-wasm",
  "pg",
  "pg-boss",
  "sharp",
  "tesseract.js-core",
  "ws",
].map((name) => `node_modules/${name}/`);

const COMMON = {
  ...OUTPUT,
  absWorkingDir: ROOT,
  bundle: true,
  write: false,
  platform: "node",
  preserveSymlinks: true,
  logLevel: "error",
} satisfies BuildOptions;

export async function bundle(form: Form = "executable"): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: ["src/main.ts", ...sourceFiles().filter((name) => name.endsWith(".worker.ts"))],
    format: "esm",
    splitting: true,
    metafile: true,
    outdir: "code",
    entryNames: "[name]-[hash]",
    mainFields: ["module", "main"],
    define: { "process.env.NODE_ENV": '"production"', ...NOWHERE },
    external: [
      "@napi-rs/canvas",
      "bufferutil",
      "utf-8-validate",
      "react-devtools-core",
      ...(form === "npm" ? ["sharp"] : []),
    ],
    plugins: [adapters, pureBuiltins, unwritten],
  });
  const outputs = Object.entries(metafile.outputs);
  const own = outputs.filter(([, { entryPoint }]) => entryPoint && !entryPoint.startsWith("node_modules/"));
  const isCommonJs = (name: string) => metafile.inputs[metafile.outputs[name]?.entryPoint ?? ""]?.format === "cjs";
  const pieces = outputFiles.map(async ({ path, text }) => {
    const name = `code/${basename(path)}`;
    const isSeldomRead = Object.keys(metafile.outputs[name]?.inputs ?? {}).some((input) =>
      SELDOM_USED.some((folder) => input.startsWith(folder)),
    );
    return { ...(await toPiece(name, text, isCommonJs(name) ? NAME_EXPORTS : "")), isSeldomRead };
  });
  const pages = await Promise.all(
    LANGUAGES.map(async (language) => ({ name: pageScriptName(language), ...(await compilePage(language)) })),
  );
  return {
    loader: await bundleLoader(form),
    pieces: [...(await Promise.all(pieces)), ...pages.map(({ name, bytes }) => ({ part: "Code", name, bytes }))],
    entries: Object.fromEntries(own.map(([path, { entryPoint }]) => [entryPoint, basename(path)])),
    inputs: [...outputs.flatMap(([, { inputs }]) => Object.keys(inputs)), ...pages.flatMap(({ inputs }) => inputs)],
  };
}

/** esbuild splits only ES modules, while V8 can cache the functions that were really called only for scripts. */
async function toPiece(name: string, module: string, footer: string): Promise<Item> {
  const options = { ...OUTPUT, format: "cjs", sourcefile: name, supported: { "dynamic-import": false } } as const;
  const { code } = await transform(module, options);
  // Regular expressions are the one place where esbuild leaves characters beyond ASCII.
  const ascii = code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const bytes = Buffer.from(`(function(module,require){"use strict";${ascii}${footer}})`);
  return { part: "Code", name, bytes };
}

async function bundleLoader(form: Form): Promise<string> {
  const entryPoints = [join(ROOT, "build/runtime/loader.ts")];
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints,
    format: "iife",
    minify: true,
    define: { FOR_NPM: String(form === "npm") },
    plugins: [pureBuiltins],
  });
  return outputFiles.map((file) => file.text).join("");
}
