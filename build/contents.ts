// What a build holds besides code. Add a line here when code names a new file of a package.
import { existsSync, readFileSync } from "node:fs";
import { join, matchesGlob } from "node:path";
import { packageFolder } from "./packages.ts";
import { filesBelow, type Platform, ROOT } from "./project.ts";

export interface Item {
  name: string;
  bytes: Buffer;
  /** The line of the size report that it counts toward. */
  part: string;
  /** No usual start reads it, so it may be compressed. */
  isSeldomRead?: boolean;
}

type PackageFiles = [part: string, name: string, glob: string];

function binaries(platform: Platform): PackageFiles[] {
  const libvips: PackageFiles = ["sharp", "@img/sharp-libvips-linux-x64", "lib/*.so.*"];
  return [
    ["ripgrep", `@vscode/ripgrep-${platform}-x64`, "bin/*"],
    ["koffi", `@koromix/koffi-${platform}-x64`, `${platform}_x64/koffi.node`],
    ["sharp", `@img/sharp-${platform}-x64`, "lib/*.{node,dll}"],
    ...(platform === "linux" ? [libvips] : []),
  ];
}

/** npm installs the binaries of whatever system it is on, so its package holds none. */
export function packageFiles(platform: Platform | "npm"): PackageFiles[] {
  return [
    ...(platform === "npm" ? [] : binaries(platform)),
    ["OpenCV", "opencv-wasm", "opencv.wasm"],
    ["Tesseract", "tesseract.js-core", "tesseract-core-relaxedsimd-lstm.wasm"],
    ["OCR data", "@tesseract.js-data/eng", "4.0.0_best_int/*"],
    ["OCR data", "@tesseract.js-data/chi_sim", "4.0.0_best_int/*"],
    ["PDF character maps", "pdfjs-dist", "cmaps/*"],
    ["Playwright", "playwright-core", "{index.js,*.json,lib/{bootstrap,coreBundle,utilsBundle,serverRegistry}.js}"],
  ];
}

export function packageItems(platform: Platform | "npm"): Item[] {
  return packageFiles(platform).flatMap(([part, name, glob]) => {
    const folder = packageFolder(name);
    const files = filesBelow(folder).filter((file) => matchesGlob(file, glob));
    if (files.length === 0) throw new Error(`${name} has no ${glob}. Update build/contents.ts.`);
    return files.map((file) => ({
      part,
      name: `node_modules/${name}/${file}`,
      bytes: readFileSync(join(folder, file)),
    }));
  });
}

export function sourceFiles(): string[] {
  const below = (folder: string) => filesBelow(join(ROOT, folder)).map((file) => `${folder}/${file}`);
  const single = ["agent.config.yaml", "LICENSE"].filter((name) => existsSync(join(ROOT, name)));
  return [...single, ...["src", "mcp-servers", "templates"].flatMap(below)];
}

export function ownItems(): Item[] {
  return sourceFiles()
    .filter((name) => !/\.tsx?$|^(src|mcp-servers)\/(.*\/)?README\.md$/.test(name))
    .map((name) => ({ part: "Defaults, pages, templates", name, bytes: readFileSync(join(ROOT, name)) }));
}
