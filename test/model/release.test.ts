import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { configSchema } from "../../src/config/schema.ts";
import { createTransfer } from "../../src/model/local/download.ts";
import { findLlamaServer } from "../../src/model/local/install.ts";
import { vectorInstructions } from "../../src/model/local/instructions.ts";
import { installRelease } from "../../src/model/local/release.ts";
import { sandbox } from "../support/sandbox.ts";

const RUNS = "#!/bin/sh\necho version\n";

/** As llama.cpp packs it: one folder, with links among its libraries. */
function tarball(program) {
  const box = sandbox({ "llama-b1/llama-server": program, "llama-b1/libllama.so.0": "library" });
  chmodSync(box.path("llama-b1/llama-server"), 0o755);
  symlinkSync("libllama.so.0", box.path("llama-b1/libllama.so"));
  return execFileSync("tar", ["-cz", "llama-b1"], { cwd: box.project });
}

async function install(home, file, bytes, served = bytes) {
  const server = createServer((_, response) => response.end(served));
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("DESKHAND_LLAMA_MIRROR", `http://127.0.0.1:${server.address().port}/`);
  onTestFinished(() => {
    server.close();
    vi.unstubAllEnvs();
  });
  const config = configSchema.parse({});
  const transfer = createTransfer(config.network, () => {}, new AbortController().signal);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  await installRelease({ file, sha256 }, { home, config }, transfer);
}

test("a release is unpacked from a mirror, and is then the llama-server in use", async () => {
  const { home } = sandbox();
  await install(home, "llama.tar.gz", tarball(RUNS));
  expect(findLlamaServer({}, home)).toBe(`${home}/llama.cpp/bin/llama-server`);
  expect(readFileSync(`${home}/llama.cpp/bin/libllama.so`, "utf8")).toBe("library");
  expect(readdirSync(`${home}/llama.cpp`).sort()).toEqual(["bin", "download.lock"]);
});

test("a zip is unpacked too", async () => {
  const { home } = sandbox();
  await install(home, "llama.zip", zipSync({ "llama-server": Buffer.from(RUNS) }));
  expect(readdirSync(`${home}/llama.cpp/bin`)).toEqual(["llama-server"]);
});

test("a release that was changed, or does not run here, leaves nothing behind", async () => {
  const { home } = sandbox();
  const broken = tarball("#!/bin/sh\necho 'libgomp.so.1: cannot open' >&2; exit 127\n");
  await expect(install(home, "llama.tar.gz", tarball(RUNS), broken)).rejects.toThrow(/arrived damaged/);
  await expect(install(home, "llama.tar.gz", broken)).rejects.toThrow(/does not run on this machine: libgomp/);
  expect(readdirSync(`${home}/llama.cpp`)).toEqual(["download.lock"]);
});

test.each([
  ["SSE3 = 1 | AVX_VNNI = 1 | OPENMP = 1 |", "sse3 avx avx2 fma", { used: [], unused: ["AVX", "AVX2", "FMA"] }],
  ["AVX = 1 | AVX2 = 1 |", "avx avx2 avx512f", { used: ["AVX", "AVX2"], unused: [] }],
  ["SSE3 = 1 |", "sse3", { used: [], unused: [] }],
])("a build with %s is compared with a CPU that has %s", (build, flags, expected) => {
  expect(vectorInstructions(`I system_info: n_threads = 2 | CPU : ${build}\n`, `flags\t\t: ${flags}\n`)).toEqual(
    expected,
  );
});
