import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const SUITE = {
  command: process.execPath,
  args: [
    ...["--no-deprecation", "--import", path("fixtures/loopback-only.mjs")],
    path("../../node_modules/@modelcontextprotocol/conformance/dist/index.js"),
  ],
};
const [LEGACY, MODERN] = ["2025-11-25", "2026-07-28"];

test.each([
  ["initialize", LEGACY],
  ["tools_call", LEGACY],
  ["elicitation-sep1034-client-defaults", LEGACY],
  ["sse-retry", LEGACY],
  ["json-schema-2020-12-preservation", LEGACY],
  ["tools_call", MODERN],
  ["json-schema-2020-12-preservation", MODERN],
  ["request-metadata", MODERN],
  ["json-schema-ref-no-deref", MODERN],
  ["sep-2322-client-request-state", MODERN],
  ["http-standard-headers", MODERN],
  ["http-custom-headers", MODERN],
  ["http-invalid-tool-headers", MODERN],
])("the conformance suite's %s passes at %s", async (scenario, version) => {
  const box = sandbox({}, { DRIVER: path("conformance-driver.ts") });
  const args = ["client", "--command", 'node "$DRIVER"', "--scenario", scenario, "--spec-version", version];
  const { code, stdout, stderr } = await box.run(args, { command: SUITE });
  expect(stdout + stderr).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  expect(code, stdout + stderr).toBe(0);
});

async function authorize(...args) {
  const box = sandbox({}, { DRIVER: path("conformance-auth-driver.ts") });
  const { code, stdout, stderr } = await box.run(["client", "--command", 'node "$DRIVER"', ...args], {
    command: SUITE,
  });
  expect(code, stdout + stderr).toBe(0);
  return stdout + stderr;
}

test.each([LEGACY, MODERN])("the 14 scenarios of its suite auth pass at %s", async (version) => {
  const output = await authorize("--suite", "auth", "--spec-version", version, "--timeout", "100000");
  expect(output.match(/^✓ auth\//gm), output).toHaveLength(14);
  expect(output).toMatch(/Total: \d+ passed, 0 failed, 0 warnings/);
});

test.each([
  "2025-03-26-oauth-metadata-backcompat",
  "2025-03-26-oauth-endpoint-fallback",
  "resource-mismatch",
  "offline-access-scope",
  "offline-access-not-supported",
  "authorization-server-migration",
  "iss-supported",
  "iss-not-advertised",
  "iss-supported-missing",
  "iss-wrong-issuer",
  "iss-unexpected",
  "iss-normalized",
  "metadata-issuer-mismatch",
  "client-credentials-jwt",
  "client-credentials-basic",
])("its scenario auth/%s passes", async (name) => {
  expect(await authorize("--scenario", `auth/${name}`)).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
});
