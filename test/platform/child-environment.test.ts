import { expect, test } from "vitest";
import { childEnvironment } from "../../src/config/child-environment.ts";
import { configSchema } from "../../src/config/schema.ts";
import { basicEnvironment, withVariables } from "../../src/platform/child-environment.ts";

const env = { PATH: "/bin", LC_ALL: "C", OTHER: "1", MY_KEY: "a", DEEPSEEK_API_KEY: "b", Password: "c" };
const config = configSchema.parse({
  model: { provider: "deepseek", apiKeyEnv: "MY_KEY" },
  gui: { secrets: ["PASSWORD"] },
});

test("a child gets neither the model's key nor a secret, in any letter case", () => {
  expect(childEnvironment(config, { env })).toEqual({ PATH: "/bin", LC_ALL: "C", OTHER: "1" });
});

test("a child that types secrets keeps them, but not the key", () => {
  expect(Object.keys(childEnvironment(config, { env, keepSecrets: true }))).toEqual([
    "PATH",
    "LC_ALL",
    "OTHER",
    "Password",
  ]);
});

test("somebody else's program gets only the basics", () => {
  expect(basicEnvironment(env)).toEqual({ PATH: "/bin", LC_ALL: "C" });
});

test("only on Windows does an added variable replace one that is spelt in another case", () => {
  expect(withVariables({ Path: "a" }, { PATH: "b" }, "win32")).toEqual({ PATH: "b" });
  expect(withVariables({ Path: "a" }, { PATH: "b" }, "linux")).toEqual({ Path: "a", PATH: "b" });
});
